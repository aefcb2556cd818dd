package gate

import (
	"context"
	"time"

	"golang.org/x/sync/errgroup"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"tracegate.dev/tracegate/api/v1alpha1"
	"tracegate.dev/tracegate/internal/analysis"
	"tracegate.dev/tracegate/internal/job"
	"tracegate.dev/tracegate/internal/status"
	"tracegate.dev/tracegate/internal/target"
)

// Current returns the outcome in a resource's status if it still answers the resource's spec and
// annotations, its TraceLogs, their ConfigMaps and its target, and else Pending. It holds even while no operator runs.
func Current(ctx context.Context, reader client.Reader, resource v1alpha1.Resource, now time.Time) (v1alpha1.Outcome, error) {
	outcome := ownOutcome(resource)
	if outcome.Verdict == v1alpha1.Pending {
		return outcome, nil
	}
	var logs map[string]*v1alpha1.TraceLog
	var reads errgroup.Group
	reads.Go(func() (err error) {
		logs, err = job.ReadLogs(ctx, reader, resource)
		return err
	})
	var sourcesChanged bool
	reads.Go(func() (err error) {
		sourcesChanged, err = job.SourcesChanged(ctx, reader, resource)
		return err
	})
	if check, isCheck := resource.(*v1alpha1.ConfidenceCheck); isCheck {
		reads.Go(func() (err error) {
			outcome, err = target.Verify(ctx, reader, check, now)
			return err
		})
	}
	if err := reads.Wait(); err != nil {
		return analysis.Pending(reasonUnavailable, "The cluster cannot be read."), err
	}
	switch {
	case resource.CommonStatus().Run.Inputs != job.Inputs(resource, logs):
		return analysis.Pending(target.ReasonOutdated, "A TraceLog or an annotation has changed since this result; wait for the next."), nil
	case sourcesChanged:
		return analysis.Pending(target.ReasonOutdated, "A ConfigMap of data has changed since this result; wait for the next."), nil
	case overdue(resource, logs, now):
		return status.Overdue, nil
	}
	return outcome, nil
}

// ForRevision turns an outcome into Pending if a revision is asked for and the evidence is about another.
func ForRevision(resource v1alpha1.Resource, outcome v1alpha1.Outcome, revision string) v1alpha1.Outcome {
	if judged := revisionOf(resource); revision != "" && revision != judged {
		return analysis.Pending(reasonOtherRevision, "The evidence is about revision %q; wait for the rollout of %q.", judged, revision)
	}
	return outcome
}

// ownOutcome is as much as the resource alone can tell.
func ownOutcome(resource v1alpha1.Resource) v1alpha1.Outcome {
	switch common := resource.CommonStatus(); {
	case status.AnswersSpec(resource) && common.Run != nil:
		return common.Outcome
	case resource.GetDeletionTimestamp() != nil:
		return analysis.Pending(reasonNotFound, "The resource is being deleted.")
	default:
		return analysis.Pending(target.ReasonOutdated, "The operator has not seen this spec yet; if that lasts, see that it runs and serves this namespace.")
	}
}

// overdue spares a check's Fail. That of a monitor is about the present, and would roll back any later release.
func overdue(resource v1alpha1.Resource, logs map[string]*v1alpha1.TraceLog, now time.Time) bool {
	_, isSet := resource.(*v1alpha1.InvariantSet)
	moment, expires := status.Expiry(resource, logs)
	return expires && !now.Before(moment) && (isSet || resource.CommonStatus().Verdict == v1alpha1.Pass)
}

func revisionOf(resource v1alpha1.Resource) string {
	if check, isCheck := resource.(*v1alpha1.ConfidenceCheck); isCheck {
		return check.Status.Revision
	}
	return ""
}
