package sequence

import (
	"slices"

	"tracegate.dev/tracegate/internal/trace"
)

// Packed is Counts as they go to another shard, which numbers sequences in its own way.
// Its slices go by sequence, in an order that compresses well.
type Packed struct {
	Traces int64
	// Names holds the shared numbers of what a sequence lies within, and then of its events.
	Names   [][]trace.Name
	Holding []int64
	// Holders has an entry for each sequence that just one trace holds: its place in Identities.
	Holders    []int
	Identities []int64
}

// Pack also returns, by ID, the place that each counted sequence has in Packed.
func (d *Dictionary) Pack(counts *Counts, numbering trace.Numbering) (packed Packed, places []ID) {
	var ids []ID
	names := make([][]trace.Name, d.Len())
	for id := range counts.All() {
		ids, names[id] = append(ids, id), d.AppendNames(nil, id)
		for i, name := range names[id] {
			names[id][i] = numbering.Shared(name)
		}
	}
	slices.SortFunc(ids, func(a, b ID) int { return slices.Compare(names[a], names[b]) })
	packed.Traces, places = counts.Traces, make([]ID, d.Len())
	holders := map[int64]int{}
	for place, id := range ids {
		counted := counts.tallies[id]
		places[id], packed.Names, packed.Holding = ID(place), append(packed.Names, names[id]), append(packed.Holding, counted.traces)
		if counted.traces > 1 {
			continue
		}
		if _, isListed := holders[counted.holder]; !isListed {
			holders[counted.holder], packed.Identities = len(holders), append(packed.Identities, counted.holder)
		}
		packed.Holders = append(packed.Holders, holders[counted.holder])
	}
	return packed, places
}

// Unpack adds the sequences to the dictionary, and also returns their IDs by their place in Packed.
func (d *Dictionary) Unpack(packed Packed, numbering trace.Numbering) (counts *Counts, ids []ID, err error) {
	counts = &Counts{Traces: packed.Traces}
	var key []byte
	for place, names := range packed.Names {
		key = key[:0]
		for _, name := range names {
			key = appendName(key, numbering.Own(name))
		}
		id, err := d.number(key)
		if err != nil {
			return nil, nil, err
		}
		counted := tally{traces: packed.Holding[place]}
		if counted.traces == 1 {
			counted.holder, packed.Holders = packed.Identities[packed.Holders[0]], packed.Holders[1:]
		}
		ids, counts.tallies = append(ids, id), extend(counts.tallies, id)
		counts.tallies[id] = counted
	}
	return counts, ids, nil
}
