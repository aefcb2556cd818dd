//go:build e2e

package e2e

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/sets"

	"tracegate.dev/tracegate/api/v1alpha1"
	"tracegate.dev/tracegate/internal/analysis"
	"tracegate.dev/tracegate/internal/job"
	"tracegate.dev/tracegate/internal/testenv"
)

// variedOrders returns a log with common and rare sequences, whose traces overlap.
func variedOrders(traces int) string {
	random, rows := rand.New(rand.NewPCG(1, 2)), make([][]string, 8)
	for id := range traces {
		for step := range 2 + random.IntN(5) {
			rows[step] = append(rows[step], fmt.Sprintf("order-%d,step-%d-%d\n", id, step, int(random.ExpFloat64()/2)))
		}
	}
	return "trace_id,event\n" + strings.Join(slices.Concat(rows...), "")
}

func variedJobs(rows int) string {
	random := rand.New(rand.NewPCG(3, 4))
	var table strings.Builder
	table.WriteString("queue,user,cores,outcome\n")
	for range rows {
		queue := random.IntN(3)
		fmt.Fprintf(&table, "q%d,u%d,%d,o%d\n", queue, queue+random.IntN(2), 1+random.IntN(40<<queue), random.IntN(10)/9)
	}
	return table.String()
}

// answerOf waits for a resource's first run, and returns its status and its stored result, less their times.
func (n *namespace) answerOf(name string, resource v1alpha1.Resource) (map[string]any, *analysis.Result) {
	n.t.Helper()
	status := resource.CommonStatus()
	n.await(name, resource, "end a run", func() bool { return status.Run != nil && status.Run.Finished > 0 })
	require.Equal(n.t, v1alpha1.RunSucceeded, status.Run.Phase, status.Message)
	object, err := runtime.DefaultUnstructuredConverter.ToUnstructured(resource)
	require.NoError(n.t, err)
	stored := &corev1.ConfigMap{}
	n.await(status.Run.ConfigMap, stored, "exist", func() bool { return true })
	result, err := job.LastResult(stored)
	require.NoError(n.t, err)
	if result.Mining != nil {
		result.Mining.Revision.MinedTime, result.Kept.Set.Revision.MinedTime = metav1.Time{}, metav1.Time{}
	}
	return findings(n.t, object), result
}

func (n *namespace) assertSameAnswer(one, four string, resource v1alpha1.Resource) {
	n.t.Helper()
	wantStatus, wantResult := n.answerOf(one, resource)
	gotStatus, gotResult := n.answerOf(four, resource)
	assert.Equal(n.t, wantStatus, gotStatus)
	assert.Equal(n.t, wantResult, gotResult)
}

func TestFourShardsGiveTheResultOfOne(t *testing.T) {
	t.Parallel()
	n := newNamespace(t)
	data := n.newVolume()
	data.write("jobs.csv", variedJobs(20_000))
	pods := record[*corev1.Pod](n, &corev1.PodList{})
	n.apply(manifest("TraceLog", "jobs", "source: {volume: {claimName: data, paths: [jobs.csv]}}"),
		manifest("InvariantSet", "one", "traceLogRef: {name: jobs}"),
		manifest("InvariantSet", "four", "traceLogRef: {name: jobs}", "job: {shards: 4}"))

	set := &v1alpha1.InvariantSet{}
	n.assertSameAnswer("one", "four", set)
	assert.NotEmpty(t, set.Status.Invariants)
	assert.Len(t, podsByShard(pods()), 4)
	assert.EventuallyWithT(t, func(t *assert.CollectT) {
		assert.NotContains(t, n.kubectl("get", "configmaps", "-o", "name"), "-shard-")
	}, patience, time.Second)
}

// The node has seats for three shards, so the run cannot end before the kill.
func TestKilledShardIsRetriedAlone(t *testing.T) {
	t.Parallel()
	n := newNamespace(t)
	n.newVolume().write("orders.csv", variedOrders(20_000))
	n.offerSeats(3)
	pods := record[*corev1.Pod](n, &corev1.PodList{})
	n.apply(ordersLog(), ordersCheck(), manifest("ConfidenceCheck", "four", "traceLogRef: {name: orders}",
		"job: {shards: 4, resources: {limits: {"+n.seat()+": 1}}}"))
	check := &v1alpha1.ConfidenceCheck{}
	n.awaitReason("four", check, v1alpha1.ReasonUnschedulable)
	assert.Regexp(t, `^Shard \d stops all 4: no node.*Insufficient `+n.seat(), check.Status.Message)

	killed := n.shardMidRun(check.Status.Run.Job, pods, "")
	deleted := n.shardMidRun(check.Status.Run.Job, pods, killed.Name)
	run(t, testenv.Root("hack/cluster.sh"), "kill", strings.TrimPrefix(killed.Status.ContainerStatuses[0].ContainerID, "containerd://"))
	require.NoError(t, cluster.Delete(t.Context(), deleted))
	n.offerSeats(4)
	n.assertSameAnswer("orders", "four", check)
	assert.EqualValues(t, 1, check.Status.Run.Number)
	assert.EqualValues(t, 20_000, *check.Status.Traces)
	tries := map[string]int{}
	for shard, uids := range podsByShard(pods()) {
		tries[shard] = uids.Len()
	}
	want := map[string]int{"0": 1, "1": 1, "2": 1, "3": 1}
	want[shardOf(killed)], want[shardOf(deleted)] = 2, 2
	assert.Equal(t, want, tries)
}

func (n *namespace) seat() string { return "tracegate.dev/seat-" + n.name }

func (n *namespace) offerSeats(count int) {
	n.t.Helper()
	seats := fmt.Sprintf("{%q: %q}", n.seat(), strconv.Itoa(count))
	n.kubectl("patch", strings.TrimSpace(n.kubectl("get", "nodes", "-o", "name")), "--subresource", "status",
		"--patch", fmt.Sprintf(`{"status": {"capacity": %[1]s, "allocatable": %[1]s}}`, seats))
}

// shardMidRun returns the Pod of a shard that has handed in its first summary.
func (n *namespace) shardMidRun(jobName string, pods func() []*corev1.Pod, except string) *corev1.Pod {
	n.t.Helper()
	var victim *corev1.Pod
	require.Eventually(n.t, func() bool {
		for _, pod := range pods() {
			if shardOf(pod) != "" && pod.Name != except && pod.Status.Phase == corev1.PodRunning {
				victim = pod
			}
		}
		return victim != nil
	}, patience, 100*time.Millisecond)
	rounds := &corev1.ConfigMap{}
	n.await(jobName+"-shard-"+shardOf(victim), rounds, "hold a round", func() bool { return len(rounds.BinaryData) > 0 })
	return victim
}

func shardOf(pod *corev1.Pod) string { return pod.Annotations[batchv1.JobCompletionIndexAnnotation] }

func podsByShard(versions []*corev1.Pod) map[string]sets.Set[types.UID] {
	pods := map[string]sets.Set[types.UID]{}
	for _, pod := range versions {
		if shard := shardOf(pod); shard != "" {
			pods[shard] = pods[shard].Clone().Insert(pod.UID)
		}
	}
	return pods
}
