package format

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"errors"
	"io"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

func read(text string, columns ...string) (rows [][]string, err error) {
	reader, err := NewReader(strings.NewReader(text), Options{})
	if err != nil {
		return nil, err
	}
	var decoder Decoder
	decoder.Start(reader, columns)
	var buffer []byte
	for err == nil {
		var chunk Chunk
		if chunk, err = reader.Next(&buffer); errors.Is(err, io.EOF) {
			return rows, nil
		} else if err != nil {
			break
		}
		err = decoder.Decode(chunk, EachRow(func(values [][]byte, _ int64) error {
			row := make([]string, len(values))
			for i, value := range values {
				row[i] = string(value)
			}
			rows = append(rows, row)
			return nil
		}))
	}
	return rows, err
}

// EachRow serves the tests outside the package too.
func EachRow(take RowFunc) func(*Batch) error {
	return func(batch *Batch) (err error) {
		for row := 0; row < batch.Len && err == nil; row++ {
			err = take(batch.Row(row, nil), batch.Lines[row])
		}
		return err
	}
}

func awkwardText(random *rand.Rand) string {
	pieces := []string{`"`, `""`, ",", "\n", " ", "a", "é", `\`, "{", "long enough to fill some chunks"}
	var text strings.Builder
	for range random.IntN(6) {
		text.WriteString(pieces[random.IntN(len(pieces))])
	}
	return text.String()
}

func TestCSVReadsWhatTheStandardLibraryWrites(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	var text bytes.Buffer
	writer := csv.NewWriter(&text)
	require.NoError(t, writer.Write([]string{"a", "b", "c"}))
	var want [][]string
	for text.Len() < 3*chunkSize {
		first, last := awkwardText(random), awkwardText(random)
		require.NoError(t, writer.Write([]string{first, "x", last}))
		want = append(want, []string{strings.TrimSpace(last), strings.TrimSpace(first)})
	}
	writer.Flush()
	got, err := read(text.String(), "c", "a")
	require.NoError(t, err)
	for i := range min(len(want), len(got)) { // A difference between the wholes takes minutes to print.
		require.Equal(t, want[i], got[i], "row %d", i)
	}
	require.Zero(t, len(want)-len(got), "rows are missing")
}

func TestJSONLinesReadsWhatTheStandardLibraryWrites(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 3))
	var text bytes.Buffer
	var want [][]string
	for text.Len() < chunkSize+99_999 {
		first, nested := awkwardText(random), awkwardText(random)
		record := map[string]any{"a": first, "n": -1.5, "o": map[string]any{"p": nested}}
		record["z"+awkwardText(random)] = []any{nested, nil, map[string]any{"a": true}}
		require.NoError(t, json.NewEncoder(&text).Encode(record))
		want = append(want, []string{strings.TrimSpace(first), "-1.5", strings.TrimSpace(nested), ""})
	}
	got, err := read(text.String(), "a", "N", "o.p", "absent")
	require.NoError(t, err)
	require.Equal(t, want, got)
}

func TestJSONPrefersTheExactName(t *testing.T) {
	got, err := read(`{"_time":1,"time":2}`+"\n"+`{"time":3,"_time":4}`+"\n"+`{"Time":5}`, "time")
	require.NoError(t, err)
	require.Equal(t, [][]string{{"2"}, {"3"}, {"5"}}, got)
}

func TestOTLPDialects(t *testing.T) {
	want := [][]string{{"000000000000000000000000000000ab", "00000000000000cd", "", "shop", "error", "server", "17", "500"}}
	resource := `"resource":{"attributes":[{"key":"service.name","value":{"stringValue":"shop"}},{"key":"code","value":{"intValue":1}}]}`
	attributes := `"attributes":[{"value":{"intValue":"500"},"key":"code"}]`
	for name, text := range map[string]string{
		"collector": `{"resourceSpans":[{` + resource + `,"scopeSpans":[{"spans":[{"traceId":"000000000000000000000000000000ab","spanId":"00000000000000cd",` +
			`"parentSpanId":"","kind":2,"startTimeUnixNano":"17","status":{"code":2},` + attributes + `}]}]}]}` + "\n" + `{"resourceLogs":[]}`,
		"tempo": "{\n\"batches\": [{" + resource + `,"instrumentationLibrarySpans":[{"spans":[{"traceId":"AAAAAAAAAAAAAAAAAAAAqw==","spanId":"AAAAAAAAAM0=",` +
			`"kind":"SPAN_KIND_SERVER","startTimeUnixNano":17,"status":{"code":"STATUS_CODE_ERROR"},` + attributes + "}]}]}]\n}",
		"resource last, short ids": `{"result":{"resourceSpans":[{"scopeSpans":[{"spans":[{"traceId":"AB","spanId":"CD","parentSpanId":"0000000000000000",` +
			`"kind":2.0,"startTimeUnixNano":"17","status":{"code":2.0},"events":null,` + attributes + `}]}],` + resource + `}]}}`,
	} {
		got, err := read(text, "trace_id", "span_id", "parent_span_id", "service.name", "status", "kind", "start_time_unix_nano", "code")
		require.NoError(t, err, name)
		require.Equal(t, want, got, name)
	}
}

func TestFaultsNameTheirLine(t *testing.T) {
	many := strings.Repeat("x,\"two\nlines\"\n", 400_000)
	for text, want := range map[string]string{
		"a,b\n" + many + "x\n":              "line 800002: the header has 2 fields and the row has 1",
		"a,b\nx,y\nx,y,z\nx,y\n":            "line 3: the header has 2 fields and the row has 3",
		"a,b\nx,y\nx,\"y\n":                 "line 3: a quote is opened",
		"a,b\nx,y\n\"x\"x,y\n":              "line 3: text follows",
		"// note\n{\"a\":1}\n":              `line 1: the JSON has "// note"`,
		"1,2\n3,4\n":                        "no header",
		"a,b,a\nx,y,z\n":                    `two columns are named "a"`,
		"{\"a\":1}\n\n{\"a\":":              "line 3: the JSON breaks off",
		"{\"a\":1}\n{\"a\":1,}\n":           "line 2: the JSON has \"}\"",
		"{\"a\":1}\npanic: no\n":            "line 2: the JSON has \"panic: no\"",
		"[\n{\"a\":1},\n{\"a\":yes}\n]":     "line 3: the JSON has",
		`{"b":` + strings.Repeat("[", 999):  "nested deeper",
		"{\"resourceSpans\":[]}\n{\"a\":1}": "line 2: the object has no resourceSpans",
		`{"resourceSpans":[{"scopeSpans":[{"spans":[{"traceId":"xyz"}]}]}]}`: `"xyz" is not a trace_id`,
		"a,b\nx,y\nx,\"" + strings.Repeat("y\n", 9<<20):                      "line 3: the record is longer than the limit",
	} {
		_, err := read(text, "a")
		require.ErrorContains(t, err, want)
	}
}
