package invariant

import (
	"cmp"
	"slices"
)

// Confusion divides the units by their label and by what a set of invariants
// says of them. A violation is a positive: Violating.Anomalous are the true
// positives, and Matching.Correct the true negatives.
type Confusion struct {
	Matching, Violating Weight
}

// Plus returns the confusion of both sets of units together.
func (c Confusion) Plus(other Confusion) Confusion {
	return Confusion{c.Matching.Plus(other.Matching), c.Violating.Plus(other.Violating)}
}

// Coverage is the share of all units that match. Like the other shares, it is NaN for none out of none.
func (c Confusion) Coverage() float64 { return share(c.Matching.Units(), c.Violating.Units()) }

// Specificity is the share of correct units that match.
func (c Confusion) Specificity() float64 { return share(c.Matching.Correct, c.Violating.Correct) }

// Recall is the share of anomalous units that are violations.
func (c Confusion) Recall() float64 { return share(c.Violating.Anomalous, c.Matching.Anomalous) }

// Precision is the share of violations that are anomalous.
func (c Confusion) Precision() float64 { return share(c.Violating.Anomalous, c.Violating.Correct) }

// F1 is the harmonic mean of recall and precision.
func (c Confusion) F1() float64 {
	return share(2*c.Violating.Anomalous, c.Violating.Correct+c.Matching.Anomalous)
}

func share(part, rest int64) float64 { return float64(part) / float64(part+rest) }

// Score describes the top i invariants of a ranking.
type Score struct {
	Confusion
	// Support counts the units that match the last of them.
	Support Weight
}

// Score returns the score of the top i invariants, for each i from 0 to len(ranked).
func (x *Index) Score(ranked []Invariant) []Score {
	scores := make([]Score, 1, len(ranked)+1)
	scores[0].Violating = x.table.Total
	covered := x.empty()
	for i, invariant := range ranked {
		matched := x.Match(invariant)
		support := x.Weigh(matched)
		for w := range matched {
			matched[w] &^= covered[w]
			covered[w] |= matched[w]
		}
		matching := scores[i].Matching.Plus(x.Weigh(matched))
		scores = append(scores, Score{Confusion{matching, x.table.Total.Minus(matching)}, support})
	}
	return scores
}

// Violations returns the patterns that match none of the invariants, the largest first.
func (x *Index) Violations(selected []Invariant) []*Pattern {
	covered := x.empty()
	for _, invariant := range selected {
		for w, word := range x.Match(invariant) {
			covered[w] |= word
		}
	}
	var classes []*Pattern
	for i := range x.table.Patterns {
		if !covered.Has(i) {
			classes = append(classes, &x.table.Patterns[i])
		}
	}
	// Patterns are in the order of their codes, which equal ones keep.
	slices.SortStableFunc(classes, func(a, b *Pattern) int { return cmp.Compare(b.Units(), a.Units()) })
	return classes
}
