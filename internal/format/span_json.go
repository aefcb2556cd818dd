package format

import (
	"bytes"
	"fmt"
	"math"
	"strconv"
)

// spanJSON is the syntax of the formats that hold spans in JSON.
type spanJSON struct {
	jsonFraming
	// dialect returns what reads one outermost object.
	dialect func(*spanDecoder) func()
}

func (s spanJSON) columns(peek func() (Chunk, error)) ([]Column, error) {
	return sampleSpans(peek, s.decoderOf)
}

func (s spanJSON) newFiller(columns []string) filler { return byRow{s.decoderOf(newSpanRow(columns))} }

func (s spanJSON) decoderOf(span spanRow) rowDecoder {
	decoder := &spanDecoder{jsonCursor: jsonCursor{jsonFraming: s.jsonFraming}, span: span}
	decoder.object = s.dialect(decoder)
	return decoder
}

// spanDecoder is what the dialects share.
type spanDecoder struct {
	jsonCursor
	object func()
	span   spanRow
	row    RowFunc
	err    error // from row
}

func (d *spanDecoder) Decode(chunk Chunk, row RowFunc) error {
	d.row, d.err = row, nil
	return d.eachObject(chunk, func() error {
		d.object()
		return d.err
	})
}

// startSpan returns the line of the span at hand.
func (d *spanDecoder) startSpan() int64 {
	d.span.start()
	d.peek()
	return d.lineAt(d.at)
}

func (d *spanDecoder) finishSpan(line int64) {
	if !d.span.hasIDs() {
		d.fail(withoutIDs)
	}
	if d.fault != "" {
		return
	}
	if d.err = d.row(d.span.finish(), line); d.err != nil {
		d.fail(d.err.Error())
	}
}

func (d *spanDecoder) setID(field spanField, text []byte) {
	if !d.span.setID(field, text) {
		d.fail(fmt.Sprintf("%.40q is not a %s in hex or base64; mend or remove the span", text, spanColumns[field]))
	}
}

// eachOf reads an object, or each object of an array.
func (d *spanDecoder) eachOf(object func()) {
	if d.peek() != '[' {
		object()
		return
	}
	for more := d.enter('['); more; more = d.more(']') {
		object()
	}
}

// revisit reads a value that was passed over at the given position.
func (d *spanDecoder) revisit(position int, value func()) {
	if end := d.at; position >= 0 && d.fault == "" {
		d.at = position
		value()
		d.at = max(d.at, end)
	}
}

// microseconds returns a time or a duration in nanoseconds, and 0 for none.
func (d *spanDecoder) microseconds() uint64 {
	const limit = math.MaxInt64 / 2000 // so that a time and a duration add up
	text := d.scalar()
	if len(text) == 0 {
		return 0
	}
	// Within the limit a float holds every whole number, and some tools write 1.7e+15.
	number, err := strconv.ParseFloat(string(text), 64)
	if err != nil || !(number < limit) {
		d.fail(fmt.Sprintf("%.40q is not a number of microseconds; mend or remove the span", text))
		return 0
	}
	return uint64(max(0, number)) * 1000
}

// setTag takes a tag of Jaeger or Zipkin, which keep a span's status and kind among them.
func (d *spanDecoder) setTag(name, value []byte) {
	fields := &d.span.fields
	switch string(name) {
	case "error":
		if !bytes.EqualFold(value, []byte("false")) {
			fields[spanStatus] = statusError
		}
	case "otel.status_code":
		if status := named(spanStatuses, value); status != nil && !bytes.Equal(fields[spanStatus], statusError) {
			fields[spanStatus] = status
		}
	case "span.kind":
		if kind := named(spanKinds, value); kind != nil {
			fields[spanKind] = kind
		}
	}
	d.span.setAttribute(d.span.values, name, value)
}
