package target

import (
	"fmt"
	"slices"
	"strings"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"tracegate.dev/tracegate/api/v1alpha1"
	"tracegate.dev/tracegate/internal/analysis"
	"tracegate.dev/tracegate/internal/job"
	"tracegate.dev/tracegate/internal/status"
	"tracegate.dev/tracegate/internal/wording"
)

const defaultInterval = time.Minute

// Interval returns the time between two looks at a rollout.
func Interval(check *v1alpha1.ConfidenceCheck) time.Duration {
	if check.Spec.Interval != nil {
		return check.Spec.Interval.Duration
	}
	return defaultInterval
}

// Weigh turns the outcome of one look into that of the attempt.
func Weigh(check *v1alpha1.ConfidenceCheck, result *analysis.Result, now time.Time) {
	attempt := check.Status.Attempt
	second := attempt.SecondLook
	switch {
	case result.Verdict == v1alpha1.Fail:
		confirm(attempt, result)
	case attempt.Restarts > 0:
		result.Outcome = analysis.Pending(v1alpha1.ReasonPodsRestarted, "The new pods have had %s; find the cause and release again, or %s.",
			wording.Counted(int64(attempt.Restarts), "restart"), howToApprove(check))
	case result.Verdict == v1alpha1.Pass:
		if second != nil {
			second.Findings, second.Message = nil, ""
		}
		// A result that waited for the operator is no fresher for it.
		renewed := slices.MinFunc([]time.Time{now, result.Looked.Finished}, time.Time.Compare)
		attempt.Expires = metav1.NewMicroTime(renewed.Add(status.PassIntervals * Interval(check)))
	case second != nil && len(second.Findings) > 0 && result.Reason != v1alpha1.ReasonStale:
		result.Outcome = awaiting(second)
	}
}

// confirm lets a Fail stand only if an earlier look, at other traces, has found the same.
func confirm(attempt *v1alpha1.Attempt, result *analysis.Result) {
	var proven []string
	findings := result.Evidence.Findings
	for _, finding := range findings {
		if finding.Severity != v1alpha1.SeverityProven {
			continue
		}
		// One change in an operation's calls may be told as New at one look, and as Missing at the next.
		id := job.Hash(finding.Within, finding.Type == "Slower")
		if attempt.SecondLook != nil && slices.Contains(attempt.SecondLook.Findings, id) {
			return
		}
		proven = append(proven, id)
	}
	attempt.SecondLook = &v1alpha1.SecondLook{Start: metav1.NewMicroTime(result.Looked.Until), Findings: proven}
	for i := range findings {
		if findings[i].Severity == v1alpha1.SeverityProven {
			findings[i].Severity = v1alpha1.SeveritySuspected
		}
	}
	if len(findings) > 0 {
		attempt.SecondLook.Message = status.Shorten(findings[0].Message)
	}
	result.Outcome = awaiting(attempt.SecondLook)
}

func awaiting(second *v1alpha1.SecondLook) v1alpha1.Outcome {
	return analysis.Pending(v1alpha1.ReasonChangeSuspected, "It seems that %s; a second look, at fresh traces, will tell.", second.Message)
}

// Conclude returns the outcome that the state of the attempt makes of the one
// in status, and says whether looks are over. A Deployment's rollout, which
// waits for nobody, counts as promoted only once it has finished and passed.
func Conclude(check *v1alpha1.ConfidenceCheck, now time.Time) (outcome v1alpha1.Outcome, isOver bool) {
	attempt, outcome, approved := check.Status.Attempt, check.Status.Outcome, check.Approved()
	if approved {
		outcome = v1alpha1.Outcome{Verdict: v1alpha1.Pass, Reason: v1alpha1.ReasonApproved, Message: fmt.Sprintf(
			"The annotation %s passes this attempt of revision %s, whatever its traces show.", v1alpha1.AnnotationApprove, check.Status.Revision)}
	} else if outcome.Verdict == v1alpha1.Pass && hasExpired(attempt, now) {
		outcome = expired
	}
	if outcome.Verdict == v1alpha1.Pass && attempt.Phase == v1alpha1.AttemptProgressing && attempt.Observed.Phase == v1alpha1.AttemptPromoted {
		attempt.Phase = v1alpha1.AttemptPromoted
	}
	if attempt.Phase == v1alpha1.AttemptProgressing && !approved && outcome.Verdict != v1alpha1.Fail {
		return outcome, false
	}
	attempt.Expires = metav1.MicroTime{}
	if outcome.Verdict == v1alpha1.Fail || outcome.Verdict == v1alpha1.Pass && attempt.Phase != v1alpha1.AttemptAborted {
		return outcome, true
	}
	return withoutVerdict(check), true
}

func hasExpired(attempt *v1alpha1.Attempt, now time.Time) bool {
	return !attempt.Expires.IsZero() && !now.Before(attempt.Expires.Time)
}

func withoutVerdict(check *v1alpha1.ConfidenceCheck) v1alpha1.Outcome {
	target, revision := string(check.Spec.Target.Kind)+" "+check.Spec.Target.Name, check.Status.Revision
	switch check.Status.Attempt.Phase {
	case v1alpha1.AttemptStarting:
		return analysis.Pending(v1alpha1.ReasonRolloutStarting, "The rollout of %s has not begun; wait for its controller, or resume it if it is held.", target)
	case v1alpha1.AttemptAborted:
		return analysis.Pending(v1alpha1.ReasonAborted, "The rollout of revision %s was aborted; a retry or a new release is judged afresh.", revision)
	case v1alpha1.AttemptPromoted:
		return analysis.Pending(v1alpha1.ReasonUnjudged, "Revision %s is promoted, and has no Pass under this spec; wait for the next release, or %s.",
			revision, howToApprove(check))
	case v1alpha1.AttemptReverted:
		message := fmt.Sprintf("%s is back at revision %s, which needs no verdict", target, revision)
		if failure := check.Status.LastFailure; failure != nil {
			message += fmt.Sprintf("; revision %s had failed: %s", failure.Revision, strings.TrimSuffix(failure.Message, "."))
		}
		return v1alpha1.Outcome{Reason: v1alpha1.ReasonReverted, Message: message + "."}
	default:
		return v1alpha1.Outcome{Reason: v1alpha1.ReasonNoRollout, Message: "No rollout of " + target + " is under way; the next one will be judged."}
	}
}

func howToApprove(check *v1alpha1.ConfidenceCheck) string {
	return fmt.Sprintf("accept it with the annotation %s=%s", v1alpha1.AnnotationApprove, check.Status.Attempt.ID)
}

// Remember keeps the cause of a Fail for after the rollback, until another attempt passes.
func Remember(check *v1alpha1.ConfidenceCheck, now time.Time) {
	current := &check.Status
	if current.Attempt == nil {
		return
	}
	isKept := current.LastFailure != nil && current.LastFailure.Attempt == current.Attempt.ID
	switch {
	case current.Verdict == v1alpha1.Fail && (!isKept || current.LastFailure.Message != current.Message):
		current.LastFailure = &v1alpha1.Failure{
			Revision: current.Revision, Attempt: current.Attempt.ID, Time: metav1.NewTime(now), Reason: current.Reason, Message: current.Message,
		}
	case current.Verdict == v1alpha1.Pass && !isKept:
		current.LastFailure = nil
	}
}
