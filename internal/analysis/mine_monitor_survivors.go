package analysis

import (
	"context"
	"time"

	"tracegate.dev/tracegate/api/v1alpha1"
	"tracegate.dev/tracegate/internal/invariant/monitor"
	"tracegate.dev/tracegate/internal/trace"
	"tracegate.dev/tracegate/internal/wording"
)

// afterTurnover is what a monitor has of the time since it last may have lost a Pod's log.
type afterTurnover struct {
	sign  string
	time  time.Time
	units int64
}

// readAfterTurnover returns nil if no unit that has been read is older than the last turnover.
func (r *run) readAfterTurnover(ctx context.Context, log *trace.Log, set Learned, stats *trace.Stats) (*afterTurnover, error) {
	last, err := r.lastTurnover(r.Set.Monitor.TraceLogRef.Name, r.Set.Select)
	if err != nil || last == nil || !last.Time.After(stats.From) {
		return nil, err
	}
	if set.Rules != nil {
		set.Rules = new(*set.Rules) // This reading must not add to the new events.
	}
	judged, _, err := r.judgeUnits(ctx, log.Since(last.Time), &set)
	if err != nil {
		return nil, err
	}
	return &afterTurnover{last.Sign, last.Time, judged.Totals().Units}, nil
}

// holdBack asks as many of those units for a Pass as a monitor needs at the least.
func (a *afterTurnover) holdBack(outcome v1alpha1.Outcome, tolerance float64) v1alpha1.Outcome {
	if a == nil || outcome.Verdict != v1alpha1.Pass || monitor.AreEnough(a.units, tolerance) {
		return outcome
	}
	return Pending(v1alpha1.ReasonNotEnoughUnits, "A Pod's log may be lost, as %s at %s, and the time since has only %s; wait for more.",
		a.sign, a.time.UTC().Format(time.RFC3339), wording.Counted(a.units, "unit"))
}
