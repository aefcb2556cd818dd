package format

import (
	"bytes"
	"regexp"
	"slices"
)

// table is the syntax of one CSV file: RFC 4180 with any separator. Spaces may
// surround a field, and a quote inside an unquoted field is text.
type table struct {
	separator  byte
	header     []Column
	headerLine []byte
	bodyOffset int
}

func (t *table) columns(func() (Chunk, error)) ([]Column, error) { return t.header, nil }

func (*table) maxRecord() int { return maxLine }

// A last line without its line end may have lost part of its last field.
func (*table) isWhole([]byte) bool { return false }

func (t *table) cut(data []byte) int {
	for {
		data = data[:lastIndex(data, '\n')+1]
		opening := t.openQuote(data)
		if opening < 0 {
			return len(data)
		}
		data = data[:opening]
	}
}

// openQuote returns where the quoted field starts that data ends in, or -1.
//
// It looks from the end, so that cutting costs next to nothing. An even run of
// quotes changes nothing. An odd run that does not start a field leaves us
// outside any quotes, whatever came before. Every other run goes in or out.
func (t *table) openQuote(data []byte) int {
	latest, inside := -1, false
	for {
		end := lastIndex(data, '"') + 1
		if end == 0 {
			break
		}
		data = bytes.TrimRight(data[:end], `"`)
		if (end-len(data))%2 == 0 {
			continue
		}
		if before := bytes.TrimRight(data, " "); len(before) > 0 {
			if c := before[len(before)-1]; c != t.separator && c != '\n' {
				break
			}
		}
		latest, inside = max(latest, len(data)), !inside
	}
	if inside {
		return latest
	}
	return -1
}

func (t *table) newFiller(columns []string) filler {
	decoder := &csvDecoder{table: t, reach: BatchSize, splitter: splitter{separator: t.separator}}
	for _, name := range columns {
		decoder.positions = append(decoder.positions,
			slices.IndexFunc(t.header, func(column Column) bool { return name != "" && column.Name == name }))
	}
	decoder.firstUse = slices.Repeat([]int{-1}, len(t.header))
	for i, position := range decoder.positions {
		if position >= 0 && decoder.firstUse[position] >= 0 {
			decoder.repeats = append(decoder.repeats, i)
		} else if position >= 0 {
			decoder.firstUse[position] = i
		}
	}
	decoder.firstUse = decoder.firstUse[:slices.Max(append(decoder.positions, 0))+1]
	for first := range decoder.isOddStart {
		decoder.isOddStart[first] = mayBeSpace(byte(first)) || first == '"' || first == int(t.separator) || bytes.HasPrefix(t.headerLine, []byte{byte(first)})
	}
	return decoder
}

type csvDecoder struct {
	table *table
	splitter
	positions []int // of the columns asked for
	firstUse  []int // for each field up to the last in use, the first value that it fills, or -1
	repeats   []int // values whose field fills an earlier one too
	unused    Cells
	plain     [BatchSize]plainRow
	// isOddStart knows the first bytes of the rows that may not be plain.
	isOddStart [256]bool
	// shortest is the length of the shortest plain row, as far as it is known.
	shortest int
	// reach is how many lines to look for at once. It shrinks where quotes end the runs of plain rows early.
	reach int
}

// tailSize is the part at the end of a file where a row of totals is looked for.
const tailSize = 4096

func (d *csvDecoder) fill(chunk Chunk, batch *Batch) error {
	data, stop := chunk.Data, len(chunk.Data)
	if chunk.Last {
		stop = len(data) - tailSize
	}
	for at, line, splitUpTo := 0, chunk.Line, 0; at < len(data); {
		first := batch.Len
		if at >= splitUpTo {
			if length, ok := d.addPlain(data[at:max(at, stop)], batch); ok {
				at, line = at+length, d.endPlain(batch, first, line)
			} else {
				splitUpTo = at + max(length, 1)
			}
		} else {
			length, lines, err := d.addRecord(data[at:], line, chunk.Last, batch)
			if err != nil {
				return err
			}
			at, line = at+length, line+lines
		}
		if batch.Len == BatchSize {
			if err := batch.flush(); err != nil {
				return err
			}
		}
	}
	return nil
}

// endPlain gives the rows from the first on their lines and repeated values, and returns the next line.
func (d *csvDecoder) endPlain(batch *Batch, first int, line int64) int64 {
	lines := batch.Lines[first:batch.Len]
	for i := range lines {
		lines[i] = line + int64(i)
	}
	for _, repeat := range d.repeats {
		copy(batch.Columns[repeat][first:batch.Len], batch.Columns[d.firstUse[d.positions[repeat]]][first:])
	}
	return line + int64(len(lines))
}

// addRecord splits the first record of data, and returns its length in bytes and in lines.
func (d *csvDecoder) addRecord(data []byte, line int64, endsFile bool, batch *Batch) (length int, lines int64, err error) {
	width := len(d.table.header)
	length, lines, fault := d.split(data)
	switch fields := d.fields; {
	case fault != "":
		return 0, 0, errorAt(line, "%s", fault)
	case allEmpty(fields) || string(data[:length]) == string(d.table.headerLine): // Files that were joined repeat their header.
		return length, lines, nil
	case len(fields) < width || !allEmpty(fields[width:]):
		return 0, 0, errorAt(line, "the header has %d fields and the row has %d; mend the row, and quote fields that hold %q",
			width, len(fields), d.separator)
	case endsFile && isTotals(fields, data[length:], d.separator):
		return 0, 0, errorAt(line, "the last row holds totals, which would count as data; remove it")
	}
	for i, position := range d.positions {
		if position < 0 {
			continue
		}
		value := trim(d.fields[position])
		if len(d.unquoted) > 0 {
			value = batch.keep(value)
		}
		batch.Columns[i][batch.Len] = value
	}
	return length, lines, batch.endRow(line)
}

var totalsLabel = regexp.MustCompile(`(?i)^(grand )?(totals?|sum):?$`)

// isTotals knows the row that a spreadsheet puts below a table: a label, gaps, and nothing after it.
func isTotals(fields [][]byte, rest []byte, separator byte) bool {
	return totalsLabel.Match(trim(fields[0])) && len(bytes.Trim(rest, string(separator)+" \r\n")) == 0 &&
		slices.ContainsFunc(fields, func(field []byte) bool { return len(trim(field)) == 0 })
}

func allEmpty(fields [][]byte) bool {
	for _, field := range fields {
		if len(trim(field)) > 0 {
			return false
		}
	}
	return true
}
