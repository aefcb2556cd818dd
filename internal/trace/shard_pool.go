package trace

import (
	"context"
	"slices"
	"strings"

	"tracegate.dev/tracegate/internal/shard"
)

// collected is what a shard has learnt from its rows that holds for the whole log.
type collected struct {
	// Names holds the names without the error mark, and Failed those that also occur with it.
	Names, Failed []string
	HadValue      [][]bool // by selector and term
	WithoutTrace  int64
	HasFragments  bool
	// Firsts holds the start of each instance's warm-up.
	Firsts map[string]int64
}

// pool adds what the other shards have collected, and their names to the traces'.
func (t *Traces) pool(ctx context.Context, own *collected) error {
	group := t.log.options.Shards
	if group == nil {
		return nil
	}
	for name := range Name(t.names.Len()) {
		if t.names.IsError(name) {
			own.Failed = append(own.Failed, t.names.Text(t.names.Base(name)))
		} else {
			own.Names = append(own.Names, t.names.Text(name))
		}
	}
	slices.Sort(own.Names) // They compress better.
	all, err := shard.Exchange(ctx, group, *own)
	if err != nil {
		return err
	}
	own.WithoutTrace = 0
	for _, other := range all {
		own.WithoutTrace += other.WithoutTrace
		own.HasFragments = own.HasFragments || other.HasFragments
		for i := range own.HadValue {
			orInto(own.HadValue[i], other.HadValue[i])
		}
		for instance, first := range other.Firsts {
			if known, isKnown := own.Firsts[instance]; !isKnown || first < known {
				own.Firsts[instance] = first
			}
		}
		for i, text := range slices.Concat(other.Names, other.Failed) {
			if _, err := t.names.Add(text, i >= len(other.Names)); err != nil {
				return err
			}
		}
	}
	return nil
}

func orInto(into, other []bool) {
	for i, isSet := range other {
		into[i] = into[i] || isSet
	}
}

// Numbering gives names numbers that are the same in all shards, for their messages. All shards have
// the same names once a log has been read. Numbers below zero, which are markers, stay as they are.
type Numbering struct{ shared, own []Name }

// Numbering returns that of the names so far.
func (n *Names) Numbering() Numbering {
	numbering := Numbering{make([]Name, n.Len()), make([]Name, n.Len())}
	for i := range numbering.own {
		numbering.own[i] = Name(i)
	}
	slices.SortFunc(numbering.own, func(a, b Name) int { return strings.Compare(n.Text(a), n.Text(b)) })
	for number, name := range numbering.own {
		numbering.shared[name] = Name(number)
	}
	return numbering
}

// Shared returns the number by which all shards know a name.
func (n Numbering) Shared(own Name) Name {
	if own < 0 {
		return own
	}
	return n.shared[own]
}

// Own undoes Shared.
func (n Numbering) Own(shared Name) Name {
	if shared < 0 {
		return shared
	}
	return n.own[shared]
}

// assembled is what a shard says of its traces.
type assembled struct {
	Stats Stats
	Seen  []bool // by the shared number of a name
}

// total returns the stats of the whole log, given those of this shard's traces and the names in them.
func (t *Traces) total(ctx context.Context, own Stats, seen []bool) (*Stats, error) {
	group := t.log.options.Shards
	if group != nil {
		byOwn := slices.Clone(seen)
		for number, name := range t.names.Numbering().own {
			seen[number] = byOwn[name]
		}
	}
	all, err := shard.Exchange(ctx, group, assembled{own, seen})
	if err != nil {
		return nil, err
	}
	stats := &Stats{Digest: t.read.Digest}
	stats.add(&t.read)
	for _, part := range all {
		stats.add(&part.Stats)
		orInto(seen, part.Seen)
	}
	for _, isSeen := range seen {
		if isSeen {
			stats.DistinctEvents++
		}
	}
	return stats, nil
}

// timedRows is what a shard says of its rows: a rowClock's findings, and a selector's.
type timedRows struct {
	First, Last, Early, Late int64
	Unreadable               bool
	HadValue                 []bool
}

// pool joins the clocks of all shards, and adds to hadValue the terms whose column had a value in another.
func (c *rowClock) pool(ctx context.Context, group shard.Group, hadValue []bool) error {
	all, err := shard.Exchange(ctx, group, timedRows{c.first, c.last, c.early, c.late, c.unreadable, hadValue})
	c.early, c.late = 0, 0
	for _, other := range all {
		c.join(&rowClock{first: other.First, last: other.Last, early: other.Early, late: other.Late, unreadable: other.Unreadable})
		orInto(hadValue, other.HadValue)
	}
	return err
}
