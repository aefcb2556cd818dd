package trace

import (
	"context"
	"maps"

	"tracegate.dev/tracegate/internal/format"
	"tracegate.dev/tracegate/internal/shard"
	"tracegate.dev/tracegate/internal/timestamp"
)

// findDateOrder reads the log's dates for one that can be read in one way only.
// It gives no order if there is none, or if the dates disagree.
func (l *Log) findDateOrder(ctx context.Context) timestamp.DateOrder {
	var consumers []rowConsumer
	for range workers() {
		consumers = append(consumers, dateEvidence{})
	}
	_, err := l.scan(ctx, l.rowSplit(), func(file *layout) ([]string, error) {
		return []string{file.Fields.Time, file.date, file.Fields.End}, nil
	}, consumers)
	if err != nil {
		return ""
	}
	own := dateEvidence{}
	for _, consumer := range consumers {
		maps.Copy(own, consumer.(dateEvidence))
	}
	all, err := shard.Exchange(ctx, l.options.Shards, own)
	var dayFirst, monthFirst bool
	for _, found := range all {
		dayFirst, monthFirst = dayFirst || found[timestamp.DayFirst], monthFirst || found[timestamp.MonthFirst]
	}
	switch {
	case err != nil || dayFirst == monthFirst:
		return ""
	case dayFirst:
		return timestamp.DayFirst
	default:
		return timestamp.MonthFirst
	}
}

type dateEvidence map[timestamp.DateOrder]bool

func (dateEvidence) startFile(*openFile) {}

func (e dateEvidence) addRows(rows *format.Batch) error {
	for i := range rows.Columns {
		for _, value := range rows.Columns[i][:rows.Len] {
			e[timestamp.Evidence(string(value))] = true
		}
	}
	return nil
}
