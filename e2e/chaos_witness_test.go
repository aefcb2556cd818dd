//go:build e2e

package e2e

import (
	"context"
	"encoding/json"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/apimachinery/pkg/watch"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"tracegate.dev/tracegate/api/v1alpha1"
	"tracegate.dev/tracegate/internal/job"
)

// testimony is what has been seen of a lane, in every version of its objects.
type testimony struct {
	sync.Mutex
	latest  v1alpha1.Resource
	reasons []string
	// jobs has the UID of a Job by its name and by its run's id, and orders its order by its name.
	jobs   map[string]types.UID
	orders map[string]job.Order
	// frozen has the first set of each InvariantSet, and doomed those that the test has deleted.
	frozen map[types.UID]string
	doomed map[types.UID]bool
	// strictSince is zero while the lane has its lenient spec.
	strictSince time.Time
}

// witness asserts what must never happen, until the test ends.
func witness(t *testing.T, c *chaos) {
	ours := client.MatchingLabels{job.LabelManagedBy: job.ManagedBy}
	follow(t, c, &v1alpha1.ConfidenceCheckList{}, (*lane).seeSubject)
	follow(t, c, &v1alpha1.InvariantSetList{}, (*lane).seeSubject)
	follow(t, c, &batchv1.JobList{}, (*lane).seeJob, ours)
	follow(t, c, &corev1.ConfigMapList{}, (*lane).seeConfigMap, ours)
	for i := range c.operator.all {
		repeat(t, 250*time.Millisecond, func(ctx context.Context) {
			for _, l := range c.lanes {
				if l.subject.verdict != v1alpha1.Pass {
					l.doubtGate(ctx, t, &c.operator.all[i])
				}
			}
		})
	}
}

// repeat calls work, with pauses, until the test ends.
func repeat(t *testing.T, pause time.Duration, work func(context.Context)) {
	var running sync.WaitGroup
	running.Go(func() { wait.UntilWithContext(t.Context(), work, pause) })
	t.Cleanup(running.Wait)
}

// follow is like record, but outlasts a restart of the API server.
func follow[T client.Object](t *testing.T, c *chaos, list client.ObjectList, see func(*lane, *testing.T, T, watch.EventType), options ...client.ListOption) {
	repeat(t, 100*time.Millisecond, func(ctx context.Context) {
		watcher, err := cluster.Watch(ctx, list, append(options, fromCache())...)
		if err != nil {
			return
		}
		defer watcher.Stop()
		for event := range watcher.ResultChan() {
			object, ok := event.Object.(T)
			if !ok {
				return
			}
			if i := slices.IndexFunc(c.lanes, func(l *lane) bool { return l.name == object.GetNamespace() }); i >= 0 {
				c.lanes[i].seen.Lock()
				see(c.lanes[i], t, object, event.Type)
				c.lanes[i].seen.Unlock()
			}
		}
	})
}

func (l *lane) seeSubject(t *testing.T, resource v1alpha1.Resource, _ watch.EventType) {
	status := resource.CommonStatus()
	if status.Run == nil {
		return
	}
	l.seen.latest, l.seen.reasons = resource, append(l.seen.reasons, status.Reason)
	assert.NotEqual(t, v1alpha1.ReasonSetLost, status.Reason, "a lost set in %s", l.name)
	if status.Verdict != v1alpha1.Pass || status.Run.Trigger == lenientTrigger {
		return
	}
	if assert.Equal(t, l.subject.verdict, status.Verdict, "a wrong Pass in %s: %s", l.name, status.Message) {
		traces := ptr.Deref(resource.(*v1alpha1.ConfidenceCheck).Status.Traces, 0)
		assert.EqualValues(t, enough+tailTraces, traces, "a Pass in %s that is not of the whole data", l.name)
	}
}

func (l *lane) doubtGate(ctx context.Context, t *testing.T, of *replica) {
	asked := time.Now()
	reply := of.ask(ctx, l)
	l.seen.Lock()
	defer l.seen.Unlock()
	if since := l.seen.strictSince; !since.IsZero() && since.Before(asked) {
		assert.NotEqual(t, v1alpha1.Pass, reply.Verdict, "a wrong Pass at the gate, for %s", l.name)
	}
}

func (l *lane) seeJob(t *testing.T, seen *batchv1.Job, _ watch.EventType) {
	order, err := job.DecodeOrder(seen.Spec.Template.Spec.Containers[0].Env[0].Value)
	assert.NoError(t, err)
	l.seen.orders[seen.Name] = order
	for _, run := range []string{seen.Name, order.Run} {
		if first, found := l.seen.jobs[run]; found {
			assert.Equal(t, first, seen.UID, "a second Job for run %s in %s", run, l.name)
		}
		l.seen.jobs[run] = seen.UID
	}
}

func (l *lane) seeConfigMap(t *testing.T, configMap *corev1.ConfigMap, event watch.EventType) {
	if _, holdsSet := configMap.BinaryData[job.KeptKey]; !holdsSet {
		return
	}
	owner := metav1.GetControllerOf(configMap).UID
	assert.True(t, event != watch.Deleted || l.seen.doomed[owner], "a deleted set in %s", l.name)
	kept, err := job.ReadKept(configMap)
	if !assert.NoError(t, err) {
		return
	}
	set, err := json.Marshal(kept.Set)
	assert.NoError(t, err)
	if first, found := l.seen.frozen[owner]; found {
		assert.JSONEq(t, first, string(set), "a changed set in %s", l.name)
	}
	l.seen.frozen[owner] = string(set)
}

// takeReasons returns those that the subject has given since the last call.
func (l *lane) takeReasons() []string {
	l.seen.Lock()
	defer l.seen.Unlock()
	reasons := slices.Compact(l.seen.reasons)
	l.seen.reasons = nil
	return reasons
}
