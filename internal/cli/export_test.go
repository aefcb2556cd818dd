package cli

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"tracegate.dev/tracegate/api/v1alpha1"
	"tracegate.dev/tracegate/internal/analysis"
	"tracegate.dev/tracegate/internal/invariant/monitor"
	"tracegate.dev/tracegate/internal/invariant/workload"
	"tracegate.dev/tracegate/internal/job"
)

func (i invocation) lastSet(t *testing.T) v1alpha1.InvariantSetStatus {
	t.Helper()
	var list struct{ Items []json.RawMessage }
	require.NoError(t, json.Unmarshal([]byte(i.stdout), &list), i.stderr)
	var set v1alpha1.InvariantSet
	require.NoError(t, json.Unmarshal(list.Items[len(list.Items)-1], &set))
	require.NotNil(t, set.Status.Violations, set.Status.Message)
	return set.Status
}

// writeAwkwardJobs writes values that YAML would misread, numbers in several spellings, and a column to be binned.
func writeAwkwardJobs(t *testing.T, path, extra string) string {
	t.Helper()
	random, text := rand.New(rand.NewPCG(1, 1)), strings.Builder{}
	text.WriteString("id,reason,cpu,wait,status\n")
	for id := range 3000 {
		reason, cpu, wait, status := random.IntN(4), random.IntN(5), random.ExpFloat64()*10, "ok"
		if reason == 3 && cpu < 2 || wait > 30 || random.IntN(50) == 0 {
			status = "failed"
		}
		fmt.Fprintf(&text, "%d,%s,%s,%.3f,%s\n", id, []string{"NULL", "no", "", "a: b"}[reason], []string{"0.5", "0.50", "1", "1.0", "NULL"}[cpu], wait, status)
	}
	require.NoError(t, os.WriteFile(path, []byte(text.String()+extra), 0o644))
	return path
}

func TestExportedYAMLGivesTheSameViolations(t *testing.T) {
	folder := t.TempDir()
	jobs := writeAwkwardJobs(t, filepath.Join(folder, "jobs.csv"), "")
	for _, algorithm := range []string{"Auto", "KMedoids", "DBSCAN", "Apriori", "GSP", "PART", "DTNB"} {
		flags := []string{jobs, "--label", "status=ok", "--algorithm", algorithm}
		mined := invoke("", append([]string{"mine", "-o", "json"}, flags...)...).lastSet(t)
		exported := invoke("", append([]string{"export"}, flags...)...)
		require.Equal(t, exitPass, exported.code, exported.stderr)

		again := invoke(exported.stdout, "run", "-f", "-", "--volume", "files="+folder, "-o", "json").lastSet(t)
		assert.Equal(t, v1alpha1.AlgorithmNone, again.Algorithm)
		assert.Equal(t, mined.Violations, again.Violations, algorithm)
		assert.Equal(t, mined.Metrics, again.Metrics, algorithm)

		fromManifests := invoke(exported.stdout, "export", "-f", "-", "--volume", "files="+folder, "iset/files")
		require.Equal(t, exitPass, fromManifests.code, fromManifests.stderr)
		assert.True(t, strings.HasSuffix(exported.stdout, fromManifests.stdout), "exporting an export changes nothing")
	}
	assert.Contains(t, invoke("", "export", "ccheck/jobs").stderr, "only an InvariantSet")
}

func TestExportedNumbersStayCategories(t *testing.T) {
	var more strings.Builder
	for cpu := range 40 {
		fmt.Fprintf(&more, "%d,25;batch\n", 2+cpu)
	}
	mined := "cpu;queue\n" + strings.Repeat("0,5;batch\n0,50;batch\n1,125;batch\nNULL;batch\n", 100)
	for name, c := range map[string]struct {
		added      string
		violations int64
	}{
		"the same log":            {"", 0},
		"enough numbers for bins": {more.String(), 40},
		"text among them":         {"unknown;batch\n", 1},
	} {
		t.Run(name, func(t *testing.T) {
			folder := t.TempDir()
			jobs := filepath.Join(folder, "jobs.csv")
			require.NoError(t, os.WriteFile(jobs, []byte(mined), 0o644))
			exported := invoke("", "export", jobs, "--algorithm", "KMedoids", "--clusters", "3", "--count", "3")
			require.Equal(t, exitPass, exported.code, exported.stderr)

			require.NoError(t, os.WriteFile(jobs, []byte(mined+c.added), 0o644))
			again := invoke(exported.stdout, "run", "-f", "-", "--volume", "files="+folder, "-o", "json").lastSet(t)
			assert.Equal(t, c.violations, again.Violations.Units)
		})
	}
}

func TestRunMinesAndThenMonitors(t *testing.T) {
	folder := t.TempDir()
	writeAwkwardJobs(t, filepath.Join(folder, "mined.csv"), "")
	const log = "apiVersion: tracegate.dev/v1alpha1\nkind: TraceLog\nmetadata: {name: %[1]s}\nspec: {source: {volume: {claimName: data, paths: [%[1]s.csv]}}}\n---\n"
	manifests := fmt.Sprintf(log, "mined") + fmt.Sprintf(log, "today") + `apiVersion: tracegate.dev/v1alpha1
kind: InvariantSet
metadata: {name: jobs}
spec: {traceLogRef: {name: mined}, label: {field: status, correct: [ok]}, monitor: {traceLogRef: {name: today}, consecutive: 3}}`
	run := func(extra string) invocation {
		writeAwkwardJobs(t, filepath.Join(folder, "today.csv"), extra)
		return invoke(manifests, "run", "-f", "-", "--volume", "data="+folder)
	}
	assert.Equal(t, exitPass, run("").code)
	failed := run(strings.Repeat("9000,disk,1,2.5,failed\n", 20))
	assert.Equal(t, exitFail, failed.code)
	assert.Regexp(t, `(?s)jobs +Fail +NewViolationClass.*NEW CLASS.*reason=disk`, failed.stdout)
}

func TestExportFromACluster(t *testing.T) {
	ctx := t.Context()
	server := useServer(t)
	set := &v1alpha1.InvariantSet{ObjectMeta: metav1.ObjectMeta{Namespace: "default", Name: "jobs"}}
	set.Spec.TraceLogRef.Name = "log"
	require.NoError(t, server.Admin.Create(ctx, set))
	export := func() invocation { return invoke("", "export", "iset/jobs", "-n", "default") }
	assert.Contains(t, export().stderr, "its status says what it waits for")

	configMap, err := job.Owner{Resource: set, Kind: "InvariantSet"}.KeptConfigMap(&analysis.Kept{Set: &analysis.Learned{
		Origin: analysis.OriginOf(set), Selected: []map[string]string{{"wait": "<=5"}}, Mining: &v1alpha1.Mining{}, Baseline: &monitor.Log{},
		Schema: &workload.Schema{Columns: []workload.Column{{Name: "wait", Bounds: []float64{5}}}},
	}})
	require.NoError(t, err)
	require.NoError(t, server.Admin.Create(ctx, configMap))
	assert.YAMLEq(t, `{apiVersion: tracegate.dev/v1alpha1, kind: InvariantSet, metadata: {name: jobs}, spec: {traceLogRef: {name: log},
  algorithm: None, update: Frozen, attributes: [{name: wait, bounds: [5]}], pinned: [{match: {wait: "<=5"}}]}}`, export().stdout)

	set.Spec.Count = 2
	require.NoError(t, server.Admin.Update(ctx, set))
	assert.Contains(t, export().stderr, "has not been mined yet")
}
