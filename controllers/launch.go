package controllers

import (
	"context"
	"errors"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"tracegate.dev/tracegate/api/v1alpha1"
	"tracegate.dev/tracegate/internal/job"
	"tracegate.dev/tracegate/internal/problem"
)

// launchTimeout is how long a shutdown waits for a run that status records to get its Job.
const launchTimeout = 20 * time.Second

// start records a new run in status, if there is a slot for it.
func (t *turn) start(ctx context.Context) (bool, error) {
	run := t.run()
	name, rank := t.owner().JobName(run.Number+1), routine
	if t.gated != nil {
		rank = look
	} else if run.Phase == v1alpha1.RunQueued {
		rank = unanswered
	}
	if acquired, err := t.slots.acquire(ctx, t.claimant, rank, name); !acquired {
		t.queued = err == nil
		return false, err
	}
	set, err := t.packedSet(ctx)
	if err := errors.Join(err, t.noteSources(ctx)); err != nil {
		return false, err
	}
	t.runKey, t.runSet = job.NewKey(), set
	run.Number, run.Job, run.ID = run.Number+1, name, t.runKey.RunID()
	run.StartTime, run.Settings = metav1.NewMicroTime(t.now), t.options.Worker.Hash()
	run.Logs = map[string]v1alpha1.LogReport{}
	for name, log := range t.logs {
		run.Logs[name] = reportOf(log)
	}
	if run.Phase == v1alpha1.RunQueued {
		t.showRunning()
	}
	run.Phase = v1alpha1.RunRunning // a rerun or retry keeps the outcome until it has its own
	return true, nil
}

// launch makes the Job. Only the turn that saved a run's number gets here, so no run has two.
func (t *turn) launch(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), launchTimeout)
	defer cancel()
	err := t.createJob(ctx)
	if err == nil {
		return nil
	}
	cause, known := errors.AsType[*problem.Error](err)
	switch {
	case known:
	case isRefusal(err):
		cause = job.Refused(err.Error())
	default:
		cause = job.Interrupted(err.Error())
	}
	t.fail(cause)
	t.applyDeadline()
	return t.save(ctx)
}

// isRefusal also knows the denial of a webhook that sets no code.
func isRefusal(err error) bool {
	return apierrors.IsForbidden(err) || apierrors.IsInvalid(err) || apierrors.IsBadRequest(err)
}

func (t *turn) createJob(ctx context.Context) error {
	owner := t.owner()
	wanted, err := owner.Job(t.request, t.options.Worker)
	if err != nil {
		return err
	}
	if err := t.provide(ctx, owner); err != nil {
		return err
	}
	if err := t.create(ctx, "Job", wanted); err != nil {
		return err
	}
	for _, configMap := range owner.ShardConfigMaps(wanted) {
		if err := t.create(ctx, "ConfigMap", configMap); err != nil {
			return err
		}
	}
	return nil
}

// deleteSpentJobs lets go of the Jobs from which the saved status awaits
// nothing. That of a crashed worker stays for its log until the next run, which may need its slot.
func (t *turn) deleteSpentJobs(ctx context.Context) error {
	var jobs batchv1.JobList
	if err := t.client.List(ctx, &jobs, controlledBy(t.resource)...); err != nil {
		return err
	}
	run := t.run()
	lastSpent := run.Number
	if run.Active() || (run.Phase == v1alpha1.RunFailed && run.Failure == v1alpha1.ReasonWorkerFailed && !t.queued) {
		lastSpent--
	}
	key := client.ObjectKeyFromObject(t.resource)
	if len(jobs.Items) == 0 {
		t.deleted.Delete(key)
	}
	deleted, _ := t.deleted.Load(key)
	for _, spent := range jobs.Items {
		if job.Number(&spent) > lastSpent || spent.DeletionTimestamp != nil || spent.UID == deleted {
			continue
		}
		err := t.client.Delete(ctx, &spent, client.PropagationPolicy(metav1.DeletePropagationBackground))
		if client.IgnoreNotFound(err) != nil {
			return err
		}
		t.deleted.Store(key, spent.UID)
	}
	return nil
}
