package invariant

import (
	"iter"
	"math/bits"
	"slices"
)

// PatternSet is a set of a table's patterns, with one bit for each.
type PatternSet []uint64

// Has says whether the pattern at a place in the table is in the set.
func (s PatternSet) Has(pattern int) bool { return s[pattern/64]>>(pattern%64)&1 != 0 }

// All yields the places of the set's patterns, in order.
func (s PatternSet) All() iter.Seq[int] {
	return func(yield func(int) bool) {
		for i, word := range s {
			for ; word != 0; word &= word - 1 {
				if !yield(i*64 + bits.TrailingZeros64(word)) {
					return
				}
			}
		}
	}
}

// Index finds the patterns that match an invariant. It remembers the patterns
// of each item that it is asked about, so it serves one goroutine at a time.
type Index struct {
	table *Table
	all   PatternSet
	items map[Item]PatternSet
}

// NewIndex returns an index of the table.
func NewIndex(table *Table) *Index {
	x := &Index{table: table, items: map[Item]PatternSet{}}
	x.all = x.empty()
	for i := range x.all {
		x.all[i] = ^uint64(0) >> max(0, (i+1)*64-len(table.Patterns))
	}
	return x
}

// Match returns the patterns for which the invariant holds, in a new set.
func (x *Index) Match(invariant Invariant) PatternSet {
	matched := slices.Clone(x.all)
	for _, item := range invariant {
		for i, word := range x.having(item)[:len(matched)] {
			matched[i] &= word
		}
	}
	return matched
}

// Weigh counts the units of a set.
func (x *Index) Weigh(set PatternSet) (weight Weight) {
	for pattern := range set.All() {
		weight = weight.Plus(x.table.Patterns[pattern].Weight)
	}
	return weight
}

func (x *Index) empty() PatternSet { return make(PatternSet, (len(x.table.Patterns)+63)/64) }

func (x *Index) having(item Item) PatternSet {
	set, known := x.items[item]
	if known {
		return set
	}
	set = x.empty()
	for i := range x.table.Patterns {
		var bit uint64
		if x.table.Patterns[i].Codes[item.Attribute] == item.Value {
			bit = 1
		}
		set[i/64] |= bit << (i % 64)
	}
	x.items[item] = set
	return set
}
