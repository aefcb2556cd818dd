package controllers_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	clocktesting "k8s.io/utils/clock/testing"

	"tracegate.dev/tracegate/api/v1alpha1"
	"tracegate.dev/tracegate/controllers"
)

// newStillWorld has a clock that stands still, so that no cache is ever late.
func newStillWorld(t *testing.T) (*world, *clocktesting.FakePassiveClock) {
	clock := clocktesting.NewFakePassiveClock(time.Now())
	return newWorld(t, func(options *controllers.Options) { options.Clock = clock }), clock
}

// callsOfRun works a run that cause starts, and returns all calls from then on but Events, which are sent in the background.
func (w *world) callsOfRun(number int64, cause func() v1alpha1.Resource) map[string]int {
	w.jobsAre()
	time.Sleep(aWhile)
	w.network.count()
	resource := cause()
	w.work(resource, number)
	w.ended(resource, number)
	w.jobsAre()
	w.staysAt(resource, number)
	calls := w.network.count()
	delete(calls, "POST events")
	return calls
}

func TestCallsOfACheck(t *testing.T) {
	w, _ := newStillWorld(t)
	w.profiled()
	assert.Equal(t, map[string]int{
		"POST configmaps": 1, "POST serviceaccounts": 1, "POST roles": 1, "POST rolebindings": 1,
		"PATCH status": 2, "POST jobs": 1, "GET configmaps": 1, "DELETE jobs": 1,
	}, w.callsOfRun(1, func() v1alpha1.Resource { return w.check() }))
}

func TestCallsOfASet(t *testing.T) {
	w, _ := newStillWorld(t)
	_, mined := w.configMapLog("mined", jobTable(0))
	w.work(mined, 1)
	w.work(w.jobLog("today"), 1)
	set := &v1alpha1.InvariantSet{}
	calls := w.callsOfRun(1, func() v1alpha1.Resource { return create(w, set, "jobs", monitorSpec) })
	assert.Empty(t, set.Status.Run.Sources)
	assert.Equal(t, set.Status.Run.Mined, set.Annotations[v1alpha1.AnnotationMined])
	for _, call := range []string{"GET configmaps", "LIST configmaps", "WATCH configmaps"} {
		delete(calls, call) // each turn asks whether the mined ConfigMap has changed
	}
	assert.Equal(t, map[string]int{
		"POST configmaps": 2, "POST serviceaccounts": 1, "POST roles": 1, "POST rolebindings": 1,
		"PATCH status": 2, "PATCH invariantsets": 1, "POST jobs": 1, "DELETE jobs": 1,
	}, calls)

	assert.Equal(t, map[string]int{
		"PATCH status": 2, "POST jobs": 1, "GET configmaps": 1, "PATCH configmaps": 1, "DELETE jobs": 1,
	}, w.callsOfRun(2, func() v1alpha1.Resource {
		w.writeJobs("today", 5)
		w.rerun(set, "again")
		return set
	}))
}

func TestLaggingCacheOfJobsCostsOneReadAndNoSecondDeletion(t *testing.T) {
	w, clock := newStillWorld(t)
	log := w.log()
	first := w.job(log, 1)
	w.pod(first, unpullable)
	w.expect(log, v1alpha1.Pending, v1alpha1.ReasonImagePullFailed, stalls) // so the cache has the Job
	w.network.disturb("WATCH jobs")
	w.network.count()
	w.runWorker(first)
	w.ended(log, 1)
	w.rerun(log, "again")
	w.job(log, 2)
	w.staysAt(log, 2)
	calls := w.network.count()
	assert.Equal(t, 1, calls["DELETE jobs"])
	assert.Zero(t, calls["GET jobs"])

	w.work(log, 2)
	clock.SetTime(clock.Now().Add(time.Second))
	w.ended(log, 2)
	assert.Equal(t, 1, w.network.count()["GET jobs"])
}
