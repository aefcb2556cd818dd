package tracerules

import (
	"context"
	"encoding/binary"
	"errors"
	"slices"

	"github.com/zeebo/xxh3"

	"tracegate.dev/tracegate/internal/shard"
	"tracegate.dev/tracegate/internal/trace"
)

// Log is the traces to mine.
type Log struct {
	// Each hands out this process's traces.
	Each  Each
	Names *trace.Names
	// Shards, unless nil, hold the other traces. All of them know the same names, by whatever numbers.
	Shards shard.Group
}

// levels is how many there are: a hash has from 0 to 64 leading zeros.
const levels = 65

// sentCensus is what shards must know of each other to tell which traces the sample has.
type sentCensus struct {
	Level int
	// Costs are those of the drawn traces of each level.
	Costs [levels]int
	// Traces counts those with each name, by its shared number.
	Traces []int64
}

// sentSample is a shard's drawn traces. Few of them differ, and flat ones that are alike have one key.
type sentSample struct {
	// Profiles are packed, and all different.
	Profiles []string
	// The traces are in runs of one profile and one key, which is given by its step from the key before.
	Places, Lengths []int
	KeySteps        []uint64
}

// join makes a sampler, whose traces are sorted, that of all shards.
// They agree on the level first, so that only the traces of the final sample travel.
func (s *sampler) join(ctx context.Context, log Log) error {
	if log.Shards == nil {
		return nil
	}
	numbering := log.Names.Numbering()
	if err := s.agreeOnLevel(ctx, log.Shards, numbering); err != nil {
		return err
	}
	all, err := shard.Exchange(ctx, log.Shards, s.send(numbering))
	s.drawn = nil
	for _, sent := range all {
		s.receive(sent, numbering)
	}
	s.sort()
	return err
}

func (s *sampler) agreeOnLevel(ctx context.Context, shards shard.Group, numbering trace.Numbering) error {
	mine := sentCensus{Level: s.level, Traces: make([]int64, len(s.traces))}
	for _, d := range s.drawn {
		mine.Costs[d.level] += d.cost()
	}
	for name, count := range s.traces {
		mine.Traces[numbering.Shared(trace.Name(name))] = count
	}
	all, err := shard.Exchange(ctx, shards, mine)
	if err != nil {
		return err
	}
	clear(s.traces)
	var costFrom [levels + 1]int
	for _, sent := range all {
		if len(sent.Traces) != len(s.traces) {
			return shard.ErrChanged
		}
		for shared, count := range sent.Traces {
			s.traces[numbering.Own(trace.Name(shared))] += count
		}
		cost := 0
		for level, more := range slices.Backward(sent.Costs[:]) {
			cost += more
			costFrom[level] += cost
		}
		s.level = max(s.level, sent.Level)
	}
	for costFrom[s.level] > maxCost {
		s.level++
	}
	s.shrink()
	return nil
}

func (s *sampler) send(numbering trace.Numbering) (sent sentSample) {
	places := map[string]int{}
	var packed []byte
	var key uint64
	for _, d := range s.drawn {
		packed = d.pack(packed[:0], numbering)
		place, known := places[string(packed)]
		if !known {
			place, sent.Profiles = len(places), append(sent.Profiles, string(packed))
			places[sent.Profiles[place]] = place
		}
		if last := len(sent.Places) - 1; last >= 0 && sent.Places[last] == place && d.key == key {
			sent.Lengths[last]++
			continue
		}
		sent.Places, sent.Lengths, sent.KeySteps = append(sent.Places, place), append(sent.Lengths, 1), append(sent.KeySteps, d.key-key)
		key = d.key
	}
	return sent
}

func (s *sampler) receive(sent sentSample, numbering trace.Numbering) {
	profiles := make([]*profile, len(sent.Profiles))
	for place, packed := range sent.Profiles {
		profiles[place] = unpack([]byte(packed), numbering)
	}
	var key uint64
	for run, place := range sent.Places {
		key += sent.KeySteps[run]
		for range sent.Lengths[run] {
			s.drawn = append(s.drawn, drawn{profiles[place], s.level, key})
		}
	}
}

// pack appends a profile as bytes that are equal for equal profiles, so that it can be looked up.
func (p *profile) pack(packed []byte, numbering trace.Numbering) []byte {
	put := func(numbers ...int32) {
		for _, number := range numbers {
			packed = binary.AppendVarint(packed, int64(number))
		}
	}
	put(oneIf(p.isTree), oneIf(p.isIncomplete), int32(len(p.entries)))
	for _, e := range p.entries {
		if put(int32(numbering.Shared(e.name)), e.count); p.isTree {
			put(e.row)
		} else {
			put(e.first, e.last-e.first)
		}
	}
	if p.isTree {
		for _, matrix := range p.tree.matrices() {
			for _, word := range matrix.words {
				packed = binary.LittleEndian.AppendUint64(packed, word)
			}
		}
	}
	return packed
}

func unpack(packed []byte, numbering trace.Numbering) *profile {
	next := func() int32 {
		number, size := binary.Varint(packed)
		packed = packed[size:]
		return int32(number)
	}
	p, rows := &profile{isTree: next() == 1, isIncomplete: next() == 1, entries: make([]entry, next())}, 0
	for i := range p.entries {
		e := &p.entries[i]
		if e.name, e.count = numbering.Own(trace.Name(next())), next(); p.isTree {
			e.row = next()
			rows = max(rows, int(e.row)+1)
		} else {
			e.first = next()
			e.last = e.first + next()
		}
	}
	for _, matrix := range p.tree.matrices() {
		matrix.reset(rows, rows)
		for i := range matrix.words {
			matrix.words[i], packed = binary.LittleEndian.Uint64(packed), packed[8:]
		}
	}
	return p
}

// sentVerdicts are what a shard's traces do to rules, inside the sample and outside it.
type sentVerdicts struct {
	// Rules is a hash of their sentences.
	Rules           uint64
	Inside, Outside verdicts
}

// Processors round differently, which may tip the choice between two rules.
var errOtherRules = errors.New("the shards have mined different rules from one sample; run them on one kind of processor")

// joinVerdicts returns the outcomes of all shards' traces.
func joinVerdicts(ctx context.Context, shards shard.Group, rules []Rule, inside, outside verdicts) (measured, error) {
	mine := sentVerdicts{Inside: inside, Outside: outside}
	for _, rule := range rules {
		mine.Rules = xxh3.HashStringSeed(rule.String(), mine.Rules)
	}
	all, err := shard.Exchange(ctx, shards, mine)
	found := measured{newOutcome(), newOutcome()}
	for _, sent := range all {
		if sent.Rules != mine.Rules {
			return found, errOtherRules
		}
		found.whole.merge(rules, sent.Inside)
		found.whole.merge(rules, sent.Outside)
		found.outsideSample.merge(rules, sent.Outside)
	}
	return found, err
}
