package trace

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"math"
	"slices"
	"time"

	"tracegate.dev/tracegate/internal/timestamp"
)

// rowClock holds the rows of a table against the window and notes their times, for one goroutine.
type rowClock struct {
	from, to, now int64
	// strict says that times decide which rows count. Otherwise a table can do without them.
	strict     bool
	order      timestamp.DateOrder
	start, end timestamp.Parser
	dated      []byte

	first, last int64
	early, late int64
	unreadable  bool
}

func newRowClock(options Options, order timestamp.DateOrder) rowClock {
	return rowClock{
		from: nanosOr(options.From, math.MinInt64), to: nanosOr(options.To, math.MaxInt64), now: nanosOr(options.Now, 0),
		strict: !options.From.IsZero() || !options.To.IsZero(), order: order, first: math.MaxInt64, last: NoTime,
	}
}

// rowDateOrder looks for the order of a live table's dates, if its first ones put the year last.
func (l *Log) rowDateOrder(ctx context.Context) timestamp.DateOrder {
	if l.Fields.DateOrder != "" || !l.options.Live {
		return ""
	}
	for _, column := range []string{l.Fields.Time, l.date, l.Fields.End} {
		_, err := new(timestamp.Parser).Parse([]byte(l.samples[column]))
		if errors.Is(err, timestamp.ErrAmbiguous) || timestamp.Evidence(l.samples[column]) != "" {
			return l.findDateOrder(ctx)
		}
	}
	return ""
}

func (c *rowClock) startFile(fields Fields) {
	c.start, c.end = fields.parsers(c.order, c.now)
}

// admit goes by a row's latest time, so that a job which outlasts the window
// counts when it ends. A row without a time counts, as such a trace does.
func (c *rowClock) admit(startText, date, endText []byte) (inside bool, err error) {
	if c.unreadable || len(startText)+len(endText) == 0 {
		return true, nil
	}
	if len(date) > 0 && len(startText) > 0 {
		c.dated = append(append(append(c.dated[:0], date...), ' '), startText...)
		startText = c.dated
	}
	start, startErr := parseRowTime(&c.start, startText)
	end, endErr := parseRowTime(&c.end, endText)
	if startErr != nil || endErr != nil {
		c.unreadable = !c.strict
		return c.unreadable, cmp.Or(startErr, endErr)
	}
	if start == NoTime {
		start = end
	}
	switch latest := max(start, end); {
	case latest == NoTime:
	case latest < c.from:
		c.early++
		return false, nil
	case latest > c.to:
		c.late++
		return false, nil
	default:
		c.first, c.last = min(c.first, start), max(c.last, latest)
	}
	return true, nil
}

// notYet lists what schedulers and databases write for a time that has not come.
var notYet = [][]byte{
	{}, []byte("0"), []byte("-1"), []byte("unknown"), []byte("none"), []byte("null"), []byte("nat"), []byte("n/a"), []byte("na"), []byte(`\N`), []byte("-"),
}

func parseRowTime(parser *timestamp.Parser, text []byte) (int64, error) {
	if len(text) <= len("unknown") && slices.ContainsFunc(notYet, func(marker []byte) bool { return len(marker) == len(text) && bytes.EqualFold(marker, text) }) {
		return NoTime, nil
	}
	return parser.Parse(text)
}

func (c *rowClock) join(other *rowClock) {
	c.first, c.last = min(c.first, other.first), max(c.last, other.last)
	c.early, c.late, c.unreadable = c.early+other.early, c.late+other.late, c.unreadable || other.unreadable
}

func (c *rowClock) report(stats *Stats) {
	stats.skip(SkippedBeforeWindow, c.early)
	stats.skip(SkippedUnsettled, c.late)
	if c.last != NoTime && !c.unreadable {
		stats.From, stats.To = time.Unix(0, c.first).UTC(), time.Unix(0, c.last).UTC()
	}
}
