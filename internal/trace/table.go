package trace

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strconv"

	"tracegate.dev/tracegate/internal/format"
)

// RowSink receives the rows that one goroutine reads.
type RowSink interface {
	// Add takes some rows by column, in the order asked for, and the number of units that each
	// stands for. Values are trimmed, empty where missing, and valid only during the call. An error
	// stops the run, and is reported as malformed data in the row that follows so many good ones.
	Add(columns [][][]byte, weights []int64) (good int, err error)
}

// ReadRows reads the log as a table, in parallel and in no order, keeping the
// rows that meet the selector and the window. It calls newSink once for each
// goroutine, before any row is read. It may be called again to read the data again.
func (l *Log) ReadRows(ctx context.Context, columns []string, selector Selector, newSink func() RowSink) (*Stats, error) {
	order := l.rowDateOrder(ctx)
	var readers []*tableReader
	var consumers []rowConsumer
	var matchers []*matcher
	for range workers() {
		reader := &tableReader{sink: newSink(), matcher: newMatcher(selector), columns: make([][][]byte, len(columns)), clock: newRowClock(l.options, order)}
		readers, consumers, matchers = append(readers, reader), append(consumers, reader), append(matchers, reader.matcher)
	}
	stats, err := l.scan(ctx, l.rowSplit(), func(file *layout) ([]string, error) {
		if !l.options.From.IsZero() && file.Fields.Time+file.Fields.End == "" {
			return nil, file.lacks("no column of times, which a window needs", "set spec.fields.time, or remove spec.window")
		}
		return file.spell(slices.Concat(columns, []string{file.Fields.Weight, file.Fields.Time, file.date, file.Fields.End}, selector.columns()))
	}, consumers)
	if err != nil {
		return nil, err
	}
	for _, reader := range readers[1:] {
		readers[0].clock.join(&reader.clock)
	}
	selected := hadValue(matchers)
	if err := readers[0].clock.pool(ctx, l.options.Shards, selected); err != nil {
		return nil, err
	}
	readers[0].clock.report(stats)
	return stats, l.checkSelected(selector, selected, stats)
}

type tableReader struct {
	sink            RowSink
	matcher         *matcher
	clock           rowClock
	weighted, timed bool
	columns         [][][]byte
	weights         [format.BatchSize]int64
}

func (r *tableReader) startFile(file *openFile) {
	fields := file.layout.Fields
	r.weighted, r.timed = fields.Weight != "", fields.Time+fields.End != ""
	r.clock.startFile(fields)
	for row := range r.weights {
		r.weights[row] = 1
	}
}

func (r *tableReader) addRows(rows *format.Batch) error {
	fault := r.sift(rows)
	if rows.Len == 0 {
		return fault
	}
	for i := range r.columns {
		r.columns[i] = rows.Columns[i][:rows.Len]
	}
	if good, err := r.sink.Add(r.columns, r.weights[:rows.Len]); err != nil {
		return rowError(err, rows, good)
	}
	return fault
}

// sift keeps the rows that count, as far as the first faulty one, and notes their weights.
func (r *tableReader) sift(rows *format.Batch) (fault error) {
	own, selected := rows.Columns[len(r.columns):], rows.Columns[len(r.columns)+4:]
	if !r.weighted && !r.timed && len(selected) == 0 {
		return nil
	}
	kept := 0
	rows.KeepIf(func(row int) bool {
		if fault != nil || !r.matcher.matches(selected, row) {
			return false
		}
		weight, err := r.weigh(own[0][row])
		inside := false
		if weight > 0 {
			inside, err = r.clock.admit(own[1][row], own[2][row], own[3][row])
		}
		if inside {
			r.weights[kept], kept = weight, kept+1
		} else if err != nil {
			fault = rowError(err, rows, row)
		}
		return inside
	})
	return fault
}

// maxWeight keeps the sum over millions of rows exact.
const maxWeight = 1e12

func (r *tableReader) weigh(text []byte) (int64, error) {
	if !r.weighted {
		return 1, nil
	}
	weight, err := strconv.ParseFloat(string(text), 64)
	if err != nil || weight < 0 || weight > maxWeight || weight != math.Trunc(weight) || looksGrouped(text) {
		return 0, fmt.Errorf("the weight %.40q is not a plain whole number from 0 to 10^12; correct it, or rename the column", text)
	}
	return int64(weight), nil
}

// looksGrouped says whether 12.000 could be twelve thousand.
func looksGrouped(number []byte) bool { return len(number) > 4 && number[len(number)-4] == '.' }
