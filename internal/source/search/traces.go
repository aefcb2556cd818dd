package search

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"tracegate.dev/tracegate/internal/shard"
	"tracegate.dev/tracegate/internal/source"
)

// A file's head has no more spans or bytes than this, unless its first trace does.
const (
	headSpans = 2000
	headBytes = 4 << 20
)

// Slice returns a part's stretch of the range, whose ends are multiples of step. It may be empty.
func (r Range) Slice(part shard.Part, step time.Duration) Range {
	if part.IsAll() {
		return r
	}
	steps := int64(r.To.Sub(r.From) / step)
	at := func(index int) time.Time {
		return r.From.Add(time.Duration(steps*int64(index)/int64(part.Count)) * step)
	}
	return Range{at(part.Index), at(part.Index + 1)}
}

// CollectTraces is Collect for records that are whole traces. Where the query divides them, each shard's
// fetch adds those of its own. If it finds them by a slice of time, the traces that reach out of it may be another's too.
func CollectTraces(ctx context.Context, query source.Query, slice *Range, spool *source.Spool, name string, fetch func(*Store) error) ([]source.File, error) {
	if !query.WholeTraces {
		return Collect(spool, name, fetch)
	}
	var traces source.Traces
	files, err := Collect(spool, name, func(store *Store) (err error) {
		own := map[string]place{}
		store.origins[""] = origin{places: own} // A shard without traces has its file too.
		if err := fetch(store); err != nil {
			return err
		}
		if slice != nil && query.Shards != nil {
			if err := dropShared(ctx, query.Shards, own, *slice); err != nil {
				return err
			}
		}
		traces, err = describe(ctx, query.Shards, own)
		return err
	})
	if err != nil || traces.Count == 0 {
		return nil, err
	}
	files[0].Traces = &traces
	return files, nil
}

// dropShared leaves each trace to one shard. No trace lies within the slices of two, so it is enough to
// name those that reach out of one's own. Of these the fullest copy is kept, and then the first shard's.
func dropShared(ctx context.Context, group shard.Group, own map[string]place, slice Range) error {
	sizes := map[string]int{}
	for id, at := range own {
		if at.time < slice.From.UnixNano() || at.last >= slice.To.UnixNano() {
			sizes[id] = at.size
		}
	}
	all, err := shard.Exchange(ctx, group, sizes)
	for index, theirs := range all {
		for id, size := range theirs {
			if ours := all[group.Index()][id]; size > ours || size == ours && index < group.Index() {
				delete(own, id)
			}
		}
	}
	return err
}

// holding is what a shard says of its traces.
type holding struct {
	Count  int
	Digest uint64
	// First holds those that may be in the head of all shards' traces.
	First []firstTrace
}

type firstTrace struct {
	ID          string
	Time, Bytes int64
	Spans       int
}

func describe(ctx context.Context, group shard.Group, own map[string]place) (traces source.Traces, err error) {
	mine := holding{Count: len(own)}
	for _, at := range own {
		mine.Digest += at.hash
		mine.First = append(mine.First, firstTrace{at.id, at.time, at.length, at.size})
	}
	// The first that does not fit goes along, since no later trace of another shard may take its place.
	mine.First = mine.First[:min(len(own), sortAndFit(mine.First)+1)]
	all, err := shard.Exchange(ctx, group, mine)
	if err != nil {
		return traces, err
	}
	var first []firstTrace
	for _, other := range all {
		traces.Count, traces.Digest, first = traces.Count+other.Count, traces.Digest+other.Digest, append(first, other.First...)
	}
	for _, trace := range first[:sortAndFit(first)] {
		traces.Head += own[trace.ID].length
	}
	return traces, CheckCount(traces.Count)
}

// sortAndFit puts traces in the order of a file, and returns how many are in its head.
func sortAndFit(traces []firstTrace) int {
	slices.SortFunc(traces, func(a, b firstTrace) int { return cmp.Or(cmp.Compare(a.Time, b.Time), strings.Compare(a.ID, b.ID)) })
	spans, bytes := 0, int64(0)
	for i, trace := range traces {
		if spans, bytes = spans+trace.Spans, bytes+trace.Bytes; i > 0 && (spans > headSpans || bytes > headBytes) {
			return i
		}
	}
	return len(traces)
}
