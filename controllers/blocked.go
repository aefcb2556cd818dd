package controllers

import (
	"context"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"tracegate.dev/tracegate/api/v1alpha1"
	"tracegate.dev/tracegate/internal/job"
	"tracegate.dev/tracegate/internal/problem"
	"tracegate.dev/tracegate/internal/status"
)

const (
	// startGrace is how long a start may take before it is looked into.
	startGrace = 5 * time.Second
	// crowdedTimeout is how long an obstacle that may pass can hold a slot that others wait for.
	crowdedTimeout = time.Minute
)

// awaitStart reports what keeps a worker from starting. Kubernetes itself
// would let such a Job sit until its timeout.
func (t *turn) awaitStart(ctx context.Context, state job.State) error {
	run := t.run()
	laggard, found := state.Laggard()
	if !found {
		t.unblock()
		return nil
	}
	since := slices.MaxFunc([]time.Time{run.StartTime.Time, laggard.RetriedSince()}, time.Time.Compare)
	age := t.now.Sub(since)
	obstacle, err := t.obstacle(ctx, state, laggard, age)
	if err != nil {
		return err
	}
	obstacle = laggard.Blame(obstacle)
	t.reached(t.now.Add(min(max(age/4, startGrace), 30*time.Second))) // Events are not watched
	late := t.reached(since.Add(t.options.StartTimeout))
	switch {
	case obstacle == nil && late:
		t.giveUp(laggard.Blame(problem.New(v1alpha1.ReasonStartTimedOut,
			"The worker did not start within %s; see the namespace's Events for Job %s, or raise the operator's --start-timeout.",
			t.options.StartTimeout, run.Job)))
	case obstacle == nil:
		t.unblock()
	case run.Settings != t.options.Worker.Hash():
		t.enqueue()
	case late || (t.slots.crowded() && (!passes(obstacle) || age >= crowdedTimeout)):
		t.giveUp(obstacle)
	default:
		run.Phase = v1alpha1.RunBlocked
		t.show(obstacle)
	}
	return nil
}

func (t *turn) obstacle(ctx context.Context, state job.State, laggard job.Shard, age time.Duration) (*problem.Error, error) {
	obstacle := laggard.Obstacle()
	if age < startGrace && (obstacle == nil || passes(obstacle)) {
		return nil, nil
	}
	if obstacle != nil {
		return obstacle, nil
	}
	subject := state.Job.UID
	if !laggard.NeedsPod() {
		subject = laggard.Pod.UID
	}
	var events corev1.EventList
	err := t.live.List(ctx, &events, client.InNamespace(state.Job.Namespace),
		client.MatchingFields{"involvedObject.uid": string(subject)})
	outdated := func(event corev1.Event) bool { return event.LastTimestamp.Time.Before(laggard.RetriedSince()) }
	return job.ObstacleIn(slices.DeleteFunc(events.Items, outdated)), err
}

func (t *turn) unblock() {
	if t.run().Phase == v1alpha1.RunBlocked {
		t.showRunning()
	}
}

func (t *turn) showRunning() {
	t.run().Phase = v1alpha1.RunRunning
	status.Wait(t.resource, v1alpha1.ReasonRunning, "Job "+t.run().Job+" is reading the data; wait for its result.", t.now)
}
