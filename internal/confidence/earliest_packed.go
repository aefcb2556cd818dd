package confidence

import (
	"math"
	"slices"

	"tracegate.dev/tracegate/internal/sequence"
)

// Place is a trace's start, and then its place in the log.
type Place [2]int64

func (p place) packed() Place   { return Place{p.start, p.ordinal} }
func (p Place) unpacked() place { return place{p[0], p[1]} }

var nowhere = place{math.MaxInt64, math.MaxInt64}

// Reach says before which places a shard has its share of each limit: that of traces, and that of their sequences.
type Reach [2]Place

// Reach returns that of one of so many shards.
func (e *Earliest) Reach(shards int) Reach {
	reach := Reach{nowhere.packed(), nowhere.packed()}
	fitting, _ := e.split()
	occurrences := 0
	for traces, kept := range fitting {
		for limit, hasShare := range [...]bool{traces*shards >= maxTraces, occurrences*shards > maxOccurrences} {
			if hasShare && reach[limit].unpacked() == nowhere {
				reach[limit] = kept.packed()
			}
		}
		occurrences += int(kept.to - kept.from)
	}
	return reach
}

// Narrow drops the traces that cannot be among the earliest of all shards, since each has its share before them.
func (e *Earliest) Narrow(all []Reach) {
	for limit := range len(Reach{}) {
		last := slices.MaxFunc(all, func(a, b Reach) int { return a[limit].unpacked().compare(b[limit].unpacked()) })
		if cutoff := last[limit].unpacked(); e.admits(cutoff) {
			e.cutAt(cutoff)
		}
	}
}

// PackedEarliest is an Earliest as it goes to another shard.
type PackedEarliest struct {
	// Steps holds how far each trace's place is from that of the one before.
	Steps []Place
	// Sequences holds each trace's numbers in rising order, as steps too.
	Sequences [][]sequence.ID
	Cutoff    Place
}

// Pack gives each sequence the number that the table has for its ID.
func (e *Earliest) Pack(numbers []sequence.ID) PackedEarliest {
	fitting, rest := e.split()
	packed := PackedEarliest{Cutoff: nowhere.packed()}
	if len(rest) > 0 {
		packed.Cutoff = rest[0].packed()
	} else if e.cutoff != nil {
		packed.Cutoff = e.cutoff.packed()
	}
	var before place
	for _, kept := range fitting {
		steps := make([]sequence.ID, 0, kept.to-kept.from)
		for _, id := range e.ids[kept.from:kept.to] {
			steps = append(steps, numbers[id])
		}
		slices.Sort(steps)
		for i := len(steps) - 1; i > 0; i-- {
			steps[i] -= steps[i-1]
		}
		packed.Steps = append(packed.Steps, Place{kept.start - before.start, kept.ordinal - before.ordinal})
		packed.Sequences, before = append(packed.Sequences, steps), kept.place
	}
	return packed
}

// Unpack gives each sequence the ID that the table has for its number.
func (p PackedEarliest) Unpack(ids []sequence.ID) *Earliest {
	e := &Earliest{cutoff: new(p.Cutoff.unpacked())}
	var at place
	for i, step := range p.Steps {
		at = place{at.start + step[0], at.ordinal + step[1]}
		from, number := int32(len(e.ids)), sequence.ID(0)
		for _, step := range p.Sequences[i] {
			number += step
			e.ids = append(e.ids, ids[number])
		}
		e.traces = append(e.traces, keptTrace{at, from, int32(len(e.ids))})
	}
	return e
}
