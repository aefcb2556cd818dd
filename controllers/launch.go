package controllers

import (
	"context"
	"errors"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	"k8s.io/apimachinery/pkg/api/equality"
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
	if err := errors.Join(t.noteSources(ctx), t.fillKept(ctx)); err != nil {
		return false, err
	}
	t.runKey = job.NewKey()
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

// create makes an object that serves one run.
func (t *turn) create(ctx context.Context, kind string, wanted client.Object) error {
	err := t.client.Create(ctx, wanted)
	if apierrors.IsAlreadyExists(err) {
		return nameConflict(kind, wanted)
	}
	return err
}

// provide makes what a worker needs to leave its answer. After the first run it only reads
// the cache, unless the Role has to name the ConfigMaps of new shards.
func (t *turn) provide(ctx context.Context, owner job.Owner) error {
	if err := t.ensure(ctx, "ConfigMap", owner.ConfigMap(), &corev1.ConfigMap{}, nil); err != nil {
		return err
	}
	if err := t.provideAccount(ctx, owner); err != nil {
		return err
	}
	if err := t.bindPodLogs(ctx); err != nil {
		return err
	}
	role, foundRole := owner.Role(t.reads()), &rbacv1.Role{}
	if err := t.ensure(ctx, "Role", role, foundRole, func() bool { return mend(&foundRole.Rules, role.Rules) }); err != nil {
		return err
	}
	binding, found := owner.RoleBinding(), &rbacv1.RoleBinding{}
	return t.ensure(ctx, "RoleBinding", binding, found, func() bool { return mend(&found.Subjects, binding.Subjects) })
}

// ensure creates wanted, or reads it into found. If mended then changes found, it saves that.
func (t *turn) ensure(ctx context.Context, kind string, wanted, found client.Object, mended func() bool) error {
	key := client.ObjectKeyFromObject(wanted)
	err := t.client.Get(ctx, key, found)
	if apierrors.IsNotFound(err) {
		if err := t.client.Create(ctx, wanted); !apierrors.IsAlreadyExists(err) {
			return err
		}
		err = t.live.Get(ctx, key, found)
	}
	switch {
	case err != nil:
		return err
	case !metav1.IsControlledBy(found, t.resource):
		return nameConflict(kind, found)
	case mended != nil && mended():
		return t.client.Update(ctx, found)
	}
	return nil
}

func mend[T any](field *T, wanted T) (changed bool) {
	changed = !equality.Semantic.DeepEqual(*field, wanted)
	*field = wanted
	return changed
}

func nameConflict(kind string, object client.Object) *problem.Error {
	return problem.New(v1alpha1.ReasonNameConflict,
		"%s %s exists already and was not made for this run; delete or rename it.", kind, object.GetName())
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
	for _, spent := range jobs.Items {
		if job.Number(&spent) > lastSpent || spent.DeletionTimestamp != nil {
			continue
		}
		err := t.client.Delete(ctx, &spent, client.PropagationPolicy(metav1.DeletePropagationBackground))
		if client.IgnoreNotFound(err) != nil {
			return err
		}
	}
	return nil
}
