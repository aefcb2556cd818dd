package format_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"tracegate.dev/tracegate/internal/format"
)

func TestALongDocumentIsReadInParts(t *testing.T) {
	const members = 2500
	// Brackets in a string are no seam.
	padding := `"padding":"` + strings.Repeat(`\"}],[{ `, 500) + `"`
	otlp := `{"scopeSpans":[{"spans":[{"traceId":"%032[1]x","spanId":"%016[1]x","name":"n%[1]d",%[2]s}]}],` +
		`"resource":{"attributes":[{"key":"service.name","value":{"stringValue":"s%[1]d"}}]}}`
	jaeger := `{"spans":[{"traceID":"%[1]x","spanID":"%[1]x","operationName":"n%[1]d","processID":"p",%[2]s}],"processes":{"p":{"serviceName":"s%[1]d"}}}`
	zipkin := `{"traceId":"%016[1]x","id":"%016[1]x","name":"n%[1]d","localEndpoint":{"serviceName":"s%[1]d"},%[2]s}`
	record := `{"name":"n%[1]d","service":{"name":"s%[1]d"},%[2]s}`
	for name, c := range map[string]struct{ head, member, separator, tail string }{
		"OTLP on one line":   {`{"resourceSpans":[`, otlp, ",", "]}"},
		"OTLP in envelopes":  {"{\n\"trace\": {\"resourceSpans\": [", otlp, "\n,\n", `]}, "status": "COMPLETE"}`},
		"Jaeger":             {`{"data":[`, jaeger, ",", `],"errors":null}`},
		"Zipkin's lists":     {"[\n[", zipkin, "],\n[", "]]"},
		"Zipkin's one list":  {"[[", zipkin, ",", "]]"},
		"an array":           {"[\n", record, ",\n", "]"},
		"documents in a row": {"", strings.Replace(record, "{", "{\n", 1), "\n", ""},
	} {
		t.Run(name, func(t *testing.T) {
			var parts, want []string
			for i := 1; i <= members; i++ {
				parts, want = append(parts, fmt.Sprintf(c.member, i, padding)), append(want, fmt.Sprintf("n%d|s%[1]d", i))
			}
			start := c.head + strings.Join(parts, c.separator)
			rows, _, err := tableRows(strings.NewReader(start+c.tail), format.Options{}, "name service.name")
			require.NoError(t, err)
			require.Equal(t, want, rows)

			reader, err := format.NewReader(strings.NewReader(start+c.tail), format.Options{})
			require.NoError(t, err)
			first, err := reader.Next(new([]byte))
			require.NoError(t, err)
			require.Less(t, len(first.Data), len(start)/2)

			_, _, err = tableRows(strings.NewReader(start[:len(start)-1]), format.Options{}, "name")
			require.ErrorContains(t, err, fmt.Sprintf("line %d: the JSON breaks off", strings.Count(start, "\n")+1))
		})
	}
}

func TestWhatFollowsALongListStillCounts(t *testing.T) {
	trace := `{"spans":[{"traceID":"1","spanID":"1","operationName":"` + strings.Repeat("n", 5000) + `","process":{}}]},`
	start := `{"data":[` + strings.Repeat(trace, 1000) + `{"spans":[]}]`
	_, _, err := tableRows(strings.NewReader(start+`,"errors":[{"msg":"lost"}]}`), format.Options{}, "name")
	require.ErrorContains(t, err, "lost")

	rows, reader, err := tableRows(strings.NewReader(start), format.Options{Live: true}, "name")
	require.NoError(t, err)
	require.Empty(t, rows)
	require.True(t, reader.Cut)
}
