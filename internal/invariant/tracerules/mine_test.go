package tracerules

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tracegate.dev/tracegate/internal/invariant"
	"tracegate.dev/tracegate/internal/trace"
)

var planted = []string{
	`"reserve" is always followed by "commit"`,
	`"read" is always preceded by "login"`,
	`"stop" is never followed by "write"`,
	`"card" and "cash" exclude each other`,
	`count("closed") = count("opened")`,
	`count("replica") = 3`,
	`count("hit") + count("miss") = count("lookup")`,
}

// plantedEvents keeps the planted rules, amid noise of so many names.
func plantedEvents(random *rand.Rand, noise int) []string {
	maybe := func(text string) string { return strings.Repeat(text+" ", random.IntN(2)) }
	some := func(text string) string { return strings.Repeat(text+" ", random.IntN(3)) }
	threads := []string{maybe(maybe("commit") + some("reserve") + "commit"), maybe("login " + some("read") + maybe("login")), some("write") + some("stop"),
		[]string{"card", "cash", ""}[random.IntN(3)]}
	threads = append(threads, strings.Fields(some("opened closed")+"replica replica replica "+some("lookup hit")+some("lookup miss"))...)
	for range 1 + random.IntN(8) {
		threads = append(threads, fmt.Sprint("noise", random.IntN(noise)))
	}
	random.Shuffle(len(threads), func(i, j int) { threads[i], threads[j] = threads[j], threads[i] })
	return strings.Fields(strings.Join(threads, " "))
}

func plantedLog(seed uint64, traces, noise int, isDirty bool) *memory {
	random, log := rand.New(rand.NewPCG(seed, 6)), newMemory()
	for i := range traces {
		events := plantedEvents(random, noise)
		if isDirty && i%100 == 0 {
			events = append(events[:random.IntN(len(events))], "crash")
		}
		log.add(strings.Join(events, " "))
	}
	return log
}

func TestPlantedRulesComeFirst(t *testing.T) {
	for seed := range uint64(6) {
		mined := plantedLog(seed, 2000, 40, seed%2 == 1).mine(t, both)
		assert.Subset(t, sentencesOf(rulesOf(mined))[:10], planted, seed)
		assert.LessOrEqual(t, mined.Broken, int64(20*(seed%2)+2), seed)
	}
}

func TestBadTracesWithoutEventsOfTheirOwnHideNoRule(t *testing.T) {
	for bad, rule := range map[string]string{
		"commit reserve":                     `"reserve" is always followed by "commit"`,
		"reserve":                            `"reserve" is always followed by "commit"`,
		"reserve commit opened opened close": `count("close") = count("opened")`,
	} {
		log := newMemory()
		for i := range 990 {
			log.add("reserve commit" + strings.Repeat(" opened close", i%4))
		}
		for range 10 {
			log.add(bad)
		}
		mined := log.mine(t, both)
		assert.Contains(t, sentencesOf(rulesOf(mined)), rule)
		assert.EqualValues(t, 10, mined.Broken)
	}
}

func TestRareWorkIsKeptAndComplaintsAreNot(t *testing.T) {
	log := newMemory()
	for range 1000 {
		log.add("open write close")
	}
	for range 4 {
		log.add("open write rotate archive write close")
		log.add("list sort")
	}
	complaint := log.add("open write rotate archive oops write close")
	mined := log.mine(t, both)
	assert.EqualValues(t, 1, mined.Broken)
	assert.NotEmpty(t, NewChecker(rulesOf(mined), log.names).Broken(complaint))
}

func TestOnlyWallsAreBounds(t *testing.T) {
	random, log := rand.New(rand.NewPCG(7, 7)), newMemory()
	for range 5000 {
		tail := int(random.ExpFloat64() * 2)
		log.add("start " + strings.Repeat("free ", tail) + strings.Repeat("retry ", min(3, int(random.ExpFloat64()*2))))
	}
	assert.ElementsMatch(t, []string{`count("start") = 1`, `count("retry") <= 3`, "no new event occurs"}, sentencesOf(rulesOf(log.mine(t, Options{Counts: true}))))
}

func TestEqualTimesProveNoOrder(t *testing.T) {
	log := newMemory()
	for range 100 {
		log.add("a=b")
	}
	assert.False(t, slices.ContainsFunc(rulesOf(log.mine(t, both)), func(r Rule) bool { return r.Kind.isOrder() }))
}

func TestPinnedComeFirstAndExcludedNever(t *testing.T) {
	log, wrong, right := plantedLog(1, 500, 5, false), mustParse(t, `"card" always occurs`), mustParse(t, planted[0])
	mined := log.mine(t, Options{Temporal: true, Pinned: []Rule{wrong, right}, Excluded: []Rule{mustParse(t, planted[1])}})
	texts := sentencesOf(rulesOf(mined))
	assert.Equal(t, []string{wrong.String(), planted[0]}, texts[:2])
	assert.NotContains(t, texts[2:], planted[0])
	assert.NotContains(t, texts, planted[1])
	assert.EqualValues(t, log.broken([]Rule{wrong}), mined.Rules[0].Broken)
	assert.InDelta(t, 2.0/3, mined.Rules[0].Chance.Estimate, 0.07)
	assert.Len(t, log.mine(t, Options{Pinned: []Rule{right}}).Rules, 1)
}

func TestChancesHoldOnNewTraces(t *testing.T) {
	var sets, setsOver, rules, rulesOver int
	var estimated, happened float64
	next := plantedLog(1000, 20000, 150, false)
	for seed := range uint64(30) {
		mined := plantedLog(seed, 40+10*int(seed), 150, false).mine(t, both)
		judge := newJudge(NewChecker(rulesOf(mined), next.names))
		for _, one := range next.traces {
			judge.add(judge.checker.profiler.of(one))
		}
		share := float64(judge.Broken) / float64(judge.Traces)
		estimated, happened = estimated+mined.Chance.Estimate, happened+share
		sets, setsOver = sets+1, setsOver+int(oneIf(share > mined.Chance.Bound))
		for i, ranked := range mined.Rules {
			rules, rulesOver = rules+1, rulesOver+int(oneIf(float64(judge.Scores[i].Broken)/float64(judge.Traces) > ranked.Chance.Bound))
		}
	}
	t.Logf("over their bound: %d of %d sets, %d of %d rules; estimated %.3f, happened %.3f", setsOver, sets, rulesOver, rules, estimated/30, happened/30)
	assert.LessOrEqual(t, setsOver, sets/20)
	assert.LessOrEqual(t, rulesOver, rules/20)
	assert.GreaterOrEqual(t, estimated, happened)
}

func TestResultIgnoresGoroutinesOrderAndNumbering(t *testing.T) {
	for _, traces := range []int{0, 1, 700, 60000} {
		log, other := plantedLog(2, traces, 600, true), newMemory()
		for _, one := range slices.Backward(log.traces) {
			events := slices.Clone(one.Events)
			for i := range events {
				events[i].Name = other.name(log.names.Text(events[i].Name))
			}
			other.traces = append(other.traces, &trace.Trace{ID: one.ID, Events: events})
		}
		mined, err := Mine(t.Context(), Log{Each: other.each(5), Names: other.names}, both)
		require.NoError(t, err)
		assert.Equal(t, log.mine(t, both), mined)
		assert.EqualValues(t, traces, mined.Traces)
		if traces == 60000 {
			assert.Contains(t, mined.Bounded, "of the 60000 traces")
			assert.Contains(t, mined.Bounded, "512 most common")
			assert.Subset(t, sentencesOf(rulesOf(mined)), planted)
		}
	}
}

func TestSetIsCut(t *testing.T) {
	log := newMemory()
	for i := range 50 * 1200 {
		log.add(fmt.Sprint("kind", i%50))
	}
	log.add("kind1 oops")
	mined := log.mine(t, both)
	assert.Len(t, mined.Rules, invariant.MaxSelected)
	assert.Subset(t, sentencesOf(rulesOf(mined)), []string{`"oops" never occurs`, "no new event occurs"})
	assert.Equal(t, "Only the best 1000 rules were kept.", mined.Bounded)
}

func TestCancelling(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	log := plantedLog(1, 10, 5, false)
	_, err := Mine(ctx, Log{Each: log.each(1), Names: log.names}, both)
	assert.ErrorIs(t, err, context.Canceled)
}
