// Package invariant mines the combinations of values that normal workload
// units show, and scores sets of them. It follows Pecchia, Russo and Sarkar,
// "Assessing Invariant Mining Techniques for Cloud-based Utility Computing
// Systems" (2017).
package invariant

import (
	"cmp"
	"context"
	"slices"
)

// MaxSelected is the most invariants or rules in a set. The CRD has the same limit on count and pinned, so that any set can be exported.
const MaxSelected = 1000

// Item is one value of one attribute, both by their place in a Table.
type Item struct {
	Attribute uint16
	Value     Code
}

func (i Item) compare(other Item) int {
	return cmp.Or(cmp.Compare(i.Attribute, other.Attribute), cmp.Compare(i.Value, other.Value))
}

// Invariant holds for the units that have all its items. They are in the order of their attributes.
type Invariant []Item

// Compare is the canonical order of invariants, which breaks ties in a ranking.
func (v Invariant) Compare(other Invariant) int { return slices.CompareFunc(v, other, Item.compare) }

// Miner finds the invariants of a table, the likeliest first. It leaves the
// table as it is, and gives the same answer for the same table.
type Miner interface {
	Mine(ctx context.Context, table *Table) (Mined, error)
}

// Mined is what a Miner found.
type Mined struct {
	Invariants []Invariant
	// Bounded is empty, or a clause that says which bound of the search was
	// met. The invariants are then usable, but may not be the full answer.
	Bounded string
}

// PinFirst returns the pinned invariants, and then the mined ones that are not among them.
func PinFirst(pinned, mined []Invariant) []Invariant {
	sorted := slices.SortedFunc(slices.Values(pinned), Invariant.Compare)
	ranked := slices.Grow(slices.Clone(pinned), len(mined))
	for _, candidate := range mined {
		if _, found := slices.BinarySearchFunc(sorted, candidate, Invariant.Compare); !found {
			ranked = append(ranked, candidate)
		}
	}
	return ranked
}
