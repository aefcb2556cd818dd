package format

import (
	"errors"
	"strconv"
)

// RawSpan is a span of OTLP JSON as it was written, with what a source needs to sort it.
type RawSpan struct {
	Text     []byte
	Trace    string
	Start    int64
	Resource *RawResource
}

// RawResource has no Text if the spans came without a resource.
type RawResource struct {
	Text    []byte
	Service string
}

// RawReply is the JSON objects that a server of traces has answered with. Its texts are parts of the answer.
type RawReply struct {
	Spans []RawSpan
	// Objects has the members of each outermost object.
	Objects []map[string][]byte
}

// ReadRawReply finds the spans of a reply in one pass.
func ReadRawReply(text []byte) (RawReply, error) {
	r := rawReader{otlpDecoder: otlpDecoder{spanDecoder: &spanDecoder{}}}
	r.reset(text)
	for r.peek(); r.at < len(text); r.peek() {
		r.Objects = append(r.Objects, r.envelope())
	}
	if r.fault != "" {
		return RawReply{}, errors.New(r.fault)
	}
	return r.RawReply, nil
}

type rawReader struct {
	otlpDecoder
	RawReply
}

// textOf returns the value that read steps over.
func (r *rawReader) textOf(read func()) []byte {
	r.peek()
	start := r.at
	read()
	return r.data[start:r.at]
}

func (r *rawReader) each(item func()) {
	for more := r.enter('['); more; more = r.more(']') {
		item()
	}
}

// member reads the list of one name in an object, and passes over the rest.
func (r *rawReader) member(name string, item func()) {
	for more := r.enter('{'); more; more = r.more('}') {
		if string(r.key()) == name {
			r.each(item)
		} else {
			r.skip()
		}
	}
}

func (r *rawReader) envelope() map[string][]byte {
	members := map[string][]byte{}
	for more := r.enter('{'); more; more = r.more('}') {
		name := r.key()
		members[string(name)] = r.textOf(func() {
			switch string(usualName(name)) {
			case "result", "trace":
				r.envelope()
			case "resourceSpans":
				r.each(r.batch)
			default:
				r.skip()
			}
		})
	}
	return members
}

func (r *rawReader) batch() {
	resource := &RawResource{}
	attribute := func() {
		if name, value := r.attribute(0); string(name) == string(serviceColumn) {
			resource.Service = string(value)
		}
	}
	for more := r.enter('{'); more; more = r.more('}') {
		switch string(usualName(r.key())) {
		case "resource":
			resource.Text = r.textOf(func() { r.member("attributes", attribute) })
		case "scopeSpans":
			r.each(func() { r.member("spans", func() { r.rawSpan(resource) }) })
		default:
			r.skip()
		}
	}
}

func (r *rawReader) rawSpan(resource *RawResource) {
	span := RawSpan{Resource: resource}
	span.Text = r.textOf(func() {
		for more := r.enter('{'); more; more = r.more('}') {
			switch string(usualName(r.key())) {
			case "traceId":
				span.Trace = string(r.scalar())
			case "startTimeUnixNano":
				span.Start = r.wholeNumber()
			default:
				r.skip()
			}
		}
	})
	r.Spans = append(r.Spans, span)
}

func (r *rawReader) wholeNumber() int64 {
	text := r.scalar()
	number, err := strconv.ParseInt(string(text), 10, 64)
	if err != nil && text != nil {
		r.unexpected("a whole number")
	}
	return number
}
