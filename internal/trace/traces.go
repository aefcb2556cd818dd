package trace

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"tracegate.dev/tracegate/internal/shard"
	"tracegate.dev/tracegate/internal/timestamp"
)

// Traces is a log that has been read. Close it when done.
type Traces struct {
	log   *Log
	names *Names
	store *store
	read  Stats
	cold  map[int64]bool // by ordinal
}

// ReadTraces reads all files, and marks the events that meet each of at most two selectors.
func (l *Log) ReadTraces(ctx context.Context, names *Names, selectors ...Selector) (*Traces, error) {
	if l.Shape == Table {
		return nil, l.lacks("no column of trace ids, so it is a table", "set spec.fields.trace, or spec.columns or spec.format if it has no header, or use an InvariantSet")
	}
	if l.Fields.Time == "" && l.options.Live {
		return nil, l.lacks("no column of times, which live data needs", "set spec.fields.time, or remove window and settle")
	}
	if unseen := l.unseenFields(); len(unseen) > 0 {
		selectors = append(slices.Clip(selectors), unseen)
	}
	traces, err := l.collectPart(ctx, names, selectors, "")
	if errors.As(err, &ambiguousDateError{}) {
		if order := l.findDateOrder(ctx); order != "" {
			return l.collectPart(ctx, names, selectors, order)
		}
	}
	return traces, err
}

// unseenFields returns a selector that no row meets, on the fields that the
// first records lack. Like any selector, it is refused if the rest lack them too.
func (l *Log) unseenFields() (unseen Selector) {
	for _, column := range l.Fields.columns() {
		if !slices.Contains(l.Columns, column) {
			unseen = append(unseen, In(column, nil))
		}
	}
	return unseen
}

func (l *Log) collect(ctx context.Context, split split, names *Names, selectors []Selector, order timestamp.DateOrder) (*Traces, error) {
	shards := max(1, shard.PartOf(l.options.Shards).Count)
	store, err := newStore(shards)
	if err != nil {
		return nil, err
	}
	traces := &Traces{log: l, names: names, store: store}
	var collectors []*collector
	var consumers []rowConsumer
	var warmups []*warmupRows
	matchers := make([][]*matcher, len(selectors))
	for range workers() {
		c := &collector{
			names: names, dateOrder: order, from: nanosOr(l.options.From, math.MinInt64), to: nanosOr(l.options.To, math.MaxInt64),
			now:    nanosOr(l.options.Now, 0),
			batch:  batch{isTree: l.Shape == Spans, writer: store.newWriter(shards), otherShards: shards - 1},
			warmup: newWarmupRows(l.options.Warmup), gaps: newGaps(l.options.Gaps),
		}
		if c.warmup != nil {
			warmups = append(warmups, c.warmup)
		}
		for i, selector := range selectors {
			matchers[i] = append(matchers[i], c.addMatcher(selector))
		}
		collectors, consumers = append(collectors, c), append(consumers, c)
	}
	stats, err := l.scanTraces(ctx, split, func(file *layout) ([]string, error) { return file.eventColumns(selectors, l.options.Warmup) }, consumers)
	var found collected
	for _, c := range collectors {
		found.WithoutTrace, found.HasFragments = found.WithoutTrace+c.withoutTrace, found.HasFragments || c.hasFragments
		err = cmp.Or(err, c.batch.flush(), c.batch.writer.flush())
	}
	for i := range selectors {
		found.HadValue = append(found.HadValue, hadValue(matchers[i]))
	}
	if traces.read = *stats; err == nil {
		err = traces.complete(ctx, &found, selectors, warmups)
	}
	if err != nil {
		traces.Close()
		return nil, err
	}
	return traces, nil
}

// complete does what needs all rows of the log.
func (t *Traces) complete(ctx context.Context, found *collected, selectors []Selector, warmups []*warmupRows) error {
	l, stats := t.log, &t.read
	if len(warmups) > 0 {
		found.Firsts = warmupStarts(warmups, t.ignoredNames())
	}
	if err := t.pool(ctx, found); err != nil {
		return err
	}
	stats.skip(SkippedNoTrace, found.WithoutTrace)
	if stats.Rows > 0 && found.WithoutTrace == stats.Rows && !l.options.Live {
		return l.lacks("no row with a value in "+quote(l.Fields.Trace), "correct spec.fields.trace")
	}
	for i, selector := range selectors {
		if err := l.checkSelected(selector, found.HadValue[i], stats); err != nil && stats.Rows > found.WithoutTrace {
			return err
		}
	}
	if found.HasFragments {
		t.names.addErrorMarks()
	}
	t.cold = coldRows(warmups, found.Firsts)
	return nil
}

func nanosOr(moment time.Time, otherwise int64) int64 {
	if moment.IsZero() {
		return otherwise
	}
	return moment.UnixNano()
}

// Shape returns that of the log.
func (t *Traces) Shape() Shape { return t.log.Shape }

// IsStartless says that the log has a column of durations and none of times, without which they are not read.
func (t *Traces) IsStartless() bool {
	return t.log.Fields.Time == "" && t.log.Fields.Duration+t.log.find(durationNames) != ""
}

// Names returns the names that its events are numbered in.
func (t *Traces) Names() *Names { return t.names }

// Close frees the memory and the disk space that the traces take.
func (t *Traces) Close() { t.store.close() }

// Visitor receives the traces that one goroutine assembles.
type Visitor func(trace *Trace) error

// Each hands out all traces that count, in parallel and in no order. It calls
// newVisitor once for each goroutine, before any trace. It may be called again.
func (t *Traces) Each(ctx context.Context, newVisitor func() Visitor) (*Stats, error) {
	ranks, ignored := t.names.ranks(), t.ignoredNames()
	var assemblers []*assembler
	for range t.store.affordable(t.read.Rows) {
		assemblers = append(assemblers, newAssembler(t.log.Shape == Spans, t.names, ranks, ignored, newVisitor()))
	}
	group, running := errgroup.WithContext(ctx)
	var taken atomic.Int32
	for _, assembler := range assemblers {
		group.Go(func() error {
			var buffer []byte
			for index := taken.Add(1) - 1; index < partitions && running.Err() == nil; index = taken.Add(1) - 1 {
				var err error
				if buffer, err = t.store.load(int(index), buffer); err != nil {
					return err
				}
				if err := assembler.visitPartition(buffer); err != nil {
					return err
				}
			}
			return running.Err()
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	return t.sum(ctx, assemblers)
}

// ignoredNames returns nil if no name is ignored.
func (t *Traces) ignoredNames() []bool {
	if t.log.options.Ignore == nil && t.log.Shape == Spans {
		return probes.Matching(t.names)
	}
	return NewPatterns(t.log.options.Ignore).Matching(t.names)
}

func (t *Traces) sum(ctx context.Context, assemblers []*assembler) (*Stats, error) {
	var stats Stats
	seen := make([]bool, t.names.Len())
	for _, a := range assemblers {
		if a.to != NoTime {
			a.stats.From, a.stats.To = time.Unix(0, a.from).UTC(), time.Unix(0, a.to).UTC()
		}
		stats.add(&a.stats)
		orInto(seen, a.seen)
	}
	return t.total(ctx, stats, seen)
}
