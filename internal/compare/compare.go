package compare

import (
	"math"
	"slices"

	"tracegate.dev/tracegate/internal/confidence"
	"tracegate.dev/tracegate/internal/sequence"
	"tracegate.dev/tracegate/internal/stats"
	"tracegate.dev/tracegate/internal/trace"
)

// Limits say how much change is let through.
type Limits struct {
	MaxNovelty, MaxShift, MaxSlowdown float64
	WarnOnly                          []Type
}

// Side is the summary of the canary's or the baseline's traces.
type Side struct {
	*sequence.Counts
	*Profile
}

// Comparison is what a canary's traces show against the baseline's.
type Comparison struct {
	// Findings are ordered by level, and then with the likeliest cause first.
	Findings []Finding
	// Novelty is the share of traces that stands in the way of a Pass, and
	// BaselineNovelty the share to expect from a canary that is the same.
	Novelty, BaselineNovelty stats.Share
	// Untested lists the baseline's endpoints that the canary has seen too little of, the busiest first.
	Untested []string
	// TracesForUntested forecasts how many more traces it takes to see them.
	TracesForUntested int64
	// Untimed, if set, is the event that most often lacks a time which the baseline has.
	Untimed *Untimed
	// BaselineUntimed says that only the canary has durations.
	BaselineUntimed bool
}

// comparer holds what all steps of a comparison need.
type comparer struct {
	*Vocabulary
	Limits
	canary, baseline Side
	// proof is the evidence that proves a change.
	proof       float64
	differences []*difference
	// byContext lists sequences by all but their last event, once needed.
	byContext map[string][]sequence.ID
	// orders holds the orderGraphs of each endpoint, once needed.
	orders map[trace.Name]map[trace.Name]*graph
}

// falseAlarms bounds the chance that one look proves a change where there is none.
// The change must be past its limit as well, so the true chance is far smaller.
const falseAlarms = 0.05

// Compare judges a canary. Its profile was collected with the baseline's counts.
func (v *Vocabulary) Compare(canary, baseline Side, limits Limits) Comparison {
	c := &comparer{Vocabulary: v, Limits: limits, canary: canary, baseline: baseline, orders: map[trace.Name]map[trace.Name]*graph{}}
	tests := 1
	for name, ours := range canary.endpoints {
		if theirs := baseline.endpoints[name]; theirs != nil {
			tests += max(len(ours.features), len(theirs.features)) + len(percentiles)*len(theirs.events)
		}
	}
	c.proof = math.Log(float64(tests) / falseAlarms)

	result := Comparison{Novelty: stats.Share{Of: canary.Traces}, BaselineNovelty: stats.Share{Count: baseline.Novel(), Of: baseline.Traces}}
	for name, ours := range canary.endpoints {
		if theirs := baseline.endpoints[name]; theirs != nil {
			c.findNew(name, ours, theirs)
			c.findShifts(name, ours, theirs)
			c.findSlower(name, ours, theirs)
		}
		if slices.Contains(limits.WarnOnly, New) {
			// New behaviour is let through, but must have been seen to the end.
			result.Novelty.Count += ours.novelty(func(id sequence.ID) bool { return canary.Holding(id) == 1 && baseline.Holding(id) == 0 }).Count
		} else {
			result.Novelty.Count += ours.unknown
		}
	}
	c.findNewEndpoints()
	result.Findings = c.group()
	result.Untested, result.TracesForUntested = c.untested()
	result.Untimed, result.BaselineUntimed = c.untimed(), canary.hasDurations() && !baseline.hasDurations()
	return result
}

// Needed forecasts how many more traces bring the bound on novelty down to maxNovelty.
func (c Comparison) Needed(maxNovelty float64) (more int64, inSight bool) {
	// The traces to come are taken to be like those of both sides so far.
	rate := stats.Share{Count: c.Novelty.Count + c.BaselineNovelty.Count, Of: c.Novelty.Of + c.BaselineNovelty.Of}.Value()
	return confidence.Forecast(c.Novelty.Of, func(traces int64) bool {
		return stats.IsBelow(float64(c.Novelty.Count)+rate*float64(traces-c.Novelty.Of), float64(traces), maxNovelty)
	})
}
