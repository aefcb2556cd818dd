package trace_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tracegate.dev/tracegate/internal/trace"
)

// TestSpansThatAreTheirOwnAncestorsAreRefused draws parents at random, among so few ids that many are shared.
func TestSpansThatAreTheirOwnAncestorsAreRefused(t *testing.T) {
	const ids = 5
	random, start := rand.New(rand.NewPCG(1, 1)), time.Unix(1_750_000_000, 0)
	outcomes := map[bool]int{}
	for range 150 {
		var above [ids + 1][ids + 1]bool
		csv, zipkin := "trace_id,span_id,parent_span_id,name,time\n", []string{}
		for range 1 + random.IntN(6) {
			id, name, at := 1+random.IntN(ids), []string{"a", "b"}[random.IntN(2)], start.UnixMicro()+random.Int64N(2)
			parent := random.IntN(max(id, random.IntN(ids+2)))
			above[id][parent] = true
			parentID := strings.TrimPrefix(fmt.Sprint(parent), "0")
			csv += fmt.Sprintf("t,%d,%s,%s,%d\n", id, parentID, name, at)
			zipkin = append(zipkin, fmt.Sprintf(`{"traceId":"a","id":"%d","parentId":%q,"name":%q,"timestamp":%d,"kind":%q,"localEndpoint":{"serviceName":"s"}}`,
				id, parentID, name, at, []string{"CLIENT", "SERVER"}[random.IntN(2)]))
		}
		isCyclic := false
		for via := range above { // Warshall's closure
			for from := range above {
				for to := range above {
					above[from][to] = above[from][to] || above[from][via] && above[via][to]
					isCyclic = isCyclic || from == to && above[from][to]
				}
			}
		}
		outcomes[isCyclic]++
		options := []trace.Options{{}, {Ignore: []string{"*"}}, {Live: true, From: start.Add(-time.Hour), To: start.Add(time.Hour)}}[random.IntN(3)]
		selector := []trace.Selector{nil, {trace.In("name", []string{"a"})}, {trace.In("name", []string{"none"})}}[random.IntN(3)]
		for _, text := range []string{csv, "[" + strings.Join(zipkin, ",") + "]"} {
			if _, _, err := read(t, options, selector, text); isCyclic {
				require.ErrorContains(t, err, "own ancestor", text)
			} else {
				require.NoError(t, err, text)
			}
		}
	}
	assert.Greater(t, min(outcomes[true], outcomes[false]), 30)
}
