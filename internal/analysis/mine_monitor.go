package analysis

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"tracegate.dev/tracegate/api/v1alpha1"
	"tracegate.dev/tracegate/internal/invariant/monitor"
	"tracegate.dev/tracegate/internal/invariant/workload"
	"tracegate.dev/tracegate/internal/problem"
	"tracegate.dev/tracegate/internal/trace"
)

// Look is what a monitor remembers of its looks so far.
type Look struct {
	Log string `json:"log"`
	// Digest is that of the files at the last look, and Selection that of the units which select kept.
	Digest    string `json:"digest"`
	Selection string `json:"selection"`
	// NewData is when a look first met the data as it is now, and Changed says that it has been otherwise.
	NewData time.Time `json:"newData"`
	Changed bool      `json:"changed,omitempty"`
	Failed  int32     `json:"failed"`
	// Newest is the latest time in a log whose times may lag, and Advanced is when a look last found that it had risen.
	Newest   time.Time `json:"newest,omitzero"`
	Advanced time.Time `json:"advanced,omitzero"`
}

// next returns the memory after a look. Rows that select leaves out are no new data.
func (l Look) next(log, digest, selection string, selects, faulty bool, now time.Time) Look {
	if l.Log != log {
		l = Look{Log: log}
	}
	if l.Digest != digest && (!selects || l.Selection != selection) {
		l.NewData, l.Changed, l.Failed = now, l.Digest != "", l.Failed+1
	}
	l.Digest, l.Selection, l.Failed = digest, selection, max(l.Failed, 1)
	if !faulty {
		l.Failed = 0
	}
	return l
}

// withLabelColumn returns a schema whose last attribute is the label, so that each kind of failure has its own patterns.
func withLabelColumn(schema *workload.Schema) *workload.Schema {
	wider := *schema
	if schema.Label != "" {
		wider.Columns = append(slices.Clone(schema.Columns), workload.Column{Name: schema.Label, Category: true})
	}
	return &wider
}

// monitor gives a result its verdict, and the figures of the monitored log.
func (r *run) monitor(ctx context.Context, result *Result, accepted acceptance) error {
	spec, set, mining := r.Set.Monitor, new(*result.Kept.Set), result.Mining
	if set.Rules != nil {
		set.Rules = new(*set.Rules) // The new events of this look are not kept.
	}
	mining.Violations, mining.Validation = nil, nil
	read, err := r.readMonitoredTogether(ctx, set, result.Digests)
	if cause, ok := errors.AsType[*problem.Error](err); ok && ctx.Err() == nil {
		result.Outcome = Pending(v1alpha1.ReasonStale, "The monitored log cannot be judged: %s", cause.Message)
		return nil
	} else if err != nil {
		return err
	}
	selection := hashOf([]any{read.log.Fingerprint(), read.stats.To})
	excused := set.excused(accepted.rules)
	log := read.log.Excusing(excused)
	found := monitor.Compare(set.Baseline.Excusing(excused), log, accepted.matches, spec.Tolerance)
	if set.Rules != nil {
		limits, ruleOf := set.maxShares()
		found.Enforce(log, limits, ruleOf)
		result.Monitored = set.ruleDetails(log.Without(accepted.matches))
	}
	look := result.Kept.Look.next(spec.TraceLogRef.Name, read.stats.Digest, selection, len(r.Set.Select) > 0, found.Fault != nil, r.stamp())
	if read.lag > 0 {
		look.advance(read.stats.To, r.stamp())
	}
	newData := r.lastSignOfLife(read, look)
	result.Kept.Look, result.Outcome = look, r.unlessStale(read.recent.holdBack(r.judgeLook(set, found, look), spec.Tolerance), newData)
	mining.Monitor = set.monitoring(found, look, newData)
	set.describeMonitored(mining, log.Without(accepted.matches))
	return nil
}

// monitored is what a look has read.
type monitored struct {
	log      *monitor.Log
	stats    *trace.Stats
	modified time.Time
	zone     *time.Location
	lag      time.Duration
	recent   *afterTurnover
}

func (r *run) readMonitored(ctx context.Context, set *Learned, digests map[string]string) (*monitored, error) {
	name := r.Set.Monitor.TraceLogRef.Name
	log, err := r.open(ctx, name)
	if err != nil {
		return nil, err
	}
	judged, stats, err := r.judgeUnits(ctx, log, set)
	if err != nil {
		return nil, err
	}
	if digests[name] = stats.Digest; len(judged.Rows) == 0 {
		return nil, problem.New(problem.NoData, "It holds no units; check what writes it, its window and fields.timeZone, and select.")
	}
	recent, err := r.readAfterTurnover(ctx, log, *set, stats)
	return &monitored{judged, stats, log.Modified(), cmp.Or(log.Fields.Zone, time.UTC), log.Lag(), recent}, err
}

func (r *run) judgeUnits(ctx context.Context, log *trace.Log, set *Learned) (*monitor.Log, *trace.Stats, error) {
	if set.Rules != nil {
		return r.readRuled(ctx, log, set, r.Set.Select)
	}
	return r.readMatched(ctx, log, set, r.Set.Select)
}

// readMatched judges the monitored log by a kept set of matches.
func (r *run) readMatched(ctx context.Context, log *trace.Log, set *Learned, terms []v1alpha1.Term) (*monitor.Log, *trace.Stats, error) {
	units, err := r.readFitted(ctx, log, withLabelColumn(set.Schema), terms)
	if err != nil {
		return nil, nil, err
	}
	return monitor.NewLog(units.table, set.Baseline.Labelled, set.Selected), units.stats, nil
}
