package format

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io"
)

// converter stands in for the syntax of a format that cannot be cut between its records.
type converter interface {
	// next returns a chunk that the converter's decoders understand, or io.EOF.
	next(buffer *[]byte) (Chunk, error)
	rows
}

// whole returns all of the file's text, of which head has been read.
func (r *Reader) whole(head []byte) io.Reader {
	if r.ended {
		return bytes.NewReader(head)
	}
	return io.MultiReader(bytes.NewReader(head), r.text)
}

// packer makes chunks of rows that a converter has parsed. A row is its line,
// pairs of name and value, and an empty name. Each text follows its length.
type packer struct{ offset int64 }

func startRow(data []byte, line int64) []byte { return binary.AppendVarint(data, line) }

func endRow(data []byte) []byte { return append(data, 0) }

func packValue[Text string | []byte](data []byte, name, value Text) []byte {
	if len(name) == 0 || len(value) == 0 {
		return data
	}
	data = append(binary.AppendUvarint(data, uint64(len(name))), name...)
	return append(binary.AppendUvarint(data, uint64(len(value))), value...)
}

func unpackText(data []byte) (text, rest []byte) {
	length, size := binary.Uvarint(data)
	return data[size:][:length], data[size:][length:]
}

// unpack calls value for each value of a row, and then row.
func unpack(data []byte, value func(name, text []byte), row func(line int64) error) error {
	for len(data) > 0 {
		line, size := binary.Varint(data)
		var name, text []byte
		for name, data = unpackText(data[size:]); len(name) > 0; name, data = unpackText(data) {
			text, data = unpackText(data)
			value(name, text)
		}
		if err := row(line); err != nil {
			return err
		}
	}
	return nil
}

// fill makes a chunk of the rows that add appends, until it gives io.EOF.
func (p *packer) fill(buffer *[]byte, add func(data []byte) ([]byte, error)) (Chunk, error) {
	data := (*buffer)[:0]
	// Small chunks let decoders start while the converter goes on.
	for len(data) < chunkSize/4 {
		longer, err := add(data)
		if errors.Is(err, io.EOF) && len(data) > 0 {
			break
		} else if err != nil {
			return Chunk{}, err
		}
		data = longer
	}
	chunk := Chunk{Data: data, Offset: p.offset}
	*buffer, p.offset = data, p.offset+int64(len(data))
	return chunk, nil
}

func (*packer) newFiller(columns []string) filler {
	return byRow{&packedDecoder{columns: columns, uses: map[string][]int{}, values: make([][]byte, len(columns))}}
}

type packedDecoder struct {
	columns []string
	uses    map[string][]int
	values  [][]byte
}

func (d *packedDecoder) Decode(chunk Chunk, row RowFunc) error {
	clear(d.values)
	return unpack(chunk.Data, func(name, text []byte) {
		for _, i := range d.usesOf(name) {
			if d.values[i] == nil || d.columns[i] == string(name) {
				d.values[i] = text
			}
		}
	}, func(line int64) error {
		defer clear(d.values)
		return row(d.values, line)
	})
}

// usesOf returns the columns that a name fills, in its own spelling or another.
func (d *packedDecoder) usesOf(name []byte) []int {
	uses, known := d.uses[string(name)]
	if known {
		return uses
	}
	key := Key(string(name))
	for i, column := range d.columns {
		if column == string(name) || key != "" && key == Key(column) {
			uses = append(uses, i)
		}
	}
	if len(d.uses) < maxMembers {
		d.uses[string(name)] = uses
	}
	return uses
}
