package analysis_test

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"runtime"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/yaml"

	"tracegate.dev/tracegate/api/v1alpha1"
	"tracegate.dev/tracegate/internal/analysis"
	"tracegate.dev/tracegate/internal/invariant"
	"tracegate.dev/tracegate/internal/manifest"
	"tracegate.dev/tracegate/internal/problem"
	"tracegate.dev/tracegate/internal/status"
)

// unitFile is a table of units on a volume.
type unitFile struct {
	files        fs.FS
	path, weight string
}

func (f unitFile) Volume(string) (fs.FS, error)    { return f.files, nil }
func (f unitFile) Secret(string) (fs.FS, error)    { return f.files, nil }
func (f unitFile) ConfigMap(string) (fs.FS, error) { return f.files, nil }

func csvUnits(text string) unitFile {
	return unitFile{files: fstest.MapFS{"units.csv": {Data: []byte(text)}}, path: "units.csv"}
}

func paperUnits(path, weight string) unitFile { return unitFile{os.DirFS("testdata"), path, weight} }

// admitSet defaults and validates a set by its CRD. spec is the inside of a YAML flow mapping.
func admitSet(spec string) (*v1alpha1.InvariantSet, error) {
	set, err := manifest.Load([]string{"-"}, strings.NewReader(
		"apiVersion: tracegate.dev/v1alpha1\nkind: InvariantSet\nmetadata: {name: set}\nspec: {traceLogRef: {name: units}, "+spec+"}"))
	if err != nil {
		return nil, err
	}
	return set.Resources[0].(*v1alpha1.InvariantSet), nil
}

func (f unitFile) run(t *testing.T, set *v1alpha1.InvariantSet) (*analysis.Result, error) {
	t.Helper()
	request, err := analysis.NewRequest(set, func(string) *v1alpha1.TraceLog {
		return &v1alpha1.TraceLog{Spec: v1alpha1.TraceLogSpec{
			Source: v1alpha1.Source{Volume: &v1alpha1.VolumeSource{ClaimName: "data", Paths: []string{f.path}}},
			Format: v1alpha1.FormatAuto,
			Fields: v1alpha1.Fields{Weight: f.weight},
		}}
	})
	if err != nil {
		return nil, err
	}
	return analysis.Run(t.Context(), request, analysis.Environment{Mounts: f, Now: time.Now(), Once: true})
}

func (f unitFile) mine(t *testing.T, spec string) *analysis.Result {
	t.Helper()
	set, err := admitSet(spec)
	require.NoError(t, err)
	result, err := f.run(t, set)
	require.NoError(t, err)
	return result
}

func requireMiningProblem(t *testing.T, err error, reason, message string) {
	t.Helper()
	var cause *problem.Error
	require.ErrorAs(t, err, &cause)
	assert.Equal(t, reason, cause.Reason, cause.Message)
	assert.Contains(t, cause.Message, message)
}

const sixJobs = `job_id,submit_time,queue,tasks,status
10,2024-05-01T10:00:00Z,batch,1,ok
9,2024-05-01T10:00:01Z,batch,10,ok
3,2024-05-01T10:00:02Z,batch,4,failed
4,2024-05-01T10:00:03Z,batch,2,ok
5,2024-05-01T10:00:04Z,,11,failed
6,2024-05-01T10:00:05Z,gpu,,ok
`

func TestMinedStatus(t *testing.T) {
	result := csvUnits(sixJobs).mine(t, `attributes: [{name: Queue}, {name: tasks, bounds: [10]}],
  label: {field: status, correct: [ok]}, algorithm: Apriori, selection: Knee, parameters: {support: 0.5}, pinned: [{match: {queue: ""}}]`)
	assert.Equal(t, v1alpha1.Outcome{
		Reason: "Mined", Message: "The selected invariants (2 of 2) hold for 5 of 6 units, but 4 correct and 2 anomalous units " +
			"are too few to validate them; mine a log with at least 8 of each.",
	}, result.Outcome)
	assert.NotEmpty(t, result.Digests["units"])
	mining, err := yaml.Marshal(result.Mining)
	require.NoError(t, err)
	assert.YAMLEq(t, `
algorithm: Apriori
parameters: {support: 0.5}
selection: Knee
attributes: [queue, tasks]
abstraction:
  attributes:
  - {name: queue, values: 3, gain: 0.3774}
  - {name: tasks, values: 3, gain: 0.3774, bounds: [10], shares: [0.8, 0.2], sensitivity: 0.2}
units: 6
patterns: 3
revision: {number: 1}
novelty: {units: 2, estimate: 0.3333, upperBound: 0.8303}
invariantCount: 2
selectedCount: 2
invariants:
- {match: {queue: ""}, support: 0.1667, coverage: 0.1667, selected: true, pinned: true}
- {match: {queue: batch, tasks: "<=10"}, support: 0.6667, coverage: 0.8333, selected: true}
metrics: {coverage: 0.8333, specificity: 0.75, recall: 0, precision: 0, f1: 0}
violations: {units: 1, share: 0.1667, classCount: 1, classes: [{values: {queue: gpu, tasks: ""}, units: 1, examples: ["6"]}]}
`, string(mining))
}

func TestMiningDefaultsAndEdges(t *testing.T) {
	jobs := csvUnits(sixJobs)
	assert.Equal(t, []string{"queue", "tasks"}, jobs.mine(t, `label: {field: status, correct: [ok]}`).Mining.Attributes)
	assert.Equal(t, &v1alpha1.Metrics{Coverage: 1}, jobs.mine(t, `count: 100`).Mining.Metrics, "no label")
	assert.EqualValues(t, 4, jobs.mine(t, `select: [{key: queue, values: [batch]}]`).Mining.Units)

	none := jobs.mine(t, `algorithm: Apriori, parameters: {support: 1}`)
	assert.Contains(t, none.Message, "lower parameters.support")
	assert.EqualValues(t, 6, none.Mining.Violations.Units)

	misspelt := jobs.mine(t, `algorithm: None, attributes: [{name: queue}], pinned: [{match: {queue: Batch}}]`)
	assert.Contains(t, misspelt.Message, "pinned[0] holds for none")
	assert.Equal(t, []string{"3", "4", "9"}, misspelt.Mining.Violations.Classes[0].Examples)

	oneRow := csvUnits("queue,status\nbatch,ok\n").mine(t, `label: {field: status, correct: [ok]}`)
	assert.Equal(t, &v1alpha1.Metrics{Coverage: 1, Specificity: new(1.0)}, oneRow.Mining.Metrics)

	weighted := csvUnits("queue,n\nbatch,9999999\ngpu,1\n")
	weighted.weight = "n"
	rare := weighted.mine(t, ``).Mining
	assert.InDelta(t, 1e-7, rare.Violations.Share, 1e-12, "a violation is never rounded away")
	assert.Less(t, rare.Metrics.Coverage, 1.0)
}

func TestBothSpellingsOfAnAccentAreOneValue(t *testing.T) {
	mining := csvUnits("site,status\nOrl\u00e9ans,termin\u00e9\nOrle\u0301ans,termine\u0301\n").
		mine(t, "algorithm: None, label: {field: status, correct: [termin\u00e9]}, pinned: [{match: {site: Orle\u0301ans}}]").Mining
	assert.EqualValues(t, 1, mining.Patterns)
	assert.Equal(t, &v1alpha1.Metrics{Coverage: 1, Specificity: new(1.0)}, mining.Metrics)
}

func TestMiningProblems(t *testing.T) {
	numbers := "size\n" + strings.Join(strings.Fields(strings.Trim(fmt.Sprint(rand.New(rand.NewPCG(1, 2)).Perm(100)), "[]")), "\n") + "\n"
	for _, c := range []struct{ data, spec, reason, message string }{
		{"queue,status\n", ``, problem.NoData, ""},
		{sixJobs, `select: [{key: queue, values: [none]}]`, problem.NoData, "select"},
		{sixJobs, `attributes: [{name: taks}]`, problem.MissingColumn, "taks"},
		{sixJobs, `attributes: [{name: queue}, {name: Queue}]`, problem.InvalidSpec, "Two attributes"},
		{sixJobs, `attributes: [{name: queue, bounds: [1]}]`, problem.MalformedData, "not a number"},
		{sixJobs, `attributes: [{name: status}], label: {field: status, correct: [ok]}`, problem.InvalidSpec, "both the label"},
		{sixJobs, `label: {field: status, correct: [okay]}`, problem.InvalidSpec, `["ok" "failed"]`},
		{sixJobs, `pinned: [{match: {qeue: batch}}]`, problem.MissingColumn, "qeue"},
		{sixJobs, `pinned: [{match: {job_id: "3"}}]`, problem.InvalidSpec, `"job_id" is not among the attributes`},
		{sixJobs, `pinned: [{match: {queue: a, Queue: b}}]`, problem.InvalidSpec, "twice"},
		{sixJobs, `pinned: [{match: {tasks: 010}}]`, problem.InvalidSpec, "put it in quotes"},
		{sixJobs, `pinned: [{match: {queue: true}}]`, problem.InvalidSpec, "put it in quotes"},
		{sixJobs, `attributes: [{name: tasks, bounds: [10]}], pinned: [{match: {tasks: "4"}}]`, problem.InvalidSpec, `one of "<=10", ">10"`},
		{"id,size\n1,2\n2,\"1,500\"\n", `attributes: [{name: size, bounds: [1]}]`, problem.MalformedData, `line 3: column "size" holds "1,500"`},
		{"id,created_at\n1,2024-05-01\n", ``, problem.MissingColumn, "Every column"},
		{numbers + "oops\n", ``, problem.MalformedData, `units.csv, line 102: column "size" holds "oops"`},
	} {
		t.Run(c.spec, func(t *testing.T) {
			set, err := admitSet(c.spec)
			require.NoError(t, err)
			_, err = csvUnits(c.data).run(t, set)
			requireMiningProblem(t, err, c.reason, c.message)
		})
	}
	assert.EqualValues(t, 100, csvUnits(numbers).mine(t, `attributes: [{name: size, type: Category}]`).Mining.Patterns)
}

func TestTheCRDRefusesContradictorySets(t *testing.T) {
	for spec, message := range map[string]string{
		`attributes: [{name: a, bounds: [2, 1.5]}]`:                "greater than the one before",
		`attributes: [{name: a, bounds: [1, 1]}]`:                  "greater than the one before",
		`attributes: [{name: a, bounds: [1], labels: [low]}]`:      "one label more",
		`attributes: [{name: a, bounds: [1], labels: [low, low]}]`: "Duplicate",
		`attributes: [{name: a, bounds: [1], type: Category}]`:     "no bounds",
		`algorithm: None`:                                               "needs pinned",
		`parameters: {support: 6}`:                                      "must be a share",
		`parameters: {support: 0.1}`:                                    "needs algorithm Apriori or GSP",
		`algorithm: GSP, parameters: {clusters: 3}`:                     "needs algorithm KMedoids",
		`algorithm: GSP, parameters: {radius: 1}`:                       "need algorithm DBSCAN",
		`algorithm: PART`:                                               "need label",
		`selection: BestF1`:                                             "needs label",
		`count: 1, selection: Knee`:                                     "not both",
		`count: 1, pinned: [{match: {a: first}}, {match: {a: second}}]`: "at least their number",
		`pinned: [{match: {}}]`:                                         "at least 1",
	} {
		_, err := admitSet(spec)
		require.ErrorContains(t, err, message, spec)
	}
}

func TestAMatchCannotLoseANullTerm(t *testing.T) {
	const typed = `{"spec": {"pinned": [{"match": {"queue": "batch", "status": null}}]}}`
	var kept v1alpha1.InvariantSet
	require.NoError(t, json.Unmarshal([]byte(typed), &kept))
	_, err := csvUnits(sixJobs).run(t, &kept)
	requireMiningProblem(t, err, problem.InvalidSpec, `the value of "status" as null`)

	dropped, err := admitSet(`pinned: [{match: {queue: batch}}]`)
	require.NoError(t, err)
	dropped.Annotations = map[string]string{corev1.LastAppliedConfigAnnotation: typed}
	_, err = csvUnits(sixJobs).run(t, dropped)
	requireMiningProblem(t, err, problem.InvalidSpec, `the value of "status" as null`)

	dropped.Spec.Pinned[0].Match["status"] = json.RawMessage(`"NULL"`)
	_, err = csvUnits(sixJobs).run(t, dropped)
	require.NoError(t, err, "kubectl edit has put the term back")
}

func TestMiningIsTheSameInAnyOrderAndOnAnyNumberOfCores(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	random := rand.New(rand.NewPCG(1, 2))
	// The padding spreads the rows over several of the reader's chunks.
	padding := strings.Repeat("x", 500)
	rows := make([]string, 30_000)
	for i := range rows {
		rows[i] = fmt.Sprintf("%d,q%d,s%d,%.1f,%s\n", i, random.IntN(1+random.IntN(9)), random.IntN(3), 10*random.ExpFloat64(), padding)
	}
	var first *v1alpha1.Mining
	for _, cores := range []int{1, 2, 5} {
		runtime.GOMAXPROCS(cores)
		random.Shuffle(len(rows), func(i, j int) { rows[i], rows[j] = rows[j], rows[i] })
		mining := csvUnits("id,queue,site,wait,padding\n"+strings.Join(rows, "")).
			mine(t, `count: 3, attributes: [{name: queue}, {name: site}, {name: wait, bounds: [5, 20]}]`).Mining
		if first == nil {
			first = mining
		}
		require.NotEmpty(t, mining.Violations.Classes[0].Examples)
		require.Equal(t, first, mining)
	}
}

func TestMinedStatusStaysSmall(t *testing.T) {
	for _, length := range []int{1, 12, 1000} {
		// JSON spends six bytes on each of these.
		long := strings.Repeat("<", length)
		data := []byte("id")
		for column := range 8 {
			data = fmt.Appendf(data, ",c%d%.200s", column, long)
		}
		for row := range 600 {
			data = fmt.Append(data, "\n", row, long, strings.Repeat(fmt.Sprint(",", long, row%120), 8))
		}
		result := csvUnits(string(data)+"\n").mine(t, `algorithm: Apriori, parameters: {support: 0.001}, count: 60`)
		assert.EqualValues(t, 60, result.Mining.SelectedCount)
		assert.EqualValues(t, 60, result.Mining.Violations.ClassCount)

		var set v1alpha1.InvariantSet
		status.Report(&set, result, time.Now())
		encoded, err := json.Marshal(set.Status)
		require.NoError(t, err)
		assert.Less(t, len(encoded), 30<<10)
	}
}

func TestASpecHoldsAsManyInvariantsAsASet(t *testing.T) {
	for count, isAdmitted := range map[int]bool{invariant.MaxSelected: true, invariant.MaxSelected + 1: false} {
		for _, spec := range []string{fmt.Sprint("count: ", count), "pinned: [" + strings.Repeat("{match: {a: b}},", count) + "]"} {
			_, err := admitSet(spec)
			assert.Equal(t, isAdmitted, err == nil, "%.20s: %v", spec, err)
		}
	}
}
