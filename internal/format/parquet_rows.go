package format

import (
	"bytes"
	"errors"
	"io"
	"slices"
	"strings"

	"github.com/parquet-go/parquet-go"
	parquetformat "github.com/parquet-go/parquet-go/format"
)

// parquetField is a column of values or of lists, or a map whose entries are columns.
type parquetField struct {
	name         string
	keys, values *parquet.Column // keys is nil unless it is a map
}

// parquetFields names a nested column "outer.inner", without the levels that lists and maps add.
func parquetFields(node *parquet.Column, name string) (fields []parquetField) {
	if node.Leaf() {
		return []parquetField{{name: name, values: node}}
	}
	children := node.Columns()
	if len(children) == 1 && children[0].Repeated() {
		switch inner := children[0].Columns(); logicalType(node).(type) {
		case *parquetformat.MapType:
			if len(inner) == 2 && inner[0].Leaf() && inner[1].Leaf() && inner[1].MaxRepetitionLevel() == 1 {
				return []parquetField{{name: name, keys: inner[0], values: inner[1]}}
			}
		case *parquetformat.ListType:
			if len(inner) == 1 {
				return parquetFields(inner[0], name)
			}
			return parquetFields(children[0], name)
		}
	}
	for _, child := range children {
		fields = append(fields, parquetFields(child, strings.TrimPrefix(name+"."+child.Name(), "."))...)
	}
	return fields
}

// hasMaps says whether later rows may have more columns than the first.
func (p *parquetFile) hasMaps() bool {
	return slices.ContainsFunc(parquetFields(p.file.Root(), ""), func(field parquetField) bool { return field.keys != nil })
}

func (p *parquetFile) columns(peek func() (Chunk, error)) (columns []Column, err error) {
	defer refuseDamage(&err, 1)
	chunk, err := peek()
	if err != nil {
		return nil, err
	}
	for _, field := range parquetFields(p.file.Root(), "") {
		found, err := field.sample(p.groupOf(chunk))
		if err != nil {
			return nil, damaged(1, err)
		}
		columns = append(columns, found...)
	}
	return columns, nil
}

func (f parquetField) sample(group openGroup) ([]Column, error) {
	var found columnSet
	reader := f.open(group)
	defer reader.close()
	for range min(group.NumRows, sampledObjects) {
		if err := reader.nextRow(); err != nil {
			return nil, err
		}
		if f.keys != nil {
			for i := range reader.keys.ends {
				found.add(f.name+"."+string(reader.keys.item(i)), reader.values.item(i))
			}
		} else if value := reader.value(""); len(value) > 0 {
			return []Column{{Name: f.name, Sample: sampleOf(value)}}, nil
		}
	}
	if f.keys == nil {
		return []Column{{Name: f.name}}, nil
	}
	return found.columns, nil
}

func (p *parquetFile) newFiller(columns []string) filler {
	return byRow{&parquetDecoder{source: p, columns: columns, fields: parquetFields(p.file.Root(), "")}}
}

// parquetDecoder reads the pages of a row group from the file, which must stay open until it is done.
type parquetDecoder struct {
	source  *parquetFile
	columns []string
	fields  []parquetField
}

// openGroup is a row group whose columns can be read.
type openGroup struct {
	*parquetformat.RowGroup
	source *parquetFile
}

func (p *parquetFile) groupOf(chunk Chunk) openGroup {
	return openGroup{&p.file.Metadata().RowGroups[p.starts[chunk.Offset].index], p}
}

// parquetUse says which value a field fills, and with which entry if it is a map.
type parquetUse struct {
	reader *fieldReader
	at     int
	key    string
}

// openColumns opens just the fields that are asked for.
func (d *parquetDecoder) openColumns(group openGroup) (readers []*fieldReader, uses []parquetUse) {
	for _, field := range d.fields {
		var reader *fieldReader
		for at, column := range d.columns {
			key, isEntry := strings.CutPrefix(column, field.name+".")
			if field.keys == nil && (column != field.name || column == "") || field.keys != nil && !isEntry {
				continue
			}
			if reader == nil {
				reader = field.open(group)
				readers = append(readers, reader)
			}
			uses = append(uses, parquetUse{reader, at, key})
		}
	}
	return readers, uses
}

func (d *parquetDecoder) Decode(chunk Chunk, row RowFunc) (err error) {
	defer refuseDamage(&err, chunk.Line)
	group := d.source.groupOf(chunk)
	readers, uses := d.openColumns(group)
	for _, reader := range readers {
		defer reader.close()
	}
	values := make([][]byte, len(d.columns))
	for line, end := chunk.Line, chunk.Line+group.NumRows; line < end; line++ {
		for _, reader := range readers {
			if err := reader.nextRow(); err != nil {
				return damaged(line, err)
			}
		}
		for _, use := range uses {
			values[use.at] = use.reader.value(use.key)
		}
		if err := row(values, line); err != nil {
			return err
		}
	}
	return nil
}

type fieldReader struct{ keys, values *columnCursor }

func (f parquetField) open(group openGroup) *fieldReader {
	reader := &fieldReader{values: newColumnCursor(group, f.values)}
	if f.keys != nil {
		reader.keys = newColumnCursor(group, f.keys)
	}
	return reader
}

func (r *fieldReader) nextRow() error {
	if r.keys != nil {
		return errors.Join(r.keys.nextRow(), r.values.nextRow())
	}
	return r.values.nextRow()
}

func (r *fieldReader) value(key string) []byte {
	if r.keys == nil {
		return trim(r.values.text)
	}
	for i := range slices.Backward(r.keys.ends) { // Of a repeated key, the last counts.
		if string(r.keys.item(i)) == key {
			return r.values.item(i)
		}
	}
	return nil
}

// Closing only hands buffers back.
func (r *fieldReader) close() {
	if _ = r.values.source.Close(); r.keys != nil {
		_ = r.keys.source.Close()
	}
}

// columnCursor goes through a column, a page at a time.
type columnCursor struct {
	source   parquet.ColumnChunkValueReader
	spell    speller
	repeated bool
	buffer   [256]parquet.Value
	pending  []parquet.Value
	// text is the row's values with commas between them, and ends says where each ends.
	text []byte
	ends []int
}

func newColumnCursor(group openGroup, column *parquet.Column) *columnCursor {
	file, at := group.source, column.Index()
	stored := &group.Columns[at].MetaData
	pages := &unpackedColumn{ColumnChunk: file.plain[at], stored: newPageWalker(columnBytes(file.data, stored)), codec: stored.Codec}
	return &columnCursor{
		source: parquet.NewColumnChunkValueReader(pages),
		spell:  spellerOf(column, &file.leaves[at]), repeated: column.MaxRepetitionLevel() > 0,
	}
}

func (c *columnCursor) nextRow() error {
	c.text, c.ends = c.text[:0], c.ends[:0]
	for len(c.ends) == 0 || c.repeated {
		if len(c.pending) == 0 {
			n, err := c.source.ReadValues(c.buffer[:])
			switch c.pending = c.buffer[:n]; {
			case err != nil && !errors.Is(err, io.EOF):
				return err
			case n == 0 && len(c.ends) > 0:
				return nil
			case n == 0:
				return errors.New("a column ends early")
			}
		}
		value := c.pending[0]
		if len(c.ends) > 0 {
			if value.RepetitionLevel() == 0 {
				return nil
			}
			c.text = append(c.text, ',')
		}
		if !value.IsNull() {
			c.text = c.spell(c.text, value)
		}
		c.pending, c.ends = c.pending[1:], append(c.ends, len(c.text))
	}
	return nil
}

func (c *columnCursor) item(i int) []byte {
	from := 0
	if i > 0 {
		from = c.ends[i-1] + 1
	}
	return bytes.TrimSpace(c.text[from:c.ends[i]])
}
