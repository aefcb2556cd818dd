package controllers

import (
	"context"
	"errors"
	"maps"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"tracegate.dev/tracegate/api/v1alpha1"
	"tracegate.dev/tracegate/internal/job"
	"tracegate.dev/tracegate/internal/problem"
	"tracegate.dev/tracegate/internal/status"
)

// cacheLag is how long the cache is given to catch up.
const cacheLag = time.Second

// observe finds out what has become of the active run.
func (t *turn) observe(ctx context.Context) error {
	run, signals := t.run(), &corev1.ConfigMap{}
	if err := t.client.Get(ctx, t.key(t.owner().Name()), signals); client.IgnoreNotFound(err) != nil {
		return err
	}
	run.Rows = job.Progress(signals, run.ID)
	state, err := t.jobState(ctx, t.client)
	if err == nil && state.Job == nil {
		if !t.reached(run.StartTime.Add(cacheLag)) {
			return nil // the new Job's arrival in the cache brings a turn
		}
		state, err = t.jobState(ctx, t.live)
	}
	if err != nil {
		return err
	}
	// An ending may reach the cache before the answer that came first.
	ending := state.Ending()
	if ending != nil || job.Answered(signals, run.ID) {
		if answered, err := t.collect(ctx, state); answered || err != nil {
			return err
		}
	}
	switch {
	case ending != nil && ending.Reason == v1alpha1.ReasonTimedOut && run.Phase == v1alpha1.RunBlocked:
		t.giveUp(&problem.Error{Reason: t.resource.CommonStatus().Reason, Message: t.resource.CommonStatus().Message})
	case ending != nil:
		t.fail(ending)
	default:
		return t.awaitStart(ctx, state)
	}
	return nil
}

func (t *turn) key(name string) client.ObjectKey {
	return client.ObjectKey{Namespace: t.resource.GetNamespace(), Name: name}
}

func (t *turn) jobState(ctx context.Context, jobs client.Reader) (job.State, error) {
	found := &batchv1.Job{}
	err := jobs.Get(ctx, t.key(t.owner().JobName(t.run().Number)), found)
	if err != nil || !metav1.IsControlledBy(found, t.resource) {
		return t.owner().State(nil, nil), client.IgnoreNotFound(err)
	}
	var pods corev1.PodList
	err = t.client.List(ctx, &pods, controlledBy(found)...)
	return t.owner().State(found, pods.Items), err
}

// collect ends the run with its worker's answer, if there is one.
func (t *turn) collect(ctx context.Context, state job.State) (answered bool, err error) {
	run, configMap := t.run(), &corev1.ConfigMap{}
	err = t.live.Get(ctx, t.key(t.owner().Name()), configMap)
	if err != nil || !metav1.IsControlledBy(configMap, t.resource) || !job.Answered(configMap, run.ID) {
		return false, client.IgnoreNotFound(err)
	}
	result, cause := job.ReadAnswer(configMap, run.ID, t.request)
	if cause != nil {
		t.fail(cause)
		return true, nil
	}
	err = t.keep(ctx, result.Kept)
	if cause, ok := errors.AsType[*problem.Error](err); ok {
		t.fail(cause)
		return true, nil
	} else if err != nil {
		return false, err
	}
	if err := t.weigh(ctx, result); err != nil {
		return false, err
	}
	before := *run
	t.finish(v1alpha1.RunSucceeded)
	run.Failures, run.Failure, run.Digests, run.Repeats = 0, "", result.Digests, 0
	run.ResultTime = metav1.NewMicroTime(state.AnswerTime(run.StartTime.Time, t.now))
	if maps.Equal(before.Digests, result.Digests) {
		run.Repeats = before.Repeats + 1
	}
	status.Report(t.resource, result, t.now)
	if !status.Fits(t.resource) {
		run.Failures = before.Failures
		t.fail(problem.New(problem.LimitExceeded,
			"The result takes over %d KiB of status; narrow the data with select, or ask for less.", status.MaxSize>>10))
	}
	return true, nil
}

func (t *turn) finish(phase v1alpha1.RunPhase) {
	run := t.run()
	run.Phase, run.Finished, run.FinishTime, run.Rows = phase, run.Number, metav1.NewMicroTime(t.now), 0
}

// fail ends the run without a result.
func (t *turn) fail(cause *problem.Error) {
	t.recordFailure(cause)
	t.show(cause)
}

// giveUp ends a run that has had its time to start.
func (t *turn) giveUp(cause *problem.Error) {
	t.recordFailure(cause)
	status.Stall(t.resource, cause, t.now)
}

func (t *turn) recordFailure(cause *problem.Error) {
	t.finish(v1alpha1.RunFailed)
	run := t.run()
	run.Failures, run.Failure, run.Digests = run.Failures+1, cause.Reason, nil
}

// show puts a problem into status. GitOps tools give up on what is Stalled, so
// a problem that tends to pass by itself stalls only once it has kept coming.
func (t *turn) show(cause *problem.Error) {
	const patience = 3
	stalledByIt := status.Stalled(t.resource) && t.run().Failure == cause.Reason
	if passes(cause) && t.run().Failures <= patience && !stalledByIt {
		status.Wait(t.resource, cause.Reason, cause.Message, t.now)
	} else {
		status.Stall(t.resource, cause, t.now)
	}
}

func passes(cause *problem.Error) bool {
	switch cause.Reason {
	case v1alpha1.ReasonInterrupted, v1alpha1.ReasonUnschedulable, v1alpha1.ReasonVolumeUnavailable,
		v1alpha1.ReasonQuotaExceeded, v1alpha1.ReasonWorkerFailed, v1alpha1.ReasonResultInvalid:
		return true
	}
	return problem.IsRemote(cause.Reason)
}
