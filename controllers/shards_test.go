package controllers_test

import (
	"context"
	"fmt"
	"strconv"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	kstatus "sigs.k8s.io/cli-utils/pkg/kstatus/status"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"tracegate.dev/tracegate/api/v1alpha1"
	"tracegate.dev/tracegate/controllers"
	"tracegate.dev/tracegate/internal/job"
	"tracegate.dev/tracegate/internal/problem"
)

const threeShards = "job: {shards: 3}"

// startShards runs real workers until they end or are stopped.
func (w *world) startShards(of *batchv1.Job, shards ...int) (stop func()) {
	ctx, cancel := context.WithCancel(w.Context())
	var workers sync.WaitGroup
	for _, shard := range shards {
		worker := w.worker(of)
		worker.Shard = shard
		workers.Go(func() {
			if err := worker.Run(ctx); ctx.Err() == nil {
				assert.NoError(w, err)
			}
		})
	}
	w.Cleanup(workers.Wait)
	return func() { cancel(); workers.Wait() }
}

// rounds waits until a shard has handed in a message, and returns all that it has.
func (w *world) rounds(of *batchv1.Job, shard int) map[string][]byte {
	name, found := w.order(of).Shards[shard], &corev1.ConfigMap{}
	require.Eventually(w, func() bool { return w.get(name, found) == nil && len(found.BinaryData) > 0 }, patience, poll)
	return found.BinaryData
}

// shardPods makes the first Pod of each shard.
func (w *world) shardPods(of *batchv1.Job, statuses ...string) (pods []*corev1.Pod) {
	for shard, status := range statuses {
		index := strconv.Itoa(shard)
		pods = append(pods, w.namedPod(of, index, map[string]string{batchv1.JobCompletionIndexAnnotation: index}, status))
	}
	return pods
}

func TestShardsTakeOneSlotAndReachOnlyTheirOwnConfigMaps(t *testing.T) {
	w := newWorld(t, func(options *controllers.Options) { options.MaxJobs = 1 })
	log := w.profiled()
	check := w.check(threeShards)
	first := w.job(check, 1)
	w.startShards(first, 0, 1, 2)
	w.expect(check, v1alpha1.Pass, v1alpha1.ReasonEnoughTraces, kstatus.CurrentStatus)
	assert.EqualValues(t, enough, *check.Status.Traces)

	refuses := func(name string) bool {
		_, err := w.workerClient(first).ConfigMaps(w.namespace).Get(t.Context(), name, metav1.GetOptions{})
		return apierrors.IsForbidden(err)
	}
	own := &corev1.ConfigMap{}
	require.NoError(t, w.get(w.order(first).Shards[2], own))
	assert.True(t, metav1.IsControlledBy(own, first), "it goes with the Job")
	assert.NotContains(t, own.Labels, job.LabelManagedBy, "the operator would receive its data")
	assert.False(t, refuses(own.Name))
	assert.True(t, refuses(log.Status.Run.ConfigMap))

	w.patch(check, "spec: {job: {shards: 1}}")
	assert.Equal(t, batchv1.NonIndexedCompletion, *w.job(check, 2).Spec.CompletionMode)
	assert.Eventually(t, func() bool { return refuses(own.Name) }, patience, poll)
}

func TestRetriedShardNeverMixesData(t *testing.T) {
	for name, test := range map[string]struct {
		traces int
		reason string
	}{"same data": {enough, v1alpha1.ReasonEnoughTraces}, "other data": {2 * enough, v1alpha1.ReasonInterrupted}} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t)
			w.profiled()
			check := w.check(threeShards)
			run := w.job(check, 1)
			w.startShards(run, 0)
			stop := w.startShards(run, 1)
			before := w.rounds(run, 1)
			stop()
			last := w.worker(run)
			w.write(orders(test.traces))
			w.startShards(run, 1)
			last.Shard = 2
			require.NoError(t, last.Run(t.Context()))
			w.ended(check, 1)
			assert.Equal(t, test.reason, check.Status.Reason, check.Status.Message)
			assert.Subset(t, w.rounds(run, 1), before)
		})
	}
}

func TestShardsTellOfBadData(t *testing.T) {
	w := newWorld(t)
	w.write(orders(enough) + "a,b,c\nd,e\n")
	log := w.log(threeShards)
	w.startShards(w.job(log, 1), 0, 1, 2)
	w.expect(log, v1alpha1.Pending, problem.MalformedData, stalls)
	assert.Regexp(t, `orders\.csv.*\b2002\b`, log.Status.Message)
}

func TestShardZeroGoesOnAloneWhenSummariesDoNotFit(t *testing.T) {
	w := newWorld(t)
	w.profiled()
	check := w.check(threeShards)
	run := w.job(check, 1)
	// An earlier run's message fills the ConfigMap, and is never taken for this one's.
	full := &corev1.ConfigMap{}
	require.Eventually(t, func() bool { return w.get(w.order(run).Shards[1], full) == nil }, patience, poll)
	full.BinaryData = map[string][]byte{"earlier.0": make([]byte, 1000<<10)}
	require.NoError(t, server.Admin.Update(t.Context(), full))

	w.startShards(run, 0, 1, 2)
	w.expect(check, v1alpha1.Pass, v1alpha1.ReasonEnoughTraces, kstatus.CurrentStatus)
	assert.EqualValues(t, enough, *check.Status.Traces)
	assert.Len(t, w.rounds(run, 0), 1)
}

func TestOneShardsFaultIsTheRuns(t *testing.T) {
	crashed, done := container("terminated: {exitCode: 2, message: no route}"), container("terminated: {exitCode: 0}")
	for reason, fault := range map[string]struct {
		message string
		health  kstatus.Status
		strike  func(*world, *batchv1.Job)
	}{
		v1alpha1.ReasonOutOfMemory: {"^Shard 2 stops all 3: the worker ran out", stalls, func(w *world, run *batchv1.Job) {
			w.shardPods(run, running, done, outOfMemory)
		}},
		v1alpha1.ReasonUnschedulable: {"^Shard 2 .*no room", waits, func(w *world, run *batchv1.Job) {
			w.shardPods(run, running, "{}", unschedulable("no room"))
		}},
		v1alpha1.ReasonQuotaExceeded: {"^Shard 2 .*quota", waits, func(w *world, run *batchv1.Job) {
			w.shardPods(run, running, running)
			w.warn(run, "FailedCreate", "exceeded quota")
		}},
		v1alpha1.ReasonWorkerFailed: {`^Shard 2 .*no route.*kubectl logs \S+-1-2 `, waits, func(w *world, run *batchv1.Job) {
			pods := w.shardPods(run, running, container("terminated: {exitCode: 137}"), crashed)
			require.NoError(w, server.Admin.Delete(w.Context(), pods[0], client.GracePeriodSeconds(0)))
			time.Sleep(aWhile)
			w.failJob(run, batchv1.JobReasonPodFailurePolicy)
		}},
	} {
		t.Run(reason, func(t *testing.T) {
			w := newWorld(t)
			log := w.log(threeShards)
			fault.strike(w, w.job(log, 1))
			time.Sleep(aWhile)
			w.skip(log, 5*time.Second)
			w.expect(log, v1alpha1.Pending, reason, fault.health)
			assert.Regexp(t, fault.message, log.Status.Message)
		})
	}
}

func TestRetriedShardHasItsOwnTimeToStart(t *testing.T) {
	w := newWorld(t)
	log := w.log(threeShards)
	run := w.job(log, 1)
	pods := w.shardPods(run, running, running, container("terminated: {exitCode: 0}"))
	run.Status.StartTime, run.Status.CompletedIndexes, run.Status.Succeeded = new(metav1.Now()), "2", 1
	require.NoError(t, server.Admin.Status().Update(t.Context(), run))
	require.NoError(t, server.Admin.Delete(t.Context(), pods[2]))
	time.Sleep(aWhile)
	w.skip(log, 10*time.Minute)
	w.shardPods(run, running, container(fmt.Sprintf("terminated: {exitCode: 137, finishedAt: %q}", w.clock.Now().Format(time.RFC3339))))
	w.staysAt(log, 1)
	assert.Equal(t, v1alpha1.RunRunning, log.Status.Run.Phase)

	w.skip(log, 5*time.Minute)
	w.expect(log, v1alpha1.Pending, v1alpha1.ReasonStartTimedOut, stalls)
	assert.Contains(t, log.Status.Message, "Shard 1 ")
}
