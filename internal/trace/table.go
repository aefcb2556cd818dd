package trace

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strconv"

	"tracegate.dev/tracegate/internal/format"
)

// Row is one row of a table. Its values are valid only during the call that receives it.
type Row struct {
	// Values are in the order of the columns asked for, trimmed. A missing value is empty.
	Values [][]byte
	// Weight is the number of units that the row stands for.
	Weight int64
	// File and Line say where the row is.
	File string
	Line int64
}

// RowSink receives the rows that one goroutine reads. An error stops the run,
// and is reported as malformed data with the row's file and line.
type RowSink interface {
	AddRow(row *Row) error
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
		reader := &tableReader{sink: newSink(), matcher: newMatcher(selector), width: len(columns), clock: newRowClock(l.options, order)}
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
	sink     RowSink
	matcher  *matcher
	clock    rowClock
	width    int
	weighted bool
	values   [][]byte
	row      Row
}

func (r *tableReader) startFile(file *openFile) {
	r.row.File, r.row.Weight, r.weighted = file.name, 1, file.layout.Fields.Weight != ""
	r.clock.startFile(file.layout.Fields)
}

// maxWeight keeps the sum over millions of rows exact.
const maxWeight = 1e12

func (r *tableReader) addRows(rows *format.Batch) error {
	for row, line := range rows.Lines[:rows.Len] {
		if !r.matcher.matches(rows.Columns[r.width+4:], row) {
			continue
		}
		r.values = rows.Row(row, r.values)
		if err := r.addRow(r.values, line); err != nil {
			return rowError(err, rows, row)
		}
	}
	return nil
}

func (r *tableReader) addRow(values [][]byte, line int64) error {
	if text := values[r.width]; r.weighted {
		weight, err := strconv.ParseFloat(string(text), 64)
		if err != nil || weight < 0 || weight > maxWeight || weight != math.Trunc(weight) || looksGrouped(text) {
			return fmt.Errorf("the weight %.40q is not a plain whole number from 0 to 10^12; correct it, or rename the column", text)
		}
		if r.row.Weight = int64(weight); weight == 0 {
			return nil
		}
	}
	if inside, err := r.clock.admit(values[r.width+1], values[r.width+2], values[r.width+3]); !inside {
		return err
	}
	r.row.Values, r.row.Line = values[:r.width], line
	return r.sink.AddRow(&r.row)
}

// looksGrouped says whether 12.000 could be twelve thousand.
func looksGrouped(number []byte) bool { return len(number) > 4 && number[len(number)-4] == '.' }
