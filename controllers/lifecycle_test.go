package controllers_test

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	kstatus "sigs.k8s.io/cli-utils/pkg/kstatus/status"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"tracegate.dev/tracegate/api/v1alpha1"
	"tracegate.dev/tracegate/controllers"
	"tracegate.dev/tracegate/internal/problem"
)

func TestEveryKindGetsItsResult(t *testing.T) {
	w := newWorld(t)
	log, check := w.log(), w.check()
	assert.Equal(t, kstatus.InProgressStatus, w.health(check), "before the operator has seen it")
	w.expect(check, v1alpha1.Pending, v1alpha1.ReasonRunning, kstatus.InProgressStatus)

	// Neither the log's profile nor the Job's completion is waited for.
	w.work(check, 1)
	w.expect(check, v1alpha1.Pass, v1alpha1.ReasonEnoughTraces, kstatus.CurrentStatus)
	assert.EqualValues(t, enough, *check.Status.Traces)
	w.work(log, 1)
	w.expect(log, "", v1alpha1.ReasonProfiled, kstatus.CurrentStatus)
	assert.EqualValues(t, enough, log.Status.Traces)
	w.staysAt(check, 1)

	w.write("queue,outcome\n" + strings.Repeat("fast,done\nslow,done\nfast,failed\n", 20))
	set := create(w, &v1alpha1.InvariantSet{}, strings.Repeat("long.", 50)+"end", ordersRef)
	w.work(set, 1)
	w.expect(set, "", v1alpha1.ReasonMined, kstatus.CurrentStatus)
	assert.EqualValues(t, 60, set.Status.Units)
	w.jobsAre()
}

func TestAllThatARunMakesIsOwned(t *testing.T) {
	w := newWorld(t)
	log := w.log()
	made := w.job(log, 1)
	assert.True(t, metav1.IsControlledBy(made, log))
	for _, object := range []client.Object{&corev1.ConfigMap{}, &corev1.ServiceAccount{}, &rbacv1.Role{}, &rbacv1.RoleBinding{}} {
		require.NoError(t, w.get(w.order(made).ConfigMap, object))
		assert.True(t, metav1.IsControlledBy(object, log), "%T", object)
	}
}

func TestWorkerWritesOnlyItsOwnResult(t *testing.T) {
	w := newWorld(t)
	log, check := w.log(), w.check()
	mine, other := w.job(log, 1), w.job(check, 1)
	_, err := w.workerClient(mine).ConfigMaps(w.namespace).
		Patch(t.Context(), w.order(other).ConfigMap, types.MergePatchType, []byte("{}"), metav1.PatchOptions{})
	assert.True(t, apierrors.IsForbidden(err), "%v", err)
}

func TestServiceAccountOfTheUser(t *testing.T) {
	w := newWorld(t)
	log := w.profiled()
	w.patch(log, "spec: {job: {serviceAccountName: reader}}")
	assert.Equal(t, "reader", w.job(log, 2).Spec.Template.Spec.ServiceAccountName)
	w.work(log, 2)
	w.expect(log, "", v1alpha1.ReasonProfiled, kstatus.CurrentStatus)
}

func TestEmptyIgnoreReachesTheWorker(t *testing.T) {
	w := newWorld(t)
	log := w.log()
	assert.Nil(t, w.order(w.job(log, 1)).Request.Logs["orders"].Ignore)
	w.patch(log, "spec: {ignore: []}")
	assert.Equal(t, []string{}, w.order(w.job(log, 2)).Request.Logs["orders"].Ignore)
}

func TestANewQuestionDropsThePass(t *testing.T) {
	type change func(*world, *v1alpha1.TraceLog, *v1alpha1.ConfidenceCheck)
	for name, change := range map[string]change{
		"spec": func(w *world, _ *v1alpha1.TraceLog, check *v1alpha1.ConfidenceCheck) { w.patch(check, "spec: {k: 3}") },
		"log's spec": func(w *world, log *v1alpha1.TraceLog, _ *v1alpha1.ConfidenceCheck) {
			w.patch(log, "spec: {format: CSV}")
		},
		"annotation": func(w *world, _ *v1alpha1.TraceLog, check *v1alpha1.ConfidenceCheck) {
			w.rerun(check, "build-7")
			w.until(check, func(status *v1alpha1.CommonStatus) bool { return status.Run.Trigger == "build-7" })
			assert.Equal(w, v1alpha1.Pending, check.Status.Verdict)
		},
		"log made anew unseen": func(w *world, log *v1alpha1.TraceLog, _ *v1alpha1.ConfidenceCheck) {
			w.stop()
			require.NoError(w, server.Admin.Delete(w.Context(), log))
			w.log()
			w.start()
		},
		"log deleted": func(w *world, log *v1alpha1.TraceLog, check *v1alpha1.ConfidenceCheck) {
			require.NoError(w, server.Admin.Delete(w.Context(), log))
			w.expect(check, v1alpha1.Pending, problem.TraceLogNotFound, kstatus.FailedStatus)
			w.log()
		},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t)
			log, check := w.passed()
			change(w, log, check)
			w.expect(check, v1alpha1.Pending, v1alpha1.ReasonRunning, kstatus.InProgressStatus)
			assert.Nil(t, check.Status.Traces)
			w.work(check, 2)
			w.expect(check, v1alpha1.Pass, v1alpha1.ReasonEnoughTraces, kstatus.CurrentStatus)
		})
	}
}

func TestSpecEditedMidRun(t *testing.T) {
	w := newWorld(t)
	w.profiled()
	check := w.check()
	old := w.job(check, 1)
	w.patch(check, "spec: {maxNovelty: 0.0001}")
	w.jobsAre(w.job(check, 2))

	w.runWorker(old) // it passes, by the old spec
	w.staysAt(check, 2)
	assert.Equal(t, v1alpha1.ReasonRunning, check.Status.Reason)
	w.work(check, 2)
	w.expect(check, v1alpha1.Pending, v1alpha1.ReasonNotEnoughTraces, kstatus.InProgressStatus)
}

func TestRestartLosesNothing(t *testing.T) {
	w := newWorld(t)
	log := w.log()
	first := w.job(log, 1)
	w.options.Worker.Image = "localhost/tracegate:2"
	w.pod(first, running)
	w.restart()
	w.staysAt(log, 1)

	w.stop()
	w.runWorker(first)
	require.NoError(t, server.Admin.Delete(t.Context(), first, client.PropagationPolicy(metav1.DeletePropagationBackground)))
	w.start()
	w.expect(log, "", v1alpha1.ReasonProfiled, kstatus.CurrentStatus)
	assert.Equal(t, 1, w.network.count()["POST jobs"])
}

func TestJobStaysUntilItsResultIsSaved(t *testing.T) {
	w := newWorld(t)
	log := w.log()
	first := w.job(log, 1)
	w.network.disturb("PATCH status")
	w.runWorker(first)
	w.staysAt(log, 1)
	calls := w.network.count()
	assert.Zero(t, calls["DELETE jobs"])
	assert.Zero(t, calls["POST events"])

	w.network.disturb()
	w.expect(log, "", v1alpha1.ReasonProfiled, kstatus.CurrentStatus)
	w.jobsAre()
}

func TestStaleCacheStartsNoSecondJob(t *testing.T) {
	for _, stale := range []string{"jobs", "confidencechecks", "configmaps"} {
		t.Run(stale, func(t *testing.T) {
			w := newWorld(t)
			log, check := w.passed()
			w.jobsAre()
			w.network.count()
			w.network.disturb("WATCH " + stale)
			w.patch(log, "spec: {format: CSV}")
			second := w.job(check, 2)
			w.work(log, 2)
			w.runWorker(second)
			w.pod(second, container("terminated: {exitCode: 0}"))
			w.staysAt(check, 2)

			w.network.disturb()
			w.expect(check, v1alpha1.Pass, v1alpha1.ReasonEnoughTraces, kstatus.CurrentStatus)
			w.jobsAre()
			assert.Equal(t, 2, w.network.count()["POST jobs"], "one for the log, one for the check")
		})
	}
}

func TestJobsAreCapped(t *testing.T) {
	w := newWorld(t, func(options *controllers.Options) { options.MaxJobs = 2 })
	w.profiled()
	w.jobsAre()
	w.network.disturb("WATCH jobs") // the cap must not rest on the cache alone
	checks := map[string]*v1alpha1.ConfidenceCheck{}
	for _, name := range []string{"a", "b", "c", "d", "e"} {
		checks[name] = create(w, &v1alpha1.ConfidenceCheck{}, name, ordersRef)
	}
	for _, check := range checks {
		w.until(check, func(*v1alpha1.CommonStatus) bool { return true })
	}
	w.network.disturb()
	w.restart()
	time.Sleep(aWhile)
	require.Len(t, w.jobs(), 2)

	for len(checks) > 0 {
		var jobs []batchv1.Job
		require.Eventually(t, func() bool { jobs = w.jobs(); return len(jobs) > 0 }, patience, poll)
		require.LessOrEqual(t, len(jobs), 2)
		if check := checks[jobs[0].OwnerReferences[0].Name]; check != nil {
			w.runWorker(&jobs[0])
			w.expect(check, v1alpha1.Pass, v1alpha1.ReasonEnoughTraces, kstatus.CurrentStatus)
			delete(checks, check.Name)
		}
	}
}

func TestFirstAnswersGoBeforeReruns(t *testing.T) {
	w := newWorld(t, func(options *controllers.Options) { options.MaxJobs = 1 })
	log, routine := w.passed("interval: 2m")
	w.rerun(log, "again")
	holder := w.job(log, 2)
	w.pod(holder, running)
	w.skip(routine, 2*time.Minute)
	w.staysAt(routine, 1)
	assert.Equal(t, v1alpha1.Pass, routine.Status.Verdict)
	fresh := create(w, &v1alpha1.ConfidenceCheck{}, "fresh", ordersRef)
	w.expect(fresh, v1alpha1.Pending, v1alpha1.ReasonQueued, kstatus.InProgressStatus)

	w.runWorker(holder)
	w.jobsAre(w.job(fresh, 1))
	w.work(fresh, 1)
	w.jobsAre(w.job(routine, 2))
}

func TestRunsAreCheapAndIdlenessIsFree(t *testing.T) {
	w := newWorld(t)
	_, check := w.passed("interval: 1h")
	w.staysAt(check, 1)
	w.network.count()
	w.skip(check, time.Minute)
	w.staysAt(check, 1)
	assert.Empty(t, w.network.count())

	w.skip(check, time.Hour)
	w.work(check, 2)
	w.ended(check, 2)
	w.staysAt(check, 2)
	calls := w.network.count()
	delete(calls, "GET jobs") // if the cache lags by a second
	assert.Equal(t, map[string]int{"PATCH status": 2, "POST jobs": 1, "GET configmaps": 1, "DELETE jobs": 1}, calls)
}

func TestEventsTellOfChanges(t *testing.T) {
	w := newWorld(t)
	_, check := w.passed("interval: 1h")
	w.skip(check, time.Hour)
	w.work(check, 2)
	w.ended(check, 2)
	w.write("")
	w.skip(check, time.Hour)
	w.work(check, 3)
	w.ended(check, 3)

	assert.EventuallyWithT(t, func(collect *assert.CollectT) {
		var events corev1.EventList
		require.NoError(collect, server.Admin.List(t.Context(), &events, client.MatchingFields{"involvedObject.uid": string(check.UID)}))
		var told []string
		for _, event := range events.Items {
			told = append(told, event.Type+" "+event.Reason)
		}
		assert.ElementsMatch(collect, []string{"Normal EnoughTraces", "Warning " + check.Status.Reason}, told)
	}, patience, poll)
}

func TestProgressReachesStatus(t *testing.T) {
	w := newWorld(t)
	log := w.log()
	order := w.order(w.job(log, 1))
	configMap := &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Namespace: w.namespace, Name: order.ConfigMap}}
	w.patch(configMap, "metadata: {annotations: {tracegate.dev/progress-0: "+order.Run+"/42}}")
	w.until(log, func(status *v1alpha1.CommonStatus) bool { return status.Run.Rows == 42 })
}
