package compare

import (
	"cmp"
	"maps"
	"slices"

	"tracegate.dev/tracegate/internal/sequence"
	"tracegate.dev/tracegate/internal/stats"
	"tracegate.dev/tracegate/internal/trace"
)

// PackedProfile is a Profile as it goes to another shard. Like values lie together, where they compress well.
type PackedProfile struct {
	Endpoints []packedEndpoint
	// Tallies holds those of each endpoint's sequences, other features and events, in that order.
	Tallies packedTallies
}

type packedEndpoint struct {
	Name            trace.Name
	Traces, Unknown int64
	// Sequences holds their numbers in rising order, each as the step from the one before.
	Sequences []int32
	Features  []packedFeature
	Events    []packedTiming
}

type packedFeature struct {
	Kind           featureKind
	Subject, Calls int32
	Within         trace.Name
}

type packedTiming struct {
	Name           trace.Name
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
	var endpoints []packedEndpoint
	var tallies []*tally
	for name, own := range p.endpoints {
		packed := packedEndpoint{Name: numbers.Name(name), Traces: own.traces, Unknown: own.unknown}
		features := make(map[feature]*tally, len(own.features))
		for key, counted := range own.features {
			features[numbers.feature(key)] = counted
		}
		before := int32(0)
		for _, key := range slices.SortedFunc(maps.Keys(features), func(a, b feature) int {
			return cmp.Or(cmp.Compare(a.kind, b.kind), cmp.Compare(a.subject, b.subject))
		}) {
			if tallies = append(tallies, features[key]); key.kind == hasSequence {
				packed.Sequences, before = append(packed.Sequences, key.subject-before), key.subject
			} else {
				packed.Features = append(packed.Features, packedFeature{key.kind, key.subject, key.calls, key.within})
			}
		}
		for event, timed := range own.events {
			tallies = append(tallies, &timed.tally)
			packed.Events = append(packed.Events, packedTiming{numbers.Name(event), timed.durations.Pack(), timed.own.Pack(), timed.noStart, timed.noEnd})
		}
		endpoints = append(endpoints, packed)
	}
	return PackedProfile{endpoints, packTallies(tallies)}
}

// Unpack undoes Pack.
func (p PackedProfile) Unpack(numbers Renumbering) *Profile {
	profile := &Profile{}
	for _, packed := range p.Endpoints {
		own := profile.endpoint(numbers.Name(packed.Name))
		own.traces, own.unknown = packed.Traces, packed.Unknown
		subject := int32(0)
		for _, step := range packed.Sequences {
			subject += step
			own.features[numbers.feature(feature{kind: hasSequence, subject: subject})] = new(p.Tallies.next())
		}
		for _, f := range packed.Features {
			own.features[numbers.feature(feature{f.Kind, f.Subject, f.Within, f.Calls})] = new(p.Tallies.next())
		}
		for _, t := range packed.Events {
			own.events[numbers.Name(t.Name)] = &timing{p.Tallies.next(), t.Durations.Unpack(), t.Own.Unpack(), t.NoStart, t.NoEnd}
		}
	}
	return profile
}
