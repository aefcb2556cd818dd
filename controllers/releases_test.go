package controllers_test

import (
	"flag"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/yaml"

	"tracegate.dev/tracegate/api/v1alpha1"
	"tracegate.dev/tracegate/charts"
	"tracegate.dev/tracegate/controllers"
	"tracegate.dev/tracegate/internal/testenv/releases"
)

var saveRelease = flag.Bool("save-release", false, "keep the backup of TestBackup in testdata/releases")

// These were saved from another API server, so this one is a new cluster to them.
func TestSetsOfReleasesJudgeAlikeInANewCluster(t *testing.T) {
	t.Parallel()
	releases.Each(t, testRestores)
}

func TestBackup(t *testing.T) {
	w, release := newWorld(t, patientWithJobs), releases.Release(filepath.Join(t.TempDir(), "backup"))
	if *saveRelease {
		version, err := charts.Version()
		require.NoError(t, err)
		release = releases.Of(version)
	}
	w.runEachKind()
	require.NoError(t, w.backUp(release), "what a release has saved never changes")
	require.ErrorIs(t, w.backUp(release), fs.ErrExist)
	testRestores(t, release)
}

func testRestores(t *testing.T, release releases.Release) {
	for name, withStatus := range map[string]bool{"with status": true, "without status": false} {
		t.Run(name, func(t *testing.T) {
			w := idleWorld(t, patientWithJobs, func(options *controllers.Options) { options.MaxJobs = 100 })
			// The mined logs are not there, so no set can be mined again.
			require.NoError(t, os.CopyFS(w.data, os.DirFS(release.Path(releases.DataFolder))))
			release.Restore(t, server.Admin, w.namespace, withStatus)
			var sets v1alpha1.InvariantSetList
			require.NoError(t, server.Admin.List(t.Context(), &sets, client.InNamespace(w.namespace)))
			for _, set := range sets.Items {
				w.patch(&set, "spec: {monitor: {staleAfter: 876000h}}") // The saved logs grow old.
			}
			w.start()
			judged := 0
			for _, object := range release.Objects(t) {
				if object.GetKind() == "InvariantSet" {
					saved := &v1alpha1.InvariantSet{}
					require.NoError(t, runtime.DefaultUnstructuredConverter.FromUnstructured(object.Object, saved))
					w.judgesAs(saved)
					judged++
				}
			}
			assert.NotZero(t, judged)
		})
	}
}

func (w *world) judgesAs(saved *v1alpha1.InvariantSet) {
	set := &v1alpha1.InvariantSet{ObjectMeta: metav1.ObjectMeta{Name: saved.Name}}
	w.look(set, saved.Status.Verdict, saved.Status.Reason)
	want := saved.Status.Mining
	want.Monitor.FailedLooks, want.Monitor.NewDataTime = set.Status.Monitor.FailedLooks, set.Status.Monitor.NewDataTime
	releases.AssertKeeps(w, want, set.Status.Mining, saved.Name)
	assert.True(w, metav1.IsControlledBy(w.setConfigMap(set), set))
}

// runEachKind leaves profiles, a failure, a Pass, a Fail with findings, and frozen sets of both sorts.
func (w *world) runEachKind() {
	logs := map[string]string{
		"jobs": labelledJobs(0), "jobs-today": labelledJobs(30),
		"spans": spans(false), "spans-today": spans(true),
	}
	for name, text := range logs {
		require.NoError(w, os.WriteFile(filepath.Join(w.data, name+".csv"), []byte(text), 0o644))
	}
	for _, name := range []string{"jobs", "jobs-today", "spans", "spans-today", "absent"} {
		w.run(create(w, &v1alpha1.TraceLog{}, name, fmt.Sprintf("source: {volume: {claimName: data, paths: [%s.csv]}}", name)), "")
	}
	w.run(create(w, &v1alpha1.ConfidenceCheck{}, "enough", "traceLogRef: {name: spans}, maxNovelty: 0.05"), v1alpha1.Pass)
	w.run(create(w, &v1alpha1.ConfidenceCheck{}, "canary",
		"traceLogRef: {name: spans-today}, baseline: {traceLogRef: {name: spans}}, maxNovelty: 0.05"), v1alpha1.Fail)
	for name, spec := range map[string]string{
		"jobs":  "attributes: [{name: queue}, {name: tasks, bounds: [10, 100]}], label: {field: status, correct: [FINISHED]}",
		"spans": "update: Frozen",
	} {
		set := create(w, &v1alpha1.InvariantSet{}, name, spec, fmt.Sprintf("traceLogRef: {name: %[1]s}, monitor: {traceLogRef: {name: %[1]s-today}}", name))
		w.run(set, v1alpha1.Fail)
		w.until(set, func(*v1alpha1.CommonStatus) bool { return set.Annotations[v1alpha1.AnnotationMined] != "" })
	}
}

func (w *world) run(resource v1alpha1.Resource, verdict v1alpha1.Verdict) {
	w.work(resource, 1)
	w.ended(resource, 1)
	if verdict != "" {
		require.Equal(w, verdict, resource.CommonStatus().Verdict, resource.CommonStatus().Message)
	}
}

func labelledJobs(unusual int) string {
	return "queue,tasks,status\n" + strings.Repeat("web,2,FINISHED\n", 200) + strings.Repeat("etl,50,FINISHED\n", 100) +
		strings.Repeat("web,500,FAILED\n", 5) + strings.Repeat("gpu,50,FAILED\n", unusual)
}

// spans returns 200 orders. Faulty ones are slow to reserve, and every fourth is not charged.
func spans(faulty bool) string {
	var text strings.Builder
	text.WriteString("trace_id,event,duration_ms\n")
	for i := range 200 {
		reserve := 10 + i%7
		if faulty {
			reserve *= 9
		}
		fmt.Fprintf(&text, "t%d,reserve,%d\n", i, reserve)
		if !faulty || i%4 != 0 {
			fmt.Fprintf(&text, "t%d,charge,%d\n", i, 20+i%5)
		}
		fmt.Fprintf(&text, "t%d,ship,5\n", i)
	}
	return text.String()
}

// backUp saves the namespace's ConfigMaps and resources and the monitored logs, in a folder that must be new.
func (w *world) backUp(release releases.Release) error {
	var objects []map[string]any
	for _, kind := range []schema.GroupVersionKind{
		corev1.SchemeGroupVersion.WithKind("ConfigMapList"), v1alpha1.GroupVersion.WithKind("TraceLogList"),
		v1alpha1.GroupVersion.WithKind("ConfidenceCheckList"), v1alpha1.GroupVersion.WithKind("InvariantSetList"),
	} {
		list := &unstructured.UnstructuredList{}
		list.SetGroupVersionKind(kind)
		require.NoError(w, server.Admin.List(w.Context(), list, client.InNamespace(w.namespace)))
		for _, item := range list.Items {
			item.SetManagedFields(nil)
			objects = append(objects, item.Object)
		}
	}
	text, err := yaml.Marshal(map[string]any{"apiVersion": "v1", "kind": "List", "items": objects})
	require.NoError(w, err)
	if err := os.Mkdir(string(release), 0o755); err != nil {
		return err
	}
	data := release.Path(releases.DataFolder)
	require.NoError(w, os.Mkdir(data, 0o755))
	for _, name := range []string{"jobs-today.csv", "spans-today.csv"} {
		log, err := os.ReadFile(filepath.Join(w.data, name))
		require.NoError(w, err)
		require.NoError(w, os.WriteFile(filepath.Join(data, name), log, 0o644))
	}
	return os.WriteFile(release.Path(releases.ObjectsFile), text, 0o644)
}
