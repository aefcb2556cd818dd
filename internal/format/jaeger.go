package format

import (
	"bytes"
	"fmt"
	"regexp"
)

// JaegerCutNotice finds the warning that is Jaeger's only sign of a trace over its max_trace_size.
var JaegerCutNotice = regexp.MustCompile(`"trace has more than \d+ spans, showing first `)

// jaegerWarnings is the attribute that holds a span's warnings in Jaeger's OTLP.
const jaegerWarnings = "@jaeger@warnings"

// skipWarnings refuses a trace that Jaeger has cut.
func (d *spanDecoder) skipWarnings() {
	start := d.at
	if d.skip(); d.fault == "" && JaegerCutNotice.Match(d.data[start:d.at]) {
		d.fail("Jaeger has given only the first spans of the trace; raise its max_trace_size, and export the trace again")
	}
}

// jaegerDecoder reads the JSON of Jaeger's UI and its API: traces, bare or in an envelope.
type jaegerDecoder struct {
	*spanDecoder
	// processes holds the values of each process of the trace at hand, by its id.
	processes  map[string][][]byte
	references []jaegerReference
	// referred gives a reference's trace id its one spelling.
	referred spanRow
}

type jaegerReference struct {
	trace, span []byte
	isChild     bool
}

func newJaegerDialect(shared *spanDecoder) func() {
	return (&jaegerDecoder{spanDecoder: shared}).envelopeOrTrace
}

func (d *jaegerDecoder) envelopeOrTrace() {
	d.processes = nil
	known, spans := false, -1
	for more := d.enter('{'); more; more = d.more('}') {
		switch string(d.key()) {
		case "data":
			if known = true; !d.acceptNull() {
				d.eachOf(d.envelopeOrTrace)
			}
		case "errors":
			d.errors()
		case "spans": // They need the processes, which usually follow.
			known, spans = true, d.at
			d.skip()
		case "processes":
			d.processes = map[string][][]byte{}
			for more := d.enter('{'); more; more = d.more('}') {
				id := string(d.key())
				d.processes[id] = d.process()
			}
		default:
			d.skip()
		}
	}
	if !known {
		d.fail("the object has neither data nor spans, so it is not Jaeger's; remove it, or set spec.format")
	}
	d.revisit(spans, func() {
		for more := d.enter('['); more; more = d.more(']') {
			d.oneSpan()
		}
	})
}

// errors refuses an answer that has any, since traces are then missing from it.
func (d *jaegerDecoder) errors() {
	if !d.enter('[') {
		return
	}
	var message []byte
	for more := d.enter('{'); more; more = d.more('}') {
		if name, value := d.key(), d.scalar(); string(name) == "msg" {
			message = value
		}
	}
	d.fail(fmt.Sprintf("Jaeger answered with the error %.120q, so traces are missing; export them again", message))
}

func (d *jaegerDecoder) process() [][]byte {
	values := make([][]byte, len(d.span.values))
	for more := d.enter('{'); more; more = d.more('}') {
		switch string(d.key()) {
		case "serviceName":
			d.span.setAttribute(values, serviceColumn, d.scalar())
		case "tags":
			for more := d.enter('['); more; more = d.more(']') {
				name, value := d.tag()
				d.span.setAttribute(values, name, value)
			}
		default:
			d.skip()
		}
	}
	return values
}

func (d *jaegerDecoder) tag() (name, value []byte) {
	for more := d.enter('{'); more; more = d.more('}') {
		switch string(d.key()) {
		case "key":
			name = d.scalar()
		case "value":
			value = d.scalar()
		default:
			d.skip()
		}
	}
	return name, value
}

func (d *jaegerDecoder) oneSpan() {
	line := d.startSpan()
	d.references = d.references[:0]
	var start, duration uint64
	var process [][]byte
	for more := d.enter('{'); more; more = d.more('}') {
		switch name := d.key(); string(name) {
		case "startTime":
			start = d.microseconds()
		case "duration":
			duration = d.microseconds()
		case "processID":
			if listed := d.processes[string(d.scalar())]; listed != nil {
				process = listed
			}
		case "process":
			if !d.acceptNull() {
				process = d.process()
			}
		default:
			d.spanMember(name)
		}
	}
	if process == nil {
		d.fail("a span's process is not among the processes of its trace; export the trace again")
	}
	for i, value := range process {
		if d.span.values[i] == nil {
			d.span.values[i] = value
		}
	}
	d.span.setTimes(start, start+duration)
	d.chooseParent()
	d.finishSpan(line)
}

func (d *jaegerDecoder) spanMember(name []byte) {
	switch string(name) {
	case "traceID":
		d.setID(spanTraceID, d.scalar())
	case "spanID":
		d.setID(spanID, d.scalar())
	case "parentSpanID":
		d.setID(spanParentID, d.scalar())
	case "operationName":
		d.span.fields[spanName] = d.scalar()
	case "references":
		for more := d.enter('['); more; more = d.more(']') {
			d.references = append(d.references, d.reference())
		}
	case "tags":
		for more := d.enter('['); more; more = d.more(']') {
			d.setTag(d.tag())
		}
	case "warnings":
		d.skipWarnings()
	default:
		d.skip()
	}
}

func (d *jaegerDecoder) reference() (reference jaegerReference) {
	for more := d.enter('{'); more; more = d.more('}') {
		switch name, value := d.key(), d.scalar(); string(name) {
		case "refType":
			reference.isChild = string(value) == "CHILD_OF"
		case "traceID":
			reference.trace = value
		case "spanID":
			reference.span = value
		}
	}
	return reference
}

// chooseParent takes the first CHILD_OF reference within the trace or, failing that, the first FOLLOWS_FROM.
func (d *jaegerDecoder) chooseParent() {
	for _, reference := range d.references {
		if len(reference.trace) > 0 && !d.isOwnTrace(reference.trace) {
			continue
		}
		if reference.isChild || d.span.fields[spanParentID] == nil {
			d.setID(spanParentID, reference.span)
		}
		if reference.isChild {
			return
		}
	}
}

func (d *jaegerDecoder) isOwnTrace(id []byte) bool {
	return d.referred.setID(spanTraceID, id) && bytes.Equal(d.referred.fields[spanTraceID], d.span.fields[spanTraceID])
}

func (d *jaegerDecoder) acceptNull() bool { return d.peek() == 'n' && d.accept("null") }
