package analysis

import (
	"context"
	"sync/atomic"
	"time"

	"tracegate.dev/tracegate/api/v1alpha1"
	"tracegate.dev/tracegate/internal/confidence"
	"tracegate.dev/tracegate/internal/shard"
	"tracegate.dev/tracegate/internal/source/kube"
	"tracegate.dev/tracegate/internal/trace"
	"tracegate.dev/tracegate/internal/wording"
)

// survivors guards against a Pass from the logs of the Pods that happen to be left. One that was evicted or
// deleted took its traces with it. So a Pass needs traces from after the last turnover: a workload that
// keeps losing Pods never gets them, and one that has been scaled soon does.
type survivors struct {
	last  kube.Turnover
	since atomic.Int64
}

// newSurvivors returns nil unless the check selects from the logs of replicas.
func (r *run) newSurvivors() (*survivors, error) {
	last, err := r.lastTurnover(r.Check.TraceLogRef.Name, r.Check.Select)
	if last == nil {
		return nil, err
	}
	return &survivors{last: *last}, err
}

// counting counts the selected traces that start after the last turnover.
func (s *survivors) counting(selected selection) selection {
	if s == nil {
		return selected
	}
	return func(whole *trace.Trace, visit trace.Visitor) error {
		return selected(whole, func(t *trace.Trace) error {
			if t.Events[0].Start >= s.last.Time.UnixNano() {
				s.since.Add(1)
			}
			return visit(t)
		})
	}
}

// pool adds the counts of the other shards.
func (s *survivors) pool(ctx context.Context, shards shard.Group) error {
	if s == nil {
		return nil
	}
	counts, err := shard.Exchange(ctx, shards, s.since.Swap(0))
	for _, count := range counts {
		s.since.Add(count)
	}
	return err
}

// holdBack asks as many of those traces for a Pass as the check's rule needs at the least.
func (s *survivors) holdBack(result *Result, spec *v1alpha1.ConfidenceCheckSpec) {
	if s == nil || result.Verdict != v1alpha1.Pass || s.since.Load() >= *result.Evidence.Traces {
		return
	}
	since := s.since.Load()
	more, _ := confidence.Log{Traces: since}.NeededForNovelty(spec.MaxNovelty)
	if spec.Rule == v1alpha1.RuleKConfidence || spec.Rule == v1alpha1.RuleCoverage {
		more = spec.MinTraces - since
	}
	if more > 0 {
		result.Evidence.TracesNeeded = &more
		result.Outcome = Pending(v1alpha1.ReasonNotEnoughTraces,
			"A Pod's log may be lost, as %s at %s, and the time since has %s; about %s more should do",
			s.last.Sign, s.last.Time.UTC().Format(time.RFC3339), wording.Counted(since, "trace"), wording.Grouped(more))
	}
}
