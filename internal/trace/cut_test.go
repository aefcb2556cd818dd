package trace_test

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/klauspost/compress/zstd"
	"github.com/parquet-go/parquet-go"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	otlp "go.opentelemetry.io/proto/otlp/trace/v1"
	"golang.org/x/text/encoding/unicode"
	"google.golang.org/protobuf/proto"

	"tracegate.dev/tracegate/internal/format"
	"tracegate.dev/tracegate/internal/problem"
	"tracegate.dev/tracegate/internal/source"
	"tracegate.dev/tracegate/internal/testenv"
	"tracegate.dev/tracegate/internal/trace"
)

const cutRecords = 60

var cutStart = time.Date(2026, 3, 2, 9, 0, 0, 0, time.UTC)

// cutSample is a file in parts. A cut between two of them cannot be seen.
type cutSample struct {
	parts   []string
	options trace.Options
}

// records fills in each record's trace, event, time and number.
func records(head, layout string) (parts []string) {
	for i := range cutRecords {
		parts = append(parts, strings.NewReplacer("$trace", fmt.Sprintf("%016x", 0xabc000+i/3), "$event", []string{"open", "read", "close"}[i%3],
			"$time", cutStart.Add(time.Duration(i)*time.Second).Format(time.RFC3339), "$n", fmt.Sprint(100+i)).Replace(layout))
	}
	return append([]string{head}, parts...)
}

func document(head, layout, separator, tail string) []string {
	return []string{head + strings.Join(records("", layout)[1:], separator) + tail}
}

func cutSamples(t *testing.T) map[string]cutSample {
	pattern, err := format.NewPattern(`^(?P<time>\S+) \[(?P<trace>\w+)\] (?P<message>.*)`)
	require.NoError(t, err)
	packer, err := zstd.NewWriter(nil)
	require.NoError(t, err)
	prefixed := func(message []byte) string {
		return string(binary.BigEndian.AppendUint32(nil, uint32(len(message)))) + string(message)
	}
	type row struct{ Trace, Event string }
	var rows []row
	var bare, framed, packed []string
	for i := range cutRecords {
		id := binary.BigEndian.AppendUint64(nil, uint64(i+1))
		message, err := proto.Marshal(&otlp.TracesData{ResourceSpans: []*otlp.ResourceSpans{{ScopeSpans: []*otlp.ScopeSpans{{
			Spans: []*otlp.Span{{TraceId: bytes.Repeat(id, 2), SpanId: id, Name: "open"}},
		}}}}})
		require.NoError(t, err)
		bare, framed, packed = append(bare, string(message)), append(framed, prefixed(message)), append(packed, prefixed(packer.EncodeAll(message, nil)))
		rows = append(rows, row{fmt.Sprint(i), "open"})
	}
	var table strings.Builder
	require.NoError(t, parquet.Write(&table, rows, parquet.MaxRowsPerRowGroup(25)))
	const request = `{"resourceSpans":[{"scopeSpans":[{"spans":[{"traceId":"$trace","spanId":"$n","name":"$event"}]}]}]}`
	return map[string]cutSample{
		"CSV, event last":  {parts: records("trace_id,time,event\n", "$trace,$time,$event\n")},
		"CSV, time last":   {parts: records("trace_id,event,time\r\n", "$trace,$event,$time\r\n")},
		"CSV, trace last":  {parts: records("event;trace_id\n", "$event;$trace\n")},
		"CSV, quoted":      {parts: records("trace_id,event\n", "$trace,\"$event\"\n")},
		"JSON Lines":       {parts: records("", `{"trace_id":"$trace","event":"$event"}`+"\n")},
		"JSON array":       {parts: document("[\n", `{"trace_id":"$trace","event":"$event"}`, ",\n", "\n]")},
		"logfmt":           {parts: records("", "ts=$time trace_id=$trace msg=$event\n")},
		"Text":             {records("", "$time [$trace] $event took $n ms\n"), trace.Options{Pattern: pattern}},
		"Sequences":        {records("", "t$n,open read $event done\n"), trace.Options{Format: format.Sequences}},
		"Slurm":            {parts: records("JobID|State|JobName\n", "$n|COMPLETED|$event\n")},
		"XES":              {parts: document("<log>", `<trace><event><string key="concept:name" value="$event"/></event></trace>`, "\n", "</log>")},
		"Parquet":          {parts: []string{table.String()}},
		"OTLP":             {parts: records("", request+"\n")},
		"protobuf":         {parts: bare},
		"prefixed":         {parts: framed},
		"prefixed in zstd": {parts: packed},
		"Jaeger":           {parts: document(`{"data":[`, `{"spans":[{"traceID":"$trace","spanID":"$n","operationName":"$event","processID":"p"}],"processes":{"p":{}}}`, ",", "]}")},
		"Zipkin":           {parts: document("[", `{"traceId":"$trace","id":"$n","name":"$event","localEndpoint":{"serviceName":"a"}}`, ",", "]")},
	}
}

type discard struct{}

func (discard) Add(_ [][][]byte, weights []int64) (int, error) { return len(weights), nil }

// countRows reads traces, or else the rows of a table.
func countRows(t *testing.T, file *fstest.MapFile, options trace.Options) (*trace.Stats, error) {
	files, err := source.Find(fstest.MapFS{"log": file}, "the test", []string{"."})
	require.NoError(t, err)
	log, err := trace.Open(t.Context(), files, options)
	if err != nil {
		return nil, err
	} else if log.Shape == trace.Table {
		return log.ReadRows(t.Context(), []string{"State"}, nil, func() trace.RowSink { return discard{} })
	}
	traces, err := log.ReadTraces(t.Context(), new(trace.Names))
	if err != nil {
		return nil, err
	}
	defer traces.Close()
	return traces.Each(t.Context(), func() trace.Visitor { return func(*trace.Trace) error { return nil } })
}

func assertMalformed(t *testing.T, err error, about ...any) {
	t.Helper()
	if cause, ok := errors.AsType[*problem.Error](err); assert.True(t, ok, about...) {
		assert.Equal(t, problem.MalformedData, cause.Reason, cause.Message)
		assert.True(t, strings.HasPrefix(cause.Message, "log"), cause.Message)
	}
}

// cutOffsets are all those in a file's last 40 bytes, and some others from a start on.
func cutOffsets(random *rand.Rand, from, size int) (offsets []int) {
	for i := range 40 {
		offsets = append(offsets, max(from, size-1-i), from+random.IntN(size-from))
	}
	return offsets
}

func TestAFileThatIsCutInARecordIsRefused(t *testing.T) {
	for name, sample := range cutSamples(t) {
		t.Run(name, func(t *testing.T) {
			whole, rowsUpTo := "", map[int]bool{}
			for _, part := range sample.parts {
				whole += part
				rowsUpTo[len(whole)], rowsUpTo[len(whole)-1] = true, strings.HasSuffix(part, "\n")
				rowsUpTo[len(whole)-2] = strings.HasSuffix(part, "\r\n")
			}
			want, err := countRows(t, &fstest.MapFile{Data: []byte(whole)}, sample.options)
			require.NoError(t, err)
			// It takes some lines to know what a whole one looks like.
			for _, at := range cutOffsets(rand.New(rand.NewPCG(1, 1)), len(whole)*2/3, len(whole)) {
				stats, err := countRows(t, &fstest.MapFile{Data: []byte(whole[:at])}, sample.options)
				if !rowsUpTo[at] {
					assertMalformed(t, err, "cut after %q", whole[at-30:at])
				} else if assert.NoError(t, err) && at >= len(whole)-2 {
					assert.Equal(t, want.Rows, stats.Rows)
				}
			}
		})
	}
}

func TestCompressedDataThatIsCutIsRefused(t *testing.T) {
	packer, err := zstd.NewWriter(nil)
	require.NoError(t, err)
	for name, sample := range cutSamples(t) {
		whole := strings.Join(sample.parts, "")
		for packing, data := range map[string][]byte{"gzip": testenv.Gzipped(whole), "zstd": packer.EncodeAll([]byte(whole), nil)} {
			_, err := countRows(t, &fstest.MapFile{Data: data}, sample.options)
			require.NoError(t, err, name)
			for _, at := range cutOffsets(rand.New(rand.NewPCG(2, 2)), len("magic"), len(data)) {
				_, err := countRows(t, &fstest.MapFile{Data: data[:at]}, sample.options)
				assertMalformed(t, err, "%s in %s, %d of %d bytes", name, packing, at, len(data))
			}
		}
	}
}

func TestUTF16ThatIsCutInACharacterIsRefused(t *testing.T) {
	whole, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(strings.Join(records("trace_id,event\n", "$trace,$event\n"), ""))
	require.NoError(t, err)
	_, err = countRows(t, &fstest.MapFile{Data: []byte(whole[:len(whole)-5])}, trace.Options{})
	assertMalformed(t, err)
}

func TestAWholeFileNeedsNoLastLineEnd(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 3))
	for name, value := range map[string]func(i int) string{
		"amounts":   func(int) string { return fmt.Sprint(random.IntN(1 << random.IntN(20))) },
		"fractions": func(int) string { return fmt.Sprint(float64(random.IntN(5000)) / 100) },
		"falling":   func(i int) string { return fmt.Sprint(200 - i) },
		"ids":       func(int) string { return fmt.Sprintf("%08x", random.Uint32()) },
		"words":     func(int) string { return []string{"read", "reader", "readAll", ""}[random.IntN(4)] },
		"new word":  func(i int) string { return map[bool]string{true: "error", false: "success"}[i == 199] },
	} {
		for range 20 {
			text := []byte("trace_id,event,other")
			for i := range 200 {
				text = append(text, "\nt,a,"+value(i)...)
			}
			_, err := countRows(t, &fstest.MapFile{Data: text}, trace.Options{})
			assert.NoError(t, err, name)
		}
	}
}

func TestALiveArchiveMayBeCutOnlyWhileItIsWritten(t *testing.T) {
	whole := strings.Join(records("trace_id,time,event\n", "$trace,$time,$event\n"), "")
	packed := testenv.Gzipped(whole)
	now := cutStart.Add(30 * time.Minute)
	options := trace.Options{Live: true, From: now.Add(-time.Hour), To: now}
	for _, data := range [][]byte{packed[:len(packed)-30], packed[:len(packed)-4], []byte(whole[:len(whole)-3])} {
		for _, age := range []time.Duration{time.Minute, 2 * time.Hour} {
			stats, err := countRows(t, &fstest.MapFile{Data: data, ModTime: now.Add(-age)}, options)
			require.NoError(t, err)
			assert.EqualValues(t, 1, stats.Skipped[trace.SkippedCutRecord])
		}
		stats, err := countRows(t, &fstest.MapFile{Data: data, ModTime: now.Add(-20 * time.Minute)}, options)
		if isPlain := data[0] == whole[0]; isPlain {
			require.NoError(t, err)
			assert.EqualValues(t, 1, stats.Skipped[trace.SkippedCutRecord])
			continue
		}
		assertMalformed(t, err)
		assert.ErrorContains(t, err, "unchanged since 2026-03-02T09:10:00Z")
	}
}
