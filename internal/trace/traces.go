package trace

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"math"
	"slices"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"tracegate.dev/tracegate/internal/timestamp"
)

// Traces is a log that has been read. Close it when done.
type Traces struct {
	log   *Log
	names *Names
	store store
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
	traces, err := l.collect(ctx, names, selectors, "")
	if errors.As(err, &ambiguousDateError{}) {
		if order := l.findDateOrder(ctx); order != "" {
			return l.collect(ctx, names, selectors, order)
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

func (l *Log) collect(ctx context.Context, names *Names, selectors []Selector, order timestamp.DateOrder) (*Traces, error) {
	traces := &Traces{log: l, names: names}
	var collectors []*collector
	var consumers []rowConsumer
	var warmups []*warmupRows
	matchers := make([][]*matcher, len(selectors))
	for range workers() {
		c := &collector{
			names: names, dateOrder: order, from: nanosOr(l.options.From, math.MinInt64), to: nanosOr(l.options.To, math.MaxInt64),
			batch:  batch{isTree: l.Shape == Spans, writer: &storeWriter{store: &traces.store}},
			warmup: newWarmupRows(l.options.Warmup), gaps: newGaps(l.options.Gaps),
		}
		if c.warmup != nil {
			warmups = append(warmups, c.warmup)
		}
		for i, selector := range selectors {
			c.matchers = append(c.matchers, newMatcher(selector))
			matchers[i] = append(matchers[i], c.matchers[i])
		}
		collectors, consumers = append(collectors, c), append(consumers, c)
	}
	stats, err := l.scan(ctx, func(file *layout) ([]string, error) { return file.eventColumns(selectors, l.options.Warmup) }, consumers)
	for _, c := range collectors {
		stats.skip(SkippedNoTrace, c.withoutTrace)
		err = cmp.Or(err, c.batch.flush(), c.batch.writer.flush())
	}
	if err == nil && stats.Rows > 0 && stats.Skipped[SkippedNoTrace] == stats.Rows && !l.options.Live {
		err = l.lacks("no row with a value in "+quote(l.Fields.Trace), "correct spec.fields.trace")
	}
	for i, selector := range selectors {
		if stats.Rows > stats.Skipped[SkippedNoTrace] {
			err = cmp.Or(err, l.checkSelected(selector, matchers[i], stats))
		}
	}
	if err != nil {
		traces.Close()
		return nil, err
	}
	if slices.ContainsFunc(collectors, func(c *collector) bool { return c.hasFragments }) {
		names.addErrorMarks()
	}
	traces.read = *stats
	if len(warmups) > 0 {
		traces.cold = coldRows(warmups, traces.ignoredNames())
	}
	return traces, nil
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
	for range workers() {
		assemblers = append(assemblers, newAssembler(t.log.Shape == Spans, t.names, ranks, ignored, newVisitor()))
	}
	group, ctx := errgroup.WithContext(ctx)
	var taken atomic.Int32
	for _, assembler := range assemblers {
		group.Go(func() error {
			var buffer []byte
			for index := taken.Add(1) - 1; index < partitions && ctx.Err() == nil; index = taken.Add(1) - 1 {
				blocks, err := t.store.load(int(index), &buffer)
				if err != nil {
					return err
				}
				if err := assembler.visitPartition(blocks); err != nil {
					return err
				}
			}
			return ctx.Err()
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	return t.sum(assemblers), nil
}

// ignoredNames returns nil if no name is ignored.
func (t *Traces) ignoredNames() []bool {
	if t.log.options.Ignore == nil && t.log.Shape == Spans {
		return probes.Matching(t.names)
	}
	return NewPatterns(t.log.options.Ignore).Matching(t.names)
}

func (t *Traces) sum(assemblers []*assembler) *Stats {
	stats := t.read
	stats.Skipped = maps.Clone(stats.Skipped)
	from, to := int64(math.MaxInt64), int64(NoTime)
	for _, a := range assemblers {
		stats.Traces += a.stats.Traces
		stats.Events += a.stats.Events
		from, to = min(from, a.from), max(to, a.to)
		for cause, count := range a.stats.Skipped {
			stats.skip(cause, count)
		}
	}
	for name := range t.names.Len() {
		if slices.ContainsFunc(assemblers, func(a *assembler) bool { return a.seen[name] }) {
			stats.DistinctEvents++
		}
	}
	if to != NoTime {
		stats.From, stats.To = time.Unix(0, from).UTC(), time.Unix(0, to).UTC()
	}
	return &stats
}
