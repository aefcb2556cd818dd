package analysis

import (
	"cmp"
	"slices"

	"tracegate.dev/tracegate/api/v1alpha1"
	"tracegate.dev/tracegate/internal/invariant"
)

// The lists of MiningDetails that hold users' text get this many bytes of JSON.
const (
	frequencyBytes    = 64 << 10
	distributionBytes = 128 << 10
)

const (
	maxFrequencies     = 200
	valuesPerAttribute = 12
)

// MiningDetails is what a report draws of a mined set. It is too large for status.
type MiningDetails struct {
	// Top scores the first invariant, the first two, and so on.
	Top []TopScore `json:"top,omitempty"`
	// Sweep is the settings that tuning tried for the algorithm that mined.
	Sweep []SweepStep `json:"sweep,omitempty"`
	// Miners are those that competed, scored on the folds that chose among them.
	Miners []MinerTrial `json:"miners,omitempty"`
	// Frequencies are the commonest patterns or, of rules, those that most traces break.
	Frequencies []v1alpha1.ViolationClass `json:"frequencies,omitempty"`
	// Distributions say which values the anomalous units have or, without any, the violations.
	Distributions []Distribution `json:"distributions,omitempty"`
}

// TopScore is the score of the first Count invariants. A violation is a positive.
type TopScore struct {
	Count int `json:"count"`
	v1alpha1.Metrics
	TruePositives  int64 `json:"truePositives"`
	FalsePositives int64 `json:"falsePositives"`
	TrueNegatives  int64 `json:"trueNegatives"`
	FalseNegatives int64 `json:"falseNegatives"`
}

// SweepStep is a setting, and the Jaccard distance from its invariants to those of the step before.
type SweepStep struct {
	Parameters v1alpha1.Parameters `json:"parameters"`
	Invariants int                 `json:"invariants"`
	Distance   float64             `json:"distance"`
}

// MinerTrial is an algorithm at its tuned parameters and its best count.
type MinerTrial struct {
	Algorithm  v1alpha1.Algorithm  `json:"algorithm"`
	Parameters v1alpha1.Parameters `json:"parameters,omitzero"`
	Refined    bool                `json:"refined,omitempty"`
	TopScore
}

// Distribution is how the units spread over an attribute's values, those with the most anomalies first.
type Distribution struct {
	Attribute string       `json:"attribute"`
	Values    []ValueCount `json:"values"`
}

// ValueCount counts the units that have a value.
type ValueCount struct {
	Value      string `json:"value"`
	Units      int64  `json:"units"`
	Anomalous  int64  `json:"anomalous"`
	Violations int64  `json:"violations"`
}

func (s *minedSet) details() *MiningDetails {
	details := &MiningDetails{Frequencies: s.frequencies(), Distributions: s.distributions()}
	for i, score := range s.scores[1:] {
		details.Top = append(details.Top, topScore(i+1, score.Confusion, s.metricsOf(score.Confusion)))
	}
	for _, step := range s.learned.Sweep {
		details.Sweep = append(details.Sweep, SweepStep{parametersOf(step.Miner), step.Invariants, roundShare(step.Distance)})
	}
	for _, trial := range s.learned.Trials {
		best := trial.Best()
		details.Miners = append(details.Miners,
			MinerTrial{v1alpha1.Algorithm(trial.Name), parametersOf(trial.Miner), trial.Refined, topScore(best.Count, best.Confusion, s.metricsOf(best.Confusion))})
	}
	return details
}

func topScore(count int, score invariant.Confusion, metrics *v1alpha1.Metrics) TopScore {
	return TopScore{
		Count: count, Metrics: *metrics,
		TruePositives: score.Violating.Anomalous, FalsePositives: score.Violating.Correct,
		TrueNegatives: score.Matching.Correct, FalseNegatives: score.Matching.Anomalous,
	}
}

func (s *minedSet) frequencies() []v1alpha1.ViolationClass {
	// Every pattern breaks the empty set.
	patterns := s.index.Violations(nil)
	return fit(min(len(patterns), maxFrequencies), frequencyBytes, func(i int) v1alpha1.ViolationClass { return s.class(patterns[i]) })
}

func (s *minedSet) distributions() []Distribution {
	violations := s.index.Violations(s.ranked[:s.selected])
	return fit(len(s.table.Attributes), distributionBytes, func(a int) Distribution {
		attribute := s.table.Attributes[a]
		counts := make([]ValueCount, len(attribute.Values))
		for _, pattern := range s.table.Patterns {
			count := &counts[pattern.Codes[a]]
			count.Value = attribute.Values[pattern.Codes[a]]
			count.Units += pattern.Units()
			count.Anomalous += pattern.Anomalous
		}
		for _, pattern := range violations {
			counts[pattern.Codes[a]].Violations += pattern.Units()
		}
		counts = slices.DeleteFunc(counts, func(count ValueCount) bool { return count.Units == 0 })
		slices.SortStableFunc(counts, func(a, b ValueCount) int {
			return cmp.Or(cmp.Compare(b.Anomalous, a.Anomalous), cmp.Compare(b.Violations, a.Violations))
		})
		return Distribution{attribute.Name, counts[:min(len(counts), valuesPerAttribute)]}
	})
}
