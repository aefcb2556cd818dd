package analysis_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tracegate.dev/tracegate/api/v1alpha1"
	"tracegate.dev/tracegate/internal/analysis"
	"tracegate.dev/tracegate/internal/problem"
)

// orders counts traces by their events. An event that ends in ! is an error.
type orders map[string]int

func (o orders) with(events string, count int) orders {
	changed := maps.Clone(o)
	changed[events] = count
	return changed
}

func (o orders) csv() string {
	var text strings.Builder
	text.WriteString("trace_id,event,status\n")
	for _, events := range slices.Sorted(maps.Keys(o)) {
		for i := range o[events] {
			for event := range strings.FieldsSeq(events) {
				name, status := event, "ok"
				if bare, failed := strings.CutSuffix(event, "!"); failed {
					name, status = bare, "error"
				}
				fmt.Fprintf(&text, "%s-%d,%s,%s\n", strings.ReplaceAll(events, " ", "."), i, name, status)
			}
		}
	}
	return text.String()
}

var usualOrders = orders{"open reserve commit close": 1200, "open browse close": 800}

const (
	commits        = `"reserve" is always followed by "commit"`
	uncommitted    = "open reserve close"
	enforceCommits = "algorithm: None, pinned: [{rule: '" + commits + "'}]"
)

func ruleTexts(result *analysis.Result) (texts []string) {
	for _, rule := range result.Mining.Rules {
		texts = append(texts, rule.Rule)
	}
	return texts
}

func TestAPinnedRuleIsEnforcedWhateverTheMinedLogDid(t *testing.T) {
	faulty := usualOrders.with(uncommitted, 500)
	w := newWatch(t, faulty.csv(), enforceCommits)
	mined := w.run()
	assert.Contains(t, mined.Message, "pinned[0] is broken by 500")
	rule := mined.Mining.Rules[0]
	assert.Equal(t, []any{commits, int64(1200), int64(500), true}, []any{rule.Rule, rule.Support, rule.Broken, rule.Pinned})

	w.spec += ", " + monitorToday
	assert.Contains(t, w.expect(faulty.csv(), v1alpha1.Fail, v1alpha1.ReasonInvariantsViolated).Message, commits)
	one := w.expect(usualOrders.with(uncommitted, 1).csv(), v1alpha1.Fail, v1alpha1.ReasonInvariantsViolated)
	require.Len(t, one.Mining.Violations.Classes, 1)
	assert.Equal(t, []string{commits}, one.Mining.Violations.Classes[0].Broken)
	assert.Equal(t, []string{"open.reserve.close-0"}, one.Mining.Violations.Classes[0].Examples)
	w.expect(usualOrders.csv(), v1alpha1.Pass, v1alpha1.ReasonInvariantsHold)
	w.expect("queue,size\nweb,small\n", v1alpha1.Pending, v1alpha1.ReasonStale)

	w = newWatch(t, faulty.csv(), strings.Replace(enforceCommits, "'}", "', maxShare: 0.05}", 1), monitorToday)
	w.expect(usualOrders.with(uncommitted, 50).csv(), v1alpha1.Pass, v1alpha1.ReasonInvariantsHold)
	w.expect(usualOrders.with(uncommitted, 110).csv(), v1alpha1.Pending, v1alpha1.ReasonChangeSuspected)
	w.expect(faulty.csv(), v1alpha1.Fail, v1alpha1.ReasonInvariantsViolated)
}

func TestAMisspelledRuleIsPointedOut(t *testing.T) {
	w := newWatch(t, usualOrders.csv(), strings.Replace(enforceCommits, "reserve", "reserv", 1), monitorToday)
	assert.Contains(t, w.look(usualOrders.csv()).Message, "pinned[0] applies to no mined trace")
}

func TestMinedRulesMonitor(t *testing.T) {
	for algorithm, fault := range map[string]string{
		"Temporal": "open commit reserve close", "Counts": "open reserve reserve commit close", "Auto": uncommitted,
	} {
		t.Run(algorithm, func(t *testing.T) {
			w := newWatch(t, usualOrders.csv(), "algorithm: "+algorithm, monitorToday)
			healthy := w.expect(usualOrders.csv(), v1alpha1.Pass, v1alpha1.ReasonInvariantsHold).Mining
			assert.Less(t, healthy.Chance.UpperBound, 0.01)
			assert.Greater(t, healthy.Rules[0].Chance.UpperBound, 0.0)

			w.write("units", usualOrders.with(fault, 500).csv())
			found := w.expect(usualOrders.with(fault, 12).csv(), v1alpha1.Fail, v1alpha1.ReasonNewViolationClass).Mining
			assert.EqualValues(t, 12, found.Violations.Units)
			assert.Len(t, found.Monitor.NewClasses[0].Examples, 3)
		})
	}
}

func TestAcceptingOneNewEventHidesNothingElse(t *testing.T) {
	const accepted = `accepted: [{rule: '"audit" never occurs'}]`
	audited := orders{"open reserve commit audit close": 1200, "open browse audit close": 800}
	for _, spec := range []string{"algorithm: Auto", "pinned: [{rule: no new event occurs}]"} {
		w := newWatch(t, usualOrders.csv(), spec, monitorToday)
		found := w.look(audited.csv())
		require.Equal(t, v1alpha1.Fail, found.Verdict)
		assert.Equal(t, []string{`"audit" never occurs`}, found.Mining.Violations.Classes[0].Broken)

		w.spec += ", " + accepted
		w.expect(audited.csv(), v1alpha1.Pass, v1alpha1.ReasonInvariantsHold)
		for _, fault := range []string{"open browse audit panic close", "open reserve audit close"} {
			found = w.look(audited.with(fault, 30).csv())
			assert.Equal(t, v1alpha1.Fail, found.Verdict, fault)
			assert.EqualValues(t, 30, found.Mining.Violations.Units)
		}
	}
}

func TestAcceptedRulesLeaveTheMinedViolations(t *testing.T) {
	w := newWatch(t, usualOrders.with(uncommitted, 5).with("open browse", 2).csv(),
		`algorithm: None, pinned: [{rule: '`+commits+`'}, {rule: '"close" always occurs'}]`)
	assert.EqualValues(t, 7, w.run().Mining.Violations.Units)
	w.spec += ", accepted: [{rule: '" + commits + "'}]"
	violations := w.run().Mining.Violations
	assert.EqualValues(t, 2, violations.Units)
	require.Len(t, violations.Classes, 1)
	assert.Equal(t, []string{"open.browse-0", "open.browse-1"}, violations.Classes[0].Examples)
}

func TestRulesComeFromTheCorrectTraces(t *testing.T) {
	log := usualOrders.with("open reserve close!", 600)
	mining := csvUnits(log.csv()).mine(t, `label: {field: error, correct: ["false"]}`).Mining
	assert.EqualValues(t, 2600, mining.Units)
	assert.EqualValues(t, 600, mining.Violations.Classes[0].Anomalous)
	for _, metric := range []*float64{mining.Metrics.Specificity, mining.Metrics.Recall, mining.Metrics.Precision, mining.Metrics.F1} {
		assert.Equal(t, new(1.0), metric)
	}
}

func TestWhatNewDataDoesToRules(t *testing.T) {
	for update, want := range map[string]struct{ old, fresh bool }{"Frozen": {true, false}, "Replace": {false, true}, "Merge": {true, true}} {
		w := newWatch(t, usualOrders.csv(), "algorithm: Temporal, update: "+update)
		first := w.run()
		w.now = w.now.Add(time.Hour)
		assert.Equal(t, first.Mining.Revision.MinedTime.Unix(), w.run().Mining.Revision.MinedTime.Unix(), "the data is the same")
		w.write("units", orders{"open pay ship close": 1200, "open browse close": 800}.csv())
		rules := strings.Join(ruleTexts(w.run()), "\n")
		assert.Equal(t, want.old, strings.Contains(rules, "reserve"), update)
		assert.Equal(t, want.fresh, strings.Contains(rules, "ship"), update)
	}
}

func TestExcludedAndCountedRules(t *testing.T) {
	log := csvUnits(usualOrders.csv())
	all := ruleTexts(log.mine(t, "algorithm: Auto"))
	assert.Equal(t, all[:2], ruleTexts(log.mine(t, "count: 2")))
	assert.NotContains(t, ruleTexts(log.mine(t, "excluded: [{rule: '"+all[0]+"'}]")), all[0])
	assert.Empty(t, log.mine(t, "attributes: [{name: length}]").Mining.Rules)
	assert.Empty(t, log.mine(t, "pinned: [{match: {root: open}}]").Mining.Rules)
}

func TestStatusOfRulesStaysSmall(t *testing.T) {
	mined, today := orders{}, orders{}
	for i := range 40 {
		event := func(step string) string { return fmt.Sprint(step, strings.Repeat("ü<", 40), string(rune('一'+i))) }
		mined[event("a")+" "+event("b")] = 50
		today[event("b")+" "+event("c")] = 20
	}
	text, err := json.Marshal(newWatch(t, mined.csv(), monitorToday).look(today.csv()).Mining)
	require.NoError(t, err)
	assert.Less(t, len(text), 24<<10)
}

func TestBadSpecsOfRules(t *testing.T) {
	refused := func(log, spec, want string) {
		t.Helper()
		_, err := newWatch(t, log, spec).try()
		requireMiningProblem(t, err, problem.InvalidSpec, want)
	}
	for _, spec := range []string{"algorithm: Temporal", "algorithm: Counts", enforceCommits} {
		refused(usualJobs.csv(), spec, "this log is a table")
	}
	_, err := newWatch(t, usualOrders.csv(), "select: [{key: event, values: [none]}]").try()
	requireMiningProblem(t, err, problem.NoData, "meets select")
	refused(usualJobs.csv(), "accepted: [{rule: no new event occurs}]", "this set is of attributes")
	for spec, want := range map[string]string{
		"pinned: [{rule: reserve then commit}]":                      `"a" is always followed by "b"`,
		"pinned: [{}]":                                               "either match or rule",
		"pinned: [{match: {root: open}, maxShare: 0.1}]":             "only a pinned rule",
		enforceCommits + ", attributes: [{name: root}]":              "its own InvariantSet",
		enforceCommits + ", excluded: [{rule: '" + commits + "'}]":   "also pinned",
		enforceCommits + ", accepted: [{match: {root: open}}]":       "this set is of rules",
		"label: {field: error, correct: [never]}, algorithm: Counts": "No unit is correct",
	} {
		refused(usualOrders.csv(), spec, want)
	}
}

func TestRuleDetailsCountWhatEachRuleFlags(t *testing.T) {
	const closes = `"open" is always followed by "close"`
	w := newWatch(t, usualOrders.with(uncommitted, 500).csv(), monitorToday, "label: {field: error, correct: ['false']}",
		"algorithm: None, pinned: [{rule: '"+commits+"'}, {rule: no new event occurs}, {rule: '"+closes+"'}]")
	result := w.look(orders{"open browse close": 80, "open reserve": 10, "open browse": 6, "open audit close": 4}.csv())
	coverage := func(details *analysis.MiningDetails) (shares []float64) {
		for _, top := range details.Top {
			shares = append(shares, top.Coverage)
		}
		return shares
	}
	assert.Equal(t, []float64{0.8, 0.8, 0.8}, coverage(result.Details))
	assert.Equal(t, []float64{0.9, 0.86, 0.8}, coverage(result.Monitored))
	assert.Equal(t, result.Mining.Validation.Metrics, result.Monitored.Top[2].Metrics)
	assert.Equal(t, []v1alpha1.ViolationClass{
		{Broken: []string{closes}, Units: 16}, {Broken: []string{commits}, Units: 10}, {Broken: []string{`"audit" never occurs`}, Units: 4},
	}, result.Monitored.Frequencies)
}
