package format

import (
	"bytes"
	"math/bits"
	"unicode"
	"unicode/utf8"
)

// plainRow is the usual row: one line, with quotes only after the fields in use.
// A run of them is split column by column, and the other fields are only counted.
type plainRow struct {
	// These are positions in the chunk: of its next field, and of its first quote or else its end.
	at, limit int
	// beyond is how many separators between fields lie past limit.
	beyond int
}

// addPlain adds the plain rows that start at a position and end before another, and returns where it stops.
// It adds none if one is not as wide as the header: the splitter has the last word on those.
func (d *csvDecoder) addPlain(data []byte, start, stop int, batch *Batch) (end int, ok bool) {
	rows, end, separators := d.findPlain(data[:max(start, stop)], start, BatchSize-batch.Len)
	// Cutting a field off shows a row to have a separator, but not that none is hidden in the field.
	// So each row is shown to have enough, and all together to have no more.
	if len(rows) == 0 || bytes.Count(data[start:end], []byte{d.separator}) != separators+len(rows)*(len(d.table.header)-1) {
		return end, false
	}
	last := len(d.table.header) - 1
	for field, use := range d.firstUse {
		cells := d.unused[:len(rows)]
		if use >= 0 {
			cells = batch.Columns[use][batch.Len:][:len(rows)]
		}
		switch {
		case field == last:
			takeRest(data, rows, cells)
		case !takeAlike(data, rows, d.separator, cells) && !takeNext(data, rows, d.separator, cells):
			return end, false
		}
	}
	if !haveSeparators(data, rows, d.separator, last-len(d.firstUse)) {
		return end, false
	}
	batch.Len += len(rows)
	return end, true
}

// findPlain also counts the separators that the rows have inside quotes.
func (d *csvDecoder) findPlain(data []byte, at, most int) (rows []plainRow, end, quoted int) {
	rows = d.plain[:most]
	for i := range rows {
		rest := data[at:]
		length := bytes.IndexByte(rest, '\n')
		if length < 0 || d.isOddStart[rest[0]] && d.startsOddly(rest) {
			return rows[:i], at, quoted
		}
		row := &rows[i]
		if row.at, row.limit, row.beyond = at, at+length, 0; d.quote < row.limit {
			inside, ok := d.passQuotes(data, row)
			if !ok {
				return rows[:i], at, quoted
			}
			quoted += inside
		}
		at += length + 1
	}
	return rows, at, quoted
}

// startsOddly says that a row may be empty, or the header again.
func (d *csvDecoder) startsOddly(row []byte) bool {
	first, _ := utf8.DecodeRune(row)
	return unicode.IsSpace(first) || first == '"' || row[0] == d.separator || bytes.HasPrefix(row, d.table.headerLine)
}

// passQuotes moves a row's limit to its first quote, if it has any, and counts the separators from there on.
// It fails unless the quotes are as RFC 4180 has them, and come after the fields in use.
func (d *csvDecoder) passQuotes(data []byte, row *plainRow) (inside int, ok bool) {
	end, quote, separator := row.limit, d.quote, []byte{d.separator}
	if quote < row.at {
		quote = indexFrom(data, row.at, '"')
	}
	row.limit = min(end, quote)
	for at := quote; quote < end; {
		// A quote opens a field, or is the second of a pair inside one.
		if data[quote-1] != d.separator && (quote != at || data[quote-1] != '"') {
			return 0, false
		}
		if at = indexFrom(data[:end], quote+1, '"') + 1; at > end {
			return 0, false
		}
		inside += bytes.Count(data[quote:at], separator)
		quote = indexFrom(data, at, '"')
		if at == end || at == end-1 && data[at] == '\r' {
			break
		} else if data[at] != d.separator && data[at] != '"' {
			return 0, false
		}
		row.beyond += bytes.Count(data[at:min(quote, end)], separator)
	}
	if row.limit < end && len(d.firstUse)+row.beyond >= len(d.table.header) {
		return 0, false
	}
	d.quote = quote
	return inside, true
}

// takeNext cuts the next field off each row, and says whether all have one.
func takeNext(data []byte, rows []plainRow, separator byte, cells [][]byte) bool {
	separators, cells := lowBits*uint64(separator), cells[:len(rows)]
	for i := range rows {
		row := &rows[i]
		end, found := row.at, matches(wordAt(data, row.at), separators)
		for ; found == 0 && end < row.limit; found = matches(wordAt(data, end), separators) {
			end += 8
		}
		if end += bits.TrailingZeros64(found) / 8; end >= row.limit {
			return false
		}
		cell := data[row.at:end]
		if row.at = end + 1; len(cell) > 0 && (mayBeSpace(cell[0]) || mayBeSpace(cell[len(cell)-1])) {
			cell = bytes.TrimSpace(cell)
		}
		cells[i] = cell
	}
	return true
}

// takeAlike is takeNext for ids and times, which are as wide in every row as in the first.
// It says whether these seem to be, and otherwise leaves the rows as they were.
func takeAlike(data []byte, rows []plainRow, separator byte, cells [][]byte) bool {
	width, cells := bytes.IndexByte(data[rows[0].at:rows[0].limit], separator), cells[:len(rows)]
	if width <= 8 || len(rows) < 16 { // Little is gained, and few rows fit by chance.
		return false
	}
	for i := range rows {
		row := &rows[i]
		cell := data[row.at:row.limit]
		if len(cell) <= width || cell[width] != separator || mayBeSpace(cell[0]) || mayBeSpace(cell[width-1]) {
			for j := range i {
				rows[j].at -= width + 1
			}
			return false
		}
		cells[i] = cell[:width]
		row.at += width + 1
	}
	return true
}

func takeRest(data []byte, rows []plainRow, cells [][]byte) {
	for i, row := range rows {
		cells[i] = trim(data[row.at:row.limit])
	}
}

// haveSeparators says whether what is left of each row has at least so many separators between fields.
func haveSeparators(data []byte, rows []plainRow, separator byte, wanted int) bool {
	separators := lowBits * uint64(separator)
	for i := range rows {
		row := &rows[i]
		if wanted-row.beyond == 1 {
			next := (*[lookAhead]byte)(data[row.at : row.at+lookAhead])
			first, second := matches(wordAt(next[:], 0), separators), matches(wordAt(next[:], 8), separators)
			width := uint(bits.TrailingZeros64(first)) / 8
			if width += uint(bits.TrailingZeros64(second)) / 8 & -(width / 8); width < lookAhead && row.at+int(width) < row.limit {
				continue
			}
		}
		if wanted > row.beyond && bytes.Count(data[row.at:row.limit], []byte{separator})+row.beyond < wanted {
			return false
		}
	}
	return true
}
