package analysis_test

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"os"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"tracegate.dev/tracegate/api/v1alpha1"
	"tracegate.dev/tracegate/internal/analysis"
	"tracegate.dev/tracegate/internal/stats"
)

func TestCurveAndContributionsOfTable1(t *testing.T) {
	file, err := os.ReadFile("testdata/file-protocol.csv")
	require.NoError(t, err)
	result := check(t, string(file), "minTraces: 2")
	var curve []float64
	for _, point := range result.Curves.Points {
		curve = append(curve, point.Confidence)
	}
	require.InDeltaSlice(t, []float64{1, 0.75, 0.666667, 0.679688, 0.92192, 0.983003, 0.997189, 0.996078}, curve, 1e-6)
	require.Equal(t, &v1alpha1.EnoughAfter{KConfidence: 6, Searched: 8}, result.Evidence.EnoughAfter)
	complete := slices.IndexFunc(result.Curves.Points, func(p analysis.CurvePoint) bool { return p.Sequences == *result.Evidence.Sequences })
	require.Equal(t, 0.5, 1-float64(complete+1)/float64(result.Evidence.EnoughAfter.KConfidence), "redundancy")

	three, _, _ := strings.Cut(string(file), "tr4,")
	result = check(t, three, "")
	costly := []v1alpha1.Contribution{
		{Sequence: "close, then open", Traces: 1, Cost: 0.296296}, {Sequence: "read, then read", Traces: 2, Cost: 0.037037},
	}
	require.Equal(t, costly, result.Evidence.Costliest)
	free := []v1alpha1.Contribution{{Sequence: "open, then read", Traces: 3}, {Sequence: "read, then close", Traces: 3}}
	require.Equal(t, slices.Concat(costly, free), result.Curves.Contributions)
}

// naivePrefix computes the point and the contributions of a log of single letters, for k = 2.
func naivePrefix(traces []string) (point analysis.CurvePoint, listed []v1alpha1.Contribution) {
	holders := map[string][]int{}
	for id, events := range traces {
		marked := "^" + events + "$"
		for at := range len(marked) - 1 {
			if run := marked[at : at+2]; len(holders[run]) == 0 || holders[run][len(holders[run])-1] != id {
				holders[run] = append(holders[run], id)
			}
		}
	}
	n, sum, novel := float64(len(traces)), 0.0, map[int]bool{}
	for _, run := range slices.Sorted(maps.Keys(holders)) {
		ids := holders[run]
		if len(ids) == 1 {
			novel[ids[0]] = true
		}
		if !strings.ContainsAny(run, "^$") {
			cost := math.Pow(1-float64(len(ids))/n, n)
			sum += cost
			listed = append(listed, v1alpha1.Contribution{Sequence: run[:1] + ", then " + run[1:], Traces: int64(len(ids)), Cost: math.Round(cost*1e6) / 1e6})
		}
	}
	slices.SortStableFunc(listed, func(a, b v1alpha1.Contribution) int { return cmp.Compare(a.Traces, b.Traces) })
	point = analysis.CurvePoint{Traces: int64(len(traces)), Sequences: int64(len(holders)), Confidence: max(0, 1-sum)}
	x := int64(len(novel))
	if slices.ContainsFunc(slices.Collect(maps.Values(holders)), func(ids []int) bool { return len(ids) == 2 }) {
		x++
	}
	point.Novelty = v1alpha1.Novelty{Traces: int64(len(novel)), Estimate: float64(len(novel)) / n, UpperBound: stats.UpperBound(x, point.Traces)}
	return point, listed
}

func requirePoint(t *testing.T, traces []string, got analysis.CurvePoint) {
	t.Helper()
	want, _ := naivePrefix(traces[:got.Traces])
	figures := func(p analysis.CurvePoint) []float64 {
		return []float64{float64(p.Sequences), p.Confidence, float64(p.Novelty.Traces), p.Novelty.Estimate, p.Novelty.UpperBound}
	}
	require.InDeltaSlice(t, figures(want), figures(got), 1.1e-6, "after %d traces", got.Traces)
}

// timedLog writes random traces out of order, and returns them in order of their start.
func timedLog(random *rand.Rand, count, letters int) (text string, traces []string) {
	var log strings.Builder
	log.WriteString("trace,event,time\n")
	traces = make([]string, count)
	for _, rank := range random.Perm(count) {
		for step := range 2 + random.IntN(5) {
			letter := 'a' + rune(min(random.IntN(letters), random.IntN(letters)))
			traces[rank] += string(letter)
			fmt.Fprintf(&log, "t%d,%c,%d\n", rank, letter, 1_600_000_000+rank+7*step)
		}
	}
	return log.String(), traces
}

func TestCurvesEqualBruteForce(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for _, size := range []struct{ traces, letters int }{{1, 2}, {60, 2}, {100, 3}, {101, 4}, {400, 4}, {400, 14}} {
		text, traces := timedLog(random, size.traces, size.letters)
		result := check(t, text, "maxNovelty: 0.1")
		after := v1alpha1.EnoughAfter{Searched: int64(size.traces)}
		for n := size.traces; n > 0; n-- {
			point, _ := naivePrefix(traces[:n])
			if point.Novelty.UpperBound <= 0.1 {
				after.Novelty = int64(n)
			}
			if n >= 10 && point.Confidence >= 0.95 {
				after.KConfidence = int64(n)
			}
		}
		require.Equal(t, &after, result.Evidence.EnoughAfter, size)
		require.InDelta(t, min(size.traces, 100)+1, len(result.Curves.Points), 1)
		prefixes := []int64{0}
		for _, point := range result.Curves.Points {
			requirePoint(t, traces, point)
			prefixes = append(prefixes, point.Traces)
		}
		require.IsIncreasing(t, prefixes)
		require.Subset(t, prefixes, []int64{after.Novelty, after.KConfidence, after.Searched})
		_, listed := naivePrefix(traces)
		require.Equal(t, listed[:min(len(listed), 100)], result.Curves.Contributions)
	}
}

func TestALongLogsCurveEndsWithTheWholeLogOnAnyNumberOfCores(t *testing.T) {
	text, traces := timedLog(rand.New(rand.NewPCG(5, 6)), 25_000, 26)
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	result := check(t, text, "")
	last := result.Curves.Points[len(result.Curves.Points)-2:]
	require.Equal(t, []int64{5000, 5000, 25_000}, []int64{result.Evidence.EnoughAfter.Searched, last[0].Traces, last[1].Traces})
	requirePoint(t, traces, last[0])
	requirePoint(t, traces, last[1])
	runtime.GOMAXPROCS(5)
	require.Equal(t, result, check(t, text, ""))
}

func TestContributionsNameTheParentSpan(t *testing.T) {
	result := check(t, "trace_id,span_id,parent_id,name\n1,a,,get\n1,b,a,query\n2,c,,get\n", "")
	require.Contains(t, result.Evidence.Costliest, v1alpha1.Contribution{Sequence: "within get: (start), then query", Traces: 1, Cost: 0.25})
}

func TestLongNamesKeepHindsightSmall(t *testing.T) {
	var text strings.Builder
	text.WriteString("trace,event\nother,a\n")
	for letter := 'a'; letter <= 'z'; letter++ {
		fmt.Fprintf(&text, "long,%c%s\n", letter, strings.Repeat("é", 400))
	}
	hindsight := check(t, text.String(), "k: 8").Evidence.Hindsight
	require.Len(t, hindsight.Costliest, 5)
	encoded, err := json.Marshal(hindsight)
	require.NoError(t, err)
	require.Less(t, len(encoded), 8<<10)
}

func TestCurveAgainstABaselineIsWhatStatusWouldHaveSaid(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 8))
	baseline, _ := timedLog(random, 60, 5)
	for _, size := range []int{150, 5200} {
		_, traces := timedLog(random, size, 7)
		for _, spec := range []string{"", "warnOnly: [New]", "rule: KConfidence", "rule: Coverage"} {
			result := compared(t, flatLog(traces...), baseline, spec)
			points := result.Curves.Points
			require.Equal(t, *result.Evidence.Novelty, points[len(points)-1].Novelty, spec)
			for _, point := range []analysis.CurvePoint{points[0], points[20], points[len(points)-2]} {
				require.Equal(t, *compared(t, flatLog(traces[:point.Traces]...), baseline, spec).Evidence.Novelty, point.Novelty, spec)
			}
		}
	}
}
