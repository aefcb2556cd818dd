package learn

import (
	"cmp"
	"slices"

	"tracegate.dev/tracegate/internal/invariant"
)

const (
	// searchSteps bounds the values that one search reads.
	searchSteps = 1 << 19
	// itemCost is what each item of an invariant must gain. It keeps invariants short, and off single units.
	itemCost = 1.0
)

// search finds the invariant whose patterns are worth most, by branch and bound.
type search struct {
	// columns holds the patterns' codes, by attribute.
	columns [][]invariant.Code
	worth   []float64
	bars    func(invariant.Invariant) bool
	// places holds, during a tally, one more than the place of each value's branch.
	places []int

	found invariant.Invariant
	gain  float64
	steps int
	// cut says that some search ran out of steps.
	cut bool
}

// branch is the patterns that have an item. hope is the worth of those that are worth having.
type branch struct {
	invariant.Item
	worth, hope float64
	patterns    int
}

func newSearch(table *invariant.Table, worth []float64, bars func(invariant.Invariant) bool) *search {
	return &search{columns: table.Columns(), worth: worth, bars: bars, places: make([]int, table.MostValues())}
}

// best returns the best invariant on the patterns, or nil if none gains. One
// that is held, and has the given worth, stays unless another is better.
func (s *search) best(patterns []int, held invariant.Invariant, worth float64) invariant.Invariant {
	s.found, s.gain, s.steps = nil, 0, 0
	s.offer(held, worth)
	s.explore(patterns, nil, 0)
	return s.found
}

func (s *search) offer(items invariant.Invariant, worth float64) {
	if gain := worth - itemCost*float64(len(items)); gain > s.gain && !s.bars(items) {
		s.found, s.gain = slices.Clone(items), gain
	}
}

// explore tries the items with more from the given attribute on. All the patterns have the items.
func (s *search) explore(patterns []int, items invariant.Invariant, from int) {
	var branches []branch
	for a := from; a < len(s.columns); a++ {
		branches = s.tally(branches, patterns, a)
	}
	items = append(slices.Clip(items), invariant.Item{})
	last := &items[len(items)-1]
	for _, b := range branches {
		*last = b.Item
		s.offer(items, b.worth)
	}
	hopeless := func(b branch) bool {
		return b.hope-itemCost*float64(len(items)+1) <= s.gain || b.patterns == len(patterns) || int(b.Attribute) == len(s.columns)-1
	}
	branches = slices.DeleteFunc(branches, hopeless)
	slices.SortStableFunc(branches, func(a, b branch) int { return cmp.Compare(b.worth, a.worth) })
	for _, b := range branches {
		if hopeless(b) {
			continue
		}
		if s.steps += len(patterns); s.steps > searchSteps {
			s.cut = true
			return
		}
		*last = b.Item
		column := s.columns[b.Attribute]
		s.explore(slices.DeleteFunc(slices.Clone(patterns), func(p int) bool { return column[p] != b.Value }), items, int(b.Attribute)+1)
	}
}

// tally appends a branch for each value that the patterns have of an attribute.
func (s *search) tally(branches []branch, patterns []int, attribute int) []branch {
	s.steps += len(patterns)
	first := len(branches)
	for _, pattern := range patterns {
		value := s.columns[attribute][pattern]
		if s.places[value] == 0 {
			branches = append(branches, branch{Item: invariant.Item{Attribute: uint16(attribute), Value: value}})
			s.places[value] = len(branches)
		}
		b := &branches[s.places[value]-1]
		b.worth += s.worth[pattern]
		b.hope += max(0, s.worth[pattern])
		b.patterns++
	}
	for _, b := range branches[first:] {
		s.places[b.Value] = 0
	}
	return branches
}
