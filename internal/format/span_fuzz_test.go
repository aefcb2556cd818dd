package format

import (
	"cmp"
	"encoding/base64"
	"encoding/hex"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

const (
	jaegerTrace = `{"spans":[{"traceID":"AB","spanID":"c","operationName":"get","startTime":17,"duration":3,"processID":"p",` +
		`"references":[{"refType":"FOLLOWS_FROM","traceID":"ab","spanID":"d"},{"refType":"CHILD_OF","traceID":"0ab","spanID":"e"}],` +
		`"tags":[{"key":"error","value":true},{"key":"span.kind","value":"client"},{"key":"a","value":5}]}],` +
		`"processes":{"p":{"serviceName":"shop","tags":[{"key":"a","value":"x"},{"key":"b","value":"y"}]}}}`
	jaegerSeed = `{"data":[` + jaegerTrace + `]}`
	zipkinSeed = `[{"traceId":"ab","id":"c","parentId":"d","name":"get","kind":"SERVER","timestamp":17,"duration":3,` +
		`"localEndpoint":{"serviceName":"shop"},"tags":{"a":"x","otel.status_code":"OK"}},{"traceId":"ab","id":"d","parentId":"d","tags":{"error":""}}]`
	otlpSpans = `[{"spans":[{"traceId":"AB","spanId":"AAAAAAAAAM0=","parentSpanId":"","name":"get","kind":2,"startTimeUnixNano":"17","endTimeUnixNano":18,` +
		`"status":{"code":"STATUS_CODE_ERROR"},"attributes":[{"key":"a","value":{"intValue":"5"}},{"value":{"boolValue":true},"key":"b"}]}]}]`
	otlpResource = `"resource":{"attributes":[{"key":"service.name","value":{"stringValue":"shop"}},{"key":"a","value":{"stringValue":"x"}}]}`
)

var (
	fuzzedColumns = append(spanColumns[:], "service.name", "a", "b")
	hexDigits     = regexp.MustCompile(`^[0-9a-fA-F]*$`)
)

// plainID is the reference for ids.
func plainID(text string, digits int) (id string, ok bool) {
	if raw, err := base64.StdEncoding.DecodeString(text); err == nil && strings.HasSuffix(text, "=") && len(text) <= base64.StdEncoding.EncodedLen(digits/2) {
		text = hex.EncodeToString(raw)
	}
	if ok = len(text) <= digits && hexDigits.MatchString(text); !ok || strings.Trim(text, "0") == "" {
		return "", ok
	}
	return strings.Repeat("0", digits-len(text)) + strings.ToLower(text), true
}

func FuzzSpanID(f *testing.F) {
	for _, text := range []string{"", "0", "AB", "123456789abcdef0", "123456789abcdefg", "123456789abcdef0123456789ABCDEF0", "AAAAAAAAAM0=", "AAAAAAAAAAAAAAAAAAAAqw=="} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for field, digits := range map[spanField]int{spanTraceID: 32, spanID: 16} {
			var row spanRow
			want, ok := plainID(text, digits)
			if require.Equal(t, ok, row.setID(field, []byte(text))); ok {
				require.Equal(t, want, string(row.fields[field]))
			}
		}
	})
}

// spanReference reads spans from a tree of encoding/json.
type spanReference struct {
	spans []map[string]string
	// isOdd says that the text is not as exporters write it, so that nothing is expected. isBad says that it must be refused.
	isOdd, isBad bool
}

// get returns the one member that has any of the names, or null.
func (r *spanReference) get(object node, names ...string) node {
	found := r.all(object, names...)
	r.isOdd = r.isOdd || len(found) > 1
	return append(found, node{kind: 'n'})[0]
}

func (r *spanReference) all(object node, names ...string) []node {
	return slices.DeleteFunc(slices.Clone(r.items(object, '{')), func(item node) bool { return !slices.Contains(names, item.name) })
}

func (r *spanReference) items(of node, kind rune) []node {
	r.isOdd = r.isOdd || of.kind != kind && of.kind != 'n'
	return of.items
}

func (r *spanReference) list(object node, names ...string) (items []node) {
	for _, list := range r.all(object, names...) {
		items = append(items, r.items(list, '[')...)
	}
	return items
}

func (r *spanReference) without(object node, names ...string) {
	r.isOdd = r.isOdd || len(r.all(object, names...)) > 0
}

func (r *spanReference) id(of node, digits int) string {
	id, ok := plainID(of.text, digits)
	r.isBad = r.isBad || !ok
	return id
}

func (r *spanReference) add(span, attributes map[string]string) {
	r.isBad = r.isBad || span["trace_id"] == "" || span["span_id"] == ""
	span["status"], span["kind"] = cmp.Or(span["status"], "unset"), cmp.Or(span["kind"], "unspecified")
	for _, name := range fuzzedColumns[spanFieldCount:] {
		span[name] = attributes[name]
	}
	r.spans = append(r.spans, span)
}

func (r *spanReference) check(t *testing.T, got []numberedRow, err error) {
	t.Helper()
	if r.isOdd {
		return
	} else if r.isBad {
		require.Error(t, err)
		return
	}
	require.NoError(t, err)
	var want [][]string
	for _, span := range r.spans {
		var row []string
		for _, column := range fuzzedColumns {
			row = append(row, span[column])
		}
		want = append(want, row)
	}
	require.ElementsMatch(t, want, valuesOf(got))
}

func fuzzDialect(f *testing.F, name Name, reference func(*spanReference, node)) {
	f.Fuzz(func(t *testing.T, text string) {
		got, err := decode(spanSyntax(name, []byte("{\n")), text, fuzzedColumns...)
		if tree, ok := treeOf(text); ok {
			var want spanReference
			reference(&want, tree)
			want.check(t, got, err)
		}
	})
}

var (
	statusNames = []string{"unset", "ok", "error"}
	kindNames   = []string{"unspecified", "internal", "server", "client", "producer", "consumer"}
)

func enumName(names []string, text string) string {
	for _, name := range names {
		if strings.EqualFold(name, text[strings.LastIndex(text, "_")+1:]) {
			return name
		}
	}
	return ""
}

func (r *spanReference) enum(names []string, of node) string {
	text := strings.TrimSuffix(of.text, ".0")
	if number, err := strconv.Atoi(text); err == nil && len(text) == 1 && number < len(names) {
		return names[number]
	}
	r.isBad = r.isBad || text != "" && enumName(names, text) == ""
	return enumName(names, text)
}

func (r *spanReference) otlpAttributes(owners ...node) map[string]string {
	attributes := map[string]string{}
	for _, owner := range owners {
		for _, pair := range r.list(owner, "attributes") {
			values := r.items(r.get(pair, "value"), '{')
			r.isOdd = r.isOdd || len(values) > 1
			typed := r.get(r.get(pair, "value"), "stringValue", "intValue", "boolValue", "doubleValue", "bytesValue")
			r.isOdd = r.isOdd || typed.text != append(values, node{})[0].text
			attributes[r.get(pair, "key").text] = typed.text
		}
	}
	return attributes
}

func (r *spanReference) otlp(request node) {
	r.without(request, "result", "trace", "traces", "status", "resourceLogs", "resourceMetrics", "resource_logs", "resource_metrics")
	batches := r.list(request, "resourceSpans", "resource_spans", "batches")
	r.isOdd = r.isOdd || len(batches) == 0
	for _, batch := range batches {
		resource := r.get(batch, "resource")
		r.otlpAttributes(resource)
		for _, scope := range r.list(batch, "scopeSpans", "scope_spans", "instrumentationLibrarySpans", "instrumentation_library_spans") {
			for _, span := range r.list(scope, "spans") {
				start := r.get(span, "startTimeUnixNano", "start_time_unix_nano").text
				if start == "0" {
					start = ""
				}
				r.add(map[string]string{
					"trace_id": r.id(r.get(span, "traceId", "trace_id"), 32), "span_id": r.id(r.get(span, "spanId", "span_id"), 16),
					"parent_span_id": r.id(r.get(span, "parentSpanId", "parent_span_id"), 16), "name": r.get(span, "name").text,
					"start_time_unix_nano": start,
					"end_time_unix_nano":   r.get(span, "endTimeUnixNano", "end_time_unix_nano").text,
					"kind":                 r.enum(kindNames, r.get(span, "kind")), "status": r.enum(statusNames, r.get(r.get(span, "status"), "code")),
				}, r.otlpAttributes(resource, span))
			}
		}
	}
}

func addOTLPSeeds(f *testing.F) {
	f.Add(`{"resourceSpans":[{` + otlpResource + `,"scopeSpans":` + otlpSpans + `}]}`)
	f.Add("{\"batches\": [\n{\"scopeSpans\":" + otlpSpans + "," + otlpResource + "}]}")
	f.Add(`{"resourceSpans":[{"instrumentationLibrarySpans":` + otlpSpans + `,"scopeSpans":[],` + otlpResource + `}]}`) // two lists before the resource
}

func FuzzOTLPJSON(f *testing.F) {
	addOTLPSeeds(f)
	fuzzDialect(f, OTLP, (*spanReference).otlp)
}

// FuzzOTLPRaw checks the spans that are cut out of a server's reply against encoding/json.
func FuzzOTLPRaw(f *testing.F) {
	addOTLPSeeds(f)
	type rawSpan struct {
		members        []node
		trace, service string
		start          int64
	}
	f.Fuzz(func(t *testing.T, text string) {
		reply, err := ReadRawReply([]byte(text))
		tree, ok := treeOf(text)
		r := spanReference{isOdd: !ok}
		r.without(tree, "result", "trace")
		var want, got []rawSpan
		for _, batch := range r.list(tree, "resourceSpans", "resource_spans", "batches") {
			service := r.otlpAttributes(r.get(batch, "resource"))["service.name"]
			for _, scope := range r.list(batch, "scopeSpans", "scope_spans", "instrumentationLibrarySpans", "instrumentation_library_spans") {
				for _, span := range r.list(scope, "spans") {
					written := r.get(span, "startTimeUnixNano", "start_time_unix_nano")
					start, err := strconv.ParseInt(written.text, 10, 64)
					r.isOdd = r.isOdd || err != nil && written.kind == 0
					want = append(want, rawSpan{span.items, r.get(span, "traceId", "trace_id").text, service, start})
				}
			}
		}
		if r.isOdd {
			return
		}
		require.NoError(t, err)
		for _, span := range reply.Spans {
			copied, _ := treeOf(string(span.Text))
			got = append(got, rawSpan{copied.items, span.Trace, span.Resource.Service, span.Start})
		}
		require.Equal(t, want, got)
	})
}

func (r *spanReference) times(span map[string]string, start, duration node) {
	microseconds := func(of node) uint64 {
		number, err := strconv.ParseUint(cmp.Or(of.text, "0"), 10, 51)
		r.isOdd = r.isOdd || err != nil
		return number
	}
	if from, length := microseconds(start), microseconds(duration); from > 0 {
		span["start_time_unix_nano"], span["end_time_unix_nano"] = strconv.FormatUint(from, 10)+"000", strconv.FormatUint(from+length, 10)+"000"
	}
}

func applyTag(span map[string]string, name, value string) {
	switch {
	case name == "error" && !strings.EqualFold(value, "false"):
		span["status"] = "error"
	case name == "otel.status_code" && span["status"] != "error":
		span["status"] = cmp.Or(enumName(statusNames, value), span["status"])
	case name == "span.kind":
		span["kind"] = cmp.Or(enumName(kindNames, value), span["kind"])
	}
}

func (r *spanReference) jaegerParent(span node, trace string) (parent string) {
	hasChild := false
	for _, reference := range r.list(span, "references") {
		written, target, isChild := r.get(reference, "traceID").text, r.get(reference, "spanID"), r.get(reference, "refType").text == "CHILD_OF"
		if id, _ := plainID(written, 32); (written == "" || id == trace) && !hasChild && (isChild || parent == "") {
			parent, hasChild = r.id(target, 16), isChild
		}
	}
	return parent
}

func (r *spanReference) jaegerTags(owner node, into map[string]string, each func(name, value string)) {
	for _, tag := range r.list(owner, "tags") {
		name, value := r.get(tag, "key").text, r.get(tag, "value").text
		r.isOdd = r.isOdd || name == "service.name" || value == ""
		into[name] = value
		each(name, value)
	}
}

func (r *spanReference) jaeger(envelope node) {
	r.without(envelope, "errors", "spans", "processes")
	traces := r.list(envelope, "data")
	r.isOdd = r.isOdd || len(traces) == 0
	for _, trace := range traces {
		r.without(trace, "errors", "data")
		processes, spans := r.get(trace, "processes"), r.items(r.get(trace, "spans"), '[')
		r.isOdd = r.isOdd || len(spans) == 0
		attributesOf := func(process node) map[string]string {
			attributes := map[string]string{"service.name": r.get(process, "serviceName").text}
			r.jaegerTags(process, attributes, func(_, _ string) {})
			return attributes
		}
		for _, process := range r.items(processes, '{') {
			attributesOf(process)
		}
		for _, written := range spans {
			r.without(written, "process", "parentSpanID")
			process := r.get(processes, r.get(written, "processID").text)
			r.isOdd = r.isOdd || process.kind != '{'
			span := map[string]string{
				"trace_id": r.id(r.get(written, "traceID"), 32), "span_id": r.id(r.get(written, "spanID"), 16), "name": r.get(written, "operationName").text,
			}
			span["parent_span_id"] = r.jaegerParent(written, span["trace_id"])
			r.times(span, r.get(written, "startTime"), r.get(written, "duration"))
			attributes := attributesOf(process)
			r.jaegerTags(written, attributes, func(name, value string) { applyTag(span, name, value) })
			r.add(span, attributes)
		}
	}
}

func FuzzJaeger(f *testing.F) {
	f.Add(jaegerSeed)
	f.Add(strings.ReplaceAll(jaegerSeed, `"0ab"`, `"AAAAAAAAAAAAAAAAAAAAqw=="`)) // a reference to its own trace in base64
	fuzzDialect(f, Jaeger, (*spanReference).jaeger)
}

func (r *spanReference) zipkin(list node) {
	r.isOdd = list.kind != '['
	for _, written := range list.items {
		r.without(written, "binaryAnnotations")
		span := map[string]string{
			"trace_id": r.id(r.get(written, "traceId"), 32), "span_id": r.id(r.get(written, "id"), 16),
			"name": r.get(written, "name").text, "kind": enumName(kindNames, r.get(written, "kind").text),
		}
		span["parent_span_id"] = r.id(r.get(written, "parentId"), 16)
		r.times(span, r.get(written, "timestamp"), r.get(written, "duration"))
		attributes := map[string]string{"service.name": r.get(r.get(written, "localEndpoint"), "serviceName").text}
		for _, tag := range r.items(r.get(written, "tags"), '{') {
			r.isOdd = r.isOdd || tag.name == "service.name" || tag.name == "span.kind"
			attributes[tag.name] = tag.text
			applyTag(span, tag.name, tag.text)
		}
		r.add(span, attributes)
	}
}

func FuzzZipkin(f *testing.F) {
	f.Add(zipkinSeed)
	fuzzDialect(f, Zipkin, (*spanReference).zipkin)
}
