package controllers_test

import (
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	kstatus "sigs.k8s.io/cli-utils/pkg/kstatus/status"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"tracegate.dev/tracegate/api/v1alpha1"
	"tracegate.dev/tracegate/controllers"
	"tracegate.dev/tracegate/internal/job"
	"tracegate.dev/tracegate/internal/problem"
)

const (
	stalls = kstatus.FailedStatus
	waits  = kstatus.InProgressStatus
)

// forge writes a worker's answer by hand.
func (w *world) forge(of *batchv1.Job, packed []byte) {
	order, configMap := w.order(of), &corev1.ConfigMap{}
	require.NoError(w, w.get(order.ConfigMap, configMap))
	configMap.Annotations["tracegate.dev/result-of"] = order.Run
	configMap.BinaryData = map[string][]byte{job.ResultKey: packed}
	order.Key.Sign(configMap)
	require.NoError(w, server.Admin.Update(w.Context(), configMap))
}

func (w *world) forgeResult(of *batchv1.Job, result string) {
	var packed bytes.Buffer
	writer := gzip.NewWriter(&packed)
	_, err := fmt.Fprintf(writer, `{"version": 1, "content": {"run": %q, "result": %s}}`, w.order(of).Run, result)
	require.NoError(w, err)
	require.NoError(w, writer.Close())
	w.forge(of, packed.Bytes())
}

// Each fault strikes a rerun of a check that has passed.
func TestFailedRunDropsThePassAndIsRepeated(t *testing.T) {
	for name, fault := range map[string]struct {
		reason, message string
		health          kstatus.Status
		strike          func(*world, *batchv1.Job)
	}{
		"missing file": {problem.SourceNotFound, `orders\.csv`, stalls, func(w *world, run *batchv1.Job) {
			require.NoError(w, os.Remove(filepath.Join(w.data, "orders.csv")))
			w.runWorker(run)
		}},
		"malformed row": {problem.MalformedData, `orders\.csv.*\b4\b`, stalls, func(w *world, run *batchv1.Job) {
			w.write(orders(1) + "a,b,c\nd,e\n")
			w.runWorker(run)
		}},
		"missing column": {problem.MissingColumn, "colour", stalls, func(w *world, run *batchv1.Job) {
			w.write("colour,size\nred,1\n")
			w.runWorker(run)
		}},
		"timeout": {v1alpha1.ReasonTimedOut, `30m.*spec\.job\.timeout`, stalls, func(w *world, run *batchv1.Job) {
			w.failJob(run, batchv1.JobReasonDeadlineExceeded)
		}},
		"crash": {v1alpha1.ReasonWorkerFailed, `code 2 \(Error: no route\)`, waits, func(w *world, run *batchv1.Job) {
			w.pod(run, container(`terminated: {exitCode: 2, message: "starting\nError: no route\n"}`))
			time.Sleep(aWhile) // as the Job controller acts after the kubelet
			w.failJob(run, batchv1.JobReasonBackoffLimitExceeded)
		}},
		"too little memory to start": {v1alpha1.ReasonWorkerFailed, `stopped process.*limits\.memory`, waits, func(w *world, run *batchv1.Job) {
			w.pod(run, container(`terminated: {exitCode: 128, reason: StartError, message: cannot start a stopped process}`))
			time.Sleep(aWhile)
			w.failJob(run, batchv1.JobReasonBackoffLimitExceeded)
		}},
		"eviction": {v1alpha1.ReasonInterrupted, "low on memory", waits, func(w *world, run *batchv1.Job) {
			w.pod(run, "{phase: Failed, reason: Evicted, message: The node was low on memory.}")
			time.Sleep(aWhile) // as the Job controller acts after the kubelet
			w.failJob(run, batchv1.JobReasonBackoffLimitExceeded)
		}},
		"Job deleted": {v1alpha1.ReasonInterrupted, "Job is gone", waits, func(w *world, run *batchv1.Job) {
			require.NoError(w, server.Admin.Delete(w.Context(), run, client.PropagationPolicy(metav1.DeletePropagationBackground)))
		}},
		"ConfigMap deleted": {v1alpha1.ReasonInterrupted, "result is gone", waits, func(w *world, run *batchv1.Job) {
			meta := metav1.ObjectMeta{Namespace: w.namespace, Name: w.order(run).ConfigMap}
			require.NoError(w, server.Admin.Delete(w.Context(), &corev1.ConfigMap{ObjectMeta: meta}))
			w.pod(run, container("terminated: {exitCode: 0}"))
		}},
		"corrupt result": {v1alpha1.ReasonResultInvalid, "gzip", waits, func(w *world, run *batchv1.Job) {
			w.forge(run, []byte("not what a worker writes"))
		}},
		"result against the schema": {v1alpha1.ReasonResultInvalid, "reason", waits, func(w *world, run *batchv1.Job) {
			w.forgeResult(run, `{"verdict": "Pass", "reason": "no reason", "evidence": {}}`)
		}},
		"oversized result": {problem.LimitExceeded, "32 KiB", stalls, func(w *world, run *batchv1.Job) {
			w.forgeResult(run, `{"verdict": "Pass", "reason": "R", "evidence": {}, "digests": {"orders": "`+strings.Repeat("x", 40<<10)+`"}}`)
		}},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t)
			_, check := w.passed("interval: 1h")
			w.skip(check, time.Hour)
			fault.strike(w, w.job(check, 2))
			w.expect(check, v1alpha1.Pending, fault.reason, fault.health)
			assert.Regexp(t, fault.message, check.Status.Message)

			w.write(orders(enough))
			w.skip(check, 5*time.Second)
			w.work(check, 3)
			w.expect(check, v1alpha1.Pass, v1alpha1.ReasonEnoughTraces, kstatus.CurrentStatus)
			w.jobsAre()
		})
	}
}

func TestWorkerMakesRoomInAFullConfigMap(t *testing.T) {
	w := newWorld(t)
	log := w.log()
	run, full := w.job(log, 1), &corev1.ConfigMap{}
	require.NoError(t, w.get(w.order(run).ConfigMap, full))
	full.Data = map[string]string{"other": strings.Repeat("x", corev1.MaxSecretSize)}
	require.NoError(t, server.Admin.Update(t.Context(), full))
	w.runWorker(run)
	w.expect(log, "", v1alpha1.ReasonProfiled, kstatus.CurrentStatus)
}

// Doubling the pause with each of these failures would outlast the test's patience.
func TestResultIsTakenSoonAfterAnOutage(t *testing.T) {
	w := newWorld(t)
	var reads atomic.Int64
	w.stop()
	w.network.stalls = func(request *http.Request) bool {
		if callOf(request) == "GET configmaps" {
			reads.Add(1)
		}
		return false
	}
	w.start()
	log := w.log()
	run := w.job(log, 1)
	w.network.disturb("GET configmaps")
	w.runWorker(run)
	for reads.Store(0); reads.Load() < 20; time.Sleep(poll) {
		w.skip(log, time.Millisecond)
	}
	time.Sleep(aWhile)
	w.network.disturb()
	w.expect(log, "", v1alpha1.ReasonProfiled, kstatus.CurrentStatus)
}

func TestRetriesBackOffAndKeepTheLastGoodResult(t *testing.T) {
	w := newWorld(t)
	log, good, later := w.profiled(), &corev1.ConfigMap{}, &corev1.ConfigMap{}
	require.NoError(t, w.get(log.Status.Run.ConfigMap, good))
	w.write("")
	w.rerun(log, "again")
	for i, seconds := range []int{5, 10, 20, 40, 80, 160, 180, 180} {
		number := int64(i + 2)
		w.work(log, number)
		w.ended(log, number)
		if seconds == 160 {
			w.skip(log, 100*time.Second)
			w.staysAt(log, number)
		}
		w.skip(log, time.Duration(seconds)*time.Second)
	}
	w.job(log, 10)
	require.NoError(t, w.get(log.Name, log))
	assert.Equal(t, stalls, w.health(log), "a retry keeps the diagnosis")
	require.NoError(t, w.get(good.Name, later))
	assert.Equal(t, good.BinaryData[job.ResultKey], later.BinaryData[job.ResultKey])
}

func TestOutOfMemoryIsNotRetriedUnchanged(t *testing.T) {
	w := newWorld(t)
	log, check := w.log(), w.check("interval: 1m")
	die := func(number int64) {
		w.pod(w.job(check, number), outOfMemory)
		w.ended(check, number)
		w.expect(check, v1alpha1.Pending, v1alpha1.ReasonOutOfMemory, stalls)
	}
	die(1)
	assert.Regexp(t, `1Gi.*spec\.job\.resources\.limits\.memory`, check.Status.Message)
	w.work(log, 1)
	w.ended(log, 1)
	w.skip(check, 24*time.Hour)
	w.staysAt(check, 1)

	w.write(orders(enough - 1))
	w.rerun(log, "again")
	w.work(log, 2)
	die(2)
	w.staysAt(check, 2)
	w.options.Worker.Image = "localhost/tracegate:2"
	w.restart()
	die(3)
	w.patch(check, "spec: {job: {resources: {limits: {memory: 2Gi}}}}")
	w.work(check, 4)
	w.expect(check, v1alpha1.Pass, v1alpha1.ReasonEnoughTraces, kstatus.CurrentStatus)
}

func TestBlockedJobSaysWhyAndGoesOn(t *testing.T) {
	withPod := func(status string) func(*world, *batchv1.Job) {
		return func(w *world, run *batchv1.Job) { w.pod(run, status) }
	}
	refused := func(message string) func(*world, *batchv1.Job) {
		return func(w *world, run *batchv1.Job) { w.warn(run, "FailedCreate", message) }
	}
	for reason, obstacle := range map[string]struct {
		message string
		health  kstatus.Status
		block   func(*world, *batchv1.Job)
	}{
		v1alpha1.ReasonImagePullFailed: {"localhost/tracegate:1", stalls, withPod(unpullable)},
		v1alpha1.ReasonUnschedulable:   {"Insufficient cpu", waits, withPod(unschedulable("0/1 nodes are available: 1 Insufficient cpu."))},
		problem.SourceNotFound:         {"claimName", stalls, withPod(unschedulable(`0/1 nodes are available: persistentvolumeclaim "data" not found.`))},
		v1alpha1.ReasonQuotaExceeded:   {"raise the quota", waits, refused(`pods "p" is forbidden: exceeded quota: compute`)},
		v1alpha1.ReasonJobRefused:      {"PodSecurity", stalls, refused(`pods "p" is forbidden: violates PodSecurity`)},
		v1alpha1.ReasonVolumeUnavailable: {"Multi-Attach", waits, func(w *world, run *batchv1.Job) {
			w.warn(w.pod(run, container("waiting: {reason: ContainerCreating}")), "FailedAttachVolume", "Multi-Attach error")
		}},
	} {
		t.Run(reason, func(t *testing.T) {
			w := newWorld(t)
			log := w.log()
			first := w.job(log, 1)
			obstacle.block(w, first)
			w.skip(log, 5*time.Second)
			w.expect(log, v1alpha1.Pending, reason, obstacle.health)
			assert.Contains(t, log.Status.Message, obstacle.message)

			w.pod(first, running)
			w.expect(log, v1alpha1.Pending, v1alpha1.ReasonRunning, waits)
			w.runWorker(first)
			w.expect(log, "", v1alpha1.ReasonProfiled, kstatus.CurrentStatus)
		})
	}
}

func TestStartTimeout(t *testing.T) {
	w := newWorld(t)
	log := w.log()
	w.job(log, 1)
	w.skip(log, 5*time.Minute)
	w.expect(log, v1alpha1.Pending, v1alpha1.ReasonStartTimedOut, stalls)

	w.skip(log, 5*time.Second)
	w.pod(w.job(log, 2), unschedulable("no room"))
	w.skip(log, 5*time.Second)
	w.until(log, func(status *v1alpha1.CommonStatus) bool { return status.Run.Phase == v1alpha1.RunBlocked })
	w.skip(log, 5*time.Minute)
	w.expect(log, v1alpha1.Pending, v1alpha1.ReasonUnschedulable, stalls)
	w.jobsAre()
}

func TestNewImageReplacesAJobThatCannotStart(t *testing.T) {
	w := newWorld(t)
	log := w.log()
	w.pod(w.job(log, 1), unpullable)
	w.expect(log, v1alpha1.Pending, v1alpha1.ReasonImagePullFailed, stalls)
	w.options.Worker.Image = "localhost/tracegate:2"
	w.restart()
	second := w.job(log, 2)
	assert.Equal(t, "localhost/tracegate:2", second.Spec.Template.Spec.Containers[0].Image)
	w.jobsAre(second)
}

func TestBlockedJobGivesWayToOthers(t *testing.T) {
	w := newWorld(t, func(options *controllers.Options) { options.MaxJobs = 1 })
	log := w.log()
	first := w.job(log, 1)
	check := w.check()
	w.expect(check, v1alpha1.Pending, v1alpha1.ReasonQueued, waits)
	w.pod(first, unschedulable(`persistentvolumeclaim "data" not found`))
	w.jobsAre(w.job(check, 1))
	w.expect(log, v1alpha1.Pending, problem.SourceNotFound, stalls)
}

func TestJobThatCannotBeCreated(t *testing.T) {
	w := newWorld(t)
	w.network.disturb("POST jobs")
	log := w.log("job: {nodeSelector: {'no spaces': allowed}}")
	w.expect(log, v1alpha1.Pending, v1alpha1.ReasonInterrupted, waits)
	w.network.disturb()
	w.skip(log, time.Minute)
	w.expect(log, v1alpha1.Pending, v1alpha1.ReasonJobRefused, stalls)
	assert.Contains(t, log.Status.Message, "nodeSelector")
}

func TestObjectsOfOthersAreLeftAlone(t *testing.T) {
	w := newWorld(t)
	check := w.check()
	theirs := &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Namespace: w.namespace, Name: job.Owner{Resource: check}.Name()}}
	require.NoError(t, server.Admin.Create(t.Context(), theirs))
	version := theirs.ResourceVersion
	w.profiled()
	w.expect(check, v1alpha1.Pending, v1alpha1.ReasonNameConflict, stalls)
	require.NoError(t, w.get(theirs.Name, theirs))
	assert.Equal(t, version, theirs.ResourceVersion)
	w.jobsAre()
}

// A webhook that sets no code denies with 400.
func TestRefusalOfASetIsDiagnosed(t *testing.T) {
	w := newWorld(t)
	w.jobsAre(w.job(w.jobLog("mined"), 1), w.job(w.jobLog("today"), 1))
	set := create(w, &v1alpha1.InvariantSet{}, "jobs", monitorSpec)
	run := w.job(set, 1)
	w.network.refusals.Store("POST configmaps", http.StatusBadRequest)
	w.runWorker(run)
	w.expect(set, v1alpha1.Pending, v1alpha1.ReasonJobRefused, stalls)
}

// A change of a Role brings no turn.
func TestTurnIsRepeatedAfterAConflictOnItsRole(t *testing.T) {
	w := newWorld(t)
	log, check := create(w, &v1alpha1.TraceLog{}, "orders", "source: {kubernetes: {}}"), w.check()
	before, after, name := &rbacv1.Role{}, &rbacv1.Role{}, w.order(w.job(check, 1)).ConfigMap
	require.NoError(t, w.get(name, before))
	w.network.refusals.Store("PUT roles", http.StatusConflict)
	require.NoError(t, server.Admin.Delete(t.Context(), log))
	w.expect(check, v1alpha1.Pending, problem.TraceLogNotFound, stalls)
	w.staysAt(check, 1)
	w.network.refusals.Clear()
	require.Eventually(t, func() bool { return w.get(name, after) == nil && len(after.Rules) < len(before.Rules) }, patience, poll)
	before.ResourceVersion, before.ManagedFields = after.ResourceVersion, after.ManagedFields
	assert.Equal(t, before.ObjectMeta, after.ObjectMeta, "what the cache lacks is kept")
}

func TestJobThatIsKeptForItsLogGivesItsSlotToTheRetry(t *testing.T) {
	w := newWorld(t, func(options *controllers.Options) { options.MaxJobs = 1 })
	log := w.log()
	first := w.job(log, 1)
	require.NoError(t, w.worker(first).Answer(t.Context(), nil, errors.New("a bug")))
	w.expect(log, v1alpha1.Pending, v1alpha1.ReasonWorkerFailed, waits)
	w.jobsAre(first)
	w.skip(log, 5*time.Second)
	w.jobsAre(w.job(log, 2))
}
