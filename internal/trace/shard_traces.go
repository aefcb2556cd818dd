package trace

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"slices"

	"tracegate.dev/tracegate/internal/format"
	"tracegate.dev/tracegate/internal/shard"
	"tracegate.dev/tracegate/internal/timestamp"
)

// errTraceShared says that shards which read a part of the files each may have met the same trace.
var errTraceShared = errors.New("a trace may lie in the parts of two shards")

// collectPart reads this shard's traces. Where a file or a record is a whole trace it reads
// only its part of the files, unless their ids then leave open whether a trace occurs twice.
func (l *Log) collectPart(ctx context.Context, names *Names, selectors []Selector, order timestamp.DateOrder) (*Traces, error) {
	if l.found() != nil {
		return l.collect(ctx, bySource, names, selectors, order)
	}
	if l.options.Shards != nil && (l.Fields.Trace == FileColumn || l.traceKey() == format.TraceKey) {
		split := l.rowSplit()
		if l.Fields.Trace == FileColumn {
			split = byFile
		}
		if traces, err := l.collect(ctx, split, names, selectors, order); !errors.Is(err, errTraceShared) {
			return traces, err
		}
	}
	return l.collect(ctx, byTrace, names, selectors, order)
}

// scanTraces is scan for consumers that need all rows of a trace in one shard.
func (l *Log) scanTraces(ctx context.Context, split split, columnsOf func(*layout) ([]string, error), consumers []rowConsumer) (*Stats, error) {
	if l.options.Shards == nil && split != bySource {
		return l.scan(ctx, split, columnsOf, consumers)
	}
	var wrapped []rowConsumer
	var watchers []*idWatcher
	for _, consumer := range consumers {
		switch split {
		case byTrace:
			wrapped = append(wrapped, ownTraces{consumer, shard.PartOf(l.options.Shards)})
		case bySource:
			wrapped = append(wrapped, &placedByID{rowConsumer: consumer})
		case byFile, byChunk:
			watcher := &idWatcher{rowConsumer: consumer}
			wrapped, watchers = append(wrapped, watcher), append(watchers, watcher)
		}
	}
	stats, err := l.scan(ctx, split, columnsOf, wrapped)
	if err != nil || watchers == nil {
		return stats, err
	}
	var own []idRange
	for _, watcher := range watchers {
		own = append(own, watcher.ranges...)
	}
	all, err := shard.Exchange(ctx, l.options.Shards, own)
	if err == nil && overlap(all) {
		err = errTraceShared
	}
	return stats, err
}

// ownTraces drops the rows of other shards' traces.
type ownTraces struct {
	rowConsumer
	part shard.Part
}

func (o ownTraces) addRows(rows *format.Batch) error {
	rows.KeepIf(func(row int) bool { return o.part.HasKey(rows.Columns[atTrace][row]) })
	return o.rowConsumer.addRows(rows)
}

// idRange holds the least and the greatest of some ids.
type idRange struct{ Least, Greatest []byte }

// compareIDs puts ids that count up in their order.
func compareIDs(a, b []byte) int { return cmp.Or(len(a)-len(b), bytes.Compare(a, b)) }

// idWatcher notes the range of the ids in each chunk, for one goroutine.
type idWatcher struct {
	rowConsumer
	ranges []idRange
	// next is the ordinal of a row that continues the last range.
	next     int64
	isRecord bool
}

func (w *idWatcher) startFile(file *openFile) {
	w.isRecord = file.layout.traceKey() == format.TraceKey
	w.rowConsumer.startFile(file)
}

func (w *idWatcher) addRows(rows *format.Batch) error {
	for row, key := range rows.Columns[atTrace][:rows.Len] {
		w.note(key, rows.Ordinals[row])
	}
	return w.rowConsumer.addRows(rows)
}

func (w *idWatcher) note(key []byte, ordinal int64) {
	id, events := format.SplitTraceKey(key)
	switch {
	case w.isRecord && events == 0: // A record without an id is named by its place, and so has no copy.
		if ordinal == w.next {
			w.next++
		}
		return
	case ordinal != w.next:
		w.ranges = append(w.ranges, idRange{bytes.Clone(id), bytes.Clone(id)})
	default:
		last := &w.ranges[len(w.ranges)-1]
		if compareIDs(id, last.Least) < 0 {
			last.Least = append(last.Least[:0], id...)
		} else if compareIDs(id, last.Greatest) > 0 {
			last.Greatest = append(last.Greatest[:0], id...)
		}
	}
	w.next = ordinal + 1
}

// overlap says whether ranges of two shards have an id in common.
func overlap(byShard [][]idRange) bool {
	type owned struct {
		idRange
		shard int
	}
	var all []owned
	for index, ranges := range byShard {
		for _, ids := range ranges {
			all = append(all, owned{ids, index})
		}
	}
	slices.SortFunc(all, func(a, b owned) int { return compareIDs(a.Least, b.Least) })
	for i, furthest := 1, 0; i < len(all); i++ {
		if all[i].shard != all[furthest].shard && compareIDs(all[i].Least, all[furthest].Greatest) <= 0 {
			return true
		}
		if compareIDs(all[i].Greatest, all[furthest].Greatest) > 0 {
			furthest = i
		}
	}
	return false
}
