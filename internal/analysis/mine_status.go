package analysis

import (
	"cmp"
	"fmt"
	"math"

	"tracegate.dev/tracegate/api/v1alpha1"
	"tracegate.dev/tracegate/internal/invariant"
	"tracegate.dev/tracegate/internal/invariant/learn"
	"tracegate.dev/tracegate/internal/stats"
	"tracegate.dev/tracegate/internal/wording"
)

// The lists in status get this many bytes of JSON: 18 of its 32 KiB.
const (
	attributeBytes = 2 << 10
	invariantBytes = 11 << 10
	classBytes     = 5 << 10
)

const (
	// runnersUp is how many invariants are listed beyond the selected ones.
	runnersUp  = 10
	maxClasses = 50
	// tooNovel is the novelty from which the message asks for a larger log.
	tooNovel = 0.1
)

func (s *minedSet) mining() *v1alpha1.Mining {
	return &v1alpha1.Mining{
		Algorithm:  cmp.Or(v1alpha1.Algorithm(s.learned.Name), v1alpha1.AlgorithmNone),
		Parameters: parametersOf(s.learned.Miner),
		Refined:    s.learned.Refined,
		Selection:  s.selection(),
		Bounded:    s.learned.Bounded,
		Attributes: fit(len(s.table.Attributes), attributeBytes, func(i int) string { return s.table.Attributes[i].Name }),
		Units:      s.table.Total.Units(),
		Patterns:   int64(len(s.table.Patterns)),
		Novelty:    s.novelty(),

		InvariantCount: int64(s.learned.Found),
		SelectedCount:  int64(s.selected),
		Invariants:     fit(min(s.selected+runnersUp, len(s.scores)-1), invariantBytes, s.invariant),
		Metrics:        s.metricsOf(s.scores[s.selected].Confusion),
		Validation:     s.validation(),
		Violations:     s.violations(),
	}
}

func (s *minedSet) invariant(place int) v1alpha1.Invariant {
	score := s.scores[place+1]
	return v1alpha1.Invariant{
		Match:    s.table.Describe(s.ranked[place]),
		Support:  s.shareOf(score.Support),
		Coverage: roundShare(score.Coverage()),
		Selected: place < s.selected,
		Pinned:   place < len(s.spec.Pinned),
	}
}

func (s *minedSet) selection() v1alpha1.Selection {
	switch {
	case s.learned.ByF1:
		return v1alpha1.SelectionBestF1
	case s.spec.Count == 0:
		return v1alpha1.SelectionKnee
	default:
		return ""
	}
}

// novelty counts the units that would be new had they come last.
func (s *minedSet) novelty() *v1alpha1.PatternNovelty {
	var alone invariant.Weight
	for _, pattern := range s.table.Patterns {
		if pattern.Units() == 1 {
			alone = alone.Plus(pattern.Weight)
		}
	}
	return &v1alpha1.PatternNovelty{
		Units: alone.Units(), Estimate: s.shareOf(alone), UpperBound: roundShare(stats.UpperBound(alone.Units(), s.table.Total.Units())),
	}
}

func (s *minedSet) validation() *v1alpha1.Validation {
	score := s.learned.Validation
	if score == nil {
		return nil
	}
	return &v1alpha1.Validation{Metrics: *s.metricsOf(*score), Units: score.Matching.Plus(score.Violating).Units()}
}

func (s *minedSet) metricsOf(score invariant.Confusion) *v1alpha1.Metrics {
	return metricsOf(score, s.spec.Label != nil)
}

func metricsOf(score invariant.Confusion, labelled bool) *v1alpha1.Metrics {
	withLabel := func(share float64) *float64 {
		if !labelled || math.IsNaN(share) {
			return nil
		}
		return new(roundShare(share))
	}
	return &v1alpha1.Metrics{
		Coverage:    roundShare(score.Coverage()),
		Specificity: withLabel(score.Specificity()),
		Recall:      withLabel(score.Recall()),
		Precision:   withLabel(score.Precision()),
		F1:          withLabel(score.F1()),
	}
}

func (s *minedSet) violations() *v1alpha1.Violations {
	violating := s.scores[s.selected].Violating
	classes := s.index.Violations(s.ranked[:s.selected])
	return &v1alpha1.Violations{
		Units:      violating.Units(),
		Share:      s.shareOf(violating),
		ClassCount: int64(len(classes)),
		Classes:    fit(min(len(classes), maxClasses), classBytes, func(i int) v1alpha1.ViolationClass { return s.class(classes[i]) }),
	}
}

func (s *minedSet) class(pattern *invariant.Pattern) v1alpha1.ViolationClass {
	return v1alpha1.ViolationClass{
		Values: s.table.Describe(pattern.Invariant()), Units: pattern.Units(), Anomalous: pattern.Anomalous, Examples: pattern.Examples,
	}
}

func (s *minedSet) message() string {
	if len(s.ranked) == 0 {
		return fmt.Sprintf("%s found no invariant, so every unit is a violation; %s.", s.learned.Name, s.remedyForNone())
	}
	score := s.scores[s.selected]
	found := fmt.Sprintf("The selected invariants (%s of %s) hold for %s of %s", wording.Grouped(int64(s.selected)), wording.Grouped(int64(s.learned.Found)),
		wording.Grouped(score.Matching.Units()), wording.Counted(s.table.Total.Units(), "unit"))
	if doubt := s.doubt(); doubt != "" {
		return fmt.Sprintf("%s, but %s.", found, doubt)
	}
	if score.Violating.Units() == 0 {
		return found + "."
	}
	return fmt.Sprintf("%s; see status.violations for the other %s.", found, wording.Grouped(score.Violating.Units()))
}

func (s *minedSet) remedyForNone() string {
	switch {
	case s.spec.Parameters.Support > 0:
		return "lower parameters.support, or use wider bins"
	case s.spec.Parameters.MinShare > 0:
		return "lower parameters.minShare, or use wider bins"
	default:
		return "try another algorithm or other attributes, or exclude less"
	}
}

// doubt returns the gravest reason not to trust the set, with its remedy, or "".
func (s *minedSet) doubt() string {
	for i := range s.spec.Pinned {
		if s.scores[i+1].Support.Units() == 0 {
			return fmt.Sprintf("pinned[%d] holds for none; check the spelling of its values", i)
		}
	}
	switch novelty := s.novelty().UpperBound; {
	case s.spec.Algorithm == v1alpha1.AlgorithmNone:
		return ""
	case s.spec.Label != nil && !learn.CanValidate(s.table):
		return fmt.Sprintf("%s correct and %s anomalous units are too few to validate them; mine a log with at least %d of each",
			wording.Grouped(s.table.Total.Correct), wording.Grouped(s.table.Total.Anomalous), learn.MinPerLabel)
	case s.spec.Label == nil && s.scores[s.selected].Coverage() < 0.5:
		return "most units are violations; give a label, list fewer attributes, or try algorithm Apriori"
	case s.learned.Validation != nil && (isBlind(*s.learned.Validation) || isBlind(s.scores[s.selected].Confusion)):
		return "they hardly tell anomalous units from correct ones; try other attributes or another algorithm"
	case s.learned.Bounded != "":
		return "the search met a bound (see status.bounded); list fewer attributes for a full one"
	case novelty > tooNovel:
		return fmt.Sprintf("up to %.0f%% of new units may show values in a combination not seen here; mine a larger log, or list fewer attributes", 100*novelty)
	default:
		return ""
	}
}

// isBlind says that anomalous units break a set hardly more often than correct ones.
func isBlind(score invariant.Confusion) bool { return score.Recall()-(1-score.Specificity()) < 0.1 }

func (s *minedSet) shareOf(weight invariant.Weight) float64 {
	return roundShare(float64(weight.Units()) / float64(s.table.Total.Units()))
}
