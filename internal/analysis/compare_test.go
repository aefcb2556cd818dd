package analysis_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tracegate.dev/tracegate/api/v1alpha1"
	"tracegate.dev/tracegate/internal/analysis"
	"tracegate.dev/tracegate/internal/status"
)

// spanLog writes trees from texts such as "root[a b![c] d~]". A span takes 10 ms
// beside its calls; ! marks an error, ~ 100 ms more, and @ the canary's version.
func spanLog(trees ...string) string {
	var text strings.Builder
	text.WriteString("trace_id,span_id,parent_id,name,start_ms,end_ms,status,version\n")
	for id, tree := range trees {
		words, clock := strings.Fields(strings.NewReplacer("[", " [ ", "]", " ] ").Replace(tree)), 0
		var write func(parent int)
		write = func(parent int) {
			word, start := words[0], clock+1
			words, clock = words[1:], clock+9+100*strings.Count(word, "~")
			if len(words) > 0 && words[0] == "[" {
				for words = words[1:]; words[0] != "]"; {
					write(start)
				}
				words = words[1:]
			}
			clock++
			fmt.Fprintf(&text, "t%d,%d,%d,%s,%d,%d,%d,%d\n", id, start, parent, strings.Trim(word, "!~@"), start, clock,
				2*strings.Count(word, "!"), 1+strings.Count(word, "@"))
		}
		for len(words) > 0 {
			write(0)
		}
	}
	return text.String()
}

// mix takes pairs of a count and a trace.
func mix(pairs ...any) (traces []string) {
	for pair := range slices.Chunk(pairs, 2) {
		traces = append(traces, slices.Repeat([]string{pair[1].(string)}, pair[0].(int))...)
	}
	return traces
}

const order = "order[cart[db] pay[bank] ship mail]"

func compared(t *testing.T, canary, baseline, spec string) *analysis.Result {
	t.Helper()
	result, err := checkOn(t, volumes{"log": oneFile(canary), "old": oneFile(baseline)}, "baseline: {traceLogRef: {name: old}}, "+spec)
	require.NoError(t, err)
	return result
}

func TestOneFaultIsOneFindingThatNamesItsCause(t *testing.T) {
	baseline := spanLog(mix(1800, order, 200, "order[cart[db] coupon pay[bank] ship mail]")...)
	usual := mix(400, order, 50, "order[cart[db] coupon pay[bank] ship mail]")
	for changed, want := range map[string][2]string{
		"order[cart[db] ship mail]":                       {"NewBehavior", `"order" skips "pay" before "ship" in 18.2% of the traces (baseline: 0%)`},
		"order![cart[db] pay![bank!]]":                    {"NewBehavior", `"bank" fails in 18.2%`},
		"order[cart[db] pay[fraud[db] bank] ship mail]":   {"NewBehavior", `"pay" calls "fraud" first`},
		"order[cart[db] pay[bank]]":                       {"NewBehavior", `"order" ends after "pay", skipping "ship",`},
		"order[cart[db~] pay[bank] ship mail]":            {"Slower", `"db" is slower: the 90th percentile of its time is 1`},
		"order[cart[db] pay~[bank] ship mail]":            {"Slower", `"pay" is slower: the 90th percentile of its time outside its calls`},
		"order[cart[db] coupon pay[bank] ship mail]":      {"BehaviorChanged", `"order" calls "coupon" after "cart" in 27.3% of the traces (baseline: 10%)`},
		"order[cart[db] pay[bank] ship mail] cart[db] db": {"NewBehavior", "spans are lost"},
		"debug": {"NewBehavior", `"debug" is an endpoint that the baseline lacks`},
	} {
		result := compared(t, spanLog(slices.Concat(mix(100, changed), usual)...), baseline, "")
		assert.Equal(t, v1alpha1.Fail, result.Verdict, changed)
		assert.Equal(t, want[0], result.Reason, changed)
		assert.Contains(t, result.Message, want[1])
		if assert.Len(t, result.Evidence.Findings, 1, changed) && want[0] != "BehaviorChanged" {
			assert.Regexp(t, `^t\d\d?$`, result.Evidence.Findings[0].Examples[0], "an example is one of the changed traces")
		}
	}
	require.Equal(t, v1alpha1.Pass, compared(t, spanLog(usual...), baseline, "").Verdict)

	vanished := compared(t, spanLog(mix(450, order)...), baseline, "").Evidence.Findings
	require.Len(t, vanished, 1)
	require.Equal(t, v1alpha1.Finding{
		Type: "Missing", Severity: "Proven", Endpoint: "order", Within: "order", Sequence: []string{"cart", "coupon"}, Event: "coupon", BaselineShare: 0.1,
		Message: `"order" calls "coupon" after "cart" in none of the traces (baseline: 10%)`, Examples: vanished[0].Examples, Related: 3,
	}, vanished[0])
}

func TestASlowerFindingKeepsBothDistributions(t *testing.T) {
	result := compared(t, spanLog(mix(400, "order[db]", 100, "order[db~]")...), spanLog(mix(1000, "order[db]")...), "")
	require.Equal(t, "db", result.Evidence.Findings[0].Event)
	times := result.Latencies[0]
	require.InEpsilonSlice(t, []float64{0.009, 0.109, 0.009},
		[]float64{times.Canary[78].Seconds(), times.Canary[80].Seconds(), times.Baseline[98].Seconds()}, 0.02)
}

func TestFlatLogs(t *testing.T) {
	baseline := flatLog(mix(1000, "abccdefg")...)
	for changed, want := range map[string]string{"abccdeg": `the run skips "f" before "g"`, "abccccccdefg": `the run has "c" over 4 times`} {
		result := compared(t, flatLog(mix(100, changed, 400, "abccdefg")...), baseline, "")
		assert.Contains(t, result.Message, want)
		assert.Len(t, result.Evidence.Findings, 1)
	}
}

func TestWhatHoldsAPassBack(t *testing.T) {
	for name, c := range map[string]struct {
		canary, baseline []string
		reason           string
	}{
		"few traces":        {mix(100, order), mix(1000, order), "NotEnoughTraces"},
		"untested endpoint": {mix(2000, order), mix(1000, order, 10, "refund"), "NotEnoughTraces"},
		"mostly probes":     {mix(490, "up", 10, order), mix(950, "up", 50, order), "NotEnoughTraces"},
		"small baseline":    {mix(2000, order), mix(20, order), "BaselineTooSmall"},
		"empty baseline":    {mix(2000, order), nil, "BaselineTooSmall"},
		"more errors":       {mix(485, order, 15, "order!"), mix(990, order, 10, "order!"), "ChangeSuspected"},
	} {
		result := compared(t, spanLog(c.canary...), spanLog(c.baseline...), "")
		assert.Equal(t, v1alpha1.Pending, result.Verdict, name)
		assert.Equal(t, c.reason, result.Reason, name)
	}
	require.Equal(t, []string{"refund"}, compared(t, spanLog(mix(2000, order)...), spanLog(mix(1000, order, 10, "refund")...), "").Evidence.Untested)
}

func TestARareNewSequenceIsListedAndPasses(t *testing.T) {
	result := compared(t, spanLog(mix(2000, order, 1, "order[cart[db]]")...), spanLog(mix(2000, order)...), "")
	require.Equal(t, v1alpha1.Pass, result.Verdict)
	require.Equal(t, v1alpha1.SeverityRare, result.Evidence.Findings[0].Severity)
}

func TestAllowAndWarnOnly(t *testing.T) {
	baseline, withFraud := spanLog(mix(1000, order)...), "order[cart[db] pay[fraud~[model] bank] ship mail]"
	for _, c := range []struct {
		canary, spec string
		want         v1alpha1.Verdict
	}{
		{withFraud, "", v1alpha1.Fail},
		{withFraud, "allow: ['fr*']", v1alpha1.Pass},
		{withFraud, "allow: ['*']", v1alpha1.Pending},
		{withFraud, "warnOnly: [New, Missing]", v1alpha1.Fail},
		{withFraud, "warnOnly: [New, Missing, Slower]", v1alpha1.Pass},
		{"order[cart[db] pay[fraud bank] mail]", "allow: [fraud]", v1alpha1.Fail},
		{"order[cart[db] pay~[fraud bank] ship mail]", "allow: [fraud]", v1alpha1.Fail},
	} {
		result := compared(t, spanLog(mix(500, c.canary)...), baseline, c.spec)
		assert.Equal(t, c.want, result.Verdict, "%v: %s", c, result.Message)
	}
}

func TestOneTraceThatCallsBothRevisions(t *testing.T) {
	for _, baseline := range []string{"{select: [{key: version, values: ['1']}, {key: name, values: [pay]}]}", "{traceLogRef: {name: log}}"} {
		for canary, want := range map[string]v1alpha1.Verdict{"pay@[bank]": v1alpha1.Pass, "pay@": v1alpha1.Fail} {
			result := check(t, spanLog(mix(500, "front[pay[bank] "+canary+"]")...), "select: [{key: version, values: ['2']}], baseline: "+baseline)
			assert.Equal(t, want, result.Verdict, "%s %s: %s", baseline, canary, result.Message)
			assert.EqualValues(t, 500, *result.Evidence.BaselineTraces)
		}
	}
}

func TestCoverage(t *testing.T) {
	// The baseline holds ^a 100, ab 90, b$ 90, ac 10 and c$ 10 times.
	baseline := flatLog(mix(90, "ab", 10, "ac")...)
	partial := compared(t, flatLog("ab", "z"), baseline, "rule: Coverage")
	require.Equal(t, v1alpha1.Pending, partial.Verdict)
	require.InDelta(t, 280.0/300, *partial.Evidence.Coverage, 1e-4)
	require.Equal(t, []string{"a", "c"}, partial.Evidence.Gaps[0].Sequence)
	require.Equal(t, v1alpha1.Pass, compared(t, flatLog("ab", "ac"), baseline, "rule: Coverage, minCoverage: 1").Verdict)
	require.Equal(t, v1alpha1.Pending, compared(t, flatLog("ab"), flatLog(), "rule: Coverage").Verdict)
}

func TestComparisonIsRepeatableAndFitsInStatus(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	draw := func(count, operations int) (trees []string) {
		word := func() string {
			return fmt.Sprint(strings.Repeat("<", 200), random.IntN(operations), []string{"", "", "!", "~"}[random.IntN(4)])
		}
		for range count {
			trees = append(trees, fmt.Sprintf("%s[%s[%s] %s]", word(), word(), word(), word()))
		}
		return trees
	}
	canary, baseline := spanLog(draw(1000, 40)...), spanLog(draw(2000, 30)...)
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	results := map[string]bool{}
	for threads := 1; threads <= 4; threads++ {
		runtime.GOMAXPROCS(threads)
		result := compared(t, canary, baseline, "k: 3")
		encoded, err := json.Marshal(result)
		require.NoError(t, err)
		results[string(encoded)] = true
		check := &v1alpha1.ConfidenceCheck{}
		status.Report(check, result, time.Now())
		require.True(t, status.Fits(check))
	}
	require.Len(t, results, 1)
}

// blanked empties some columns in the first rows of a CSV text.
func blanked(text string, rows int, columns ...int) string {
	lines := strings.Split(strings.TrimSpace(text), "\n")
	for i := 1; i < min(rows+1, len(lines)); i++ {
		cells := strings.Split(lines[i], ",")
		for _, column := range columns {
			cells[column] = ""
		}
		lines[i] = strings.Join(cells, ",")
	}
	return strings.Join(lines, "\n") + "\n"
}

func TestACanaryThatHasLostItsTimesDoesNotPass(t *testing.T) {
	const start, end, all = 4, 5, 2000
	spans := spanLog(mix(1000, "order[db]")...)
	flat := strings.Replace(blanked(spanLog(mix(1000, "order")...), all, 1, 2), "span_id,parent_id", "a,b", 1)
	lasting := strings.Replace(blanked(spans, all, start), "start_ms,end_ms", "a,duration_ms", 1)
	for name, c := range map[string]struct{ canary, baseline, spec, reason, words string }{
		"no times":             {blanked(spans, all, start, end), spans, "", "TimesMissing", `"db" lacks a time in 100% of its traces (baseline: 0%)`},
		"no ends":              {blanked(spans, all, end), spans, "", "TimesMissing", "100%"},
		"few ends":             {blanked(spans, 1900, end), spans, "", "TimesMissing", "95%"},
		"a tenth without ends": {blanked(spans, 200, end), spans, "", "TimesMissing", "10%"},
		"flat, no times":       {blanked(flat, all, start, end), flat, "", "TimesMissing", "100%"},
		"flat, no ends":        {blanked(flat, all, end), flat, "", "TimesMissing", "100%"},
		"durations alone":      {lasting, lasting, "", "TimesMissing", "without start times"},
		"a stray":              {blanked(spans, 4, end), spans, "", "EnoughTraces", "allowed."},
		"as many as before":    {blanked(spans, 220, end), blanked(spans, 200, end), "", "EnoughTraces", "allowed."},
		"latency only warns":   {blanked(spans, all, end), spans, "warnOnly: [Slower]", "EnoughTraces", `but "db" lacks a time`},
		"never had any":        {spans, blanked(spans, all, start, end), "", "EnoughTraces", "but the baseline has no durations"},
	} {
		result := compared(t, c.canary, c.baseline, c.spec)
		assert.Equal(t, c.reason, result.Reason, name)
		assert.Contains(t, result.Message, c.words, name)
	}
}
