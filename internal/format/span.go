package format

import (
	"bytes"
	"encoding/base64"
	"encoding/hex"
	"errors"
	"slices"
	"strconv"
)

// spanField is one of the columns that every format of spans has. Any other
// column is an attribute of the span or, failing that, of its resource.
type spanField int

const (
	spanTraceID spanField = iota
	spanID
	spanParentID
	spanName
	spanStart
	spanEnd
	spanStatus
	spanKind
	spanFieldCount
)

var spanColumns = [spanFieldCount]string{
	"trace_id", "span_id", "parent_span_id", "name", "start_time_unix_nano", "end_time_unix_nano", "status", "kind",
}

// The values of status and kind, by their numbers in OTLP.
var (
	spanStatuses = [][]byte{[]byte("unset"), []byte("ok"), []byte("error")}
	spanKinds    = [][]byte{
		[]byte("unspecified"), []byte("internal"), []byte("server"), []byte("client"), []byte("producer"), []byte("consumer"),
	}
	statusError = spanStatuses[2]
)

var serviceColumn = []byte("service.name")

const withoutIDs = "a span has no trace id or no span id; mend or remove it"

// named finds a status or kind by its name, in any case and after any prefix, or gives nil.
func named(values [][]byte, name []byte) []byte {
	last := name[bytes.LastIndexByte(name, '_')+1:]
	for _, value := range values {
		if bytes.EqualFold(last, value) {
			return value
		}
	}
	return nil
}

// sampleSpans lists the columns of every format of spans, and the attributes of a file's first spans.
func sampleSpans(peek func() (Chunk, error), decoderOf func(spanRow) rowDecoder) ([]Column, error) {
	chunk, err := peek()
	if err != nil {
		return nil, err
	}
	var found columnSet
	for _, name := range append(spanColumns[:], string(serviceColumn)) {
		found.add(name, []byte("0"))
	}
	spans := 0
	err = decoderOf(spanRow{seen: &found}).Decode(chunk, func([][]byte, int64) error {
		if spans++; spans == sampledObjects {
			return errSampled
		}
		return nil
	})
	if errors.Is(err, errSampled) {
		err = nil
	}
	return found.columns, err
}

// spanRow gathers the values of one span after another.
type spanRow struct {
	fields [spanFieldCount][]byte
	// Of the columns asked for, attributes lists those that are, and fieldOf says which field each is, or -1.
	attributes, fieldOf []int
	columns             []string
	resource, values    [][]byte
	ids                 [spanParentID + 1][32]byte
	times               [2][20]byte
	// seen, if set, is told of every attribute.
	seen *columnSet
}

func newSpanRow(columns []string) spanRow {
	row := spanRow{columns: columns, resource: make([][]byte, len(columns)), values: make([][]byte, len(columns))}
	for i, name := range columns {
		row.fieldOf = append(row.fieldOf, slices.Index(spanColumns[:], name))
		if name != "" && row.fieldOf[i] < 0 {
			row.attributes = append(row.attributes, i)
		}
	}
	return row
}

func (r *spanRow) start() {
	r.fields = [spanFieldCount][]byte{spanStatus: spanStatuses[0], spanKind: spanKinds[0]}
	copy(r.values, r.resource)
}

// setAttribute puts an attribute into the values of the span or of the resource.
func (r *spanRow) setAttribute(values [][]byte, name, value []byte) {
	if r.seen != nil && !slices.Contains(spanColumns[:], string(name)) {
		r.seen.add(string(name), value)
	}
	for _, i := range r.attributes {
		if r.columns[i] == string(name) {
			values[i] = value
		}
	}
}

// setID takes an id in hex of any case and length or in base64, and gives it
// in one spelling. It says whether the text is an id.
func (r *spanRow) setID(field spanField, text []byte) bool {
	digits := 16
	if field == spanTraceID {
		digits = 32
	}
	if len(text) == digits && text[0] != '0' && isLowerHex(text) {
		r.fields[field] = text
		return true
	}
	id := r.ids[field][:digits]
	if n := len(text); n > 0 && text[n-1] == '=' {
		var raw [18]byte
		if n > base64.StdEncoding.EncodedLen(digits/2) {
			return false
		}
		size, err := base64.StdEncoding.Decode(raw[:], text)
		if err != nil {
			return false
		}
		text = hex.AppendEncode(make([]byte, 0, 2*len(raw)), raw[:size])
	}
	if len(text) > digits {
		return false
	}
	padding := copy(id, zeroID[:digits-len(text)])
	var invalid byte
	for i, c := range text {
		id[padding+i] = lowerHex[c]
		invalid |= lowerHex[c]
	}
	if r.fields[field] = id; string(id) == zeroID[:digits] {
		r.fields[field] = nil
	}
	return invalid < 0x80
}

// isLowerHex takes a text of whole words. Adding to a byte under 128 sets its high bit if it is at least some character.
func isLowerHex(text []byte) bool {
	all := uint64(highBits)
	for at := 0; at < len(text); at += 8 {
		word := wordAt(text, at)
		isDigit := (word + lowBits*(128-'0')) &^ (word + lowBits*(127-'9'))
		isLetter := (word + lowBits*(128-'a')) &^ (word + lowBits*(127-'f'))
		all &= (isDigit | isLetter) &^ word
	}
	return all == highBits
}

const zeroID = "00000000000000000000000000000000"

// lowerHex maps a hex digit to its lower case, and any other byte to 0xff.
var lowerHex = func() (table [256]byte) {
	for c := range table {
		table[c] = 0xff
	}
	for _, digit := range []byte("0123456789abcdef") {
		table[digit] = digit
		if digit >= 'a' {
			table[digit-'a'+'A'] = digit
		}
	}
	return table
}()

func (r *spanRow) hasIDs() bool { return r.fields[spanTraceID] != nil && r.fields[spanID] != nil }

// setTimes takes nanoseconds since 1970, of which 0 means unknown.
func (r *spanRow) setTimes(start, end uint64) {
	if start > 0 {
		r.fields[spanStart] = strconv.AppendUint(r.times[0][:0], start, 10)
		r.fields[spanEnd] = strconv.AppendUint(r.times[1][:0], max(start, end), 10)
	}
}

func (r *spanRow) finish() [][]byte {
	for i, field := range r.fieldOf {
		if field >= 0 {
			r.values[i] = r.fields[field]
		}
	}
	return r.values
}
