package trace_test

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"tracegate.dev/tracegate/internal/problem"
	"tracegate.dev/tracegate/internal/trace"
)

const clean = "trace_id,timestamp,event\nt1,2025-02-13T10:00:00Z,café\nt2,2025-02-01T10:00:00Z,open\nt1,2025-01-03T10:00:00Z,open\n"

func gzipped(t *testing.T, text string) string {
	t.Helper()
	var packed bytes.Buffer
	writer := gzip.NewWriter(&packed)
	_, err := writer.Write([]byte(text))
	require.NoError(t, err)
	require.NoError(t, writer.Close())
	return packed.String()
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	with := func(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(clean) }
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	require.NoError(t, err)
	for name, text := range map[string]string{
		"clean": clean, "gzip": gzipped(t, clean), "zstd": string(zstd.EncodeTo(nil, []byte(clean))), "UTF-16": utf16, "mark": "\ufeff" + clean,
		"CRLF": with("\n", "\r\n"), "CR": with("\n", "\r"), "no last newline": strings.TrimSpace(clean), "empty rows": with("\n", "\n\n,,\n  \n"),
		"semicolons": "sep=;\n" + with(",", ";"), "tabs": with(",", "\t"), "pipes": with(",", "|"), "spaces": with(",", " , "),
		"quoted": strings.TrimSuffix(`"`+with(",", `", "`, "\n", "\"\n\""), `"`), "last separator": with("\n", ",\n"),
		"title": "Export of traces\nSaved:,today\n\n" + clean, "padded title": "Export,,\n,,\n" + clean,
		"header words": with("trace_id", "Trace ID", "event", "EVENT"), "decomposed": with("é", "e\u0301"),
		"joined": with("t2,", "trace_id,timestamp,event\nt2,"), "unknown time column": with("timestamp", "logged"),
		"day first":   with("2025-02-13T", "13/02/2025 ", "2025-02-01T", "01/02/2025 ", "2025-01-03T", "03/01/2025 "),
		"month first": with("2025-02-13T", "02/13/2025 ", "2025-02-01T", "02/01/2025 ", "2025-01-03T", "01/03/2025 "),
		"date, time":  with("timestamp", "date,time", "T10", ",10"),
		"JSON Lines": `{"msg":"starting"}` + "\n" + `{"trace":{"id":"t1"},"ts":2,"event":"caf\u00e9"}` + "\n" +
			`{"event":"open","ts":1.5,"trace":{"id":"t1"}}` + "\n" + `{"traceId":"t2","event":"open"}`,
		"JSON array": "[\n" + `{"trace":"t1","event":"open"},` + "\n" + `{"trace":"t1","event":"café"}, {"trace":"t2","event":"open"}]`,
	} {
		traces, _, err := read(t, trace.Options{}, nil, text)
		if assert.NoError(t, err, name) {
			assert.Equal(t, map[string]string{"t1": "open, café", "t2": "open"}, traces, name)
		}
	}
}

func TestOrder(t *testing.T) {
	require.Equal(t, map[string]string{"zones": "a, b", "ties": "b, a, c", "gaps": "a, b, c", "007": "x", "7": "x", "NA": "x", "null": "x"},
		mustRead(t, `trace,time,event
zones,2025-01-01T06:00:00Z,b
zones,2025-01-01T10:00:00+05:00,a
ties,2025-01-01T06:00:00Z,b
ties,2025-01-01T06:00:00.001Z,c
ties,2025-01-01T06:00:00Z,a
gaps,2025-01-01T07:00:00Z,c
gaps,2025-01-01T06:00:00Z,a
gaps,,b
007,,x
7,,x
NA,,x
null,,x
`))
}

func TestShuffledRowsOverManyFilesAndOnDisk(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 8))
	want := map[string]string{}
	var rows []string
	for id := range 9000 {
		var events []string
		for step := range 1 + random.IntN(20) + 3000*(1/(1+id)) {
			events = append(events, fmt.Sprint("e", random.IntN(50)))
			rows = append(rows, fmt.Sprintf("%d,%d,%s\n", id, 1736777109000+step, events[step]))
		}
		want[fmt.Sprint(id)] = strings.Join(events, ", ")
	}
	random.Shuffle(len(rows), func(i, j int) { rows[i], rows[j] = rows[j], rows[i] })
	const header = "trace,time,event\n"
	files := []string{"", header + strings.Join(rows[:10], ""), gzipped(t, header+strings.Join(rows[10:999], "")), header + strings.Join(rows[999:], "")}
	require.Equal(t, want, mustRead(t, files...))

	scratch := t.TempDir()
	t.Setenv("TMPDIR", scratch)
	trace.SpillEverything(t)
	require.Equal(t, want, mustRead(t, files...))
	left, err := os.ReadDir(scratch)
	require.NoError(t, err)
	require.Empty(t, left)
}

func TestLiveDataLeavesOutWhatIsCut(t *testing.T) {
	options := trace.Options{Live: true, From: time.Unix(100, 0), To: time.Unix(200, 0)}
	traces, stats, err := read(t, options, nil, "trace,time,event\nold,99,a\nold,101,b\nwhole,101,a\nwhole,200,b\nopen,199,a\nopen,201,b\n,150,c\nwhole,150,cu")
	require.NoError(t, err)
	require.Equal(t, map[string]string{"whole": "a, b"}, traces)
	require.Equal(t, map[string]int64{"beforeWindow": 1, "unsettled": 1, "noTrace": 1, "cutRecord": 1}, stats.Skipped)
}

func TestDigestFollowsTheContent(t *testing.T) {
	digest := func(text string) string {
		_, stats, err := read(t, trace.Options{}, nil, text)
		require.NoError(t, err)
		return stats.Digest
	}
	require.Equal(t, digest(clean), digest(gzipped(t, clean)))
	require.NotEqual(t, digest(clean), digest(strings.Replace(clean, "t2", "t3", 1)))
}

func TestProblems(t *testing.T) {
	packed := gzipped(t, clean)
	for name, c := range map[string]struct {
		texts    []string
		fields   trace.Fields
		selector trace.Selector
		reason   string
		message  string
	}{
		"empty":          {texts: []string{" \n"}, reason: problem.NoData, message: "log is empty"},
		"table":          {texts: []string{"job,state\n1,ok\n"}, reason: problem.MissingColumn, message: `its columns: "job", "state"`},
		"no event":       {texts: []string{"trace,what\n1,ok\n"}, reason: problem.MissingColumn, message: "spec.fields.event"},
		"mistyped":       {texts: []string{clean}, fields: trace.Fields{Time: "when"}, reason: problem.MissingColumn, message: `no column "when"`},
		"mistyped, JSON": {texts: []string{`{"trace":1,"event":2}`}, fields: trace.Fields{Time: "when"}, reason: problem.MissingColumn, message: `"when"`},
		"mistyped term": {
			texts: []string{`{"trace":1,"event":2}`}, selector: trace.Selector{trace.NotIn("release", []string{"1"})},
			reason: problem.MissingColumn, message: `no record with "release"`,
		},
		"bad time":      {texts: []string{clean, clean + "t3,never,x\n"}, reason: problem.MalformedData, message: `log+, line 5: "never" is not a time`},
		"no name":       {texts: []string{clean + "t3,,\n"}, reason: problem.MalformedData, message: "line 5: the row belongs to a trace but names no event"},
		"totals":        {texts: []string{clean + "Total,,\n"}, reason: problem.MalformedData, message: "line 5: the last row holds totals"},
		"ambiguous":     {texts: []string{"trace,time,event\n1,01/02/2025,a\n"}, reason: problem.MalformedData, message: "spec.fields.dateOrder"},
		"cut archive":   {texts: []string{packed[:len(packed)-4]}, reason: problem.MalformedData, message: "breaks off"},
		"cut header":    {texts: []string{clean, packed[:5]}, reason: problem.MalformedData, message: "breaks off"},
		"mixed shapes":  {texts: []string{clean, "job,state\n1,ok\n"}, reason: problem.MalformedData, message: "a TraceLog of its own"},
		"own ancestor":  {texts: []string{"trace,span,parent,name\nt,r,,x\nt,a,b,x\nt,b,a,x\n"}, reason: problem.MalformedData, message: "own ancestor"},
		"thousands":     {texts: []string{"trace,time,event,duration_ms\nt,1,a,950\nt,2,b,\"1,500\"\n"}, reason: problem.MalformedData, message: "line 3: the comma"},
		"unitless span": {texts: []string{"trace,span,parent,name,start,duration\nt,r,,x,1,5\n"}, reason: problem.MalformedData, message: "durationUnit"},
	} {
		_, _, err := read(t, trace.Options{Fields: c.fields}, c.selector, c.texts...)
		var found *problem.Error
		if assert.ErrorAs(t, err, &found, name) {
			assert.Equal(t, c.reason, found.Reason, name)
			assert.Contains(t, found.Message, c.message, name)
		}
	}
}
