package controllers

import (
	"context"
	"errors"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"tracegate.dev/tracegate/api/v1alpha1"
	"tracegate.dev/tracegate/internal/analysis"
	"tracegate.dev/tracegate/internal/job"
	"tracegate.dev/tracegate/internal/problem"
	"tracegate.dev/tracegate/internal/status"
	"tracegate.dev/tracegate/internal/target"
)

// turn is one step of one resource through the run lifecycle. It decides in
// memory, saves status, and only then deletes or creates Jobs.
type turn struct {
	*reconciler
	claimant claimant
	now      time.Time
	resource v1alpha1.Resource
	// saved is the resource before the changes that are yet to be saved.
	saved v1alpha1.Resource
	// logs are the other resources that it reads, by name.
	logs    map[string]*v1alpha1.TraceLog
	request analysis.Request
	// recalled is the set of which the request has an outline.
	recalled *keptNote
	// outgrown says that a result has replaced that set, so the next run is left to the next turn.
	outgrown bool
	// gated is the resource, if it is a check with a target, and lost says why that cannot be followed.
	gated *v1alpha1.ConfidenceCheck
	lost  *problem.Error

	// runKey and runSet are for the run that this turn starts.
	runKey job.Key
	runSet []byte
	// queued says that the resource waits for a slot.
	queued bool
	// next is the time until the resource needs another turn, or 0.
	next time.Duration
}

func newTurn(r *reconciler, claimant claimant, resource v1alpha1.Resource) *turn {
	return &turn{
		reconciler: r, claimant: claimant, now: r.options.Clock.Now(),
		resource: resource, saved: resource.DeepCopyObject().(v1alpha1.Resource),
	}
}

func (t *turn) run() *v1alpha1.RunStatus { return t.resource.CommonStatus().Run }
func (t *turn) owner() job.Owner {
	return job.Owner{Resource: t.resource, Kind: t.kind.name, Key: t.runKey, Kept: t.runSet}
}

func (t *turn) take(ctx context.Context) error {
	starting, err := t.decide(ctx)
	if err != nil {
		return err
	}
	if t.gated != nil {
		target.Remember(t.gated, t.now)
	}
	unmarked := t.markMined(ctx) // its failure holds back no result
	if err := t.save(ctx); err != nil {
		return err
	}
	if t.gated != nil && t.lost == nil {
		t.followed.Store(t.key(t.gated.Name), true)
	}
	err = t.deleteSpentJobs(ctx)
	if starting && t.run().Active() {
		err = errors.Join(err, t.launch(ctx))
	} else {
		err = errors.Join(err, t.withdrawReads(ctx))
	}
	return errors.Join(err, unmarked)
}

// decide brings the status up to date, and says whether it now records a run that needs its Job.
func (t *turn) decide(ctx context.Context) (starting bool, err error) {
	if t.logs, err = job.ReadLogs(ctx, t.client, t.resource); err != nil {
		return false, err
	}
	if err := t.followTarget(ctx); err != nil {
		return false, err
	}
	t.adoptInputs()
	if err := t.followSources(ctx); err != nil {
		return false, err
	}
	if t.rests() || t.run().Phase == v1alpha1.RunExpired {
		return false, nil
	}
	err = t.makeRequest(ctx)
	if cause, ok := errors.AsType[*problem.Error](err); ok {
		t.run().Phase = v1alpha1.RunQueued // it runs as soon as there is a request
		status.Stall(t.resource, cause, t.now)
		t.applyDeadline()
		return false, nil
	} else if err != nil {
		return false, err
	}
	if t.run().Active() {
		if err := t.observe(ctx); err != nil {
			return false, err
		}
	}
	t.doubtResult()
	t.expirePass()
	t.applyDeadline()
	if t.rests() || t.outgrown || !t.due() {
		return false, nil
	}
	starting, err = t.start(ctx)
	t.applyDeadline()
	return starting, err
}

func (t *turn) makeRequest(ctx context.Context) error {
	kept, err := t.recall(ctx)
	if err != nil {
		return err
	}
	return t.requestWith(kept)
}

func (t *turn) requestWith(kept *analysis.Kept) (err error) {
	t.request, err = analysis.NextRequest(t.resource, kept, func(name string) *v1alpha1.TraceLog { return t.logs[name] })
	t.forgetUnread()
	if err == nil && t.gated != nil {
		return target.Narrow(&t.request, t.gated)
	}
	return err
}

// adoptInputs starts afresh when the question has changed: no earlier result or Job answers it.
func (t *turn) adoptInputs() {
	fresh := &v1alpha1.RunStatus{
		Inputs: job.Inputs(t.resource, t.logs), Trigger: status.Trigger(t.resource), ConfigMap: t.owner().Name(),
		PendingSince: metav1.NewMicroTime(t.now),
	}
	if run := t.run(); run != nil {
		if run.Inputs == fresh.Inputs {
			return
		}
		fresh.Number, fresh.Mined, fresh.SetConfigMap = run.Number, run.Mined, run.SetConfigMap
	}
	t.resource.CommonStatus().Run = fresh
	t.forgetLooks()
	t.enqueue()
}

// enqueue drops the verdict, and asks for a run.
func (t *turn) enqueue() {
	t.run().Phase, t.run().Sources = v1alpha1.RunQueued, nil
	status.Wait(t.resource, v1alpha1.ReasonQueued,
		"Other Jobs are running; wait for a turn, or raise the operator's --max-jobs.", t.now)
}

// save writes what has changed of the status, of which the cache lacks the lists. The write fails
// unless this turn saw the latest version, so no decision from a stale cache takes effect.
func (t *turn) save(ctx context.Context) error {
	if equality.Semantic.DeepEqual(t.saved, t.resource) {
		return nil
	}
	err := t.patch(ctx, t.resource, "status")
	if before := t.saved.CommonStatus().Run; apierrors.IsInvalid(err) && before != nil && before.Active() {
		t.run().Failures = before.Failures
		t.fail(job.InvalidResult(err)) // the worker's answer breaks the CRD's schema
		err = t.patch(ctx, t.resource, "status")
	}
	if err != nil {
		return err
	}
	t.announce(t.saved.CommonStatus().Outcome, t.resource.CommonStatus().Outcome)
	t.saved = t.resource.DeepCopyObject().(v1alpha1.Resource)
	return nil
}

// patch writes how changed differs from what is saved. It asks for only the metadata in reply, since a whole status is costly to decode.
func (t *turn) patch(ctx context.Context, changed client.Object, subresource string) error {
	changes, err := client.MergeFromWithOptions(t.saved, client.MergeFromWithOptimisticLock{}).Data(changed)
	if err != nil {
		return err
	}
	reply := &metav1.PartialObjectMetadata{ObjectMeta: metav1.ObjectMeta{Namespace: changed.GetNamespace(), Name: changed.GetName()}}
	reply.SetGroupVersionKind(v1alpha1.GroupVersion.WithKind(t.kind.name))
	if patch := client.RawPatch(types.MergePatchType, changes); subresource == "" {
		err = t.client.Patch(ctx, reply, patch)
	} else {
		err = t.client.SubResource(subresource).Patch(ctx, reply, patch)
	}
	if err != nil {
		return err
	}
	t.resource.SetResourceVersion(reply.ResourceVersion)
	t.saved.SetResourceVersion(reply.ResourceVersion)
	t.written.Store(client.ObjectKeyFromObject(reply), reply.ResourceVersion)
	return nil
}

// announce sends an Event for a new verdict or reason, but for mere waiting.
func (t *turn) announce(before, after v1alpha1.Outcome) {
	if (before.Verdict == after.Verdict && before.Reason == after.Reason) ||
		after.Reason == v1alpha1.ReasonQueued || after.Reason == v1alpha1.ReasonRunning || after.Reason == v1alpha1.ReasonRolloutStarting {
		return
	}
	severity, run := corev1.EventTypeWarning, t.run()
	fromResult := run.Digests != nil && run.Phase != v1alpha1.RunBlocked && after.Reason != v1alpha1.ReasonDeadlineExceeded
	isAlarming := after.Verdict == v1alpha1.Fail || after.Reason == v1alpha1.ReasonStale ||
		after.Reason == v1alpha1.ReasonOverdue || after.Reason == v1alpha1.ReasonPodsRestarted
	if after.Verdict == v1alpha1.Pass || after.Verdict == "" || fromResult && !isAlarming {
		severity = corev1.EventTypeNormal
	}
	t.recorder.Eventf(t.resource, nil, severity, after.Reason, "Analyse", "%s", after.Message)
}

// reached says whether a moment has come. If not, it books a turn for then.
func (t *turn) reached(moment time.Time) bool {
	left := moment.Sub(t.now)
	if left > 0 && (t.next == 0 || left < t.next) {
		t.next = left
	}
	return left <= 0
}
