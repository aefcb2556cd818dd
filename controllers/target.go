package controllers

import (
	"context"
	"errors"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"tracegate.dev/tracegate/api/v1alpha1"
	"tracegate.dev/tracegate/internal/analysis"
	"tracegate.dev/tracegate/internal/problem"
	"tracegate.dev/tracegate/internal/status"
	"tracegate.dev/tracegate/internal/target"
)

// targetPoll is how often to ask for what no watch reports, such as a CRD that arrives later.
const targetPoll = 15 * time.Second

// followTarget reads a check's target uncached, so that no result is saved for an attempt that is already over.
func (t *turn) followTarget(ctx context.Context) error {
	check, ok := t.resource.(*v1alpha1.ConfidenceCheck)
	if !ok {
		return nil
	}
	if check.Spec.Target == nil {
		check.Status.Release = v1alpha1.Release{}
		return nil
	}
	t.gated = check
	_, watched := t.followed.Load(t.key(check.Name))
	err := target.Follow(ctx, t.live, check, t.now, watched)
	if t.lost, ok = errors.AsType[*problem.Error](err); err != nil && !ok {
		return err
	}
	if t.lost != nil || check.Status.Attempt.Phase == v1alpha1.AttemptStarting {
		t.reached(t.now.Add(targetPoll))
	}
	// The other kinds may keep their template in a Deployment.
	return errors.Join(t.watches.add(target.Kinds[v1alpha1.TargetDeployment]), t.watches.add(target.Kinds[check.Spec.Target.Kind]))
}

// forgetLooks drops what an attempt has learnt under another spec.
func (t *turn) forgetLooks() {
	if t.gated != nil && t.gated.Status.Attempt != nil {
		t.gated.Status.Attempt.SecondLook, t.gated.Status.Attempt.Expires = nil, metav1.MicroTime{}
	}
}

// isJudging says whether a resource has something to judge: always, but between a target's rollouts.
func (t *turn) isJudging() bool {
	return t.gated == nil || t.lost == nil && t.gated.Status.Attempt.Phase == v1alpha1.AttemptProgressing
}

// rests applies the state of the attempt to the outcome, and says whether that ends all looks.
func (t *turn) rests() bool {
	switch {
	case t.gated == nil:
		return false
	case t.lost != nil && t.lost.Reason == v1alpha1.ReasonTargetNotFound:
		// Not Stalled: the workload may come later in the same sync.
		status.Wait(t.resource, t.lost.Reason, t.lost.Message, t.now)
	case t.lost != nil:
		status.Stall(t.resource, t.lost, t.now)
	case t.gated.Status.Attempt.Phase == v1alpha1.AttemptIdle && len(t.logs) < len(t.resource.TraceLogNames()):
		return false // a missing TraceLog is reported before a rollout depends on it
	default:
		outcome, isOver := target.Conclude(t.gated, t.now)
		if !isOver {
			t.goOnLooking(outcome)
			return false
		}
		status.Settle(t.resource, outcome, t.now)
	}
	t.run().Phase, t.run().Sources = v1alpha1.RunIdle, nil
	return true
}

func (t *turn) goOnLooking(outcome v1alpha1.Outcome) {
	switch {
	case t.run().Phase == v1alpha1.RunIdle:
		t.enqueue()
	case outcome != t.gated.Status.Outcome:
		status.Overrule(t.resource, outcome, t.now)
	case outcome.Verdict == v1alpha1.Pass:
		t.reached(t.gated.Status.Attempt.Expires.Time)
	}
}

// weigh makes the attempt's outcome of a look's.
func (t *turn) weigh(ctx context.Context, result *analysis.Result) error {
	if t.gated == nil {
		return nil
	}
	if err := target.InspectPods(ctx, t.live, t.gated); err != nil {
		return err
	}
	target.Weigh(t.gated, result, t.now)
	return nil
}
