package analysis

import (
	"cmp"
	"fmt"
	"slices"

	"tracegate.dev/tracegate/api/v1alpha1"
	"tracegate.dev/tracegate/internal/invariant/monitor"
	"tracegate.dev/tracegate/internal/invariant/tracerules"
	"tracegate.dev/tracegate/internal/wording"
)

const (
	// brokenBytes of JSON are for the rules that one class lists after its first.
	brokenBytes = 256
	// A sentence is cut at listedBytes in a class, and at toldBytes in a message.
	listedBytes = 1024
	toldBytes   = 300
)

// describeRules gives a set, which has its baseline, its status and message. found counts the rules before selection.
func (l *Learned) describeRules(algorithm v1alpha1.Algorithm, mined tracerules.Mined, found int) {
	l.Mining = &v1alpha1.Mining{
		Algorithm: algorithm, Bounded: mined.Bounded, Units: l.Baseline.Totals().Units,
		InvariantCount: int64(found), SelectedCount: int64(len(mined.Rules)),
		Rules: fit(len(mined.Rules), invariantBytes, func(place int) v1alpha1.TraceRule {
			ranked := mined.Rules[place]
			return v1alpha1.TraceRule{
				Rule: l.sentence(place), Support: ranked.Support, Broken: ranked.Broken, Chance: chanceToAPI(ranked.Chance), Pinned: ranked.IsPinned,
			}
		}),
		Chance:     new(chanceToAPI(mined.Chance)),
		Metrics:    metricsOf(confusionOf(l.Baseline), l.Baseline.Labelled),
		Violations: l.violationsOf(l.Baseline),
	}
	l.Message = l.rulesMessage(mined)
}

func chanceToAPI(chance tracerules.Chance) v1alpha1.BreakChance {
	return v1alpha1.BreakChance{Estimate: roundShare(chance.Estimate), UpperBound: roundShare(chance.Bound)}
}

func (l *Learned) rulesMessage(mined tracerules.Mined) string {
	mining := l.Mining
	if len(mined.Rules) == 0 {
		return fmt.Sprintf("%s found no rule in %s, so none can be broken; mine a larger log, or exclude less.", mining.Algorithm, wording.Counted(mined.Traces, "trace"))
	}
	found := fmt.Sprintf("The set of %s holds for %s of %s", wording.Counted(mining.SelectedCount, "rule"),
		wording.Grouped(mining.Units-mining.Violations.Units), wording.Counted(mining.Units, "trace"))
	if doubt := cmp.Or(l.Rules.Untested, l.brokenPin(mined)); doubt != "" {
		return fmt.Sprintf("%s, but %s.", found, doubt)
	}
	found += ", and the chance that the next normal one breaks it is at most " + wording.Percent(mined.Chance.Bound)
	if mined.Chance.Bound > tooNovel && mining.Algorithm != v1alpha1.AlgorithmNone {
		return found + "; mine a larger log."
	}
	return found + "."
}

func (l *Learned) brokenPin(mined tracerules.Mined) string {
	for place, ranked := range mined.Rules[:l.Rules.Pinned] {
		if float64(ranked.Broken) > l.Rules.MaxShares[place]*float64(mined.Traces) {
			return fmt.Sprintf("pinned[%d] is broken by %s, which a monitor does not take as normal; see status.violations", place, wording.Grouped(ranked.Broken))
		}
	}
	return ""
}

// listBroken returns the sentences of as many rules as fit. New events tell the most, so they come first.
func (l *Learned) listBroken(places []int) []string {
	if len(places) == 0 {
		return nil
	}
	selected, _ := slices.BinarySearch(places, len(l.Selected))
	places = slices.Concat(places[selected:], places[:selected])
	return append([]string{wording.ClippedTo(l.sentence(places[0]), listedBytes)}, fit(len(places)-1, brokenBytes, func(i int) string { return l.sentence(places[i+1]) })...)
}

// tellBroken names the traces of a finding by what they break.
func (l *Learned) tellBroken(finding *monitor.Finding) string {
	places, kind := finding.Class.Broken(), "rule"
	if finding.Subject == monitor.PinnedRule {
		kind = "pinned rule"
	}
	subject := fmt.Sprintf("Traces that break the %s [%s]", kind, wording.ClippedTo(l.listBroken(places)[0], toldBytes))
	if len(places) > 1 {
		subject += fmt.Sprintf(" and %d more", len(places)-1)
	}
	return subject
}

// withExamples gives classes the examples that status had for them, since a stored baseline has none.
func withExamples(classes, listed []v1alpha1.ViolationClass) []v1alpha1.ViolationClass {
	for i := range classes {
		for _, old := range listed {
			if len(classes[i].Examples) == 0 && old.BrokenCount == classes[i].BrokenCount && slices.Equal(old.Broken, classes[i].Broken) {
				classes[i].Examples = old.Examples
			}
		}
	}
	return fit(len(classes), classBytes, func(i int) v1alpha1.ViolationClass { return classes[i] })
}
