package analysis_test

import (
	"compress/gzip"
	"encoding/json"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tracegate.dev/tracegate/api/v1alpha1"
	"tracegate.dev/tracegate/internal/analysis"
	"tracegate.dev/tracegate/internal/problem"
)

// watch runs a set again and again, as the operator does, on the logs "units" and "today".
type watch struct {
	*testing.T
	files  fstest.MapFS
	spec   string
	remine string
	kept   *analysis.Kept
	now    time.Time
	once   bool
}

const monitorToday = "monitor: {traceLogRef: {name: today}}"

func newWatch(t *testing.T, mined string, spec ...string) *watch {
	w := &watch{T: t, files: fstest.MapFS{}, spec: strings.Join(spec, ", "), now: time.Unix(1e9, 0).UTC()}
	w.write("units", mined)
	return w
}

func (w *watch) write(log, text string) {
	w.files[log+".csv"] = &fstest.MapFile{Data: []byte(text), ModTime: w.now}
}

func (w *watch) try() (*analysis.Result, error) {
	set, err := admitSet(w.spec)
	require.NoError(w, err)
	set.Annotations = map[string]string{v1alpha1.AnnotationRemine: w.remine}
	request, err := analysis.NextRequest(set, w.kept, func(name string) *v1alpha1.TraceLog {
		return &v1alpha1.TraceLog{Spec: v1alpha1.TraceLogSpec{
			Source: v1alpha1.Source{Volume: &v1alpha1.VolumeSource{ClaimName: "data", Paths: []string{name + ".csv"}}}, Format: v1alpha1.FormatAuto,
		}}
	})
	require.NoError(w, err)
	return analysis.Run(w.Context(), request, analysis.Environment{Mounts: unitFile{files: w.files}, Now: w.now, Once: w.once})
}

func (w *watch) run() *analysis.Result {
	w.Helper()
	result, err := w.try()
	require.NoError(w, err)
	stored, err := json.Marshal(result.Kept)
	require.NoError(w, err)
	w.kept = &analysis.Kept{}
	require.NoError(w, json.Unmarshal(stored, w.kept))
	require.True(w, w.kept.Whole())
	return result
}

func (w *watch) look(today string) *analysis.Result {
	w.write("today", today)
	return w.run()
}

func (w *watch) expect(today string, verdict v1alpha1.Verdict, reason string) *analysis.Result {
	w.Helper()
	result := w.look(today)
	require.Equal(w, []string{string(verdict), reason}, []string{string(result.Verdict), result.Reason}, result.Message)
	return result
}

// jobMix counts jobs by "queue,size,status".
type jobMix map[string]int

func (m jobMix) with(job string, count int) jobMix {
	changed := jobMix{job: count}
	for other, count := range m {
		if other != job {
			changed[other] = count
		}
	}
	return changed
}

func (m jobMix) csv() string {
	var rows []string
	for job, count := range m {
		for i := range count {
			rows = append(rows, fmt.Sprintf("%s-%d,%s\n", strings.ReplaceAll(job, ",", "-"), i, job))
		}
	}
	slices.Sort(rows)
	return "id,queue,size,status\n" + strings.Join(rows, "")
}

var usualJobs = jobMix{"web,small,ok": 6000, "web,large,ok": 2000, "web,small,crashed": 100, "etl,small,ok": 1000, "etl,large,crashed": 900}

const webIsNormal = "attributes: [{name: queue}, {name: size}], label: {field: status, correct: [ok]}, algorithm: None, pinned: [{match: {queue: web}}]"

func TestMonitorVerdicts(t *testing.T) {
	const pass, pending, fail = v1alpha1.Pass, v1alpha1.Pending, v1alpha1.Fail
	for name, c := range map[string]struct {
		today   string
		verdict v1alpha1.Verdict
		reason  string
	}{
		"the same":                     {usualJobs.csv(), pass, "InvariantsHold"},
		"fewer violations":             {usualJobs.with("etl,large,crashed", 300).csv(), pass, "InvariantsHold"},
		"a rise within tolerance":      {usualJobs.with("etl,small,ok", 1080).csv(), pass, "InvariantsHold"},
		"a rise without evidence":      {usualJobs.with("etl,small,ok", 1150).csv(), pending, "ChangeSuspected"},
		"a rise":                       {usualJobs.with("etl,small,ok", 1500).csv(), fail, "InvariantsViolated"},
		"one class in another's place": {usualJobs.with("etl,small,ok", 400).with("etl,large,crashed", 1500).csv(), fail, "InvariantsViolated"},
		"more failures that match":     {usualJobs.with("web,small,crashed", 600).csv(), fail, "InvariantsViolated"},
		"nothing but failures":         {jobMix{"web,small,crashed": 1000}.csv(), fail, "InvariantsViolated"},
		"a stray":                      {usualJobs.with("gpu,small,ok", 2).csv(), pass, "InvariantsHold"},
		"a rare new class":             {usualJobs.with("gpu,small,ok", 10).csv(), fail, "NewViolationClass"},
		"new failures that match":      {usualJobs.with("web,large,crashed", 10).csv(), fail, "NewViolationClass"},
		"a new outcome":                {usualJobs.with("web,small,lost", 10).csv(), fail, "NewViolationClass"},
		"new correct units that match": {usualJobs.with("web,huge,ok", 50).csv(), pass, "InvariantsHold"},
		"too few":                      {jobMix{"web,small,ok": 400}.csv(), pending, "NotEnoughUnits"},
		"no rows":                      {jobMix{}.csv(), pending, "Stale"},
		"an empty file":                {"", pending, "Stale"},
		"a lost column":                {"id,queue,status\n1,web,ok\n", pending, "Stale"},
		"a broken row":                 {usualJobs.csv() + "1,\"web\n", pending, "Stale"},
	} {
		t.Run(name, func(t *testing.T) {
			newWatch(t, usualJobs.csv(), webIsNormal, monitorToday).expect(c.today, c.verdict, c.reason)
		})
	}
}

func TestNewClassesAreListedAndCanBeAccepted(t *testing.T) {
	w, today := newWatch(t, usualJobs.csv(), webIsNormal, monitorToday), usualJobs.with("gpu,small,ok", 30000)
	mining := w.expect(today.csv(), v1alpha1.Fail, "NewViolationClass").Mining
	assert.Equal(t, []v1alpha1.ViolationClass{{
		Values: map[string]string{"queue": "gpu", "size": "small"}, Units: 30000, Examples: []string{"gpu-small-ok-0", "gpu-small-ok-1", "gpu-small-ok-2"},
	}}, mining.Monitor.NewClasses)
	assert.Equal(t, []int64{10000, 31900, 40000}, []int64{mining.Units, mining.Violations.Units, mining.Validation.Units})
	assert.InDelta(t, 0.9, *mining.Validation.Recall, 1e-9)

	delete(w.files, "units.csv")
	w.spec += ", accepted: [{match: {Queue: gpu}}]"
	assert.EqualValues(t, 1900, w.expect(today.csv(), v1alpha1.Pass, "InvariantsHold").Mining.Violations.Units)
	w.expect(today.with("etl,small,ok", 1500).csv(), v1alpha1.Fail, "InvariantsViolated") // the accepted units dilute nothing

	w.spec = webIsNormal + ", accepted: [{match: {queue: etl, size: small}}]"
	violations := w.run().Mining.Violations
	assert.Equal(t, []int64{900, 1, 1}, []int64{violations.Units, violations.ClassCount, int64(len(violations.Classes))})

	w.spec = webIsNormal + ", accepted: [{match: {qeue: gpu}}]"
	_, err := w.try()
	requireMiningProblem(t, err, problem.InvalidSpec, `"qeue" is not an attribute`)
}

func TestAcceptedAndCorrectValuesAreReadAsTheDatasAre(t *testing.T) {
	const header, usual = "queue,share,tier,exit\n", "web,0.25,2,0\nweb,0.25,2,0.0\nweb,0.25,2, DONE\n"
	mined := header + strings.Repeat(usual, 500) + strings.Repeat("caf\u00e9,0.5,1,3\n", 200)
	const spec = `attributes: [{name: queue}, {name: share}, {name: tier}], label: {field: exit, correct: ["0.0", " done "]}, ` +
		"algorithm: None, pinned: [{match: {queue: web}}]"
	for match, violations := range map[string]int64{
		`queue: " cafe\u0301 "`: 0, `share: "0.50"`: 0, `tier: "1.0"`: 0, `exit: "3.0"`: 0,
		`queue: "CAF\u00c9"`: 200, `share: "0.55"`: 200,
	} {
		mining := newWatch(t, mined, spec, "accepted: [{match: {"+match+"}}]").run().Mining
		assert.Equal(t, violations, mining.Violations.Units, match)
	}
	w := newWatch(t, mined, spec, monitorToday)
	today := mined + strings.Repeat("etl,0.50,7.0,0\n", 500)
	recall := w.expect(today, v1alpha1.Fail, "NewViolationClass").Mining.Validation.Recall
	assert.InDelta(t, 1, *recall, 1e-9, "only the units with exit 3 have failed")
	w.spec += `, accepted: [{match: {share: "0.50", tier: "7.0", exit: "0.0"}}]`
	w.expect(today, v1alpha1.Pass, "InvariantsHold")
}

func TestConsecutiveCountsOnlyNewData(t *testing.T) {
	w := newWatch(t, usualJobs.csv(), webIsNormal, "select: [{key: queue, operator: NotIn, values: [test]}], monitor: {traceLogRef: {name: today}, consecutive: 2}")
	bad := usualJobs.with("gpu,small,ok", 50)
	w.expect(bad.csv(), v1alpha1.Pending, "ChangeSuspected")
	w.expect(bad.csv(), v1alpha1.Pending, "ChangeSuspected")
	w.expect(bad.with("test,small,ok", 5).csv(), v1alpha1.Pending, "ChangeSuspected")
	w.expect(bad.with("gpu,small,ok", 51).csv(), v1alpha1.Fail, "NewViolationClass")
	w.expect(usualJobs.csv(), v1alpha1.Pass, "InvariantsHold")
	w.expect(bad.csv(), v1alpha1.Pending, "ChangeSuspected")
}

func TestASilentLogGoesStale(t *testing.T) {
	w := newWatch(t, usualJobs.csv(), webIsNormal, monitorToday)
	w.expect(usualJobs.csv(), v1alpha1.Pass, "InvariantsHold")
	w.now = w.now.Add(29 * time.Minute)
	w.expect(usualJobs.csv(), v1alpha1.Pass, "InvariantsHold")
	w.now, w.remine = w.now.Add(2*time.Minute), "again"
	w.expect(usualJobs.csv(), v1alpha1.Pending, "Stale")
	w.expect(usualJobs.with("web,small,ok", 6001).csv(), v1alpha1.Pass, "InvariantsHold")
}

func TestUpdatesAndExclusion(t *testing.T) {
	const apriori = "algorithm: Apriori, parameters: {support: 0.4}, count: 5, attributes: [{name: queue}]"
	web, gpu := map[string]string{"queue": "web"}, map[string]string{"queue": "gpu"}
	later := jobMix{"gpu,small,ok": 700, "web,small,ok": 300}.csv()
	for update, want := range map[string]v1alpha1.Revision{
		"Frozen":  {Number: 1},
		"Replace": {Number: 2, AddedCount: 1, Added: []map[string]string{gpu}, RemovedCount: 1, Removed: []map[string]string{web}},
		"Merge":   {Number: 2, AddedCount: 1, Added: []map[string]string{gpu}},
	} {
		w := newWatch(t, usualJobs.csv(), apriori, "update: "+update)
		w.run()
		w.write("units", later)
		for range 2 {
			got := w.run().Mining.Revision
			want.MinedTime = got.MinedTime
			assert.Equal(t, want, *got, update)
		}
		if update == "Merge" {
			assert.Equal(t, []map[string]string{gpu, web}, w.kept.Set.Selected, "ranked on the new data")
		}
	}
	w := newWatch(t, jobMix{"gpu,small,ok": 500, "web,small,ok": 500}.csv(), apriori, "excluded: [{match: {queue: gpu}}]")
	assert.Equal(t, []map[string]string{web}, w.run().Kept.Set.Selected)
}

func TestMergeKeepsTheBins(t *testing.T) {
	sizes := func(scale int) string {
		lines := []string{"size"}
		for i := range 500 {
			lines = append(lines, strconv.Itoa(scale*i*i))
		}
		return strings.Join(lines, "\n")
	}
	w := newWatch(t, sizes(1), "update: Merge")
	before := w.run().Kept.Set.Attributes()
	require.NotEmpty(t, before[0].Bounds)
	w.write("units", sizes(7))
	assert.Equal(t, before, w.run().Kept.Set.Attributes())
}

func TestALogOfVeryManyClassesFitsARequestAndStillJudges(t *testing.T) {
	random := rand.New(rand.NewPCG(4, 4))
	draw := func(units int, first string) string {
		var rows strings.Builder
		for range units {
			rows.WriteString(first)
			for range 7 {
				fmt.Fprint(&rows, ",v", min(random.IntN(9), random.IntN(9)))
			}
			rows.WriteString("\n")
		}
		return rows.String()
	}
	const header = "a,b,c,d,e,f,g,h\n"
	w := newWatch(t, header+draw(60000, "old"), "algorithm: None, pinned: [{match: {b: v0}}]", monitorToday)
	healthy := header + draw(60000, "old")
	w.expect(healthy, v1alpha1.Pass, "InvariantsHold")
	assert.Positive(t, w.kept.Set.Baseline.Rest.Watched)
	assert.Contains(t, w.expect(healthy+draw(100, "new"), v1alpha1.Fail, "NewViolationClass").Message, `a="new"`)
}

func gunzipLines(t *testing.T, path string) (header string, rows []string) {
	file, err := os.Open(path)
	require.NoError(t, err)
	defer file.Close()
	reader, err := gzip.NewReader(file)
	require.NoError(t, err)
	text, err := io.ReadAll(reader)
	require.NoError(t, err)
	lines := slices.Collect(strings.Lines(strings.TrimSpace(strings.ReplaceAll(string(text), "\r", "")) + "\n"))
	return lines[0], lines[1:]
}

func TestTheSixRowsOfThePaperHeadTheNewClasses(t *testing.T) {
	header, rows := gunzipLines(t, "testdata/saas-stages.csv.gz")
	rest := slices.DeleteFunc(slices.Clone(rows), func(row string) bool { return strings.Contains(row, ",IT4,NULL,MIN_PP,") })
	require.Len(t, rest, len(rows)-6)
	for _, spec := range []string{"label: {field: label, correct: [correct]}", "attributes: [{name: stage}, {name: reason}, {name: exit}]"} {
		w := newWatch(t, header+strings.Join(rest, ""), spec, monitorToday)
		first := w.expect(header+strings.Join(rows, ""), v1alpha1.Fail, "NewViolationClass").Mining.Monitor.NewClasses[0]
		assert.Subset(t, first.Values, map[string]string{"stage": "IT4", "reason": "NULL", "exit": "MIN_PP"})
		assert.EqualValues(t, 6, first.Units)
		assert.Len(t, first.Examples, 3)
	}
}
