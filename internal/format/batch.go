package format

import "cmp"

// BatchSize is the most rows that a Batch holds.
const BatchSize = 128

// copiesSize is how many bytes of copied values make a batch full.
const copiesSize = 64 << 10

// Cells are the values of one column, without outer spaces. A missing value is empty.
type Cells [BatchSize][]byte

// Batch is some successive rows, by column. A short loop over one column lets
// the processor work on several rows at once, which a call for each row does not.
// Its values are valid only during the call that receives it.
type Batch struct {
	Len int
	// Columns are in the order in which they were asked for.
	Columns []Cells
	Lines   [BatchSize]int64
	// Ordinals are for the receiver to number the rows by.
	Ordinals [BatchSize]int64

	// copies holds the values that do not lie in the chunk.
	copies []byte
	// chunkEnd is the last byte of the chunk's memory, where that of any value in it ends too.
	chunkEnd *byte
	take     func(*Batch) error
}

// Row puts the values of one row into a slice, and returns that.
func (b *Batch) Row(row int, values [][]byte) [][]byte {
	values = values[:0]
	for i := range b.Columns {
		values = append(values, b.Columns[i][row])
	}
	return values
}

// KeepIf drops rows. It asks about each in turn, before any later one has moved.
func (b *Batch) KeepIf(keep func(row int) bool) {
	kept := 0
	for row := range b.Len {
		if !keep(row) {
			continue
		}
		if kept < row {
			for i := range b.Columns {
				b.Columns[i][kept] = b.Columns[i][row]
			}
			b.Lines[kept], b.Ordinals[kept] = b.Lines[row], b.Ordinals[row]
		}
		kept++
	}
	b.Len = kept
}

// addRow is a RowFunc.
func (b *Batch) addRow(values [][]byte, line int64) error {
	for i, value := range values {
		if len(value) > 0 && &value[:cap(value)][cap(value)-1] != b.chunkEnd {
			value = b.keep(value)
		}
		b.Columns[i][b.Len] = value
	}
	return b.endRow(line)
}

func (b *Batch) keep(value []byte) []byte {
	b.copies = append(b.copies, value...)
	return b.copies[len(b.copies)-len(value):]
}

// endRow counts the row whose cells have been set.
func (b *Batch) endRow(line int64) error {
	b.Lines[b.Len] = line
	if b.Len++; b.Len < BatchSize && len(b.copies) < copiesSize {
		return nil
	}
	return b.flush()
}

func (b *Batch) flush() (err error) {
	if b.Len > 0 {
		err = b.take(b)
	}
	b.Len, b.copies = 0, b.copies[:0]
	return err
}

// filler puts the rows of a chunk into a batch.
type filler interface {
	fill(chunk Chunk, batch *Batch) error
}

// byRow makes a filler of a rowDecoder.
type byRow struct{ rowDecoder }

func (d byRow) fill(chunk Chunk, batch *Batch) error { return d.Decode(chunk, batch.addRow) }

// Decoder turns the chunks of one file after another into rows, for one goroutine.
type Decoder struct {
	filler filler
	batch  Batch
}

// Start says which file the next chunks are from, and which columns to yield. An empty name yields empty values.
func (d *Decoder) Start(file *Reader, columns []string) {
	d.filler = file.rows().newFiller(columns)
	d.batch.Columns = append(d.batch.Columns[:0], make([]Cells, len(columns))...)
}

// Decode hands all rows of a chunk to take. Of two faults, it returns that of the earlier row.
func (d *Decoder) Decode(chunk Chunk, take func(*Batch) error) error {
	if d.batch.take = take; cap(chunk.Data) > 0 {
		d.batch.chunkEnd = &chunk.Data[:cap(chunk.Data)][cap(chunk.Data)-1]
	}
	err := d.filler.fill(chunk, &d.batch)
	return cmp.Or(d.batch.flush(), err)
}

// Unmatched returns how many lines of the last chunk were passed over as no records.
func (d *Decoder) Unmatched() int64 {
	if rows, ok := d.filler.(byRow); ok {
		if text, ok := rows.rowDecoder.(*textDecoder); ok {
			return text.unmatched
		}
	}
	return 0
}
