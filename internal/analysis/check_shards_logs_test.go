package analysis_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/parquet-go/parquet-go"
	"github.com/stretchr/testify/require"
)

// shopNow is an hour after the shop's first trace.
var shopNow = time.Date(2025, 3, 4, 12, 0, 0, 0, time.UTC)

type shopSpan struct {
	Trace  string `json:"trace_id" parquet:"trace_id"`
	Span   string `json:"span_id" parquet:"span_id"`
	Parent string `json:"parent_id" parquet:"parent_id"`
	Name   string `json:"name" parquet:"name"`
	Start  int64  `json:"start_ms" parquet:"start_ms"`
	End    int64  `json:"end_ms" parquet:"end_ms"`
	Status int64  `json:"status" parquet:"status"`
	Pod    string `json:"k8s.pod.name" parquet:"k8s.pod.name"`
}

// shopTraces returns traces in which a front calls an old or a new pod. Many start at the same
// moment, a few show something rare, and the seed decides how the new pods differ.
func shopTraces(random *rand.Rand, count int) (traces [][]shopSpan) {
	change := random.IntN(4)
	for i := range count {
		id, start := fmt.Sprintf("%032x", random.Uint64()), shopNow.Add(-time.Hour).UnixMilli()+int64(i*60/count)*60_000
		pod := []string{"old-a", "old-b", "new-a", "new-b"}[random.IntN(4)]
		isNew, steps := strings.HasPrefix(pod, "new"), []string{"load", "price", "tax", "save"}[:2+random.IntN(3)]
		switch {
		case random.IntN(25) == 0:
			steps = append(steps, fmt.Sprint("rare", random.IntN(20)))
		case isNew && change == 1 && random.IntN(3) == 0:
			steps = append(steps, slices.Repeat([]string{"retry"}, 6)...)
		}
		trace := []shopSpan{{Name: "buy", Pod: "front"}, {Name: []string{"add", "drop"}[random.IntN(2)], Parent: "1", Pod: pod}}
		for _, step := range steps {
			trace = append(trace, shopSpan{Name: step, Parent: "2", Pod: pod})
		}
		for n := range trace {
			span := &trace[n]
			span.Trace, span.Span, span.Start = id, fmt.Sprint(n+1), start+int64(100*n)
			if span.End = span.Start + 5 + random.Int64N(10); n < 2 {
				span.End = start + 2000 - int64(n)
			} else if isNew && change == 2 {
				span.End += 60
			} else if isNew && change == 3 && random.IntN(6) == 0 {
				span.Status = 2
			}
		}
		traces = append(traces, trace)
	}
	return traces
}

type object = map[string]any

func jsonLine(value any) string {
	text, _ := json.Marshal(value)
	return string(text) + "\n"
}

func eachOf[T any](items []T, write func(T) string) string {
	var text strings.Builder
	for _, item := range items {
		text.WriteString(write(item))
	}
	return text.String()
}

func hexSpan(id string) string {
	if id == "" {
		return ""
	}
	return strings.Repeat("0", 16-len(id)) + id
}

// rowFormats write spans in any order.
var rowFormats = map[string]func([]shopSpan) string{
	"CSV spans": func(spans []shopSpan) string {
		return "trace_id,span_id,parent_id,name,start_ms,end_ms,status,k8s.pod.name\n" + eachOf(spans, func(s shopSpan) string {
			return fmt.Sprintf("%s,%s,%s,%s,%d,%d,%d,%s\n", s.Trace, s.Span, s.Parent, s.Name, s.Start, s.End, s.Status, s.Pod)
		})
	},
	"CSV flat": func(spans []shopSpan) string {
		return "trace_id,event,time_ms,k8s.pod.name\n,no trace,1,\n" + eachOf(spans, func(s shopSpan) string {
			return fmt.Sprintf("%s,%s,%d,%s\n", s.Trace, s.Name, s.Start, s.Pod)
		})
	},
	"JSON Lines": func(spans []shopSpan) string { return eachOf(spans, func(s shopSpan) string { return jsonLine(s) }) },
	"logfmt": func(spans []shopSpan) string {
		return eachOf(spans, func(s shopSpan) string {
			return fmt.Sprintf("time=%s trace_id=%s k8s.pod.name=%s msg=\"did %s for user %d\"\n",
				time.UnixMilli(s.Start).UTC().Format(time.RFC3339Nano), s.Trace, s.Pod, s.Name, s.End)
		})
	},
	"Parquet": func(spans []shopSpan) string {
		var file bytes.Buffer
		if err := parquet.Write(&file, spans, parquet.MaxRowsPerRowGroup(100)); err != nil {
			return err.Error()
		}
		return file.String()
	},
	"OTLP": func(spans []shopSpan) string {
		return eachOf(spans, func(s shopSpan) string {
			return jsonLine(object{"resourceSpans": []object{{
				"resource": object{"attributes": []object{{"key": "k8s.pod.name", "value": object{"stringValue": s.Pod}}}},
				"scopeSpans": []object{{"spans": []object{{
					"traceId": s.Trace, "spanId": hexSpan(s.Span), "parentSpanId": hexSpan(s.Parent), "name": s.Name,
					"startTimeUnixNano": s.Start * 1e6, "endTimeUnixNano": s.End * 1e6, "status": object{"code": s.Status},
				}}}},
			}}})
		})
	},
	"Zipkin": func(spans []shopSpan) string {
		return eachOf(spans, func(s shopSpan) string {
			records := []object{{
				"traceId": s.Trace, "id": hexSpan(s.Span), "parentId": hexSpan(s.Parent), "name": s.Name, "timestamp": s.Start * 1e3,
				"duration": (s.End - s.Start) * 1e3, "localEndpoint": object{"serviceName": "shop"}, "tags": object{"k8s.pod.name": s.Pod},
			}}
			if s.Name == "rare0" || s.Status != 0 { // The error comes late, in a fragment.
				records = append(records, object{"traceId": s.Trace, "id": hexSpan(s.Span), "tags": object{"error": "late"}})
			}
			return jsonLine(records)
		})
	},
	"Jaeger": func(spans []shopSpan) string {
		var traces []object
		for _, s := range spans {
			span := object{"traceID": s.Trace, "spanID": hexSpan(s.Span), "operationName": s.Name, "startTime": s.Start * 1e3, "duration": (s.End - s.Start) * 1e3, "processID": "p"}
			if s.Parent != "" {
				span["references"] = []object{{"refType": "CHILD_OF", "traceID": s.Trace, "spanID": hexSpan(s.Parent)}}
			}
			traces = append(traces, object{"traceID": s.Trace, "spans": []object{span}, "processes": object{"p": object{
				"serviceName": "shop", "tags": []object{{"key": "k8s.pod.name", "type": "string", "value": s.Pod}},
			}}})
		}
		return jsonLine(object{"data": traces})
	},
}

// recordFormats write whole traces.
var recordFormats = map[string]func([][]shopSpan) string{
	"Sequences": func(traces [][]shopSpan) string {
		return eachOf(traces, func(trace []shopSpan) string {
			return "t" + trace[0].Trace + "," + eachOf(trace, func(s shopSpan) string { return s.Name + " " }) + "\n"
		})
	},
	"Sequences without ids": func(traces [][]shopSpan) string {
		return eachOf(traces, func(trace []shopSpan) string {
			return eachOf(trace, func(s shopSpan) string { return fmt.Sprint(int(s.Name[0])+int(s.Name[len(s.Name)-1]), " ") }) + "\n"
		})
	},
	"XES": func(traces [][]shopSpan) string {
		return "<log>" + eachOf(traces, func(trace []shopSpan) string {
			return `<trace><string key="concept:name" value="` + trace[0].Trace + `"/>` + eachOf(trace, func(s shopSpan) string {
				return fmt.Sprintf(`<event><string key="concept:name" value=%q/><date key="time:timestamp" value=%q/><string key="k8s.pod.name" value=%q/></event>`,
					s.Name, time.UnixMilli(s.Start).UTC().Format(time.RFC3339Nano), s.Pod)
			}) + "</trace>\n"
		}) + "</log>"
	},
}

// inFiles writes items into so many files, in their order.
func inFiles[T any](items []T, count int, write func([]T) string) fstest.MapFS {
	files := fstest.MapFS{}
	for i := range count {
		files[fmt.Sprintf("part-%03d", i)] = &fstest.MapFile{Data: []byte(write(items[i*len(items)/count : (i+1)*len(items)/count]))}
	}
	return files
}

// shopLog writes the traces with a few copies and losses, and in a format of rows shuffles them.
func shopLog(t *testing.T, random *rand.Rand, name string, traces [][]shopSpan) fstest.MapFS {
	t.Helper()
	traces, files := append(slices.Clone(traces), traces[0], traces[len(traces)/2]), 1+random.IntN(min(len(traces), 5))
	if write := recordFormats[name]; write != nil {
		return inFiles(traces, files, write)
	}
	require.Contains(t, rowFormats, name)
	spans := slices.DeleteFunc(slices.Concat(traces...), func(shopSpan) bool { return random.IntN(300) == 0 })
	random.Shuffle(len(spans), func(i, j int) { spans[i], spans[j] = spans[j], spans[i] })
	return inFiles(spans, files, rowFormats[name])
}
