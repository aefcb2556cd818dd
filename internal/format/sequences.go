package format

import (
	"bytes"
	"regexp"
	"slices"
)

const sequenceTrace, sequenceEvent = "trace", "event"

// sequences is the syntax of a trace a line: perhaps an id and a comma, then events between spaces.
type sequences struct{ file string }

func (sequences) cut(data []byte) int { return lastIndex(data, '\n') + 1 }
func (sequences) isWhole([]byte) bool { return false }
func (sequences) maxRecord() int      { return maxLine }

func (sequences) columns(func() (Chunk, error)) ([]Column, error) {
	return []Column{{Name: sequenceTrace}, {Name: sequenceEvent}}, nil
}

func (s sequences) newFiller(columns []string) filler {
	return byRow{&sequenceDecoder{file: s.file, columns: columns, values: make([][]byte, len(columns))}}
}

type sequenceDecoder struct {
	file    string
	columns []string
	values  [][]byte
	key     []byte
	events  [][]byte
}

func (d *sequenceDecoder) Decode(chunk Chunk, row RowFunc) error {
	var eventAt []int
	for i, column := range d.columns {
		if column == sequenceEvent {
			eventAt = append(eventAt, i)
		}
	}
	line := chunk.Line - 1
	for text := range bytes.Lines(chunk.Data) {
		line++
		id, events, ok := splitSequence(text)
		if !ok {
			return errorAt(line, "the line is not a sequence; write an id and one comma, or no id, and then events separated by spaces")
		}
		d.events = slices.AppendSeq(d.events[:0], bytes.FieldsSeq(events))
		d.startTrace(wholeTrace{id: id, content: events, events: len(d.events), file: d.file, number: line})
		for _, event := range d.events {
			for _, i := range eventAt {
				d.values[i] = event
			}
			if err := row(d.values, line); err != nil {
				return err
			}
		}
	}
	return nil
}

func (d *sequenceDecoder) startTrace(trace wholeTrace) {
	d.key = trace.appendKey(d.key[:0])
	for i, column := range d.columns {
		switch column {
		case TraceKey:
			d.values[i] = d.key
		case sequenceTrace:
			d.values[i], _ = SplitTraceKey(d.key)
		}
	}
}

var sequenceHeadings = []string{"events", "sequence", "eventsequence"}

// splitSequence gives no events for an empty line, a comment or a header.
func splitSequence(line []byte) (id, events []byte, ok bool) {
	line = trim(line)
	if bytes.HasPrefix(line, []byte("#")) {
		return nil, nil, true
	}
	// Spreadsheets may save the comma as a semicolon or a tab.
	at := bytes.IndexAny(line, ",;\t")
	hasID := at >= 0
	id, events = withoutQuotes(line[:max(at, 0)]), withoutQuotes(bytes.TrimRight(line[at+1:], ",;"))
	if hasID && len(events) <= len("event sequence") && !bytes.ContainsAny(id, "0123456789") && slices.Contains(sequenceHeadings, Key(string(events))) {
		return nil, nil, true
	}
	return id, events, !bytes.ContainsAny(events, ",;\t\"\x00") && !bytes.ContainsAny(id, " \x00")
}

func withoutQuotes(text []byte) []byte {
	if text = trim(text); len(text) >= 2 && text[0] == '"' && text[len(text)-1] == '"' {
		return text[1 : len(text)-1]
	}
	return text
}

var (
	sequenceID    = regexp.MustCompile(`^[\w.-]*\d[\w.-]*$`)
	numberedEvent = regexp.MustCompile(`^[Ee]?\d+$`)
)

// looksLikeSequences wants events that recur. Ids must differ, unlike in a table of events. Without ids,
// events must be numbers, unlike in prose, and lines must differ in length, unlike in a table of numbers.
func looksLikeSequences(head []byte) bool {
	ids, names, lengths := map[string]bool{}, map[string]bool{}, map[int]bool{}
	lines, total := 0, 0
	for line := range bytes.Lines(head) {
		id, text, ok := splitSequence(line)
		if len(head) >= headSize && line[len(line)-1] != '\n' && lines > 0 {
			break
		} else if !ok || len(id) > 0 && !sequenceID.Match(id) {
			return false
		}
		events := bytes.Fields(text)
		for _, event := range events {
			if len(id) == 0 && !names[string(event)] && !numberedEvent.Match(event) {
				return false
			}
			names[string(event)] = true
		}
		if len(events) > 0 {
			ids[string(id)], lengths[len(events)] = true, true
			lines, total = lines+1, total+len(events)
		}
	}
	if lines == 0 || total < 2*lines || total < 2*len(names) {
		return false
	}
	if ids[""] {
		return len(ids) == 1 && len(lengths) > 1
	}
	return len(ids) == lines && (len(lengths) > 1 || total >= 3*lines) // Two words may be one event.
}
