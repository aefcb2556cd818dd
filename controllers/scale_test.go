package controllers_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"
	batchv1 "k8s.io/api/batch/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"tracegate.dev/tracegate/api/v1alpha1"
	"tracegate.dev/tracegate/controllers"
)

// newFullShop returns a shop whose only slot is taken by a Job that runs and runs.
func newFullShop(t *testing.T) (*shop, *batchv1.Job) {
	s := &shop{world: newWorld(t, func(options *controllers.Options) { options.MaxJobs = 1 }), kind: v1alpha1.TargetDeployment}
	s.follow()
	s.deploy()
	s.shows("", v1alpha1.ReasonNoRollout)
	log := &v1alpha1.TraceLog{}
	require.NoError(t, s.get("orders", log))
	endless := s.job(log, 1)
	s.pod(endless, running)
	return s, endless
}

func TestLooksPassTheCapWithinABound(t *testing.T) {
	s, endless := newFullShop(t)
	earlier := create(s.world, &v1alpha1.ConfidenceCheck{}, "earlier", ordersRef)
	s.expect(earlier, v1alpha1.Pending, v1alpha1.ReasonQueued, waits)
	s.release("bbbbbb")
	first := s.job(s.gated, 1)
	s.pod(first, running)

	second := create(s.world, &v1alpha1.ConfidenceCheck{}, "second", ordersRef, "warmup: 0s", "target: {name: shop, kind: Deployment}")
	s.until(second, func(status *v1alpha1.CommonStatus) bool { return status.Reason == v1alpha1.ReasonQueued })
	s.restart()
	s.staysAt(second, 0)
	s.jobsAre(endless, first)

	s.write(trafficHeader)
	s.runWorker(first)
	s.job(second, 1)
	s.staysAt(earlier, 0)
}

// No routine check gets its status saved here, so a look that came after a few of them would never start.
// Its check is also on the last page of the list that fills the cache.
func TestLookGoesBeforeAThousandRoutineTurns(t *testing.T) {
	s, _ := newFullShop(t)
	s.release("bbbbbb")
	first := s.job(s.gated, 1)
	s.stop()
	require.NoError(t, server.Admin.Delete(t.Context(), first, client.PropagationPolicy(metav1.DeletePropagationBackground)))
	var creations errgroup.Group
	creations.SetLimit(8)
	for i := range 1000 {
		check := manifest(t, s.namespace, "ConfidenceCheck", fmt.Sprint("a-routine-", i), ordersRef)
		creations.Go(func() error { return server.Admin.Create(t.Context(), check) })
	}
	require.NoError(t, creations.Wait())
	s.rerun(s.gated, "again")
	s.network.stalls = func(request *http.Request) bool { return strings.Contains(request.URL.Path, "/a-routine-") }
	s.start()
	s.job(s.gated, 2)
}

// idleMonitor returns a set that has passed its first look, once its logs are profiled too.
func (w *world) idleMonitor() *v1alpha1.InvariantSet {
	set, mined := w.monitoring()
	today := &v1alpha1.TraceLog{}
	require.NoError(w, w.get("today", today))
	for _, log := range []*v1alpha1.TraceLog{mined, today} {
		w.work(log, 1)
		w.ended(log, 1)
	}
	w.jobsAre()
	return set
}

func TestRestartWritesNothingAndIdleSetReadsNothing(t *testing.T) {
	w := newWorld(t)
	set := w.idleMonitor()
	w.stop()
	w.network.count()
	w.start()
	calls := map[string]int{}
	require.Eventually(t, func() bool {
		for call, count := range w.network.count() {
			calls[call] += count
		}
		return calls["GET configmaps"] > 0 // the set
	}, patience, poll)
	w.staysAt(set, 1)
	assert.Empty(t, w.network.count())
	for call := range calls {
		assert.Regexp(t, "^(GET|LIST|WATCH) ", call)
	}

	w.skip(set, time.Second)
	w.staysAt(set, 1)
	assert.Empty(t, w.network.count())
}

func TestListsThatTheCacheLacksStayUntilTheNextResult(t *testing.T) {
	w := newWorld(t)
	set := w.idleMonitor()
	w.writeJobs("today", 5)
	w.skip(set, time.Hour)
	w.work(set, 2)
	w.ended(set, 2)
	figures := *set.Status.Mining.DeepCopy()
	require.NotEmpty(t, figures.Monitor.NewClasses)

	w.restart()
	w.skip(set, time.Hour)
	third := w.job(set, 3)
	latest := &v1alpha1.InvariantSet{}
	require.NoError(t, w.get(set.Name, latest))
	assert.Equal(t, figures.Invariants, latest.Status.Invariants)
	assert.Equal(t, figures.Monitor, latest.Status.Monitor)

	w.writeJobs("today", 0)
	w.runWorker(third)
	w.ended(set, 3)
	require.NotNil(t, set.Status.Monitor, set.Status.Message)
	assert.Empty(t, set.Status.Monitor.NewClasses)
	assert.Equal(t, figures.Invariants, set.Status.Invariants)
}
