package trace

import (
	"context"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"tracegate.dev/tracegate/internal/format"
	"tracegate.dev/tracegate/internal/problem"
)

// The columns of a trace as a unit.
const (
	// UnitDuration is the seconds from its first start to its last start or end.
	UnitDuration = "duration"
	// UnitLength is the number of its events.
	UnitLength = "length"
	// UnitRoot is the name of its root or first event, without the error mark.
	UnitRoot = "root"
	// UnitError is true if any of its events is an error, and else false.
	UnitError = "error"
	// UnitID is its id. It describes nothing, so it is not among UnitColumns.
	UnitID = "trace"
)

// UnitColumns lists the columns of a unit: those of a table, or what is derived from a trace.
func (l *Log) UnitColumns() []string {
	if l.Shape == Table {
		return l.Columns
	}
	return []string{UnitDuration, UnitLength, UnitRoot, UnitError}
}

// Column returns the log's own spelling of a unit's column, which may differ in
// letter case and punctuation, or a MissingColumn problem that lists the columns found.
func (l *Log) Column(name string) (string, error) {
	if l.Shape == Table {
		return l.column(name)
	}
	if key := format.Key(name); slices.Contains(l.UnitColumns(), key) {
		return key, nil
	}
	return "", problem.New(problem.MissingColumn, "%s holds traces by its column %s, and a trace has no attribute %s; use one of %s.",
		l.file, quote(l.Fields.Trace), quote(name), strings.Join(l.UnitColumns(), ", "))
}

// Units are the rows of a table, or the traces of any other log. Close them when done.
type Units struct {
	log      *Log
	selector Selector
	traces   *Traces
}

// OpenUnits returns the units that meet a selector. Of traces, it keeps what Trace.Select does.
func (l *Log) OpenUnits(ctx context.Context, selector Selector) (units *Units, err error) {
	units = &Units{log: l, selector: selector}
	if l.Shape != Table {
		units.traces, err = l.ReadTraces(ctx, &Names{}, selector)
	}
	return units, err
}

// Close frees what the units take.
func (u *Units) Close() {
	if u.traces != nil {
		u.traces.Close()
	}
}

// Each hands out each unit as a row, as ReadRows does. From and To are those of the selected units.
func (u *Units) Each(ctx context.Context, columns []string, newSink func() RowSink) (*Stats, error) {
	if u.traces == nil {
		return u.log.ReadRows(ctx, columns, u.selector, newSink)
	}
	return u.EachTrace(ctx, columns, func() UnitVisitor {
		sink, byColumn, weights := newSink(), make([][][]byte, len(columns)), []int64{1}
		return func(_ *Trace, values [][]byte) error {
			for i := range byColumn {
				byColumn[i] = values[i : i+1]
			}
			_, err := sink.Add(byColumn, weights)
			return err
		}
	})
}

// UnitVisitor receives the traces that one goroutine assembles, each with its values
// in the order of the columns asked for. Those are valid only during the call.
type UnitVisitor func(trace *Trace, values [][]byte) error

// Names returns the names that the events of its traces are numbered in. A table has none.
func (u *Units) Names() *Names { return u.traces.names }

// EachTrace is Each for a log that is no table, and hands out the traces too.
func (u *Units) EachTrace(ctx context.Context, columns []string, newVisitor func() UnitVisitor) (*Stats, error) {
	var describers []*describer
	stats, err := u.traces.Each(ctx, func() Visitor {
		d := &describer{
			names: u.traces.names, columns: columns, sink: newVisitor(),
			values: make([][]byte, len(columns)), clock: newRowClock(Options{}, ""),
		}
		describers = append(describers, d)
		visit := d.visit
		return func(whole *Trace) error { return whole.Select(0, visit) }
	})
	if err != nil {
		return nil, err
	}
	for _, d := range describers[1:] {
		describers[0].clock.join(&d.clock)
	}
	if err := describers[0].clock.pool(ctx, u.log.options.Shards, nil); err != nil {
		return nil, err
	}
	stats.From, stats.To = time.Time{}, time.Time{}
	describers[0].clock.report(stats)
	return stats, nil
}

// describer turns traces into rows, for one goroutine.
type describer struct {
	names   *Names
	columns []string
	sink    UnitVisitor
	values  [][]byte
	clock   rowClock
}

func (d *describer) visit(t *Trace) error {
	first, last, failed := int64(math.MaxInt64), int64(NoTime), false
	for i := range t.Events {
		event := &t.Events[i]
		failed = failed || d.names.IsError(event.Name)
		if event.Start != NoTime {
			first, last = min(first, event.Start), max(last, event.Start, event.End)
		}
	}
	d.clock.first, d.clock.last = min(d.clock.first, first), max(d.clock.last, last)
	for i, column := range d.columns {
		value := d.values[i][:0]
		switch column {
		case UnitDuration:
			if last != NoTime {
				value = strconv.AppendFloat(value, float64(last-first)/1e9, 'f', -1, 64)
			}
		case UnitLength:
			value = strconv.AppendInt(value, int64(len(t.Events)), 10)
		case UnitRoot:
			value = append(value, d.names.Text(d.names.Base(t.Events[0].Name))...)
		case UnitError:
			value = strconv.AppendBool(value, failed)
		case UnitID:
			value = append(value, t.ID...)
		}
		d.values[i] = value
	}
	return d.sink(t, d.values)
}
