package format

import (
	"bytes"
	"regexp"
	"slices"
)

var startsAsOTLP = regexp.MustCompile(
	`^[\s\[]*\{\s*("(result|trace)"\s*:\s*\{\s*)?"(resource_?(?i:spans|logs|metrics)"|batches"\s*:\s*\[\s*\{)`)

// HoldsSpans says whether the format fixes the columns of its rows as those of spans.
func (n Name) HoldsSpans() bool { return n == OTLP || n == Jaeger || n == Zipkin }

// detectSpans returns the format of spans that a file starts as, or Auto.
func detectSpans(head []byte) Name {
	mentions := func(name string) bool { return bytes.Contains(head, []byte(`"`+name+`"`)) }
	members := firstMembers(head)
	has := func(name string) bool { return slices.Contains(members, name) }
	switch {
	case startsAsProtobuf(head), startsAsOTLP.Match(head), bytes.Contains(head, []byte(`"resourceSpans":`)):
		return OTLP
	case has("traces") && (mentions("rootServiceName") || mentions("inspectedBytes") || mentions("completedJobs")):
		return OTLP // Tempo's answer to a search, which the decoder explains
	case (has("data") || has("spans")) && mentions("spans") && mentions("spanID") && mentions("operationName"),
		has("data") && has("total") && has("offset") && has("errors"):
		return Jaeger
	case has("traceId") && has("id") && (mentions("localEndpoint") || mentions("binaryAnnotations")):
		return Zipkin
	default:
		return Auto
	}
}

// firstMembers returns the names in the first JSON object, as far as head goes.
func firstMembers(head []byte) (names []string) {
	s := scanner{data: bytes.TrimLeft(head, "[], \t\r\n")}
	for more := s.enter('{'); more; more = s.more('}') {
		names = append(names, string(s.key()))
		s.skip()
	}
	return names
}

func spanSyntax(format Name, head []byte) syntax {
	switch {
	case format == Jaeger:
		return spanJSON{newJSONFraming(head, "data"), newJaegerDialect}
	case format == Zipkin:
		return spanJSON{newJSONFraming(head), newZipkinDialect}
	case startsAsProtobuf(head):
		return otlpProtobuf{}
	default:
		return spanJSON{newJSONFraming(head, "result", "trace", "resourceSpans", "resource_spans", "batches"), newOTLPDialect}
	}
}
