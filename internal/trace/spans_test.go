package trace_test

import (
	"encoding/binary"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/klauspost/compress/zstd"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	common "go.opentelemetry.io/proto/otlp/common/v1"
	resource "go.opentelemetry.io/proto/otlp/resource/v1"
	otlp "go.opentelemetry.io/proto/otlp/trace/v1"
	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"

	"tracegate.dev/tracegate/internal/trace"
)

type object = map[string]any

type span struct {
	trace, id, parent, start, end uint64 // times are in microseconds
	service, name                 string
	version                       int64
	failed                        bool
}

// randomSpans returns spans in random order, and their traces as read renders them.
func randomSpans(traces int) (spans []span, want map[string]string) {
	random := rand.New(rand.NewPCG(6, 6))
	clock := uint64(1_750_000_000_000_000)
	var grow func(trace, parent uint64, depth int) string
	grow = func(trace, parent uint64, depth int) string {
		clock++
		s := span{
			trace: trace, id: random.Uint64() >> random.IntN(9), parent: parent, start: clock, service: []string{"cart", "shop"}[random.IntN(2)],
			name: fmt.Sprint("op", random.IntN(5)), version: random.Int64N(2), failed: random.IntN(9) == 0,
		}
		var children []string
		for range random.IntN(4 - depth) {
			children = append(children, grow(trace, s.id, depth+1))
		}
		clock++
		s.end = clock
		spans = append(spans, s)
		text := s.service + " " + s.name + map[bool]string{true: " (error)"}[s.failed]
		if len(children) > 0 {
			text += "[" + strings.Join(children, ", ") + "]"
		}
		return text
	}
	want = map[string]string{}
	for id := range uint64(traces) {
		want[fmt.Sprintf("%032x", id+1)] = grow(id+1, 0, 0)
	}
	random.Shuffle(len(spans), func(i, j int) { spans[i], spans[j] = spans[j], spans[i] })
	return spans, want
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func asCSV(spans []span) string {
	rows := []string{"trace_id,span_id,parent_id,service,name,start,end,error,version"}
	for _, s := range spans {
		rows = append(rows, fmt.Sprintf("%032x,%d,%d,%s,%s,%d,%d,%t,%d", s.trace, s.id, s.parent, s.service, s.name, s.start, s.end, s.failed, s.version))
	}
	return strings.Join(rows, "\n")
}

func asOTLP(spans []span) *otlp.TracesData {
	var data otlp.TracesData
	for _, s := range spans {
		one := &otlp.Span{
			TraceId: binary.BigEndian.AppendUint64(make([]byte, 8), s.trace), SpanId: binary.BigEndian.AppendUint64(nil, s.id),
			Name: s.name, StartTimeUnixNano: s.start * 1000, EndTimeUnixNano: s.end * 1000,
			Attributes: []*common.KeyValue{{Key: "status.code", Value: &common.AnyValue{Value: &common.AnyValue_BoolValue{}}}},
		}
		if s.parent != 0 {
			one.ParentSpanId = binary.BigEndian.AppendUint64(nil, s.parent)
		}
		if s.failed {
			one.Status = &otlp.Status{Code: otlp.Status_STATUS_CODE_ERROR}
		}
		data.ResourceSpans = append(data.ResourceSpans, &otlp.ResourceSpans{
			Resource: &resource.Resource{Attributes: []*common.KeyValue{
				{Key: "service.name", Value: &common.AnyValue{Value: &common.AnyValue_StringValue{StringValue: s.service}}},
				{Key: "version", Value: &common.AnyValue{Value: &common.AnyValue_IntValue{IntValue: s.version}}},
			}},
			ScopeSpans: []*otlp.ScopeSpans{{Spans: []*otlp.Span{one}}},
		})
	}
	return &data
}

func asProtobuf(spans []span) string { return string(must(proto.Marshal(asOTLP(spans)))) }

// asOTLPJSON has ids in base64 and enums by name, as Tempo has.
func asOTLPJSON(spans []span) string { return string(must(protojson.Marshal(asOTLP(spans)))) }

func asJaeger(spans []span) string {
	var traces []object
	for _, s := range spans {
		id := fmt.Sprintf("%x", s.trace)
		references := []object{{"refType": "CHILD_OF", "traceID": "ffffff", "spanID": fmt.Sprintf("%x", s.id)}}
		if s.parent != 0 {
			references = append(references, object{"refType": []string{"CHILD_OF", "FOLLOWS_FROM"}[s.id%2], "traceID": id, "spanID": fmt.Sprintf("%x", s.parent)})
		}
		traces = append(traces, object{
			"spans": []object{{
				"traceID": id, "spanID": fmt.Sprintf("%X", s.id), "operationName": s.name, "references": references, "processID": "p1",
				"startTime": s.start, "duration": s.end - s.start, "tags": []object{{"key": "error", "type": "bool", "value": s.failed}},
			}},
			"processes": object{"p1": object{"serviceName": s.service, "tags": []object{{"key": "version", "value": s.version}}}},
		})
	}
	return string(must(json.Marshal(object{"data": traces, "errors": nil})))
}

func asZipkin(spans []span) string {
	var list []object
	for _, s := range spans {
		tags := object{"version": fmt.Sprint(s.version)}
		if s.failed {
			tags["error"] = ""
		}
		list = append(list, object{
			"traceId": fmt.Sprintf("%016x", s.trace), "id": fmt.Sprintf("%016x", s.id), "parentId": fmt.Sprintf("%016x", s.parent), "name": s.name,
			"timestamp": s.start, "duration": s.end - s.start, "localEndpoint": object{"serviceName": s.service}, "tags": tags,
		})
	}
	return string(must(json.Marshal(list)))
}

func packed(text string) string { return string(zstd.EncodeTo(nil, []byte(text))) }

func prefixed(text string) string {
	return string(binary.BigEndian.AppendUint32(nil, uint32(len(text)))) + text
}

// batchWriters give a batch as it stands in a file of many.
var batchWriters = map[string]func([]span) string{
	"OTLP JSON":                func(s []span) string { return asOTLPJSON(s) + "\n" },
	"OTLP JSON, each zstd":     func(s []span) string { return prefixed(packed(asOTLPJSON(s))) },
	"protobuf":                 asProtobuf,
	"protobuf, prefixed":       func(s []span) string { return prefixed(asProtobuf(s)) },
	"protobuf, each zstd":      func(s []span) string { return prefixed(packed(asProtobuf(s))) },
	"protobuf, prefixed, zstd": func(s []span) string { return packed(prefixed(asProtobuf(s))) },
	"Jaeger":                   func(s []span) string { return asJaeger(s) + "\n" },
	"Zipkin":                   func(s []span) string { return asZipkin(s) + "\n" },
	"Zipkin API":               func(s []span) string { return "[" + asZipkin(s) + "]\n" },
}

func inBatches(spans []span, write func([]span) string) string {
	var text strings.Builder
	for batch := range slices.Chunk(spans, 50) {
		text.WriteString(write(batch))
	}
	return text.String()
}

// Spans are shuffled, so parents come in later batches and files, and some batches come twice.
func TestEveryFormatOfSpansGivesTheSameTraces(t *testing.T) {
	spans, want := randomSpans(300)
	selector := trace.Selector{trace.In("version", []string{"1"})}
	wantSelected, wantStats, err := read(t, trace.Options{}, selector, asCSV(spans))
	require.NoError(t, err)
	require.Equal(t, want, mustRead(t, asCSV(spans)))
	require.NotEqual(t, want, wantSelected)
	var mixed []string
	for name, write := range batchWriters {
		files := []string{inBatches(spans[:700], write), inBatches(spans[600:], write)}
		assert.Equal(t, want, mustRead(t, files...), name)
		selected, stats, err := read(t, trace.Options{}, selector, files...)
		require.NoError(t, err, name)
		assert.Equal(t, wantSelected, selected, name)
		assert.Equal(t, []any{wantStats.From, wantStats.To, wantStats.Events}, []any{stats.From, stats.To, stats.Events}, name)

		share := len(spans)/len(batchWriters) + 1
		mixed = append(mixed, write(spans[len(mixed)*share:min(len(spans), (len(mixed)+1)*share)]))
	}
	assert.Equal(t, want, mustRead(t, mixed...), "ids in hex, in base64 and without leading zeros name one trace")
	assert.Equal(t, want, mustRead(t, gzipped(t, asProtobuf(spans))), "as the S3 exporter writes it")
}

func TestProtobufOfManyChunks(t *testing.T) {
	spans, want := randomSpans(300)
	once := asProtobuf(spans)
	times := 10<<20/len(once) + 1
	require.Equal(t, want, mustRead(t, strings.Repeat(prefixed(once), times)))
	_, _, err := read(t, trace.Options{}, nil, strings.Repeat(once, times)+once[:9])
	require.ErrorContains(t, err, fmt.Sprintf("record %d: the protobuf breaks off", times*len(spans)+1))
}

func TestSpansCutAnywhereAreLeftOutIfLiveAndOtherwiseRefused(t *testing.T) {
	spans, _ := randomSpans(5)
	for _, name := range []string{"protobuf", "protobuf, prefixed", "protobuf, each zstd", "OTLP JSON, each zstd"} {
		whole, last := batchWriters[name](spans[1:]), batchWriters[name](spans[:1])
		want := mustRead(t, whole)
		for _, length := range []int{1, 2, 4, 5, len(last) / 2, len(last) - 1} {
			got, stats, err := read(t, trace.Options{Live: true}, nil, whole+last[:length])
			require.NoError(t, err, name, length)
			assert.Equal(t, want, got, name, length)
			assert.EqualValues(t, 1, stats.Skipped[trace.SkippedCutRecord], name, length)
			_, _, err = read(t, trace.Options{}, nil, whole+last[:length])
			assert.ErrorContains(t, err, "breaks off", name, length)
		}
	}
}

func TestChildStampedBeforeItsParent(t *testing.T) {
	spans := []span{
		{trace: 1, id: 2, parent: 1, start: 1e15 - 9, end: 1e15 - 5, service: "db", name: "child"},
		{trace: 1, id: 1, start: 1e15, end: 1e15 + 9, service: "web", name: "root"},
	}
	for name, write := range batchWriters {
		assert.Equal(t, map[string]string{fmt.Sprintf("%032x", 1): "web root[db child]"}, mustRead(t, write(spans)), name)
	}
}

func zipkinRecord(id, parent, service string, start int, more string) string {
	if start > 0 {
		more += fmt.Sprintf(`,"timestamp":%d,"duration":1`, 1_750_000_000_000_000+start)
	}
	return fmt.Sprintf(`[{"traceId":"a","id":%q,"parentId":%q,"localEndpoint":{"serviceName":%q}%s}]`, id, parent, service, more)
}

func TestZipkinSharedIDsAndFragmentsInAnyOrderOfFiles(t *testing.T) {
	records := []string{
		zipkinRecord("1", "", "web", 1, `,"name":"root","kind":"SERVER","shared":true`),
		zipkinRecord("2", "1", "web", 10, `,"name":"call","kind":"CLIENT"`),
		zipkinRecord("2", "", "cart", 9, `,"name":"serve","kind":"SERVER","shared":true`),
		zipkinRecord("2", "1", "cart", 0, `,"tags":{"error":"late"}`),
		zipkinRecord("3", "2", "cart", 12, `,"name":"query"`),
		zipkinRecord("4", "2", "web", 14, `,"name":"decode"`),
		// A call to itself, with the same name and time on both sides and no mark of sharing.
		zipkinRecord("5", "1", "web", 20, `,"name":"self","kind":"CLIENT"`),
		zipkinRecord("5", "1", "web", 20, `,"name":"self","kind":"SERVER"`),
		zipkinRecord("6", "5", "web", 21, `,"name":"inner"`),
		// Two receivers of one message, one of which gets its name late.
		zipkinRecord("7", "1", "web", 30, `,"name":"send","kind":"PRODUCER"`),
		zipkinRecord("7", "1", "mail", 32, `,"shared":true`),
		zipkinRecord("7", "1", "mail", 0, `,"name":"take"`),
		zipkinRecord("7", "1", "bill", 34, `,"shared":true`),
		zipkinRecord("8", "7", "mail", 36, `,"name":"post"`),
		// The caller's half is lost, and the only child has no time.
		zipkinRecord("9", "1", "ads", 40, `,"name":"pick","kind":"SERVER","shared":true`),
		zipkinRecord("a", "9", "ads", 0, `,"name":"rank"`),
	}
	want := map[string]string{fmt.Sprintf("%032x", 10): "web root[web call[cart serve (error)[cart query], web decode], " +
		"web self[web self[web inner]], web send[mail take[mail post], bill], ads pick[ads rank]]"}
	require.Equal(t, want, mustRead(t, strings.Join(records, "\n")))
	random := rand.New(rand.NewPCG(5, 5))
	for range 50 {
		files := append(slices.Clone(records), records[random.IntN(len(records)):]...)
		random.Shuffle(len(files), func(i, j int) { files[i], files[j] = files[j], files[i] })
		require.Equal(t, want, mustRead(t, files...))
	}
}

func TestEmptyAnswersAmongOthersChangeNothing(t *testing.T) {
	spans, want := randomSpans(3)
	require.Equal(t, want, mustRead(t, "[]\n", asZipkin(spans), `{"data":[],"total":0,"limit":0,"offset":0,"errors":null}`, "[ ]"))
}

func TestSpansThatAreRefused(t *testing.T) {
	const cutByJaeger = `"trace has more than 2 spans, showing first 2 spans only"`
	var crowd []string
	for i := range 1001 {
		crowd = append(crowd, zipkinRecord("1", "", "web", i+1, `,"name":"x"`))
	}
	spans, _ := randomSpans(1)
	for text, want := range map[string]string{
		strings.Join(crowd, "\n"): "over 1000 spans with one id",
		`{"data":null,"total":0,"limit":0,"offset":0,"errors":[{"code":404,"msg":"trace not found"}]}`:           `the error "trace not found"`,
		strings.Replace(asJaeger(spans), `"errors":null`, `"errors":[{"msg":"timeout"}]`, 1):                     `the error "timeout"`,
		strings.Replace(asJaeger(spans), `"processID":"p1"`, `"processID":"p2"`, 1):                              "not among the processes",
		`{"traces":[{"traceID":"1","rootServiceName":"web"}],"metrics":{}}`:                                      "Tempo's answer to a search",
		`{"trace":` + asOTLPJSON(spans) + `,"status":"PARTIAL"}`:                                                 "partial",
		strings.Replace(asJaeger(spans), `"processID":"p1"`, `"processID":"p1","warnings":[`+cutByJaeger+`]`, 1): "max_trace_size",
		`{"result":{"resourceSpans":[{"scopeSpans":[{"spans":[{"traceId":"1","spanId":"1","name":"a","attributes":[` +
			`{"key":"@jaeger@warnings","value":{"arrayValue":{"values":[{"stringValue":` + cutByJaeger + `}]}}}]}]}]}]}}`: "max_trace_size",
		`[{"traceId":"1","id":"1","binaryAnnotations":[]}]`:                 "v1 format",
		zipkinRecord("1", "", "web", 0, `,"timestamp":1750000000000000000`): "not a number of microseconds",
		"\n\x0b\x12\x09\x12\x07\n\x05hello":                                 "record 1: a span has no valid trace id",
		prefixed(asProtobuf(spans)) + "\xff\xff\xff\xff":                    "a message is longer than the limit",
		prefixed(packed(asProtobuf(spans))[:20]):                            "message 1 does not unpack",
	} {
		_, _, err := read(t, trace.Options{}, nil, text)
		assert.ErrorContains(t, err, want)
	}
}

func TestShuffledRowsAMillisecondApartKeepTheirOrder(t *testing.T) {
	var rows, want []string
	for i := range 200 {
		want = append(want, fmt.Sprint("e", i))
		rows = append(rows, fmt.Sprintf("t,2025-01-01T06:00:00.%03dZ,e%d\n", i, i))
	}
	rand.New(rand.NewPCG(1, 2)).Shuffle(len(rows), func(i, j int) { rows[i], rows[j] = rows[j], rows[i] })
	require.Equal(t, map[string]string{"t": strings.Join(want, ", ")}, mustRead(t, "trace,time,event\n"+strings.Join(rows, "")))
}
