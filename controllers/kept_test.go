package controllers_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	kstatus "sigs.k8s.io/cli-utils/pkg/kstatus/status"

	"tracegate.dev/tracegate/api/v1alpha1"
	"tracegate.dev/tracegate/internal/job"
)

const monitorSpec = "traceLogRef: {name: mined}, algorithm: Apriori, count: 1, monitor: {traceLogRef: {name: today}}"

// jobTable has 2,000 usual jobs, and so many on a queue that is new.
func jobTable(unusual int) string {
	return "queue,size\n" + strings.Repeat("web,small\n", 1800) + strings.Repeat("etl,large\n", 200) + strings.Repeat("gpu,large\n", unusual)
}

func (w *world) writeJobs(log string, unusual int) {
	require.NoError(w, os.WriteFile(filepath.Join(w.data, log+".csv"), []byte(jobTable(unusual)), 0o644))
}

func (w *world) jobLog(name string) *v1alpha1.TraceLog {
	w.writeJobs(name, 0)
	return create(w, &v1alpha1.TraceLog{}, name, fmt.Sprintf("source: {volume: {claimName: data, paths: [%s.csv]}}", name))
}

// monitoring returns a set that has passed its first look, and the log that it was mined from.
func (w *world) monitoring() (*v1alpha1.InvariantSet, *v1alpha1.TraceLog) {
	mined := w.jobLog("mined")
	w.jobLog("today")
	set := create(w, &v1alpha1.InvariantSet{}, "jobs", monitorSpec)
	w.look(set, v1alpha1.Pass, v1alpha1.ReasonInvariantsHold)
	w.until(set, func(*v1alpha1.CommonStatus) bool { return set.Annotations[v1alpha1.AnnotationMined] != "" })
	return set, mined
}

// look works the next run, and expects a monitor that is Ready.
func (w *world) look(set *v1alpha1.InvariantSet, verdict v1alpha1.Verdict, reason string) {
	w.Helper()
	w.until(set, func(status *v1alpha1.CommonStatus) bool { return status.Run.Active() })
	number := set.Status.Run.Number
	w.work(set, number)
	w.ended(set, number)
	require.Equal(w, reason, set.Status.Reason, set.Status.Message)
	w.expect(set, verdict, reason, kstatus.CurrentStatus)
}

func (w *world) setConfigMap(set *v1alpha1.InvariantSet) *corev1.ConfigMap {
	configMap := &corev1.ConfigMap{}
	require.NoError(w, w.get(set.Status.Run.SetConfigMap, configMap))
	return configMap
}

func TestAFrozenSetLearnsNoFault(t *testing.T) {
	w := newWorld(t, patientWithJobs) // nobody works the TraceLogs' Jobs
	set, mined := w.monitoring()
	w.writeJobs("mined", 50)
	w.writeJobs("today", 50)
	for _, cause := range []func(){
		func() { w.skip(set, 11*time.Minute) },
		func() { w.rerun(set, "again") },
		func() { w.patch(set, "spec: {monitor: {tolerance: 0.02}, job: {timeout: 1h}}") },
		func() { w.restart(); w.skip(set, 11*time.Minute) },
		func() {
			w.patch(set, "spec: {attributes: [{name: mistyped}]}")
			w.work(set, set.Status.Run.Number+1)
			w.expect(set, v1alpha1.Pending, "MissingColumn", kstatus.FailedStatus)
			w.patch(set, "spec: {attributes: null}")
		},
		func() { require.NoError(t, server.Admin.Delete(t.Context(), mined)) },
	} {
		cause()
		w.look(set, v1alpha1.Fail, v1alpha1.ReasonNewViolationClass)
	}
	stored := &corev1.ConfigMap{}
	require.NoError(t, w.get(set.Status.Run.ConfigMap, stored))
	result, err := job.LastResult(stored)
	require.NoError(t, err)
	assert.NotNil(t, result.Details, "the report keeps its charts")

	w.writeJobs("today", 0)
	w.skip(set, 11*time.Minute)
	w.look(set, v1alpha1.Pass, v1alpha1.ReasonInvariantsHold)

	require.NoError(t, os.Remove(filepath.Join(w.data, "today.csv")))
	w.skip(set, 11*time.Minute)
	w.look(set, v1alpha1.Pending, v1alpha1.ReasonStale)

	w.writeJobs("today", 50)
	w.skip(set, 10*time.Second) // a log that could not be read is not left for a whole interval
	w.look(set, v1alpha1.Fail, v1alpha1.ReasonNewViolationClass)
}

func TestRemineMinesOnceAndItsRemovalNotAtAll(t *testing.T) {
	w := newWorld(t)
	set, _ := w.monitoring()
	w.writeJobs("mined", 5000)
	w.writeJobs("today", 5000)
	w.patch(set, "metadata: {annotations: {tracegate.dev/remine: now}}")
	w.look(set, v1alpha1.Pass, v1alpha1.ReasonInvariantsHold)
	assert.Equal(t, []map[string]string{{"queue": "gpu", "size": "large"}}, set.Status.Revision.Added)

	w.writeJobs("mined", 0)
	w.patch(set, "metadata: {annotations: {tracegate.dev/remine: null}}")
	w.look(set, v1alpha1.Pass, v1alpha1.ReasonInvariantsHold)
	assert.EqualValues(t, 2, set.Status.Revision.Number)
}

func TestALostSetIsNotMinedAgainUnasked(t *testing.T) {
	w := newWorld(t)
	set, _ := w.monitoring()
	w.patch(w.setConfigMap(set), "binaryData: {set.json.gz: AAAA}")
	w.expect(set, v1alpha1.Pending, v1alpha1.ReasonSetLost, kstatus.FailedStatus)
	require.NoError(t, server.Admin.Delete(t.Context(), w.setConfigMap(set)))
	w.rerun(set, "again")
	w.until(set, func(status *v1alpha1.CommonStatus) bool { return status.Run.Trigger == "again" })
	assert.Regexp(t, "it is gone.*tracegate.dev/remine", set.Status.Message)
	w.staysAt(set, 1)

	w.patch(set, "metadata: {annotations: {tracegate.dev/remine: now}}")
	w.look(set, v1alpha1.Pass, v1alpha1.ReasonInvariantsHold)
}

func TestASetSurvivesARestore(t *testing.T) {
	w := newWorld(t)
	set, _ := w.monitoring()
	backup := w.setConfigMap(set)
	require.NoError(t, server.Admin.Delete(t.Context(), set))
	require.NoError(t, server.Admin.Delete(t.Context(), backup))
	w.writeJobs("mined", 50)
	w.writeJobs("today", 50)

	restored := &v1alpha1.InvariantSet{ObjectMeta: metav1.ObjectMeta{Namespace: w.namespace, Name: set.Name, Annotations: set.Annotations}, Spec: set.Spec}
	require.NoError(t, server.Admin.Create(t.Context(), restored))
	w.expect(restored, v1alpha1.Pending, v1alpha1.ReasonSetLost, kstatus.FailedStatus)
	backup.UID, backup.ResourceVersion, backup.OwnerReferences = "", "", nil
	require.NoError(t, server.Admin.Create(t.Context(), backup))
	w.look(restored, v1alpha1.Fail, v1alpha1.ReasonNewViolationClass)
	assert.True(t, metav1.IsControlledBy(w.setConfigMap(restored), restored))

	// A namesake that is no restore starts afresh, even before the garbage collector has come.
	require.NoError(t, server.Admin.Delete(t.Context(), restored))
	namesake := &v1alpha1.InvariantSet{ObjectMeta: metav1.ObjectMeta{Namespace: w.namespace, Name: set.Name}, Spec: set.Spec}
	require.NoError(t, server.Admin.Create(t.Context(), namesake))
	w.look(namesake, v1alpha1.Pass, v1alpha1.ReasonInvariantsHold)
}

func TestAWorkerCannotWriteTheSet(t *testing.T) {
	w := newWorld(t)
	set, _ := w.monitoring()
	w.rerun(set, "again")
	_, err := w.workerClient(w.job(set, 2)).ConfigMaps(w.namespace).
		Patch(t.Context(), set.Status.Run.SetConfigMap, types.MergePatchType, []byte("{}"), metav1.PatchOptions{})
	assert.True(t, apierrors.IsForbidden(err), "%v", err)
}

// writeOrders writes 1,000 usual traces, and so many that never commit.
func (w *world) writeOrders(log string, uncommitted int) {
	var text strings.Builder
	text.WriteString("trace_id,event\n")
	for i := range 1000 + uncommitted {
		if fmt.Fprintf(&text, "t%d,reserve\n", i); i < 1000 {
			fmt.Fprintf(&text, "t%d,commit\n", i)
		}
	}
	require.NoError(w, os.WriteFile(filepath.Join(w.data, log+".csv"), []byte(text.String()), 0o644))
}

func TestAFrozenSetOfRulesMonitorsAndFails(t *testing.T) {
	w := newWorld(t)
	for _, log := range []string{"mined", "today"} {
		w.jobLog(log)
		w.writeOrders(log, 0)
	}
	set := create(w, &v1alpha1.InvariantSet{}, "orders", "traceLogRef: {name: mined}, monitor: {traceLogRef: {name: today}}")
	w.look(set, v1alpha1.Pass, v1alpha1.ReasonInvariantsHold)
	require.NotEmpty(t, set.Status.Rules)

	w.writeOrders("mined", 300)
	w.writeOrders("today", 300)
	w.rerun(set, "again")
	w.look(set, v1alpha1.Fail, v1alpha1.ReasonNewViolationClass)
	class := set.Status.Violations.Classes[0]
	assert.Contains(t, strings.Join(class.Broken, "\n"), `"commit"`)
	assert.Equal(t, []string{"t1000", "t1001", "t1002"}, class.Examples)
}

// The end of the first run finds the next one due already.
func TestARunThatFollowsAtOnceHasTheFrozenSet(t *testing.T) {
	w := newWorld(t)
	w.jobLog("mined")
	today := w.jobLog("today")
	set := create(w, &v1alpha1.InvariantSet{}, "jobs", monitorSpec)
	first := w.job(set, 1)
	w.writeJobs("today", 50)
	w.work(today, 1)
	w.ended(today, 1)
	w.writeJobs("today", 0)
	w.runWorker(first)

	order, err := job.DecodeOrder(w.job(set, 2).Spec.Template.Spec.Containers[0].Env[0].Value)
	require.NoError(t, err)
	assert.True(t, order.Request.Frozen())
	assert.True(t, order.Request.Kept.Whole())
}
