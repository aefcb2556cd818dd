package format

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"encoding/hex"
	"io"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	common "go.opentelemetry.io/proto/otlp/common/v1"
	otlp "go.opentelemetry.io/proto/otlp/trace/v1"
	"google.golang.org/protobuf/encoding/protowire"
	"google.golang.org/protobuf/proto"
)

func spellValue(value *common.AnyValue) string {
	switch typed := value.GetValue().(type) {
	case *common.AnyValue_BoolValue:
		return strconv.FormatBool(typed.BoolValue)
	case *common.AnyValue_IntValue:
		return strconv.FormatInt(typed.IntValue, 10)
	case *common.AnyValue_DoubleValue:
		return strconv.FormatFloat(typed.DoubleValue, 'f', -1, 64)
	case *common.AnyValue_BytesValue:
		return base64.StdEncoding.EncodeToString(typed.BytesValue)
	}
	return strings.TrimSpace(value.GetStringValue())
}

func (r *spanReference) generatedSpan(span *otlp.Span, ofResource []*common.KeyValue) {
	id := func(raw []byte, digits int) string {
		r.isBad = r.isBad || len(raw)%8 != 0
		return r.id(node{text: hex.EncodeToString(raw)}, digits)
	}
	enum := func(names []string, number int32) string { return r.enum(names, node{text: strconv.Itoa(int(number))}) }
	row := map[string]string{
		"trace_id": id(span.TraceId, 32), "span_id": id(span.SpanId, 16), "parent_span_id": id(span.ParentSpanId, 16), "name": strings.TrimSpace(span.Name),
		"kind": enum(kindNames, int32(span.Kind)), "status": enum(statusNames, int32(span.Status.GetCode())),
	}
	if start := span.StartTimeUnixNano; start > 0 {
		row["start_time_unix_nano"], row["end_time_unix_nano"] = strconv.FormatUint(start, 10), strconv.FormatUint(max(start, span.EndTimeUnixNano), 10)
	}
	attributes := map[string]string{}
	for _, pair := range slices.Concat(ofResource, span.Attributes) {
		attributes[strings.TrimSpace(pair.Key)] = spellValue(pair.Value)
	}
	r.add(row, attributes)
}

func wrap(tag uint64, parts ...[]byte) []byte {
	return protowire.AppendBytes(protowire.AppendVarint(nil, tag), slices.Concat(parts...))
}

// FuzzOTLPProtobuf checks the walk of the wire format against the generated code. Its inputs are
// put at three depths of a message, since a change of one byte seldom keeps the lengths around it right.
func FuzzOTLPProtobuf(f *testing.F) {
	text := wrap(tagString, []byte(" x"))
	f.Add(protobufOfSpans(f, 1), wrap(tagName, []byte("get")), text)
	f.Add([]byte{}, wrap(tagStatus, []byte{tagStatusCode, 2}), []byte{tagInt, 5})
	f.Add([]byte{}, []byte{tagKind, 9}, []byte{tagDouble, 0, 0, 0, 0, 0, 0, 0xf0, 0x3f})
	f.Add([]byte{}, []byte{}, append([]byte{15 << 3, 1}, text...)) // an unknown field before a value
	f.Add([]byte{}, []byte{}, append(text, tagBool, 1))            // the last of two values counts
	f.Fuzz(func(t *testing.T, request, fields, value []byte) {
		id := []byte("01234567")
		span := wrap(tagSpan, wrap(tagTraceID, id, id), wrap(tagSpanID, id), wrap(tagSpanAttribute, wrap(tagKey, []byte("a")), wrap(tagValue, value)), fields)
		data := slices.Concat(wrap(tagResourceSpans, wrap(tagScopeSpans, span)), request)
		got, err := decode(otlpProtobuf{}, string(data), fuzzedColumns...)
		var generated otlp.TracesData
		if proto.Unmarshal(data, &generated) != nil || bytes.Contains(data, protowire.AppendVarint(nil, tagLibrarySpans)) {
			return // It checks parts that we pass over, and has forgotten the old name of a scope.
		}
		require.Equal(t, len(data), otlpProtobuf{}.cut(data))
		want := spanReference{isBad: len(generated.ProtoReflect().GetUnknown()) > 0}
		for _, batch := range generated.ResourceSpans {
			for _, scope := range batch.ScopeSpans {
				for _, span := range scope.Spans {
					want.generatedSpan(span, batch.Resource.GetAttributes())
				}
			}
		}
		// We also refuse a bad id or enum that a later one replaces, which no exporter writes.
		want.isOdd = err != nil && proto.Size(&generated) != len(data)
		want.check(t, got, err)
	})
}

// FuzzLengthPrefix checks the framing against slicing: all whole messages, and an error for anything after them.
func FuzzLengthPrefix(f *testing.F) {
	f.Add([]byte("\x00\x00\x00\x02{}\x00\x00\x00\x00\x00\x00\x00\x03\n\x01x"))
	f.Add([]byte("\x00\x00\x00\x02{}\x00\x00\x00\x05{"))
	f.Add([]byte("\x00\x00\x00\x02{}\x00\x00"))
	f.Fuzz(func(t *testing.T, data []byte) {
		got, err := io.ReadAll(&prefixedMessages{hold: func(int) {}, framed: bytes.NewReader(data)})
		var want []byte
		for len(data) >= prefixSize && int64(binary.BigEndian.Uint32(data)) <= int64(len(data)-prefixSize) {
			message := data[prefixSize:][:binary.BigEndian.Uint32(data)]
			if bytes.HasPrefix(message, zstdMagic) {
				return // A library unpacks it.
			}
			if want, data = append(want, message...), data[prefixSize+len(message):]; bytes.HasPrefix(message, []byte("{")) {
				want = append(want, '\n')
			}
		}
		require.Equal(t, string(want), string(got))
		require.Equal(t, len(data) > 0, err != nil, err)
	})
}
