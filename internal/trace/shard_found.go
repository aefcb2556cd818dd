package trace

import (
	"context"
	"errors"
	"io"
	"slices"

	"github.com/zeebo/xxh3"

	"tracegate.dev/tracegate/internal/format"
	"tracegate.dev/tracegate/internal/shard"
	"tracegate.dev/tracegate/internal/source"
)

// A server's search gives each shard a file of its own traces. So nothing that is read
// from such a file may depend on where a trace is in it, whether there are shards or not.

// found returns what the source says of such a file, or nil for any other log.
func (l *Log) found() *source.Traces {
	if len(l.files) != 1 {
		return nil
	}
	return l.files[0].Traces
}

// openFound takes the layout from the columns in the heads of all shards' files.
func (l *Log) openFound(ctx context.Context) error {
	l.Format, l.options.Format = format.OTLP, format.OTLP
	own, err := l.headColumns(ctx)
	if err != nil {
		return err
	}
	all, err := shard.Exchange(ctx, l.options.Shards, own)
	if err != nil {
		return err
	}
	var columns []format.Column
	for _, name := range slices.Compact(slices.Sorted(slices.Values(slices.Concat(all...)))) {
		columns = append(columns, format.Column{Name: name, Sample: "0"})
	}
	l.layout, err = layout{Fields: l.options.Fields, file: l.files[0].Name, format: l.Format}.withColumns(columns, nil)
	return err
}

func (l *Log) headColumns(ctx context.Context) (names []string, err error) {
	file := &openFile{name: l.files[0].Name}
	raw, err := l.files[0].Open(ctx)
	if err != nil {
		return nil, file.explain(err)
	}
	file.raw = raw
	defer file.close()
	var columns []format.Column
	if file.reader, err = format.NewReader(io.LimitReader(raw, l.found().Head), format.Options{Format: l.Format}); err == nil {
		columns, err = file.reader.Columns()
	}
	if err != nil && !errors.Is(err, format.ErrEmpty) {
		return nil, file.explain(err)
	}
	for _, column := range columns {
		names = append(names, column.Name)
	}
	return names, nil
}

// placedByID gives rows ordinals that count up from a hash of their trace's id. A trace's rows come one after another.
type placedByID struct {
	rowConsumer
	hash    uint64
	ordinal int64
}

func (p *placedByID) addRows(rows *format.Batch) error {
	for row, id := range rows.Columns[atTrace][:rows.Len] {
		if hash := xxh3.Hash(id); hash != p.hash {
			p.hash, p.ordinal = hash, int64(hash>>2)
		}
		p.ordinal++
		rows.Ordinals[row] = p.ordinal
	}
	return p.rowConsumer.addRows(rows)
}
