// Package rules holds the two miners that learn from labels, PART and DTNB.
// Each trains a classifier, and turns what it accepts into invariants.
package rules

import (
	"context"
	"slices"

	"tracegate.dev/tracegate/internal/invariant"
)

type (
	weight = invariant.Weight
	code   = invariant.Code
	// subset lists patterns by their place in the table, in rising order.
	subset []int32
)

// data is a table by columns, since every search here reads one attribute of many patterns.
type data struct {
	columns [][]code
	weights []weight
	total   weight
	// counts is scratch space with a place for every code, all zero between calls.
	counts []weight
}

func newData(table *invariant.Table) *data {
	d := &data{columns: table.Columns(), weights: make([]weight, len(table.Patterns)), total: table.Total, counts: make([]weight, table.MostValues())}
	for p, pattern := range table.Patterns {
		d.weights[p] = pattern.Weight
	}
	return d
}

// all returns the patterns that have any unit.
func (d *data) all() subset {
	patterns := make(subset, 0, len(d.weights))
	for p, w := range d.weights {
		if w.Units() > 0 {
			patterns = append(patterns, int32(p))
		}
	}
	return patterns
}

func (d *data) weigh(patterns subset) (sum weight) {
	for _, p := range patterns {
		sum = sum.Plus(d.weights[p])
	}
	return sum
}

// branch counts the units that have one value of an attribute.
type branch struct {
	value code
	weight
}

// branches returns the values that the patterns have, in order. It reuses the buffer.
func (d *data) branches(attribute int, patterns subset, buffer []branch) []branch {
	column, found := d.columns[attribute], buffer[:0]
	for _, p := range patterns {
		count := &d.counts[column[p]]
		if *count == (weight{}) {
			found = append(found, branch{value: column[p]})
		}
		*count = count.Plus(d.weights[p])
	}
	slices.SortFunc(found, func(a, b branch) int { return int(a.value) - int(b.value) })
	for i := range found {
		found[i].weight, d.counts[found[i].value] = d.counts[found[i].value], weight{}
	}
	return found
}

// having returns the patterns that have all the items, in a new slice.
func (d *data) having(patterns subset, items ...invariant.Item) (found subset) {
next:
	for _, p := range patterns {
		for _, item := range items {
			if d.columns[item.Attribute][p] != item.Value {
				continue next
			}
		}
		found = append(found, p)
	}
	return found
}

// without removes some of the patterns, in place.
func (s subset) without(some subset) subset {
	kept := s[:0]
	for _, p := range s {
		if len(some) > 0 && some[0] == p {
			some = some[1:]
		} else {
			kept = append(kept, p)
		}
	}
	return kept
}

func item(attribute int, value code) invariant.Item {
	return invariant.Item{Attribute: uint16(attribute), Value: value}
}

// valueCost is the work of scoring one value, which takes logarithms, against that of reading one.
const valueCost = 32

// budget is the work that a search has left, counted in values read, so that
// where it stops does not depend on the machine.
type budget int64

func (b *budget) spend(work int) { *b -= budget(work) }

func (b *budget) spent(ctx context.Context) bool { return *b < 0 || ctx.Err() != nil }
