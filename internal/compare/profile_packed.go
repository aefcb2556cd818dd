package compare

import (
	"cmp"
	"maps"
	"slices"

	"tracegate.dev/tracegate/internal/sequence"
	"tracegate.dev/tracegate/internal/stats"
	"tracegate.dev/tracegate/internal/trace"
)

// PackedProfile is a Profile as it goes to another shard. Most tallies share their few traces with others, so those are in tables.
type PackedProfile struct {
	Endpoints  []packedEndpoint
	IDs        []string
	Identities []int64
}

type packedEndpoint struct {
	Name            trace.Name
	Traces, Unknown int64
	Features        []packedFeature
	Events          []packedTiming
}

type packedFeature struct {
	Kind           featureKind
	Subject, Calls int32
	Within         trace.Name
	Tally          packedTally
}

type packedTally struct {
	Traces int64
	// Only is a place in Identities, if Traces is 1. Examples are places in IDs.
	Only     int
	Examples []int
	// Ranks is nil where the examples rank by their ids.
	Ranks []int64
}

type packedTiming struct {
	Name           trace.Name
	Tally          packedTally
	Durations, Own stats.PackedHistogram
	NoStart, NoEnd int64
}

// Renumbering turns the numbers of names and sequences in one place into those in another.
type Renumbering struct {
	Name      func(trace.Name) trace.Name
	Sequences []sequence.ID
}

func (r Renumbering) feature(f feature) feature {
	switch f.kind {
	case hasSequence:
		f.subject = int32(r.Sequences[f.subject])
	case hasManyCalls:
		f.subject, f.within = int32(r.Name(trace.Name(f.subject))), r.Name(f.within)
	case hasError:
	}
	return f
}

// Pack returns the profile with other numbers.
func (p *Profile) Pack(numbers Renumbering) PackedProfile {
	var packer tallyPacker
	var endpoints []packedEndpoint
	for name, own := range p.endpoints {
		packed := packedEndpoint{Name: numbers.Name(name), Traces: own.traces, Unknown: own.unknown}
		features := make(map[feature]*tally, len(own.features))
		for key, counted := range own.features {
			features[numbers.feature(key)] = counted
		}
		// In order they compress better.
		for _, key := range slices.SortedFunc(maps.Keys(features), func(a, b feature) int { return cmp.Compare(a.subject, b.subject) }) {
			packed.Features = append(packed.Features, packedFeature{key.kind, key.subject, key.calls, key.within, packer.pack(features[key])})
		}
		for event, timed := range own.events {
			packed.Events = append(packed.Events, packedTiming{
				numbers.Name(event), packer.pack(&timed.tally), timed.durations.Pack(), timed.own.Pack(), timed.noStart, timed.noEnd,
			})
		}
		endpoints = append(endpoints, packed)
	}
	return PackedProfile{endpoints, packer.ids.values, packer.identities.values}
}

// Unpack undoes Pack.
func (p *PackedProfile) Unpack(numbers Renumbering) *Profile {
	profile := &Profile{}
	for _, packed := range p.Endpoints {
		own := profile.endpoint(numbers.Name(packed.Name))
		own.traces, own.unknown = packed.Traces, packed.Unknown
		for _, f := range packed.Features {
			own.features[numbers.feature(feature{f.Kind, f.Subject, f.Within, f.Calls})] = new(p.unpack(f.Tally))
		}
		for _, t := range packed.Events {
			own.events[numbers.Name(t.Name)] = &timing{p.unpack(t.Tally), t.Durations.Unpack(), t.Own.Unpack(), t.NoStart, t.NoEnd}
		}
	}
	return profile
}

type tallyPacker struct {
	ids        listing[string]
	identities listing[int64]
}

func (p *tallyPacker) pack(counted *tally) packedTally {
	packed := packedTally{Traces: counted.traces}
	if counted.traces == 1 {
		packed.Only = p.identities.placeOf(counted.latest)
	}
	for _, kept := range counted.examples {
		packed.Examples, packed.Ranks = append(packed.Examples, p.ids.placeOf(kept.id)), append(packed.Ranks, kept.rank)
	}
	if !slices.ContainsFunc(counted.examples, func(kept example) bool { return kept.rank != rankOf([]byte(kept.id)) }) {
		packed.Ranks = nil
	}
	return packed
}

func (p *PackedProfile) unpack(packed packedTally) tally {
	counted := tally{traces: packed.Traces}
	if packed.Traces == 1 {
		counted.latest = p.Identities[packed.Only]
	}
	for i, place := range packed.Examples {
		kept := example{rankOf([]byte(p.IDs[place])), p.IDs[place]}
		if packed.Ranks != nil {
			kept.rank = packed.Ranks[i]
		}
		counted.examples = append(counted.examples, kept)
	}
	return counted
}

// listing holds each value once.
type listing[T comparable] struct {
	values []T
	places map[T]int
}

func (l *listing[T]) placeOf(value T) int {
	place, isListed := l.places[value]
	if !isListed {
		if l.places == nil {
			l.places = map[T]int{}
		}
		place = len(l.values)
		l.places[value], l.values = place, append(l.values, value)
	}
	return place
}
