package search_test

import (
	"encoding/binary"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

var now = time.Date(2025, 3, 4, 12, 0, 0, 0, time.UTC)

type span struct {
	trace, id, parent      uint64
	service, version, name string
	start, end             time.Time
	failed                 bool
}

func (s span) attributes() map[string]string {
	return map[string]string{"service.name": s.service, "service.version": s.version, "k8s.pod.name": s.service + "-" + s.version, "k8s.namespace.name": "shop"}
}

// traffic returns traces of the last hour in order of time, and one across each of its edges.
// The cart's second version sometimes does something new.
func traffic(count int) (traces [][]span) {
	random := rand.New(rand.NewPCG(1, 2))
	starts := []time.Time{now.Add(-time.Hour - 5*time.Millisecond)}
	for i := range count {
		starts = append(starts, now.Add(-58*time.Minute+time.Duration(i)*(50*time.Minute/time.Duration(count))).Truncate(time.Second))
	}
	for i, start := range append(starts, now.Add(-30*time.Second-15*time.Millisecond)) {
		id, version := uint64(i+1), "v"+strconv.Itoa(1+i%2)
		steps := []string{"open", "load", "price", "tax", "save", "close"}[:4+random.IntN(3)]
		if version == "v2" && i%10 == 1 {
			steps[2] = "retry"
		}
		trace := []span{
			{trace: id, id: 1, service: "front", version: "v9", name: "buy", start: start, end: start.Add(time.Second)},
			{trace: id, id: 2, parent: 1, service: "cart", version: version, name: "add", start: start.Add(time.Millisecond), end: start.Add(900 * time.Millisecond)},
		}
		for n, step := range steps {
			begins := start.Add(time.Duration(n+1) * 10 * time.Millisecond)
			trace = append(trace, span{
				trace: id, id: uint64(n + 3), parent: 2, service: "cart", version: version, name: step,
				start: begins, end: begins.Add(5 * time.Millisecond), failed: step == "retry",
			})
		}
		traces = append(traces, trace)
	}
	return traces
}

var hexID = hex.EncodeToString

func idBytes(id uint64, size int) []byte {
	return binary.BigEndian.AppendUint64(make([]byte, size-8), id)
}

func resourceSpans(spans []span, spell func([]byte) string) (batches []object) {
	for _, s := range spans {
		var attributes []object
		for _, key := range []string{"service.name", "service.version", "k8s.pod.name", "k8s.namespace.name"} {
			attributes = append(attributes, object{"key": key, "value": object{"stringValue": s.attributes()[key]}})
		}
		one := object{
			"traceId": spell(idBytes(s.trace, 16)), "spanId": spell(idBytes(s.id, 8)), "parentSpanId": spell(idBytes(s.parent, 8)), "name": s.name,
			"startTimeUnixNano": strconv.FormatInt(s.start.UnixNano(), 10), "endTimeUnixNano": strconv.FormatInt(s.end.UnixNano(), 10),
		}
		if s.failed {
			one["status"] = object{"code": "STATUS_CODE_ERROR"}
		}
		batches = append(batches, object{"resource": object{"attributes": attributes}, "scopeSpans": []object{{"spans": []object{one}}}})
	}
	return batches
}

func otlpFile(t *testing.T, traces [][]span) string {
	t.Helper()
	var file strings.Builder
	for _, trace := range traces {
		require.NoError(t, json.NewEncoder(&file).Encode(object{"resourceSpans": resourceSpans(trace, hexID)}))
	}
	return file.String()
}

// logged returns a line for each span. Only the file has the time and the pod in its lines.
func logged(traces [][]span) (entries fakeLoki, file string) {
	var lines strings.Builder
	for _, trace := range traces {
		for _, s := range trace {
			pod, members := s.attributes()["k8s.pod.name"], fmt.Sprintf(`"trace_id":"t%d","event":%q`, s.trace, s.name)
			entries = append(entries, entry{s.start, map[string]string{"pod": pod}, "{" + members + "}"})
			fmt.Fprintf(&lines, "{%s,\"time\":%q,\"k8s.pod.name\":%q}\n", members, s.start.Format(time.RFC3339Nano), pod)
		}
	}
	return entries, lines.String()
}
