package format

import (
	"bytes"
	"regexp"
	"slices"
	"strings"
)

// IsMessage says whether a column's name is that of a free-text message.
func IsMessage(column string) bool {
	key := Key(column[strings.LastIndexAny(column, "._ ")+1:])
	return slices.Contains([]string{"content", "body", "log", "text", "line"}, key) || strings.HasSuffix(key, "message") || strings.HasSuffix(key, "msg")
}

// lineSyntax is how the first line of a record holds its columns.
type lineSyntax interface {
	startsRecord(line []byte) bool
	// columnsIn lists the columns of some first lines.
	columnsIn(lines [][]byte) []Column
	newParser(columns []string) lineParser
}

// lineParser fills the values of a line, and says whether it starts a record, or what is wrong with it.
type lineParser func(line []byte, values [][]byte) (isRecord bool, fault string)

// textLog is the syntax of Text. A record is a line and the stack trace below it.
type textLog struct {
	lineSyntax
	// ended says whether the reader has met the end of the file.
	ended func() bool
}

func (r *Reader) chooseText(head []byte, pattern *Pattern) error {
	ended := func() bool { return r.ended }
	switch {
	case pattern != nil:
		r.syntax = textLog{pattern, ended}
	case slices.ContainsFunc(firstLines(head, sampledObjects), logfmt{}.startsRecord):
		r.syntax = textLog{logfmt{}, ended}
	default:
		return errorAt(1, "the file is plain text; set spec.pattern (--pattern) to a regular expression whose named groups are its columns, "+
			`such as '^(?P<time>\S+) (?P<trace>\S+) (?P<message>.*)'`)
	}
	return nil
}

func (r *Reader) hasPattern() bool {
	text, _ := r.syntax.(textLog)
	_, has := text.lineSyntax.(*Pattern)
	return has
}

func (textLog) maxRecord() int { return maxLine }

// A last line without its line end may have lost part of its last column.
func (textLog) isWhole([]byte) bool { return false }

// cut holds the last record back until the file ends, since the next line may belong to it.
func (t textLog) cut(data []byte) int {
	end := lastIndex(data, '\n') + 1
	if t.ended() {
		return end
	}
	for end > 0 {
		start := lastIndex(data[:end-1], '\n') + 1
		if line := withoutReturn(data[start : end-1]); !looksContinued(line) || t.startsRecord(line) {
			return start
		}
		end = start
	}
	return 0
}

func (t textLog) columns(peek func() (Chunk, error)) ([]Column, error) {
	chunk, err := peek()
	return t.columnsIn(firstLines(chunk.Data, sampledObjects)), err
}

func (t textLog) newFiller(columns []string) filler {
	// A record waits while the next lines are parsed, so two parsers take turns.
	decoder := &textDecoder{}
	for _, record := range []*textRecord{&decoder.open, &decoder.next} {
		record.parse, record.values = t.newParser(columns), make([][]byte, len(columns))
	}
	for i, name := range columns {
		if IsMessage(name) {
			decoder.messages = append(decoder.messages, i)
		}
	}
	return byRow{decoder}
}

type textRecord struct {
	parse  lineParser
	values [][]byte
}

type textDecoder struct {
	open, next textRecord
	// line is where the open record starts, or 0 without one, and below is its further lines.
	line      int64
	below     []byte
	messages  []int
	joined    []byte
	unmatched int64
}

func (d *textDecoder) Decode(chunk Chunk, row RowFunc) error {
	d.line, d.below, d.unmatched = 0, d.below[:0], 0
	for data, number := chunk.Data, chunk.Line; len(data) > 0; number++ {
		end := lineEnd(data, 0)
		line := withoutReturn(data[:end])
		if data = data[min(end+1, len(data)):]; len(trim(line)) == 0 {
			continue
		}
		isRecord, fault := d.next.parse(line, d.next.values)
		if fault != "" {
			return errorAt(number, "%s", fault)
		}
		if !isRecord && d.line > 0 && looksContinued(line) {
			d.below = append(append(d.below, '\n'), line...)
			continue
		}
		if err := d.closeRecord(row); err != nil {
			return err
		}
		if isRecord {
			d.open, d.next, d.line = d.next, d.open, number
		} else {
			d.unmatched++
		}
	}
	return d.closeRecord(row)
}

func (d *textDecoder) closeRecord(row RowFunc) error {
	line := d.line
	if line == 0 {
		return nil
	}
	if len(d.below) > 0 {
		d.joined = d.joined[:0]
		for _, i := range d.messages {
			start := len(d.joined)
			d.joined = append(append(d.joined, d.open.values[i]...), d.below...)
			d.open.values[i] = trim(d.joined[start:])
		}
	}
	d.line, d.below = 0, d.below[:0]
	return row(d.open.values, line)
}

// unindentedTrace is the lines of Java's, Python's, JavaScript's and Go's stack traces that start at the margin.
var unindentedTrace = regexp.MustCompile(`^(Caused by|Traceback \(|During handling of|The above exception|Exception in thread|` +
	`panic[:(]|goroutine \d|created by |[}\])]|[\w.$]*(Exception|Error|Throwable)(:|$)|([a-z_]\w*\.)+[A-Z][\w$]*(: |$)|[\w./-]+\.\S*\(.*\)$)`)

// looksContinued says whether a line that starts no record belongs to the one before.
func looksContinued(line []byte) bool {
	return len(line) == 0 || line[0] == ' ' || line[0] == '\t' || unindentedTrace.Match(line)
}

func withoutReturn(line []byte) []byte { return bytes.TrimSuffix(line, []byte{'\r'}) }

// firstLines returns the first lines that are not blank.
func firstLines(data []byte, most int) (lines [][]byte) {
	for line := range bytes.Lines(data) {
		if len(lines) == most {
			break
		}
		if len(trim(line)) > 0 {
			lines = append(lines, bytes.TrimRight(line, "\r\n"))
		}
	}
	return lines
}

// isText says whether most of a file's first lines are logfmt or sentences, with no table's header above them.
func isText(head []byte) bool {
	records, others := 0, 0
	for _, line := range firstLines(head, 10*sampledRecords) {
		cell, hasSeparator := firstCell(line)
		isSentence := len(bytes.Fields(cell)) >= 4 && line[0] != '"' && line[0] != '{'
		hasDigit := bytes.ContainsAny(cell, "0123456789")
		switch {
		case logfmt{}.startsRecord(line), isSentence && (hasDigit || !hasSeparator):
			records++
		case records > 0 && looksContinued(line):
		case records == 0 && hasSeparator && !hasDigit:
			return false
		default:
			others++
		}
	}
	return records > others
}

// firstCell returns a line up to what would separate a table's columns. The comma in 10:00:00,123 does not.
func firstCell(line []byte) (cell []byte, hasSeparator bool) {
	from := 0
	if clock := clockWithComma.FindIndex(line); clock != nil {
		from = clock[1]
	}
	if end := bytes.IndexAny(line[from:], separators); end >= 0 {
		return line[:from+end], true
	}
	return line, false
}

var clockWithComma = regexp.MustCompile(`^[^,;\t|]*:\d\d,\d{3}[ \]]`)
