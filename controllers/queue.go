package controllers

import (
	"context"
	"time"

	"k8s.io/client-go/util/workqueue"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/priorityqueue"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"tracegate.dev/tracegate/api/v1alpha1"
)

// The priorities of turns, from the last to be taken to the first.
const (
	ordinary = iota
	// hasTarget is for a check whose rollout may have begun unnoticed, as after a restart.
	hasTarget
	rollingOut
)

// longestBackoff bounds the pause after a failed turn. Every event during an outage brings one more
// failure, so under the default of 1,000 s a result could lie unread for minutes after a short restart.
const longestBackoff = 10 * time.Second

func newBackoff() workqueue.TypedRateLimiter[reconcile.Request] {
	return workqueue.NewTypedItemExponentialFailureRateLimiter[reconcile.Request](5*time.Millisecond, longestBackoff)
}

// queue gives a rollout's check its turn before the others, whatever has woken it.
type queue struct {
	priorityqueue.PriorityQueue[reconcile.Request]
	urgency func(reconcile.Request) int
}

func (r *reconciler) newQueue(name string, limiter workqueue.TypedRateLimiter[reconcile.Request]) workqueue.TypedRateLimitingInterface[reconcile.Request] {
	r.queue = &queue{priorityqueue.New(name, func(o *priorityqueue.Opts[reconcile.Request]) { o.RateLimiter = limiter }), r.urgency}
	return r.queue
}

func (r *reconciler) urgency(request reconcile.Request) int {
	check, isCheck := r.kind.empty().(*v1alpha1.ConfidenceCheck)
	if !isCheck || r.client.Get(context.Background(), request.NamespacedName, check, client.UnsafeDisableDeepCopy) != nil || check.Spec.Target == nil {
		return ordinary
	}
	if attempt := check.Status.Attempt; attempt != nil && (attempt.Phase == v1alpha1.AttemptProgressing || attempt.Phase == v1alpha1.AttemptStarting) {
		return rollingOut
	}
	return hasTarget
}

func (q *queue) AddWithOpts(options priorityqueue.AddOpts, requests ...reconcile.Request) {
	asked := ptr.Deref(options.Priority, ordinary)
	for _, request := range requests {
		options.Priority = new(max(asked, q.urgency(request)))
		q.PriorityQueue.AddWithOpts(options, request)
	}
}

func (q *queue) Add(request reconcile.Request) { q.AddAfter(request, 0) }

func (q *queue) AddAfter(request reconcile.Request, pause time.Duration) {
	q.AddWithOpts(priorityqueue.AddOpts{After: pause}, request)
}

func (q *queue) AddRateLimited(request reconcile.Request) {
	q.AddWithOpts(priorityqueue.AddOpts{RateLimited: true}, request)
}
