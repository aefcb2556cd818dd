package controllers

import (
	"context"
	"slices"
	"sync"

	batchv1 "k8s.io/api/batch/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/log"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"tracegate.dev/tracegate/internal/job"
)

// priority orders the runs that wait for a slot: the highest first, then the earliest.
type priority int

const (
	// routine runs refresh a result, or retry after a failure.
	routine priority = iota
	// unanswered runs are the first for their spec.
	unanswered
	// look runs are what a rollout waits for.
	look
)

// claimant is a resource that wants a slot.
type claimant struct {
	reconciler *reconciler
	request    reconcile.Request
}

type waiter struct {
	claimant
	priority priority
}

// slots caps the unfinished Jobs of all kinds. It counts those in the cache,
// which outlast a restart, and those granted here, which the cache may lack.
type slots struct {
	limit int
	cache client.Reader

	mutex   sync.Mutex
	granted map[claimant]client.ObjectKey
	waiting []waiter
}

func newSlots(limit int, cache client.Reader) *slots {
	return &slots{limit: limit, cache: cache, granted: map[claimant]client.ObjectKey{}}
}

// acquire grants a slot for the named Job, or puts the claimant in line, to be woken at its turn.
func (s *slots) acquire(ctx context.Context, who claimant, rank priority, jobName string) (bool, error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	delete(s.granted, who)
	place := s.lineUp(waiter{who, rank})
	busy, err := s.busy(ctx)
	if err != nil {
		return false, err
	}
	if !s.admits(rank, busy+place) {
		s.wake(busy)
		return false, nil
	}
	s.waiting = slices.Delete(s.waiting, place, place+1)
	s.granted[who] = client.ObjectKey{Namespace: who.request.Namespace, Name: jobName}
	return true, nil
}

// lineUp returns a waiter's place in line, and keeps the one it has.
func (s *slots) lineUp(next waiter) int {
	if place := slices.Index(s.waiting, next); place >= 0 {
		return place
	}
	s.leave(next.claimant)
	place := slices.IndexFunc(s.waiting, func(w waiter) bool { return w.priority < next.priority })
	if place < 0 {
		place = len(s.waiting)
	}
	s.waiting = slices.Insert(s.waiting, place, next)
	return place
}

func (s *slots) leave(who claimant) {
	s.waiting = slices.DeleteFunc(s.waiting, func(w waiter) bool { return w.claimant == who })
}

// release gives up a claimant's slot or place in line.
func (s *slots) release(ctx context.Context, who claimant) {
	s.mutex.Lock()
	delete(s.granted, who)
	s.leave(who)
	s.mutex.Unlock()
	s.offer(ctx)
}

// offer wakes as many waiters as there are free slots.
func (s *slots) offer(ctx context.Context) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if len(s.waiting) == 0 {
		return
	}
	busy, err := s.busy(ctx)
	if err != nil {
		log.FromContext(ctx).Error(err, "Cannot count Jobs")
		return
	}
	s.wake(busy)
}

// admits says whether a run may start after so many others. Only looks pass the
// limit, so the room above it is theirs, however long the other Jobs take.
func (s *slots) admits(rank priority, ahead int) bool {
	return ahead < s.limit || rank == look && ahead-s.limit < s.limit
}

func (s *slots) wake(busy int) {
	for place, w := range s.waiting {
		if !s.admits(w.priority, busy+place) {
			return
		}
		w.reconciler.queue.Add(w.request)
	}
}

// crowded says whether any run waits for a slot.
func (s *slots) crowded() bool {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return len(s.waiting) > 0
}

func (s *slots) busy(ctx context.Context) (int, error) {
	var jobs batchv1.JobList
	if err := s.cache.List(ctx, &jobs, client.UnsafeDisableDeepCopy); err != nil {
		return 0, err
	}
	busy := map[client.ObjectKey]bool{}
	for _, key := range s.granted {
		busy[key] = true
	}
	for i := range jobs.Items {
		if cached := &jobs.Items[i]; !job.Finished(cached) {
			busy[client.ObjectKeyFromObject(cached)] = true
		}
	}
	return len(busy), nil
}
