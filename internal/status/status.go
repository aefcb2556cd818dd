// Package status writes outcomes and conditions, the same way for every kind,
// in the operator and in the CLI.
package status

import (
	"time"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	"tracegate.dev/tracegate/api/v1alpha1"
	"tracegate.dev/tracegate/internal/analysis"
	"tracegate.dev/tracegate/internal/problem"
)

// Wait says that there is no result for this spec yet.
func Wait(resource v1alpha1.Resource, reason, message string, now time.Time) {
	withoutResult(resource, reason, message, health(resource, v1alpha1.Pending), now)
}

// Stall says that there will be no result until the user has fixed something.
func Stall(resource v1alpha1.Resource, cause *problem.Error, now time.Time) {
	withoutResult(resource, cause.Reason, cause.Message, v1alpha1.ConditionStalled, now)
}

// Report writes a result.
func Report(resource v1alpha1.Resource, result *analysis.Result, now time.Time) {
	setFigures(resource, result)
	state := health(resource, result.Verdict)
	if _, monitors := resource.(*v1alpha1.InvariantSet); monitors {
		state = v1alpha1.ConditionReady // what a monitor finds must not block a sync or a revert
	}
	set(resource, result.Outcome, state, now)
}

// Overrule replaces the outcome and keeps the figures. What is stalled stays so.
func Overrule(resource v1alpha1.Resource, outcome v1alpha1.Outcome, now time.Time) {
	state := health(resource, outcome.Verdict)
	if Stalled(resource) {
		state = v1alpha1.ConditionStalled
	}
	set(resource, outcome, state, now)
}

// Settle replaces the outcome of a resource that needs no more runs, and so is stalled by none. It keeps the figures.
func Settle(resource v1alpha1.Resource, outcome v1alpha1.Outcome, now time.Time) {
	set(resource, outcome, health(resource, outcome.Verdict), now)
}

// Stalled says whether a resource waits for the user.
func Stalled(resource v1alpha1.Resource) bool {
	return meta.IsStatusConditionTrue(resource.CommonStatus().Conditions, v1alpha1.ConditionStalled)
}

// AnswersSpec says whether the operator wrote the status for the present spec, of a resource that is not being deleted.
func AnswersSpec(resource v1alpha1.Resource) bool {
	return resource.CommonStatus().ObservedGeneration == resource.GetGeneration() && resource.GetDeletionTimestamp() == nil
}

func health(resource v1alpha1.Resource, verdict v1alpha1.Verdict) string {
	if check, ok := resource.(*v1alpha1.ConfidenceCheck); ok && check.Spec.Target != nil {
		return v1alpha1.ConditionReady // it gates a rollout, and must not block a sync or a revert
	}
	switch verdict {
	case v1alpha1.Pending:
		return v1alpha1.ConditionReconciling
	case v1alpha1.Fail:
		return v1alpha1.ConditionStalled
	default:
		return v1alpha1.ConditionReady
	}
}

func withoutResult(resource v1alpha1.Resource, reason, message, health string, now time.Time) {
	setFigures(resource, &analysis.Result{})
	set(resource, v1alpha1.Outcome{Verdict: v1alpha1.Pending, Reason: reason, Message: message}, health, now)
}

func setFigures(resource v1alpha1.Resource, result *analysis.Result) {
	switch resource := resource.(type) {
	case *v1alpha1.TraceLog:
		resource.Status.Profile = ptr.Deref(result.Profile, v1alpha1.Profile{})
	case *v1alpha1.ConfidenceCheck:
		resource.Status.Evidence = ptr.Deref(result.Evidence, v1alpha1.Evidence{})
	case *v1alpha1.InvariantSet:
		resource.Status.Mining = ptr.Deref(result.Mining, v1alpha1.Mining{})
	}
}

var passed = map[v1alpha1.Verdict]metav1.ConditionStatus{
	v1alpha1.Pass:    metav1.ConditionTrue,
	v1alpha1.Pending: metav1.ConditionUnknown,
	v1alpha1.Fail:    metav1.ConditionFalse,
}

var ready = map[string]metav1.ConditionStatus{
	v1alpha1.ConditionReady:       metav1.ConditionTrue,
	v1alpha1.ConditionReconciling: metav1.ConditionUnknown,
	v1alpha1.ConditionStalled:     metav1.ConditionFalse,
}

// set writes generation, outcome and conditions together. health is the one
// condition of Ready, Reconciling and Stalled that is true.
func set(resource v1alpha1.Resource, outcome v1alpha1.Outcome, health string, now time.Time) {
	status := resource.CommonStatus()
	status.ObservedGeneration = resource.GetGeneration()
	outcome.Message = Shorten(outcome.Message)
	status.Outcome = outcome
	states := map[string]metav1.ConditionStatus{
		v1alpha1.ConditionPassed: passed[outcome.Verdict],
		v1alpha1.ConditionReady:  ready[health],
	}
	states[health] = metav1.ConditionTrue
	for _, kind := range []string{
		v1alpha1.ConditionReady, v1alpha1.ConditionPassed, v1alpha1.ConditionReconciling, v1alpha1.ConditionStalled,
	} {
		if states[kind] == "" {
			meta.RemoveStatusCondition(&status.Conditions, kind)
			continue
		}
		meta.SetStatusCondition(&status.Conditions, metav1.Condition{
			Type: kind, Status: states[kind], Reason: outcome.Reason, Message: outcome.Message,
			ObservedGeneration: status.ObservedGeneration, LastTransitionTime: metav1.NewTime(now),
		})
	}
}
