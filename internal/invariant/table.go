package invariant

import (
	"cmp"
	"math/bits"
	"slices"
)

// Code is the place of a value in its attribute's Values.
type Code uint16

// Missing is the code of the missing value, "", in every attribute.
const Missing Code = 0

// Attribute is one property of a unit, and the values that it can take.
type Attribute struct {
	Name string
	// Values begins with "". Bins follow from low to high, and categories in
	// byte order. A value may occur in no pattern.
	Values []string
	// Binned says that the values stand for ranges of numbers, so no other can exist.
	Binned bool
}

// Weight counts units by their label. Units without a label count as correct.
type Weight struct {
	Correct, Anomalous int64
}

// Units returns the number of units of either label.
func (w Weight) Units() int64 { return w.Correct + w.Anomalous }

// Plus returns the sum of two weights.
func (w Weight) Plus(other Weight) Weight {
	return Weight{w.Correct + other.Correct, w.Anomalous + other.Anomalous}
}

// Minus returns what is left without the other weight.
func (w Weight) Minus(other Weight) Weight {
	return Weight{w.Correct - other.Correct, w.Anomalous - other.Anomalous}
}

// Pattern is a combination of values, with the units that show it.
type Pattern struct {
	// Codes has a value for each attribute.
	Codes []Code
	Weight
	// Examples are the first few ids among the units, in the order of CompareIDs.
	Examples []string
}

// Table is a workload, reduced to its distinct patterns. They are ordered by
// their codes, so the order of the rows leaves no trace in it.
type Table struct {
	Attributes []Attribute
	Patterns   []Pattern
	Total      Weight
}

// NewTable sorts the patterns and joins those with the same codes. It takes over the slice.
func NewTable(attributes []Attribute, patterns []Pattern) *Table {
	sortByCodes(patterns)
	table := &Table{Attributes: attributes, Patterns: patterns[:0]}
	for _, pattern := range patterns {
		table.Total = table.Total.Plus(pattern.Weight)
		last := len(table.Patterns) - 1
		if last < 0 || !slices.Equal(table.Patterns[last].Codes, pattern.Codes) {
			table.Patterns = append(table.Patterns, pattern)
			continue
		}
		joined := &table.Patterns[last]
		joined.Weight = joined.Plus(pattern.Weight)
		joined.Examples = JoinExamples(joined.Examples, pattern.Examples)
	}
	return table
}

// sortByCodes sorts small keys that hold the first codes, and then follows the cycles of their order.
func sortByCodes(patterns []Pattern) {
	var most Code
	for i := range patterns {
		for _, code := range patterns[i].Codes {
			most |= code
		}
	}
	type key struct {
		first uint64
		place int
	}
	keys, width := make([]key, len(patterns)), bits.Len16(uint16(most|1))
	for i := range keys {
		codes := patterns[i].Codes
		for _, code := range codes[:min(len(codes), 64/width)] {
			keys[i].first = keys[i].first<<width | uint64(code)
		}
		keys[i].place = i
	}
	slices.SortFunc(keys, func(a, b key) int {
		if a.first != b.first {
			return cmp.Compare(a.first, b.first)
		}
		return slices.Compare(patterns[a.place].Codes, patterns[b.place].Codes)
	})
	for start := range keys {
		at := start
		for keys[at].place != start {
			next := keys[at].place
			patterns[at], patterns[next] = patterns[next], patterns[at]
			keys[at].place, at = at, next
		}
		keys[at].place = at
	}
}

// Invariant returns the invariant that holds for this pattern alone.
func (p Pattern) Invariant() Invariant {
	items := make(Invariant, len(p.Codes))
	for attribute, value := range p.Codes {
		items[attribute] = Item{uint16(attribute), value}
	}
	return items
}

// Describe returns an invariant's values by the names of their attributes.
func (t *Table) Describe(invariant Invariant) map[string]string {
	values := make(map[string]string, len(invariant))
	for _, item := range invariant {
		attribute := t.Attributes[item.Attribute]
		values[attribute.Name] = attribute.Values[item.Value]
	}
	return values
}
