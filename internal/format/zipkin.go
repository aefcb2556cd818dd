package format

import (
	"slices"
)

// OriginColumn tells apart Zipkin's records of one span id. Its value is a
// byte of the flags below, then the service and address that wrote the record.
const OriginColumn = "zipkin.origin"

// The flags of an origin. A record that has neither side may belong to either.
const (
	OriginCaller = 1 << iota
	OriginCallee
	OriginUnnamed
)

// zipkinDecoder reads Zipkin's v2 JSON: a list of spans, or a list of such lists.
type zipkinDecoder struct {
	*spanDecoder
	originAt int // among the columns, or -1
	origin   []byte
}

func newZipkinDialect(shared *spanDecoder) func() {
	d := &zipkinDecoder{spanDecoder: shared, originAt: slices.Index(shared.span.columns, OriginColumn)}
	return func() { d.eachOf(d.oneSpan) }
}

func (d *zipkinDecoder) oneSpan() {
	line := d.startSpan()
	d.origin = append(d.origin[:0], 0)
	var start, duration uint64
	shared := false
	for more := d.enter('{'); more; more = d.more('}') {
		switch name := d.key(); string(name) {
		case "timestamp":
			start = d.microseconds()
		case "duration":
			duration = d.microseconds()
		case "shared":
			shared = string(d.scalar()) == "true"
		default:
			d.spanMember(name)
		}
	}
	d.span.setTimes(start, start+duration)
	fields := &d.span.fields
	if d.originAt >= 0 {
		d.origin[0] = originFlags(string(fields[spanKind]), shared, string(fields[spanName]))
		d.span.values[d.originAt] = d.origin
	}
	d.finishSpan(line)
}

func originFlags(kind string, shared bool, name string) (flags byte) {
	switch {
	case kind == "client", kind == "producer":
		flags = OriginCaller
	case shared, kind == "server", kind == "consumer":
		flags = OriginCallee
	}
	if name == "" || name == "unknown" {
		flags |= OriginUnnamed
	}
	return flags
}

func (d *zipkinDecoder) spanMember(name []byte) {
	switch string(name) {
	case "traceId":
		d.setID(spanTraceID, d.scalar())
	case "id":
		d.setID(spanID, d.scalar())
	case "parentId":
		d.setID(spanParentID, d.scalar())
	case "name":
		d.span.fields[spanName] = d.scalar()
	case "kind":
		if kind := named(spanKinds, d.scalar()); kind != nil {
			d.span.fields[spanKind] = kind
		}
	case "localEndpoint":
		d.localEndpoint()
	case "tags":
		for more := d.enter('{'); more; more = d.more('}') {
			d.setTag(d.key(), d.scalar())
		}
	case "binaryAnnotations":
		d.fail("the span is in Zipkin's v1 format; export it from /api/v2")
	default:
		d.skip()
	}
}

// localEndpoint leaves out the port, which differs between the spans of one process.
func (d *zipkinDecoder) localEndpoint() {
	var service, ipv4, ipv6 []byte
	for more := d.enter('{'); more; more = d.more('}') {
		switch name, value := d.key(), d.scalar(); string(name) {
		case "serviceName":
			service = value
		case "ipv4":
			ipv4 = value
		case "ipv6":
			ipv6 = value
		}
	}
	d.span.setAttribute(d.span.values, serviceColumn, service)
	d.origin = append(append(append(d.origin, service...), ipv4...), ipv6...)
}
