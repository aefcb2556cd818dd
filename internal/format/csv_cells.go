package format

import "bytes"

// takeColumn cuts the next field off each row, and says whether all have one.
func takeColumn(text *stretch, rows []plainRow, separator byte, isLast bool, cells [][]byte) bool {
	if isLast {
		for i, row := range rows {
			cells[i] = trim(text[row.at:row.limit])
		}
		return true
	}
	// The quick loops call nothing, so that their variables stay in registers. They leave the odd row to this one.
	for i := takeAlike(text, rows, separator, cells); ; i++ {
		if i += takeNext(text, rows[i:], separator, cells[i:]); i == len(rows) {
			return true
		}
		row := &rows[i]
		width := bytes.IndexByte(text[row.at:row.limit], separator)
		if width < 0 {
			return false
		}
		cells[i] = trim(text[row.at:][:width])
		row.at += uint16(width) + 1
	}
}

// takeNext returns how many rows it has done: those before the first whose field is missing, long or has spaces around it.
func takeNext(text *stretch, rows []plainRow, separator byte, cells [][]byte) int {
	separators, cells := lowBits*uint64(separator), cells[:len(rows)]
	for i := range rows {
		row := &rows[i]
		cell := text.from(row.at)
		width := cell.index(separators)
		next := uint(row.at) + width + 1
		if width >= shortText || next > uint(row.limit) || width > 0 && (mayBeSpace(cell[0]) || mayBeSpace(cell[width-1])) {
			return i
		}
		row.at = uint16(next)
		cells[i] = cell[:width]
	}
	return len(rows)
}

// takeAlike is takeNext for ids and times, which are as wide in every row as in the first. It does all rows or none.
func takeAlike(text *stretch, rows []plainRow, separator byte, cells [][]byte) int {
	width, cells := bytes.IndexByte(text[rows[0].at:rows[0].limit], separator), cells[:len(rows)]
	if width <= 8 || width >= shortText || len(rows) < 16 { // Little is gained, and few rows fit by chance.
		return 0
	}
	for i := range rows {
		row := &rows[i]
		cell, next := text.from(row.at), int(row.at)+width+1
		if next > int(row.limit) || cell[width] != separator || mayBeSpace(cell[0]) || mayBeSpace(cell[width-1]) {
			for j := range rows[:i] {
				rows[j].at -= uint16(width) + 1
			}
			return 0
		}
		row.at = uint16(next)
		cells[i] = cell[:width]
	}
	return len(rows)
}

// haveSeparators says whether what is left of each row has at least so many separators between fields.
func haveSeparators(text *stretch, rows []plainRow, separator byte, wanted int) bool {
	for len(rows) > 0 && wanted > 0 {
		if wanted == 1 {
			if rows = rows[countNear(text, rows, separator):]; len(rows) == 0 {
				break
			}
		}
		if row := rows[0]; bytes.Count(text[row.at:row.limit], []byte{separator})+int(row.beyond) < wanted {
			return false
		}
		rows = rows[1:]
	}
	return true
}

// countNear returns how many of the first rows have a separator in their next two words.
func countNear(text *stretch, rows []plainRow, separator byte) int {
	separators := lowBits * uint64(separator)
	for i := range rows {
		row := &rows[i]
		next := text.from(row.at)
		first, second := firstMarked(matches(next.word(0), separators)), firstMarked(matches(next.word(8), separators))
		if width := first + second&-(first/8); width >= 16 || uint(row.at)+width >= uint(row.limit) {
			return i
		}
	}
	return len(rows)
}
