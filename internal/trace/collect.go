package trace

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/zeebo/xxh3"

	"tracegate.dev/tracegate/internal/format"
	"tracegate.dev/tracegate/internal/timestamp"
)

// The places of the values that a collector asks for. The event's columns follow, then the selectors', then the warm-up's.
const (
	atTrace = iota
	atTime
	atDate
	atEnd
	atDuration
	atSpan
	atParent
	atStatus
	atRoute
	atPath
	atOrigin
	atEvent
)

func (l *layout) eventColumns(selectors []Selector, warmup Warmup) ([]string, error) {
	f := l.Fields
	columns := append([]string{l.traceKey(), f.Time, l.date, f.End, f.Duration, f.Span, f.Parent, f.Status, l.route, l.path, l.origin}, f.Event...)
	for _, selector := range selectors {
		selected, err := l.termColumns(selector)
		if err != nil {
			return nil, err
		}
		columns = append(columns, selected...)
	}
	if warmup.Length > 0 {
		instance, _ := l.columnOrLater(warmup.Column) // without it, all rows are of one instance
		columns = append(columns, instance)
	}
	return columns, nil
}

// collector turns rows into events and files them under their traces, for one goroutine.
type collector struct {
	names     *Names
	matchers  []*matcher
	dateOrder timestamp.DateOrder
	from, to  int64
	now       int64
	gaps      gaps
	batch     batch
	warmup    *warmupRows // or nil

	file       *layout
	namer      *namer
	start, end timestamp.Parser
	duration   time.Duration
	dated      []byte

	// These are of the rows at hand.
	events events
	fault  error
	// alwaysSelected has, for each row, the bits of the selectors without terms.
	alwaysSelected [format.BatchSize]uint8

	withoutTrace int64
	hasFragments bool
}

func (c *collector) addMatcher(selector Selector) *matcher {
	for row := 0; row < format.BatchSize && len(selector) == 0; row++ {
		c.alwaysSelected[row] |= 1 << len(c.matchers)
	}
	c.matchers = append(c.matchers, newMatcher(selector))
	return c.matchers[len(c.matchers)-1]
}

func (c *collector) startFile(file *openFile) {
	own, fields := &file.layout, file.layout.Fields
	if c.file == nil || !slices.Equal(c.file.Columns, own.Columns) {
		c.namer = newNamer(c.names, own)
	}
	c.file = own
	c.start, c.end = fields.parsers(c.dateOrder, c.now)
	c.duration = unitOf(fields.Duration, fields.DurationUnit)
}

// addRows goes over the rows once for each part of an event. A step that
// meets a fault leaves the rows before it to the later steps, so the first fault wins.
func (c *collector) addRows(rows *format.Batch) error {
	c.fault = nil
	c.findTraces(rows)
	c.readTimes(rows)
	c.markSelected(rows)
	c.confine(rows)
	c.readNames(rows)
	if c.file.Shape == Spans {
		c.readLinks(rows)
	}
	if c.fault != nil {
		return c.fault
	}
	if c.warmup != nil {
		for row, instance := range rows.Columns[len(rows.Columns)-1][:rows.Len] {
			c.warmup.add(instance, new(c.events.at(rows, row)))
		}
	}
	return c.batch.add(rows, &c.events)
}

func (c *collector) failAt(rows *format.Batch, row int, err error) {
	c.fault, rows.Len = rowError(err, rows, row), row
}

func (c *collector) findTraces(rows *format.Batch) {
	ids, before := &rows.Columns[atTrace], rows.Len
	for _, id := range ids[:before] {
		if len(id) == 0 || len(id) >= 8 && string(id[:8]) == "00000000" {
			rows.KeepIf(func(row int) bool { return !isNoTrace(ids[row]) })
			break
		}
	}
	c.withoutTrace += int64(before - rows.Len)
	c.batch.findFragments(ids[:rows.Len], c.events.fragments[:])
}

func (c *collector) readTimes(rows *format.Batch) {
	row, events := 0, &c.events
	if fields := &c.file.Fields; c.file.date == "" && fields.End == "" && fields.Duration == "" {
		row, events.ends = c.start.ParseAll(rows.Columns[atTime][:rows.Len], events.starts[:]), noTimes
	}
	for ; row < rows.Len; row++ {
		var err error
		if events.starts[row], events.ends[row], err = c.times(rows.Columns, row); err != nil {
			c.failAt(rows, row, err)
		}
	}
}

var noTimes = [format.BatchSize]int64(slices.Repeat([]int64{NoTime}, format.BatchSize))

func (c *collector) markSelected(rows *format.Batch) {
	columns := rows.Columns[atEvent+len(c.namer.isPod):]
	c.events.selected = c.alwaysSelected
	for bit, matcher := range c.matchers {
		for row := 0; row < rows.Len && len(matcher.terms) > 0; row++ {
			if matcher.matches(columns, row) {
				c.events.selected[row] |= 1 << bit
			}
		}
		columns = columns[len(matcher.terms):]
	}
}

// confine drops the rows outside the window, and marks their traces.
func (c *collector) confine(rows *format.Batch) {
	if c.from == math.MinInt64 && c.to == math.MaxInt64 && c.gaps == nil {
		return
	}
	events, kept := &c.events, 0
	rows.KeepIf(func(row int) bool {
		switch event := events.at(rows, row); {
		case event.Start != NoTime && event.Start < c.from || c.gaps != nil && c.gaps.touch(&event):
			c.batch.fragments[events.fragments[row]].excluded |= beforeWindow
		case max(event.Start, event.End) > c.to:
			c.batch.fragments[events.fragments[row]].excluded |= unsettled
		default:
			events.move(row, kept)
			kept++
			return true
		}
		return false
	})
}

func (c *collector) readNames(rows *format.Batch) {
	if row, err := c.namer.nameAll(rows, c.events.names[:]); err != nil {
		c.failAt(rows, row, err)
	}
}

func (c *collector) readLinks(rows *format.Batch) {
	for row, span := range rows.Columns[atSpan][:rows.Len] {
		if len(span) == 0 {
			c.failAt(rows, row, errors.New("the row has no span id; fill it in, or remove the row"))
			return
		}
		link := &c.events.links[row]
		link.span, link.parent = xxh3.Hash(withoutPoint(span)), xxh3.Hash(withoutPoint(rows.Columns[atParent][row]))
		if link.origin = newOrigin(rows.Columns[atOrigin][row]); link.origin.mayBeFragment(c.events.starts[row]) {
			c.hasFragments = true
		}
	}
}

// isNoTrace knows the id of zeros that loggers write outside any trace. A short 0 is an id.
func isNoTrace(id []byte) bool {
	return len(id) == 0 || len(id) >= 16 && len(bytes.TrimLeft(id, "0")) == 0
}

func (c *collector) times(columns []format.Cells, row int) (start, end int64, err error) {
	text := columns[atTime][row]
	if len(text) == 0 {
		return NoTime, NoTime, nil
	}
	if len(columns[atDate][row]) > 0 {
		c.dated = append(append(append(c.dated[:0], columns[atDate][row]...), ' '), text...)
		text = c.dated
	}
	if start, err = c.start.Parse(text); err != nil {
		return 0, 0, err
	}
	switch {
	case len(columns[atEnd][row]) > 0:
		end, err = c.end.Parse(columns[atEnd][row])
	case !c.file.Semicolons && timestamp.MayBeThousands(columns[atDuration][row]):
		err = fmt.Errorf("the comma in the duration %.40q may mark thousands or decimals; write it without, or with a point", columns[atDuration][row])
	case len(columns[atDuration][row]) > 0:
		end, err = timestamp.ParseDuration(columns[atDuration][row], c.duration)
		end += start
	default:
		return start, NoTime, nil
	}
	return start, max(start, end), err
}
