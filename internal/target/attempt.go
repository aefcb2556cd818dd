package target

import (
	"context"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"tracegate.dev/tracegate/api/v1alpha1"
)

const defaultDeadline = time.Hour

// Deadline returns how long a check may stay Pending, or 0 for ever.
func Deadline(check *v1alpha1.ConfidenceCheck) time.Duration {
	switch {
	case check.Spec.Deadline != nil:
		return check.Spec.Deadline.Duration
	case check.Spec.Target != nil:
		return defaultDeadline
	}
	return 0
}

// Follow reads a check's target, and brings revision, attempt and approval in
// its status up to date. A target that cannot be followed gives a *problem.Error.
// watched says that the caller has followed the target ever since that status.
func Follow(ctx context.Context, reader client.Reader, check *v1alpha1.ConfidenceCheck, now time.Time, watched bool) error {
	// An approval that was there before this reading cannot mean an attempt that begins with it.
	noteApproval(check)
	found, err := cluster{reader, check}.read(ctx)
	if err != nil {
		return err
	}
	state, attempt := found.state(), check.Status.Attempt
	same := attempt != nil && attempt.Observed.Key == state.Key && attempt.Phase != v1alpha1.AttemptStarting
	if same {
		if same, err = found.continues(ctx, attempt, check.Status.Revision); err != nil {
			return err
		}
	}
	// In doubt an attempt starts afresh, but a Fail gets no second chance by it.
	if rollout, isRollout := found.(*rollout); same && isRollout && check.Status.Verdict != v1alpha1.Fail {
		same = !rollout.mayHideRetry(attempt.Observed, now, watched)
	}
	if same {
		advance(check, state)
	} else if err := begin(ctx, found, check, now); err != nil {
		return err
	}
	noteApproval(check)
	return nil
}

// advance keeps a Deployment under way once it has finished, since it waits for no verdict. See Conclude.
func advance(check *v1alpha1.ConfidenceCheck, state v1alpha1.TargetState) {
	attempt := check.Status.Attempt
	attempt.Observed = state
	if check.Spec.Target.Kind != v1alpha1.TargetDeployment && isRollout(attempt) {
		attempt.Phase = state.Phase
	}
}

// isRollout says whether an attempt has pods that could be, or could have been, judged.
func isRollout(attempt *v1alpha1.Attempt) bool {
	return attempt.Phase == v1alpha1.AttemptProgressing || attempt.Phase == v1alpha1.AttemptPromoted || attempt.Phase == v1alpha1.AttemptAborted
}

func begin(ctx context.Context, found workload, check *v1alpha1.ConfidenceCheck, now time.Time) error {
	state, previous := found.state(), check.Status.Attempt
	attempt := &v1alpha1.Attempt{
		ID: digest(check.UID, state, now), Start: metav1.NewMicroTime(now.Truncate(time.Microsecond)),
		Phase: v1alpha1.AttemptStarting, Observed: state,
	}
	if previous != nil && previous.Observed.UID != state.UID {
		previous, check.Status.Attempt = nil, nil // another workload, whose history does not count
	}
	switch {
	case previous == nil:
	case isAccepted(check):
		attempt.RevertsTo = check.Status.Revision
	default:
		attempt.RevertsTo, attempt.BaselineStart = previous.RevertsTo, previous.BaselineStart
	}
	revision, err := found.begin(ctx, attempt)
	if err != nil {
		return err
	}
	if revision == "" && previous != nil && previous.Phase == v1alpha1.AttemptStarting {
		attempt.ID, attempt.Start = previous.ID, previous.Start
	}
	check.Status.Revision, check.Status.Attempt = revision, attempt
	return nil
}

// isAccepted says whether the latest attempt's revision is the one to compare the next with.
func isAccepted(check *v1alpha1.ConfidenceCheck) bool {
	attempt, outcome := check.Status.Attempt, check.Status.Outcome
	if attempt.Phase == v1alpha1.AttemptProgressing {
		// A Deployment that has served in full until the deadline, and was not undone.
		return attempt.Observed.Phase == v1alpha1.AttemptPromoted &&
			outcome.Verdict == v1alpha1.Pending && outcome.Reason == v1alpha1.ReasonDeadlineExceeded
	}
	return attempt.Phase != v1alpha1.AttemptStarting && attempt.Phase != v1alpha1.AttemptAborted
}

// noteApproval spends the annotation on the first attempt that it names.
func noteApproval(check *v1alpha1.ConfidenceCheck) {
	status, value := &check.Status, check.Annotations[v1alpha1.AnnotationApprove]
	if status.Approval != nil && status.Approval.Value != value {
		status.Approval = nil
	}
	if attempt := status.Attempt; status.Approval == nil && attempt != nil && isRollout(attempt) && (value == status.Revision || value == attempt.ID) {
		status.Approval = &v1alpha1.Approval{Value: value, Attempt: attempt.ID}
	}
}
