package status

import (
	"time"

	"tracegate.dev/tracegate/api/v1alpha1"
)

// PassIntervals is how many intervals a Pass lasts.
const PassIntervals = 3

// shortestLife leaves a short interval the time to run its Job.
const shortestLife = 2 * time.Minute

// Overdue is the outcome in place of a result that has expired.
var Overdue = v1alpha1.Outcome{
	Verdict: v1alpha1.Pending, Reason: v1alpha1.ReasonOverdue,
	Message: "No run has renewed the result for three intervals; see that the operator and its Jobs run, or raise interval if they take this long.",
}

// Expiry returns when a resource's result lapses unless a run renews it, if it ever does.
// A check with a target has that time in its attempt.
func Expiry(resource v1alpha1.Resource, logs map[string]*v1alpha1.TraceLog) (moment time.Time, expires bool) {
	renewed := resource.CommonStatus().Run.ResultTime.Time
	switch resource := resource.(type) {
	case *v1alpha1.InvariantSet:
		if monitor := resource.Spec.Monitor; monitor != nil {
			moment = lapse(renewed, monitor.Interval.Duration)
		}
	case *v1alpha1.ConfidenceCheck:
		switch {
		case resource.Spec.Target != nil:
		case resource.Spec.Interval != nil:
			moment = lapse(renewed, resource.Spec.Interval.Duration)
		default:
			moment = expiryByLogs(resource.Status.Run, logs)
		}
	}
	return moment, !moment.IsZero()
}

// expiryByLogs is for a check that leaves it to its TraceLogs to notice
// new data. A TraceLog renews the result each time it finds the same.
func expiryByLogs(run *v1alpha1.RunStatus, logs map[string]*v1alpha1.TraceLog) (first time.Time) {
	for name, log := range logs {
		if log.Spec.Interval == nil {
			continue
		}
		renewed := run.ResultTime.Time
		if own := log.Status.Run; own != nil && log.Status.Digest == run.Digests[name] && own.ResultTime.After(renewed) {
			renewed = own.ResultTime.Time
		}
		if moment := lapse(renewed, log.Spec.Interval.Duration); first.IsZero() || moment.Before(first) {
			first = moment
		}
	}
	return first
}

// Life returns how long a result that is due at an interval stays fresh.
func Life(interval time.Duration) time.Duration { return max(PassIntervals*interval, shortestLife) }

func lapse(renewed time.Time, interval time.Duration) time.Time { return renewed.Add(Life(interval)) }
