package analysis

import (
	"fmt"
	"slices"

	"tracegate.dev/tracegate/api/v1alpha1"
	"tracegate.dev/tracegate/internal/compare"
	"tracegate.dev/tracegate/internal/confidence"
	"tracegate.dev/tracegate/internal/stats"
	"tracegate.dev/tracegate/internal/wording"
)

// judge gives a check its outcome, and fills in the evidence.
type judge struct {
	spec     *v1alpha1.ConfidenceCheckSpec
	log      confidence.Log
	evidence *v1alpha1.Evidence
}

// enough says whether a log is large enough by its rule.
type enough struct {
	more    int64
	inSight bool
	// state says how things stand, and remedy what to do when no end is in sight.
	state, remedy string
}

func (j judge) alone() v1alpha1.Outcome {
	more, inSight := j.log.NeededForNovelty(j.spec.MaxNovelty)
	return j.conclude(j.byRule(more, inSight, j.setOwnNovelty(), "something new"), "")
}

func (j judge) setOwnNovelty() (bound float64) {
	bound = j.log.NoveltyBound()
	j.evidence.Novelty = new(noveltyOf(stats.Share{Count: j.log.Novel, Of: j.log.Traces}, bound))
	return bound
}

// byRule takes the forecast of rule Novelty, and sets it aside under rule KConfidence.
func (j judge) byRule(more int64, inSight bool, bound float64, novelty string) enough {
	spec := j.spec
	if spec.Rule == v1alpha1.RuleKConfidence {
		more, inSight = j.log.NeededForKConfidence(spec.MinConfidence, spec.MinTraces)
		return enough{more, inSight, fmt.Sprintf("the %d-confidence is %.4g, and %g on at least %s is asked",
			spec.K, *j.evidence.Confidence, spec.MinConfidence, wording.Counted(spec.MinTraces, "trace")), "lower k, or use rule Novelty"}
	}
	if more > 0 && bound < 1 {
		j.evidence.SupportedNovelty = roundUp(bound)
	}
	return enough{more, inSight, fmt.Sprintf("the chance that the next shows %s is at most %s, and %s is allowed",
		novelty, wording.Percent(bound), wording.Percent(spec.MaxNovelty)), "raise maxNovelty, lower k, or ignore events that never repeat"}
}

func (j judge) conclude(e enough, note string) v1alpha1.Outcome {
	if e.inSight {
		j.evidence.TracesNeeded, e.remedy = &e.more, fmt.Sprintf("about %s more should do", wording.Grouped(e.more))
	}
	traces := wording.Counted(j.log.Traces, "trace")
	if e.more == 0 {
		return pass("After %s %s%s", traces, e.state, note)
	}
	return Pending(v1alpha1.ReasonNotEnoughTraces, "After %s %s; %s", traces, e.state, e.remedy)
}

var failReasons = map[compare.Type]string{
	compare.New: v1alpha1.ReasonNewBehavior, compare.Missing: v1alpha1.ReasonBehaviorChanged,
	compare.Shifted: v1alpha1.ReasonBehaviorChanged, compare.Slower: v1alpha1.ReasonSlower,
}

func (j judge) againstBaseline(read *sides, latencies *[]Durations) v1alpha1.Outcome {
	limits := compare.Limits{MaxNovelty: j.spec.MaxNovelty, MaxShift: j.spec.MaxShift, MaxSlowdown: j.spec.MaxSlowdown}
	for _, kind := range j.spec.WarnOnly {
		limits.WarnOnly = append(limits.WarnOnly, compare.Type(kind))
	}
	found := read.vocabulary.Compare(read.canary.side(), read.baseline.side(), limits)
	j.evidence.Comparison, *latencies = comparisonStatus(found), distributions(found.Findings)
	bound := stats.UpperBound(found.Novelty.Count, found.Novelty.Of)
	j.evidence.Novelty = new(noveltyOf(found.Novelty, bound))

	first := compare.Finding{Level: compare.Rare}
	if len(found.Findings) > 0 {
		first = found.Findings[0]
	}
	if first.Level == compare.Proven {
		return v1alpha1.Outcome{Verdict: v1alpha1.Fail, Reason: failReasons[first.Type], Message: fmt.Sprintf(
			"Unlike the baseline, %s; see trace %s, and add the event to spec.allow if the change is intended.",
			first.Message, wording.Quoted(first.Examples[0]))}
	}
	untimed := whyUntimed(found.Untimed, read)
	if untimed != "" && !slices.Contains(limits.WarnOnly, compare.Slower) {
		return Pending(v1alpha1.ReasonTimesMissing, "Latency cannot be compared, since %s; record the times, correct the TraceLog's fields, or add Slower to warnOnly",
			untimed)
	}
	more, inSight := found.Needed(j.spec.MaxNovelty)
	state := j.byRule(more, inSight, bound, "something that the baseline lacks")
	if outcome, isTooSmall := j.checkBaselineSize(found.BaselineNovelty, state); isTooSmall {
		return outcome
	}
	if first.Level == compare.Suspected {
		return Pending(v1alpha1.ReasonChangeSuspected, "It seems that %s; more traces will tell", first.Message)
	}
	if len(found.Untested) > 0 && state.inSight && found.TracesForUntested > state.more {
		state.more, state.state = found.TracesForUntested, wording.Quoted(found.Untested[0])+" has hardly been called"
	}
	return j.conclude(state, reservation(found, untimed))
}

// reservation returns what a Pass does not vouch for.
func reservation(found compare.Comparison, untimed string) string {
	switch {
	case len(found.Findings) > 0 && found.Findings[0].Level == compare.Warning:
		return ", but " + found.Findings[0].Message
	case untimed != "":
		return ", but " + untimed
	case found.BaselineUntimed:
		return ", but the baseline has no durations to compare"
	}
	return ""
}

// whyUntimed says which times are missing for a comparison of latency, if any are.
func whyUntimed(untimed *compare.Untimed, read *sides) string {
	switch {
	case read.canary.isStartless || read.baseline.isStartless:
		return "a log has durations without start times"
	case untimed != nil:
		return fmt.Sprintf("%s lacks a time in %s of its traces (baseline: %s)",
			wording.Quoted(untimed.Event), wording.Percent(untimed.Share.Value()), wording.Percent(untimed.BaselineShare.Value()))
	}
	return ""
}

// checkBaselineSize asks as many traces of the baseline as a canary needs at the
// least, since no change can show against fewer, and that its own novelty lets a canary pass.
func (j judge) checkBaselineSize(novel stats.Share, state enough) (v1alpha1.Outcome, bool) {
	traces := wording.Counted(novel.Of, "trace")
	if more, _ := (confidence.Log{Traces: novel.Of}).NeededForNovelty(j.spec.MaxNovelty); more > 0 {
		return Pending(v1alpha1.ReasonBaselineTooSmall, "The baseline has %s, and needs at least %s; wait, or widen its window or its select",
			traces, wording.Grouped(novel.Of+more)), true
	}
	if !state.inSight && novel.Value() >= j.spec.MaxNovelty {
		return Pending(v1alpha1.ReasonBaselineTooSmall,
			"Of the baseline's own %s, %s show something that no other does, and %s is allowed; use a larger baseline, raise maxNovelty or lower k",
			traces, wording.Percent(novel.Value()), wording.Percent(j.spec.MaxNovelty)), true
	}
	return v1alpha1.Outcome{}, false
}

func (j judge) coverage(read *sides) v1alpha1.Outcome {
	covered, gaps := read.vocabulary.Coverage(read.canary.counts, read.baseline.side(), maxGaps)
	before := read.baseline.counts.Traces
	j.setOwnNovelty()
	j.evidence.Comparison = v1alpha1.Comparison{BaselineTraces: &before, Coverage: new(roundShare(covered.Value())), Gaps: gapsStatus(gaps)}
	state := fmt.Sprintf("The log's %s exercise %s of the baseline's behaviour, and %s is asked",
		wording.Counted(j.log.Traces, "trace"), wording.Percent(covered.Value()), wording.Percent(j.spec.MinCoverage))
	switch {
	case before < j.spec.MinTraces:
		return Pending(v1alpha1.ReasonBaselineTooSmall, "The baseline has %s, and minTraces is %d; widen its window or its select",
			wording.Counted(before, "trace"), j.spec.MinTraces)
	case covered.Value() < j.spec.MinCoverage:
		return Pending(v1alpha1.ReasonNotEnoughTraces, "%s; add tests for status.gaps, starting with one like trace %s",
			state, wording.Quoted(gaps[0].Examples[0]))
	default:
		return pass("%s", state)
	}
}
