package controllers

import (
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"tracegate.dev/tracegate/api/v1alpha1"
	"tracegate.dev/tracegate/internal/problem"
	"tracegate.dev/tracegate/internal/status"
)

// How long after a failure a run is repeated.
const (
	firstRetry   = 5 * time.Second
	longestRetry = 3 * time.Minute
)

func doubled(first time.Duration, times int32, limit time.Duration) time.Duration {
	return min(first<<min(max(times, 0), 16), limit)
}

// due says whether a run should start now.
func (t *turn) due() bool {
	run, interval := t.run(), t.kind.policy(t.resource).interval
	switch run.Phase {
	case v1alpha1.RunQueued:
		return true
	case v1alpha1.RunSucceeded:
		if t.resource.CommonStatus().Reason == v1alpha1.ReasonOverdue {
			return true
		}
		// A rollout's data always changes.
		return (t.gated == nil && t.dataChanged()) || (interval > 0 && t.reached(run.FinishTime.Add(interval)))
	case v1alpha1.RunFailed:
		if t.dataChanged() || run.Settings != t.options.Worker.Hash() {
			return true
		}
		pause := doubled(firstRetry, run.Failures-1, longestRetry)
		if interval > 0 {
			pause = min(pause, max(interval, firstRetry))
		}
		return run.Failure != v1alpha1.ReasonOutOfMemory && t.reached(run.FinishTime.Add(pause))
	default:
		return false
	}
}

// reportOf returns what a TraceLog says of the data that its present spec names.
func reportOf(log *v1alpha1.TraceLog) v1alpha1.LogReport {
	if log.Status.Run == nil || log.Status.ObservedGeneration != log.Generation {
		return v1alpha1.LogReport{}
	}
	// A remote source stalls only after some tries, and no Pass may stand meanwhile.
	stalled := status.Stalled(log) || problem.IsRemote(log.Status.Run.Failure)
	return v1alpha1.LogReport{Run: log.Status.Run.Finished, Digest: log.Status.Digest, Stalled: stalled}
}

// dataChanged says whether a TraceLog has, since the latest run started,
// reported data that the run did not read. An older report may well differ
// from what the run found, and acting on it would never end.
func (t *turn) dataChanged() bool {
	run := t.run()
	for name, log := range t.logs {
		then, now := run.Logs[name], reportOf(log)
		read, succeeded := run.Digests[name]
		if !succeeded {
			read = then.Digest
		}
		switch {
		case now.Digest == "" || now.Run == then.Run:
		case run.Failure == v1alpha1.ReasonOutOfMemory && read == "" && !then.Stalled:
			run.Logs[name] = now // a first profile is no change of data
		case now.Digest != read:
			return true
		case then.Stalled:
			run.Logs[name] = now // so that doubtResult sees the next stall
		}
	}
	return false
}

// doubtResult drops a result whose data a TraceLog has since failed to read.
// A look goes by its own reading, which is live where the TraceLog's may not be, and its Pass expires.
func (t *turn) doubtResult() {
	if t.gated != nil {
		return
	}
	run := t.run()
	for name, log := range t.logs {
		if run.Phase == v1alpha1.RunSucceeded && reportOf(log).Stalled && !run.Logs[name].Stalled {
			t.enqueue()
		}
	}
}

// expirePass overrules a Pass whose reruns have stopped arriving.
func (t *turn) expirePass() {
	if t.resource.CommonStatus().Verdict != v1alpha1.Pass {
		return
	}
	if moment, expires := status.Expiry(t.resource, t.logs); expires && t.reached(moment) {
		status.Overrule(t.resource, status.Overdue, t.now)
	}
}

// applyDeadline overrules a verdict that has been Pending for too long.
func (t *turn) applyDeadline() {
	run, outcome := t.run(), t.resource.CommonStatus().Outcome
	if outcome.Verdict != v1alpha1.Pending || !t.isJudging() {
		run.PendingSince = metav1.MicroTime{}
		return
	}
	if run.PendingSince.IsZero() {
		run.PendingSince = metav1.NewMicroTime(t.now)
	}
	policy := t.kind.policy(t.resource)
	if policy.deadline == 0 || outcome.Reason == policy.overdue.Reason || !t.reached(run.PendingSince.Add(policy.deadline)) {
		return
	}
	status.Overrule(t.resource, policy.overdue, t.now)
	if policy.overdue.Verdict == v1alpha1.Fail {
		run.Phase, run.Sources = v1alpha1.RunExpired, nil
	}
}
