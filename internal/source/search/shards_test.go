package search_test

import (
	"context"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tracegate.dev/tracegate/internal/analysis"
	"tracegate.dev/tracegate/internal/shard"
	"tracegate.dev/tracegate/internal/shard/shardtest"
	"tracegate.dev/tracegate/internal/source/sourcetest"
)

func sharded(t *testing.T, log, check string) shardtest.Run {
	request := newRequest(t, log, check)
	return func(ctx context.Context, group shard.Group) (any, error) {
		return analysis.Run(ctx, request, analysis.Environment{Now: now, Shards: group})
	}
}

// awkwardTraffic has traces that start at the same moment, and some that last through several slices of the window.
func awkwardTraffic() [][]span {
	traces := traffic(90)
	for i, trace := range traces {
		shift := trace[0].start.Truncate(3 * time.Minute).Sub(trace[0].start)
		for n := range trace {
			delay := shift
			if i%7 == 0 {
				delay += time.Duration(n) * 3 * time.Minute
			}
			trace[n].start, trace[n].end = trace[n].start.Add(delay), trace[n].end.Add(delay)
		}
	}
	return traces
}

func TestShardsOfAServerGiveTheResultOfOneProcess(t *testing.T) {
	for kind, server := range fakes(awkwardTraffic()) {
		t.Run(kind, func(t *testing.T) {
			address := serve(t, server)
			require.Contains(t, sharded(t, from(kind, address, ""), profile).RequireSame(t, 2, 5), "Profiled")
			require.Contains(t, sharded(t, from(kind, address, ""), rollout).RequireSame(t, 3, 7), "findings")
			// Here a trace is not the server's, so its rows come from all of those.
			require.Contains(t, sharded(t, from(kind, address, "")+", fields: {trace: k8s.pod.name}, window: 2h, settle: 1s", profile).RequireSame(t, 3), "Profiled")
		})
	}
	for kind, server := range fakes(traffic(1)) {
		require.Contains(t, sharded(t, from(kind, serve(t, server), ""), profile).RequireSame(t, 7), `"traces": 1,`, kind)
	}
	for kind, server := range fakes(nil) {
		require.Contains(t, sharded(t, from(kind, serve(t, server), ""), profile).RequireSame(t, 3), "SourceEmpty", kind)
	}
	require.Contains(t, sharded(t, from("tempo", serve(t, fakeTempo{traces: traffic(20), partial: 5}.handler()), ""), profile).RequireSame(t, 3), "SourceRefused")
}

func TestShardsTogetherFetchEachTraceOnce(t *testing.T) {
	for _, kind := range []string{"jaeger", "tempo"} {
		var served atomic.Int64
		server := fakes(traffic(100))[kind]
		run := sharded(t, from(kind, serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if strings.Contains(r.URL.Path, "traces") {
				w = sourcetest.Counted(w, &served)
			}
			server.ServeHTTP(w, r)
		})), ""), profile)
		want := run.RequireSame(t)
		alone := served.Swap(0)
		run.RequireAnswer(t, want, 4)
		assert.InEpsilon(t, alone, served.Load(), 0.05, kind)
	}
}
