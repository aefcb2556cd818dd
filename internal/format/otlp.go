package format

import (
	"bytes"
	"fmt"
)

// otlpDecoder reads OTLP's JSON encoding, and the dialects of Tempo and
// Jaeger: base64 ids, named enums and older member names.
type otlpDecoder struct {
	*spanDecoder
	// attributeLeads are by the place of an attribute in its list.
	attributeLeads [32]lead
}

func newOTLPDialect(shared *spanDecoder) func() { return (&otlpDecoder{spanDecoder: shared}).request }

func (d *otlpDecoder) request() {
	members, known := false, false
	for more := d.enter('{'); more; more = d.more('}') {
		members = true
		switch string(usualName(d.key())) {
		case "resourceSpans":
			for more := d.enter('['); more; more = d.more(']') {
				d.resourceSpans()
			}
		case "result", "trace":
			d.request()
		case "traces":
			d.fail("this is Tempo's answer to a search, which only lists traces; export each from /api/v2/traces/{id}, or use spec.source.tempo")
		case "status":
			if status := string(d.scalar()); status == "PARTIAL" || status == "1" {
				d.fail("Tempo marks the trace as partial; raise its max_bytes_per_trace and export the trace again, or remove it")
			}
			continue
		case "resourceLogs", "resourceMetrics":
			d.skip()
		default:
			d.skip()
			continue
		}
		known = true
	}
	if members && !known {
		d.fail("the object has no resourceSpans, so it is not OTLP; remove it, or set spec.format")
	}
}

func (d *otlpDecoder) resourceSpans() {
	clear(d.span.resource)
	hasResource := false
	var postponed []int
	for more := d.enter('{'); more; more = d.more('}') {
		switch string(usualName(d.key())) {
		case "resource":
			hasResource = true
			for more := d.enter('{'); more; more = d.more('}') {
				if string(d.key()) == "attributes" {
					d.attributes(d.span.resource)
				} else {
					d.skip()
				}
			}
		case "scopeSpans":
			if hasResource {
				d.scopeSpans()
			} else {
				postponed = append(postponed, d.at)
				d.skip()
			}
		default:
			d.skip()
		}
	}
	for _, position := range postponed {
		d.revisit(position, d.scopeSpans)
	}
}

func (d *otlpDecoder) scopeSpans() {
	for more := d.enter('['); more; more = d.more(']') {
		for more := d.enter('{'); more; more = d.more('}') {
			if string(d.key()) != "spans" {
				d.skip()
				continue
			}
			for more := d.enter('['); more; more = d.more(']') {
				d.oneSpan()
			}
		}
	}
}

func (d *otlpDecoder) oneSpan() {
	line := d.startSpan()
	for more := d.enter('{'); more; more = d.more('}') {
		d.spanMember(d.key())
	}
	d.finishSpan(line)
}

func (d *otlpDecoder) spanMember(name []byte) {
	fields := &d.span.fields
	switch string(name) {
	case "traceId":
		d.setID(spanTraceID, d.scalar())
	case "spanId":
		d.setID(spanID, d.scalar())
	case "parentSpanId":
		d.setID(spanParentID, d.scalar())
	case "name":
		fields[spanName] = d.scalar()
	case "kind":
		fields[spanKind] = d.enum(spanKinds)
	case "startTimeUnixNano":
		if fields[spanStart] = d.scalar(); string(fields[spanStart]) == "0" {
			fields[spanStart] = nil // as in protobuf
		}
	case "endTimeUnixNano":
		fields[spanEnd] = d.scalar()
	case "attributes":
		d.attributes(d.span.values)
	case "status":
		for more := d.enter('{'); more; more = d.more('}') {
			if string(d.key()) == "code" {
				fields[spanStatus] = d.enum(spanStatuses)
			} else {
				d.skip()
			}
		}
	default:
		if usual, found := otlpAliases[string(name)]; found { // Only now, since most spans need no look-up.
			d.spanMember(usual)
		} else {
			d.skip()
		}
	}
}

// enum reads a number, or a name such as STATUS_CODE_ERROR.
func (d *otlpDecoder) enum(values [][]byte) []byte {
	text := bytes.TrimSuffix(d.scalar(), []byte(".0"))
	if len(text) == 1 && int(text[0]-'0') < len(values) {
		return values[text[0]-'0']
	}
	if value := named(values, text); value != nil {
		return value
	}
	if len(text) > 0 {
		d.fail(fmt.Sprintf("%.40q is not a kind or status code of OTLP; mend or remove the span", text))
	}
	return values[0]
}

func (d *otlpDecoder) attributes(values [][]byte) {
	for more, place := d.enter('['), 0; more; more, place = d.more(']'), place+1 {
		name, value := d.attribute(place)
		d.span.setAttribute(values, name, value)
	}
}

func (d *otlpDecoder) attribute(place int) (name, value []byte) {
	// Most of a file is attributes, and exporters all write them alike.
	const opening = `{"key":`
	start, expected := d.at, &d.attributeLeads[uint(place)%uint(len(d.attributeLeads))]
	name, isUsual := d.follow(expected)
	if !isUsual && d.accept(opening) {
		name = d.scalar()
		if isUsual = d.accept(`,"value":{"stringValue":`) || d.accept(`,"value":{"intValue":`); isUsual {
			d.remember(expected, start, len(opening+`"`), name)
		}
	}
	if isUsual {
		if value = d.scalar(); d.accept("}}") {
			return name, value
		}
	}
	if d.fault == "" {
		d.at = start
	}
	for more := d.enter('{'); more; more = d.more('}') {
		switch string(d.key()) {
		case "key":
			name = d.scalar()
		case "value":
			if string(name) == jaegerWarnings {
				d.skipWarnings()
				continue
			}
			for more := d.enter('{'); more; more = d.more('}') {
				// The name tells the type, and all types are text here. Unknown members must be ignored.
				if kind, text := d.key(), d.scalar(); text != nil && (bytes.HasSuffix(kind, []byte("Value")) || bytes.HasSuffix(kind, []byte("_value"))) {
					value = text
				}
			}
		default:
			d.skip()
		}
	}
	return name, value
}
