package format

// otlpAliases has the usual name for each other one that OTLP's JSON is written with.
var otlpAliases = map[string][]byte{
	"resource_spans":                []byte("resourceSpans"),
	"batches":                       []byte("resourceSpans"),
	"resource_logs":                 []byte("resourceLogs"),
	"resource_metrics":              []byte("resourceMetrics"),
	"scope_spans":                   []byte("scopeSpans"),
	"instrumentationLibrarySpans":   []byte("scopeSpans"),
	"instrumentation_library_spans": []byte("scopeSpans"),
	"trace_id":                      []byte("traceId"),
	"span_id":                       []byte("spanId"),
	"parent_span_id":                []byte("parentSpanId"),
	"start_time_unix_nano":          []byte("startTimeUnixNano"),
	"end_time_unix_nano":            []byte("endTimeUnixNano"),
}

func usualName(name []byte) []byte {
	if usual, found := otlpAliases[string(name)]; found {
		return usual
	}
	return name
}
