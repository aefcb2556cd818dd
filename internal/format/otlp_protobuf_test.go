package format

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"
	otlp "go.opentelemetry.io/proto/otlp/trace/v1"
	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"
)

const everyKindOfValue = `{"resourceSpans":[{"resource":{"attributes":[
{"key":"service.name","value":{"stringValue":"shop"}},{"key":"pid","value":{"intValue":"7"}},{"key":"int","value":{"intValue":"1"}}]},
"scopeSpans":[{"scope":{"name":"library"},"spans":[{"traceId":"AAAAAAAAAAAAAAAAAAAAqw==","spanId":"AAAAAAAAAM0=","parentSpanId":"AAAAAAAAAM4=",
"name":"GET /items","kind":3,"flags":257,"startTimeUnixNano":"1750000000000000001","endTimeUnixNano":"1750000000000000002","status":{"message":"no","code":2},
"events":[{"name":"retry"}],"attributes":[{"key":"text","value":{"stringValue":" é "}},{"key":"int","value":{"intValue":"-5"}},
{"key":"bool","value":{"boolValue":false}},{"key":"double","value":{"doubleValue":0.25}},{"key":"bytes","value":{"bytesValue":"AQI="}},
{"key":"list","value":{"arrayValue":{"values":[{"intValue":"1"}]}}},{"key":"none"}]}]}]}]}`

var everyColumn = append(spanColumns[:], "service.name", "pid", "text", "int", "bool", "double", "bytes", "list", "none")

func protobufOfSpans(tb testing.TB, count int) []byte {
	tb.Helper()
	var data otlp.TracesData
	require.NoError(tb, protojson.Unmarshal([]byte(everyKindOfValue), &data))
	scope := data.ResourceSpans[0].ScopeSpans[0]
	for len(scope.Spans) < count {
		scope.Spans = append(scope.Spans, scope.Spans[0])
	}
	encoded, err := proto.Marshal(&data)
	require.NoError(tb, err)
	return encoded
}

func TestProtobufGivesTheValuesOfJSON(t *testing.T) {
	want, err := read(everyKindOfValue, everyColumn...)
	require.NoError(t, err)
	require.Equal(t, []string{"shop", "7", "é", "-5", "false", "0.25", "AQI=", "", ""}, want[0][spanFieldCount:])
	got, err := read(string(protobufOfSpans(t, 2)), everyColumn...)
	require.NoError(t, err)
	require.Equal(t, append(want, want...), got)
}

// Whatever both accept of a damaged message, they find as many spans in.
func TestDamagedProtobufAgainstTheGeneratedCode(t *testing.T) {
	whole := protobufOfSpans(t, 2)
	for at := range whole {
		for bit := range 8 {
			damaged := append([]byte(nil), whole...)
			damaged[at] ^= 1 << bit
			var data otlp.TracesData
			got, want := 0, 0
			err := otlpProtobuf{}.decoderOf(newSpanRow(everyColumn)).Decode(Chunk{Data: damaged}, func([][]byte, int64) error { got++; return nil })
			if err != nil || proto.Unmarshal(damaged, &data) != nil {
				continue
			}
			for _, resource := range data.ResourceSpans {
				for _, scope := range resource.ScopeSpans {
					want += len(scope.Spans)
				}
			}
			require.Equal(t, want, got, fmt.Sprint("byte ", at, ", bit ", bit))
		}
	}
}

func BenchmarkProtobuf(b *testing.B) {
	data := protobufOfSpans(b, 512)
	b.Run("rows", func(b *testing.B) {
		b.SetBytes(int64(len(data)))
		decoder := otlpProtobuf{}.decoderOf(newSpanRow(everyColumn))
		for b.Loop() {
			require.NoError(b, decoder.Decode(Chunk{Data: data}, func([][]byte, int64) error { return nil }))
		}
	})
	b.Run("generated code alone", func(b *testing.B) {
		b.SetBytes(int64(len(data)))
		for b.Loop() {
			require.NoError(b, proto.Unmarshal(data, &otlp.TracesData{}))
		}
	})
}
