package analysis_test

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tracegate.dev/tracegate/api/v1alpha1"
	"tracegate.dev/tracegate/internal/analysis"
)

// served is a pod's requests of one kind, each at some time before shopNow.
type served struct {
	pod, root, call string
	ago             []time.Duration
	takes           time.Duration
}

// every lists the moments from one time ago to another.
func every(step, from, to time.Duration) (ago []time.Duration) {
	for ; from >= to; from -= step {
		ago = append(ago, from)
	}
	return ago
}

func newPod(ago ...[]time.Duration) served {
	return served{pod: "new-a", call: "pay", ago: slices.Concat(ago...)}
}

// burst is enough for a Pass, and ends at that time ago.
func burst(ago time.Duration) []time.Duration { return every(time.Second/2, ago+30*time.Second, ago) }

func trafficOf(all ...served) volumes {
	var text strings.Builder
	text.WriteString("trace_id,span_id,parent_id,service,name,start_ms,end_ms,k8s.pod.name\n")
	for kind, s := range all {
		for i, ago := range s.ago {
			start, end := shopNow.Add(-ago).UnixMilli(), shopNow.Add(s.takes-ago).UnixMilli()
			fmt.Fprintf(&text, "t%d-%d,1,,shop,%s,%d,%d,%s\n", kind, i, cmp.Or(s.root, "buy"), start, end, s.pod)
			fmt.Fprintf(&text, "t%d-%d,2,1,shop,%s,%d,%d,%s\n", kind, i, s.call, start, end, s.pod)
		}
	}
	return volumes{"log": oneFile(text.String())}
}

func lookRequest(t *testing.T, log, check string) analysis.Request {
	t.Helper()
	request, start := shardRequest(t, log, "maxShift: 2, maxSlowdown: 1.5, "+newPods+", "+oldPods+", "+check), shopNow.Add(-100*time.Hour)
	request.Look = &analysis.AttemptLook{Start: start, From: start, BaselineFrom: start, Grace: 3 * time.Minute}
	return request
}

func lookAt(t *testing.T, request analysis.Request, logs volumes) *analysis.Result {
	t.Helper()
	result, err := analysis.Run(t.Context(), request, analysis.Environment{Mounts: logs, Now: shopNow})
	require.NoError(t, err)
	return result
}

func TestALookDoesNotPassOnTracesThatHaveStopped(t *testing.T) {
	const second, minute, hour = time.Second, time.Minute, time.Hour
	const passes, stale = v1alpha1.ReasonEnoughTraces, v1alpha1.ReasonStale
	stable := served{pod: "old-a", call: "pay", ago: every(10*second, hour, 0)}
	for name, c := range map[string]struct {
		canary     served
		feedDied   bool
		log, check string
		want       string
	}{
		"steady":                         {canary: newPod(every(5*second, 20*minute, 0)), want: passes},
		"the canary hangs":               {canary: newPod(burst(10 * minute)), want: stale},
		"the feed dies":                  {canary: newPod(burst(10 * minute)), feedDied: true, want: stale},
		"under rule KConfidence":         {canary: newPod(burst(10 * minute)), check: "rule: KConfidence", want: stale},
		"under rule Coverage":            {canary: newPod(burst(10 * minute)), check: "rule: Coverage", want: stale},
		"at the end of grace and settle": {canary: newPod(burst(210 * second)), want: passes},
		"just past them":                 {canary: newPod(burst(211 * second)), want: stale},
		"late, within settle":            {canary: newPod(burst(10 * minute)), log: "settle: 8m", want: passes},
		"traces come again":              {canary: newPod(burst(hour), []time.Duration{minute}), want: passes},
		"quiet":                          {canary: newPod(every(10*minute, 12*hour, 20*minute)), want: passes},
		"quiet, and then silent":         {canary: newPod(every(10*minute, 12*hour, 30*minute)), want: stale},
		"between bursts":                 {canary: newPod(burst(55*minute), burst(35*minute), burst(15*minute)), want: passes},
		"bursts that have ended":         {canary: newPod(burst(85*minute), burst(65*minute), burst(45*minute)), want: stale},
		"one long pause is no habit":     {canary: newPod(burst(9*hour), burst(10*minute)), want: stale},
		"long requests": {
			canary: served{pod: "new-a", call: "pay", ago: burst(10 * minute), takes: 9 * minute}, check: "warnOnly: [Slower]", want: passes,
		},
		"a Fail stays":         {canary: served{pod: "new-a", call: "steal", ago: burst(10 * minute)}, want: v1alpha1.ReasonNewBehavior},
		"another reason stays": {canary: newPod(burst(10 * minute)[:5]), want: v1alpha1.ReasonNotEnoughTraces},
	} {
		t.Run(name, func(t *testing.T) {
			baseline := stable
			if c.feedDied {
				baseline.ago = every(10*second, hour, 10*minute)
			}
			request, logs := lookRequest(t, c.log, c.check), trafficOf(c.canary, baseline)
			result := lookAt(t, request, logs)
			assert.Equal(t, c.want, result.Reason, result.Message)
			shardRun(request, logs).RequireSame(t, 3)
		})
	}
}

func TestIgnoredAndAllowedEventsAreNoSignOfLife(t *testing.T) {
	probes := served{pod: "new-a", root: "ping", call: "ping", ago: every(10*time.Second, time.Hour, 0)}
	logs := trafficOf(newPod(burst(10*time.Minute)), served{pod: "old-a", call: "pay", ago: burst(time.Minute)}, probes)
	for _, request := range []analysis.Request{lookRequest(t, "ignore: [shop ping]", ""), lookRequest(t, "", "allow: [shop ping]")} {
		result := lookAt(t, request, logs)
		assert.Equal(t, analysis.Pending(v1alpha1.ReasonStale, "The new pods have had no trace since 2025-03-04T11:50:00Z, and at most 3m0s of silence "+
			"fits their traffic; send them traffic, check that they answer and that traces still arrive, or raise the TraceLog's settle if those come late."), result.Outcome)
		assert.Nil(t, result.Evidence.TracesNeeded)
	}
}

func TestAQuietServiceIsHardlyEverStale(t *testing.T) {
	random, request := rand.New(rand.NewPCG(7, 8)), lookRequest(t, "", "")
	for range 100 {
		// Requests come at random, one in ten minutes.
		ago := make([]time.Duration, 200)
		for i, sum := 0, time.Duration(0); i < len(ago); i++ {
			sum += time.Duration(random.ExpFloat64() * float64(10*time.Minute))
			ago[i] = sum
		}
		result := lookAt(t, request, trafficOf(newPod(ago), served{pod: "old-a", call: "pay", ago: ago}))
		require.Equal(t, v1alpha1.Pass, result.Verdict, result.Message)
	}
}
