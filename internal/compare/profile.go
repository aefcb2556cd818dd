// Package compare judges a canary's traces against those of its baseline, and names what has changed.
package compare

import (
	"slices"

	"tracegate.dev/tracegate/internal/sequence"
	"tracegate.dev/tracegate/internal/stats"
	"tracegate.dev/tracegate/internal/trace"
)

// Profile sums up the traces of one side, by endpoint. Profiles of disjoint sets of traces merge exactly.
type Profile struct {
	endpoints map[trace.Name]*endpoint
}

// endpoint sums up the traces with one root event. A flat log has one, sequence.Top.
type endpoint struct {
	traces int64
	// unknown counts the traces that hold a sequence that the baseline lacks.
	unknown  int64
	features map[feature]*tally
	// events is by name without its error mark. sequence.Top is a whole flat trace.
	events map[trace.Name]*timing
}

// feature is something that a trace has or has not.
type feature struct {
	kind featureKind
	// For a sequence, subject is its number. For calls, it is the event called.
	subject int32
	within  trace.Name
	calls   int32
}

type featureKind int32

const (
	hasSequence featureKind = iota
	hasManyCalls
	hasError
)

type tally struct {
	traces int64
	// latest is the last trace counted, which is the only one if traces is 1.
	latest   int64
	examples examples
}

// timing takes one duration from each trace that has the event, since those within a trace are not independent.
type timing struct {
	tally
	durations stats.Histogram
	// own is what is left of a span's duration without its calls. Spans without calls have none.
	own stats.Histogram
	// noStart and noEnd count the traces in which the event lacks that time.
	noStart, noEnd int64
}

func (p *Profile) endpoint(name trace.Name) *endpoint {
	found := p.endpoints[name]
	if found == nil {
		if p.endpoints == nil {
			p.endpoints = map[trace.Name]*endpoint{}
		}
		found = &endpoint{features: map[feature]*tally{}, events: map[trace.Name]*timing{}}
		p.endpoints[name] = found
	}
	return found
}

func entry[K comparable, V any](entries map[K]*V, key K) *V {
	found := entries[key]
	if found == nil {
		found = new(V)
		entries[key] = found
	}
	return found
}

// Merge adds another profile, which must not be used afterwards.
func (p *Profile) Merge(other *Profile) {
	for name, theirs := range other.endpoints {
		ours := p.endpoint(name)
		ours.traces += theirs.traces
		ours.unknown += theirs.unknown
		for key, added := range theirs.features {
			entry(ours.features, key).merge(added)
		}
		for key, added := range theirs.events {
			merged := entry(ours.events, key)
			merged.merge(&added.tally)
			merged.durations.Merge(&added.durations)
			merged.own.Merge(&added.own)
			merged.noStart, merged.noEnd = merged.noStart+added.noStart, merged.noEnd+added.noEnd
		}
	}
}

func (t *tally) merge(other *tally) {
	t.traces, t.latest = t.traces+other.traces, other.latest
	t.examples.merge(other.examples)
}

// share returns the share of the endpoint's traces that have a feature. The endpoint may be nil.
func (e *endpoint) share(of feature) stats.Share {
	if e == nil {
		return stats.Share{}
	}
	share := stats.Share{Of: e.traces}
	if found := e.features[of]; found != nil {
		share.Count = found.traces
	}
	return share
}

// tracesWith counts the traces that have an event. The endpoint may be nil.
func (e *endpoint) tracesWith(event trace.Name) int64 {
	if e == nil || e.events[event] == nil {
		return 0
	}
	return e.events[event].traces
}

// novelty returns the share of the endpoint's traces that hold a sequence of which isRare says so, and hold it alone.
func (e *endpoint) novelty(isRare func(sequence.ID) bool) stats.Share {
	var holders []int64
	for key, found := range e.features {
		if key.kind == hasSequence && found.traces == 1 && isRare(sequence.ID(key.subject)) {
			holders = append(holders, found.latest)
		}
	}
	slices.Sort(holders)
	return stats.Share{Count: int64(len(slices.Compact(holders))), Of: e.traces}
}
