//go:build e2e

package e2e

import (
	"os"
	"path/filepath"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	batchv1 "k8s.io/api/batch/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"tracegate.dev/tracegate/api/v1alpha1"
)

// A worker reads while Helm replaces the operator by one of another image.
func testUpgradedMidRun(t *testing.T) {
	n := newNamespace(t)
	n.installOperator()
	loadImageAs(t, "localhost/upgraded:next")
	data := n.newVolume()
	data.write("orders.csv", orders(enough))
	letGo := data.hold("more.csv")
	jobs := record[*batchv1.Job](n, &batchv1.JobList{})

	n.apply(manifest("TraceLog", "orders", "source: {volume: {claimName: data, paths: [orders.csv, more.csv]}}"), ordersCheck())
	check, job := &v1alpha1.ConfidenceCheck{}, &batchv1.Job{}
	n.awaitReason("orders", check, v1alpha1.ReasonRunning)
	before := check.Status.Run
	n.await(before.Job, job, "run", func() bool { return job.Status.Ready != nil && *job.Status.Ready > 0 })

	old := leader(t, n.operator)
	n.installOperator("image.repository=localhost/upgraded", "image.tag=next")
	run(t, "kubectl", "wait", "pod", old, "--for", "delete", "--timeout", patience.String(), "--namespace", n.operator)
	// A Job of the new image shows that the new operator is at work.
	n.apply(manifest("ConfidenceCheck", "witness", "traceLogRef: {name: orders}"))
	witness, next := &v1alpha1.ConfidenceCheck{}, &batchv1.Job{}
	n.awaitReason("witness", witness, v1alpha1.ReasonRunning)
	n.await(witness.Status.Run.Job, next, "exist", func() bool { return true })
	assert.Equal(t, "localhost/upgraded:next", next.Spec.Template.Spec.Containers[0].Image)

	letGo()
	n.awaitPass(enough)
	n.awaitReason("orders", check, v1alpha1.ReasonEnoughTraces)
	assert.Equal(t, before.ID, check.Status.Run.ID)
	for _, version := range jobs() {
		if metav1.IsControlledBy(version, check) {
			assert.Equal(t, job.UID, version.UID)
			assert.Zero(t, version.Status.Failed)
		}
	}
}

// hold makes a file that keeps its readers waiting until letGo, and is then empty.
func (v volume) hold(name string) (letGo func()) {
	path := filepath.Join(v.dir, name)
	require.NoError(v.t, syscall.Mkfifo(path, 0o644))
	require.NoError(v.t, os.Chmod(path, 0o644))
	pipe, err := os.OpenFile(path, os.O_RDWR, 0)
	require.NoError(v.t, err)
	return func() {
		v.write(name, "")
		require.NoError(v.t, pipe.Close())
	}
}
