package analysis

import (
	"context"

	"tracegate.dev/tracegate/internal/compare"
	"tracegate.dev/tracegate/internal/confidence"
	"tracegate.dev/tracegate/internal/sequence"
	"tracegate.dev/tracegate/internal/shard"
	"tracegate.dev/tracegate/internal/trace"
)

// packedSummary is a summary as it goes to other shards. Its parts number sequences by their place in Counts.
type packedSummary struct {
	Counts   sequence.Packed
	Earliest confidence.PackedEarliest
	Profile  compare.PackedProfile
}

// pool turns the summary of this shard's traces into that of all shards'.
func (s *sides) pool(ctx context.Context, own *summary) error {
	if s.shards == nil {
		return nil
	}
	numbering := s.names.Numbering()
	packed, err := s.pack(ctx, own, numbering)
	if err != nil {
		return err
	}
	all, err := shard.Exchange(ctx, s.shards, packed)
	if err != nil {
		return err
	}
	for index, other := range all {
		if index == s.shards.Index() {
			continue
		}
		counts, ids, err := s.dictionary.Unpack(other.Counts, numbering)
		if err != nil {
			return err
		}
		own.counts.Merge(counts)
		if own.earliest != nil {
			own.earliest.Merge(other.Earliest.Unpack(ids))
		}
		if own.profile != nil {
			own.profile.Merge(other.Profile.Unpack(compare.Renumbering{Name: numbering.Own, Sequences: ids}))
		}
	}
	return nil
}

func (s *sides) pack(ctx context.Context, own *summary, numbering trace.Numbering) (packed packedSummary, err error) {
	var places []sequence.ID
	packed.Counts, places = s.dictionary.Pack(own.counts, numbering)
	if own.profile != nil {
		packed.Profile = own.profile.Pack(compare.Renumbering{Name: numbering.Shared, Sequences: places})
	}
	if own.earliest != nil {
		reaches, err := shard.Exchange(ctx, s.shards, own.earliest.Reach(s.shards.Count()))
		if err != nil {
			return packed, err
		}
		own.earliest.Narrow(reaches)
		packed.Earliest = own.earliest.Pack(places)
	}
	return packed, nil
}

// poolRoots returns the operations at which the canary starts in any goroutine of any shard, and whether any was inside a trace.
func poolRoots(ctx context.Context, shards shard.Group, names *trace.Names, parts []map[trace.Name]bool) (roots map[trace.Name]bool, anyInside bool, err error) {
	numbering, own := names.Numbering(), map[trace.Name]bool{}
	for _, part := range parts {
		for name, inside := range part {
			own[numbering.Shared(name)] = own[numbering.Shared(name)] || inside
		}
	}
	all, err := shard.Exchange(ctx, shards, own)
	roots = map[trace.Name]bool{}
	for _, part := range all {
		for name, inside := range part {
			roots[numbering.Own(name)], anyInside = true, anyInside || inside
		}
	}
	return roots, anyInside, err
}
