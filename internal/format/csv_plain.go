package format

import (
	"bytes"
	"unicode"
	"unicode/utf8"
)

// plainRow is the usual row: one line, with quotes only after the fields in use.
// A run of them is split column by column, and the other fields are only counted.
type plainRow struct {
	// These are places in the stretch: of its next field, and of its first quote or else its end.
	at, limit uint16
	// beyond is how many separators between fields lie past limit.
	beyond int32
}

const leastReach = 8

// addPlain adds the plain rows that data starts with, and returns their length.
// It adds none if one is not as wide as the header: the splitter has the last word on those.
func (d *csvDecoder) addPlain(data []byte, batch *Batch) (length int, ok bool) {
	text := stretchOf(data)
	if text == nil {
		return len(data), false
	}
	data = data[:min(len(data), stretchSize)]
	rows, length, quoted := d.findPlain(data, min(d.reach, BatchSize-batch.Len))
	// Cutting a field off shows a row to have a separator, but not that none is hidden in the field.
	// So each row is shown to have enough, and all together to have no more.
	last := len(d.table.header) - 1
	if len(rows) == 0 || bytes.Count(data[:length], []byte{d.separator}) != quoted+len(rows)*last {
		return length, false
	}
	for field, use := range d.firstUse {
		cells := d.unused[:len(rows)]
		if use >= 0 {
			cells = batch.Columns[use][batch.Len:][:len(rows)]
		}
		if !takeColumn(text, rows, d.separator, field == last, cells) {
			return length, false
		}
	}
	if !haveSeparators(text, rows, d.separator, last-len(d.firstUse)) {
		return length, false
	}
	batch.Len += len(rows)
	return length, true
}

// findPlain also counts the separators that the rows have inside quotes.
func (d *csvDecoder) findPlain(data []byte, most int) (rows []plainRow, length, quoted int) {
	rows, length = d.findLines(data, d.plain[:most])
	if d.shortest > 0 && countLines(data[:length]) != int64(len(rows)) {
		d.shortest = 0
		rows, length = d.findLines(data, d.plain[:most])
	}
	if d.shortest == 0 && len(rows) == BatchSize {
		d.shortest = length
		for _, row := range rows {
			d.shortest = min(d.shortest, int(row.limit-row.at))
		}
	}
	for i, quote := 0, indexFrom(data[:length], 0, '"'); quote < length; i++ {
		for int(rows[i].limit) < quote {
			i++
		}
		inside, next, ok := d.passQuotes(data[:length], &rows[i], quote)
		if !ok {
			if d.reach = max(leastReach, 2*i); i == 0 { // The splitter takes all of these.
				return nil, length, 0
			}
			return rows[:i], int(rows[i].at), quoted
		}
		quote, quoted = next, quoted+inside
	}
	d.reach = min(2*d.reach, BatchSize)
	return rows, length, quoted
}

// findLines takes it that no line is shorter than d.shortest. A search that starts
// so near a line's end mostly takes one step, which a processor can predict.
func (d *csvDecoder) findLines(data []byte, rows []plainRow) (_ []plainRow, length int) {
	for i := range rows {
		rest := -1
		if from := length + d.shortest; uint(from) < uint(len(data)) {
			rest = bytes.IndexByte(data[from:len(data):len(data)], '\n')
		}
		if rest < 0 || d.isOddStart[data[length]] && d.startsOddly(data[length:]) {
			return rows[:i], length
		}
		end := length + d.shortest + rest
		rows[i], length = plainRow{at: uint16(length), limit: uint16(end)}, end+1
	}
	return rows, length
}

// startsOddly says that a row may be empty, or the header again.
func (d *csvDecoder) startsOddly(row []byte) bool {
	first, _ := utf8.DecodeRune(row)
	return unicode.IsSpace(first) || first == '"' || row[0] == d.separator || bytes.HasPrefix(row, d.table.headerLine)
}

// passQuotes moves a row's limit to its first quote, counts the separators from there on, and finds the
// next row's quote. It fails unless the quotes are as RFC 4180 has them, and come after the fields in use.
func (d *csvDecoder) passQuotes(data []byte, row *plainRow, quote int) (inside, next int, ok bool) {
	end, separator := int(row.limit), []byte{d.separator}
	row.limit = uint16(quote)
	for at := quote; quote < end; {
		// A quote opens a field, or is the second of a pair inside one.
		if data[quote-1] != d.separator && (quote != at || data[quote-1] != '"') {
			return 0, 0, false
		}
		if at = indexFrom(data[:end], quote+1, '"') + 1; at > end {
			return 0, 0, false
		}
		inside += bytes.Count(data[quote:at], separator)
		quote = indexFrom(data, at, '"')
		if at == end || at == end-1 && data[at] == '\r' {
			break
		} else if data[at] != d.separator && data[at] != '"' {
			return 0, 0, false
		}
		row.beyond += int32(bytes.Count(data[at:min(quote, end)], separator))
	}
	return inside, quote, len(d.firstUse)+int(row.beyond) < len(d.table.header)
}
