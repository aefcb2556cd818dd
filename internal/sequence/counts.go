package sequence

import (
	"iter"
	"slices"
)

// Counts says how many traces hold each sequence. Counts of disjoint sets of traces merge exactly.
type Counts struct {
	Traces  int64
	tallies []tally
}

type tally struct {
	traces int64
	// holder is a trace that holds the sequence, which matters where it is the only one.
	holder int64
}

// Add counts a trace. No other trace has the same identity.
func (c *Counts) Add(identity int64, distinct []ID) {
	c.Traces++
	for _, id := range distinct {
		if int(id) >= len(c.tallies) {
			c.tallies = extend(c.tallies, id)
		}
		c.tallies[id] = tally{c.tallies[id].traces + 1, identity}
	}
}

// Merge adds the counts of other traces.
func (c *Counts) Merge(other *Counts) {
	c.Traces += other.Traces
	for id, traces := range other.All() {
		c.tallies = extend(c.tallies, id)
		c.tallies[id] = tally{c.tallies[id].traces + traces, other.tallies[id].holder}
	}
}

// All yields each sequence that occurs, with the number of traces that hold it.
func (c *Counts) All() iter.Seq2[ID, int64] {
	return func(yield func(ID, int64) bool) {
		for id, tally := range c.tallies {
			if tally.traces > 0 && !yield(ID(id), tally.traces) {
				return
			}
		}
	}
}

// Novel returns the number of traces that hold a sequence found in no other trace.
func (c *Counts) Novel() int64 {
	var holders []int64
	for _, tally := range c.tallies {
		if tally.traces == 1 {
			holders = append(holders, tally.holder)
		}
	}
	slices.Sort(holders)
	return int64(len(slices.Compact(holders)))
}
