package tracerules

import (
	"cmp"
	"context"
	"math/bits"
	"slices"

	"github.com/zeebo/xxh3"

	"tracegate.dev/tracegate/internal/trace"
)

const (
	// maxSearched is the number of names among which rules are sought.
	maxSearched = 512
	// maxCost limits the pairs of names in all sampled traces, and with them time and memory.
	maxCost = 16_000_000
	// minRoom traces fit in a sample even if each has many pairs.
	minRoom = 4000
)

// sample is a log's traces, or a random part of them if it is large.
type sample struct {
	names    *trace.Names
	profiles []*profile // in an order that does not depend on that of the rows
	level    int        // one trace in 2^level is taken

	// These describe the whole log.
	seen       []string     // sorted
	searched   []trace.Name // the most common first
	places     []int        // by name, its place in searched or -1
	singletons int64        // names that occur in one trace
}

// levelOf is at least n for one trace in 2^n.
func levelOf(t *trace.Trace) int { return bits.LeadingZeros64(xxh3.Hash(t.ID)) }

type drawn struct {
	*profile
	level int
	key   uint64
}

// cost is the pairs of names that mining looks at, or the words of memory if those are more.
func (p *profile) cost() int {
	names := len(p.entries)
	return max(min(names*(names+16), maxCost/minRoom), 3*(names+len(p.tree.before.words)))
}

// sampler halves its traces whenever they cost too much. What is left does not depend on their order.
type sampler struct {
	drawn       []drawn
	level, cost int
	traces      []int64 // by name
}

func (s *sampler) shrink() {
	for ; ; s.level++ {
		s.drawn, s.cost = slices.DeleteFunc(s.drawn, func(d drawn) bool { return d.level < s.level }), 0
		for _, d := range s.drawn {
			s.cost += d.cost()
		}
		if s.cost <= maxCost {
			return
		}
	}
}

func (s *sampler) sort() {
	slices.SortFunc(s.drawn, func(a, b drawn) int { return cmp.Compare(a.key, b.key) })
}

func (s *sampler) visitor(names *trace.Names, isOrdered []bool) trace.Visitor {
	profiler := newProfiler(isOrdered)
	// The selected branches of one tree come one after another, and may start at once.
	var lastKey, repeats uint64
	return func(t *trace.Trace) error {
		p := profiler.of(t)
		for _, e := range p.entries {
			s.traces[e.name]++
		}
		if level := levelOf(t); level >= s.level {
			if key := sortKey(t, p, names); key == lastKey && t.IsTree {
				repeats++
			} else {
				lastKey, repeats = key, 0
			}
			s.drawn = append(s.drawn, drawn{p.clone(), level, lastKey + repeats})
			if s.cost += p.cost(); s.cost > maxCost {
				s.shrink()
			}
		}
		return nil
	}
}

// sortKey is the same for a trace however its rows were ordered.
func sortKey(t *trace.Trace, p *profile, names *trace.Names) (key uint64) {
	if t.IsTree {
		return xxh3.HashSeed(t.ID, uint64(t.Events[0].Start))
	}
	for _, e := range p.entries {
		key += xxh3.HashStringSeed(names.Text(e.name), uint64(e.count)<<42^uint64(e.first)<<21^uint64(e.last))
	}
	return key
}

func takeSample(ctx context.Context, from Log) (*sample, error) {
	names := from.Names
	isOrdered := slices.Repeat([]bool{names.Len() <= maxSearched}, names.Len())
	log, err := draw(ctx, from, isOrdered)
	if err != nil || names.Len() <= maxSearched || !slices.ContainsFunc(log.profiles, func(p *profile) bool { return p.isTree }) {
		return log, err
	}
	// Only now is it known whose order to work out in trees.
	for _, name := range log.searched {
		isOrdered[name] = true
	}
	return draw(ctx, from, isOrdered)
}

func draw(ctx context.Context, from Log, isOrdered []bool) (*sample, error) {
	var samplers []*sampler
	names := from.Names
	err := from.Each(func() trace.Visitor {
		s := &sampler{traces: make([]int64, names.Len())}
		samplers = append(samplers, s)
		return s.visitor(names, isOrdered)
	})
	if err != nil {
		return nil, err
	}
	all := sampler{traces: make([]int64, names.Len())}
	for _, s := range samplers {
		all.drawn, all.level = append(all.drawn, s.drawn...), max(all.level, s.level)
		for name, count := range s.traces {
			all.traces[name] += count
		}
	}
	all.shrink()
	all.sort()
	if err := all.join(ctx, from); err != nil {
		return nil, err
	}
	log := &sample{names: names, level: all.level}
	for _, d := range all.drawn {
		log.profiles = append(log.profiles, d.profile)
	}
	log.listNames(all.traces)
	return log, nil
}

func (s *sample) listNames(traces []int64) {
	for name := range trace.Name(len(traces)) {
		if traces[name] > 0 {
			s.searched, s.seen = append(s.searched, name), append(s.seen, s.names.Text(name))
		}
		if traces[name] == 1 {
			s.singletons++
		}
	}
	slices.Sort(s.seen)
	slices.SortFunc(s.searched, func(a, b trace.Name) int {
		return cmp.Or(cmp.Compare(traces[b], traces[a]), cmp.Compare(s.names.Text(a), s.names.Text(b)))
	})
	s.searched = s.searched[:min(len(s.searched), maxSearched)]
	s.places = slices.Repeat([]int{-1}, len(traces))
	for place, name := range s.searched {
		s.places[name] = place
	}
}

func (s *sample) text(place int) string { return s.names.Text(s.searched[place]) }
