package compare

// packedTallies holds tallies column by column. Many have the same few traces, so each of those is written once.
type packedTallies struct {
	Traces []int64
	// Only has an entry for each tally of one trace.
	Only repeats[int64]
	// Examples says how many entries a tally has in IDs.
	Examples []uint8
	IDs      repeats[string]
	// Ranks holds, by their place among all examples, the ranks that are not those of the ids.
	Ranks map[int]int64

	unpacked int // examples
}

func packTallies(tallies []*tally) packedTallies {
	packed := packedTallies{Ranks: map[int]int64{}}
	for _, counted := range tallies {
		packed.Traces, packed.Examples = append(packed.Traces, counted.traces), append(packed.Examples, uint8(len(counted.examples)))
		if counted.traces == 1 {
			packed.Only.add(counted.latest)
		}
		for _, kept := range counted.examples {
			if kept.rank != rankOf([]byte(kept.id)) {
				packed.Ranks[len(packed.IDs.Places)] = kept.rank
			}
			packed.IDs.add(kept.id)
		}
	}
	return packed
}

// next takes out the first tally.
func (p *packedTallies) next() tally {
	counted := tally{traces: p.Traces[0]}
	if counted.traces == 1 {
		counted.latest = p.Only.next()
	}
	for range p.Examples[0] {
		id := p.IDs.next()
		rank, isListed := p.Ranks[p.unpacked]
		if p.unpacked++; !isListed {
			rank = rankOf([]byte(id))
		}
		counted.examples = append(counted.examples, example{rank, id})
	}
	p.Traces, p.Examples = p.Traces[1:], p.Examples[1:]
	return counted
}

// repeats is a list in which values recur.
type repeats[T comparable] struct {
	// Values holds each once. Places has, for each entry of the list, 0 for the next new value, or else its place plus one.
	Values []T
	Places []uint

	places map[T]uint
	taken  int // of Values
}

func (r *repeats[T]) add(value T) {
	place := r.places[value]
	if r.Places = append(r.Places, place); place > 0 {
		return
	}
	if r.places == nil {
		r.places = map[T]uint{}
	}
	r.Values = append(r.Values, value)
	r.places[value] = uint(len(r.Values))
}

// next takes out the first entry.
func (r *repeats[T]) next() T {
	place := int(r.Places[0])
	if r.Places = r.Places[1:]; place == 0 {
		r.taken++
		place = r.taken
	}
	return r.Values[place-1]
}
