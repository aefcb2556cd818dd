package format

import (
	"bytes"
	"regexp"
	"slices"
)

const (
	separators     = ",;\t|"
	sampledRecords = 40
)

// record is one of the first records of a file that are not empty.
type record struct {
	cells    []string
	from, to int
	line     int64
}

// findTable works out the separator and the header from the start of a file.
func findTable(head []byte, complete bool, options Options) (*table, error) {
	if bytes.IndexByte(head[:min(len(head), 32)], 0) >= 0 {
		return nil, errorAt(1, "the file is not text; save it as CSV, JSON Lines or OTLP JSON")
	}
	if !complete {
		head = head[:lastIndex(head, '\n')+1]
	}
	if len(options.Columns) > 0 {
		return namedTable(head, options.Columns)
	}
	if len(head) == 0 {
		return nil, limitAt(1, "the header is longer than the limit of %d KiB; export fewer columns", headSize>>10)
	}
	separator, records := findSeparator(head)
	at := findHeader(records, options.IsColumn)
	if at < 0 {
		return nil, errorAt(1, "no header was found in the first %d KiB; start the table with a row of column names, or set spec.columns", headSize>>10)
	}
	header := records[at]
	found := &table{separator: separator, bodyOffset: header.to, headerLine: bytes.Clone(head[header.from:header.to])}
	if below := records[at+1:]; len(below) >= 2 && isUnitsRow(below[0].cells, below[1].cells) {
		found.bodyOffset, at = below[0].to, at+1
	}
	for i, name := range header.cells[:filledWidth(header.cells)] {
		if name != "" && slices.Contains(header.cells[:i], name) {
			return nil, errorAt(header.line, "two columns are named %q; rename one, or set spec.columns if there is no header", name)
		}
		found.header = append(found.header, Column{Name: name, Sample: firstValue(records[at+1:], i)})
	}
	return found, nil
}

var looksLikeUnit = regexp.MustCompile(`^(-+|\[.*\]|\(.*\)|[kKMGT]i?B|bytes|[mµun]?s|sec|seconds|min|h|%)?$`)

// isUnitsRow knows a row of units or dashes below the header: it has nothing else, and one stands above a number.
func isUnitsRow(cells, next []string) bool {
	for i, cell := range cells[:min(len(cells), len(next))] {
		if cell != "" && looksLikeValue.MatchString(next[i]) {
			return count(cells, looksLikeUnit.MatchString) == len(cells)
		}
	}
	return false
}

// findSeparator picks the separator that gives the most records the same number of fields.
func findSeparator(head []byte) (best byte, records []record) {
	best, records = ',', sample(head, ',')
	mostAgreeing, widest := 0, 0
	for _, separator := range []byte(separators) {
		candidates := sample(head, separator)
		width, agreeing := usualWidth(slices.DeleteFunc(slices.Clone(candidates), isIndented))
		if agreeing > mostAgreeing || agreeing == mostAgreeing && width > widest {
			best, records, mostAgreeing, widest = separator, candidates, agreeing, width
		}
	}
	return best, records
}

// isIndented knows a line such as a stack frame in a quoted field, whose leading tab separates nothing.
func isIndented(r record) bool { return len(r.cells) == 2 && r.cells[0] == "" }

func sample(head []byte, separator byte) (records []record) {
	split := splitter{separator: separator}
	for at, line := 0, int64(1); at < len(head) && len(records) < sampledRecords; {
		length, lines, fault := split.split(head[at:])
		if fault != "" {
			length, lines = min(lineEnd(head, at)+1, len(head))-at, 1
		} else if !allEmpty(split.fields) && !bytes.HasPrefix(head[at:], []byte("sep=")) {
			cells := make([]string, len(split.fields))
			for i, field := range split.fields {
				cells[i] = string(trim(field))
			}
			records = append(records, record{cells: cells, from: at, to: at + length, line: line})
		}
		at, line = at+length, line+lines
	}
	return records
}

// usualWidth returns the commonest number of fields above one, and how many records have it.
func usualWidth(records []record) (width, agreeing int) {
	counts := map[int]int{}
	for _, record := range records {
		if cells := len(record.cells); cells > 1 {
			if counts[cells]++; counts[cells] > agreeing || counts[cells] == agreeing && cells > width {
				width, agreeing = cells, counts[cells]
			}
		}
	}
	return width, agreeing
}

var looksLikeValue = regexp.MustCompile(`^[-+]?\d[-+\d.,:/ TZ]*$`)

// findHeader returns the index of the header, or -1. Above it may stand titles,
// notes and pairs of name and value, which fill few cells.
func findHeader(records []record, isColumn func(string) bool) int {
	if isColumn != nil {
		if at := slices.IndexFunc(records, func(r record) bool { return count(r.cells, isColumn) >= 2 }); at >= 0 &&
			!slices.ContainsFunc(records[:at], func(r record) bool { return isFull(r.cells, len(records[at].cells)) }) {
			return at
		}
	}
	usual, _ := usualWidth(records)
	width := 1
	for _, record := range records {
		if len(record.cells) == usual {
			width = max(width, filledWidth(record.cells))
		}
	}
	at := slices.IndexFunc(records, func(r record) bool { return isFull(r.cells, min(width, max(3, width/2+1))) })
	if at < 0 || 3*count(records[at].cells, looksLikeValue.MatchString) >= len(records[at].cells) {
		return -1
	}
	return at
}

// isFull says whether at least so many cells are filled. The first may be an index without a name.
func isFull(cells []string, least int) bool {
	return 1+count(cells[1:], func(cell string) bool { return cell != "" }) >= least
}

func count(cells []string, meets func(string) bool) (n int) {
	for _, cell := range cells {
		if meets(cell) {
			n++
		}
	}
	return n
}

func filledWidth(cells []string) int {
	width := len(cells)
	for width > 0 && cells[width-1] == "" {
		width--
	}
	return width
}

func firstValue(records []record, column int) string {
	for _, record := range records {
		if column < len(record.cells) && record.cells[column] != "" {
			return record.cells[column]
		}
	}
	return ""
}
