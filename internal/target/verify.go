package target

import (
	"context"
	"errors"
	"time"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"tracegate.dev/tracegate/api/v1alpha1"
	"tracegate.dev/tracegate/internal/analysis"
	"tracegate.dev/tracegate/internal/problem"
	"tracegate.dev/tracegate/internal/status"
)

// ReasonOutdated is Verify's, for a status that answers another question than the present one.
const ReasonOutdated = "Outdated"

var expired = analysis.Pending(v1alpha1.ReasonPassExpired,
	"No look has renewed the Pass for three intervals; wait for the next, or raise interval if looks take this long.")

// Verify returns a check's outcome if that answers the present spec, trigger
// and attempt, and has not expired; else, and with any error, Pending. The
// verdict is empty where there is no rollout to judge. A Pending check costs no call.
func Verify(ctx context.Context, reader client.Reader, check *v1alpha1.ConfidenceCheck, now time.Time) (v1alpha1.Outcome, error) {
	outcome, run, attempt := check.Status.Outcome, check.Status.Run, check.Status.Attempt
	var trigger string
	if run != nil {
		trigger = run.Trigger
	}
	switch {
	case !status.AnswersSpec(check) || trigger != status.Trigger(check):
		return outdated("spec or annotation"), nil
	case check.Spec.Target == nil || outcome.Verdict == v1alpha1.Pending:
		return outcome, nil
	case attempt == nil || outcome.Reason == v1alpha1.ReasonApproved && !check.Approved():
		return outdated("spec or annotation"), nil
	case outcome.Verdict == v1alpha1.Pass && hasExpired(attempt, now):
		return expired, nil
	}
	found, err := cluster{reader, check}.read(ctx)
	if cause, ok := errors.AsType[*problem.Error](err); ok {
		return analysis.Pending(cause.Reason, "%s", cause.Message), nil
	}
	if err != nil || found.state() != attempt.Observed {
		return outdated("state of the target"), err
	}
	return outcome, nil
}

func outdated(what string) v1alpha1.Outcome {
	return analysis.Pending(ReasonOutdated, "The status does not answer the present %s yet; wait for the operator.", what)
}
