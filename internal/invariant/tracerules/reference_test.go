package tracerules

import (
	"context"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tracegate.dev/tracegate/internal/trace"
)

var letters = []string{"a", "b", "c", "d", "e"}

// isBefore is the order of two events, straight from its definition.
func isBefore(t *trace.Trace, x, y int) bool {
	events := t.Events
	if !t.IsTree {
		return events[x].Start < events[y].Start
	}
	holds := func(top, span int) bool { return top <= span && span < top+int(events[top].Size) }
	if holds(x, y) || holds(y, x) {
		return x < y
	}
	isJoined, branchX, branchY := false, x, y
	for top := range slices.Backward(events) {
		switch {
		case holds(top, x) && holds(top, y):
			isJoined = true
		case holds(top, x):
			branchX = top
		case holds(top, y):
			branchY = top
		}
	}
	for _, early := range events[branchX : branchX+int(events[branchX].Size)] {
		for _, late := range events[branchY : branchY+int(events[branchY].Size)] {
			isJoined = isJoined && early.End <= late.Start
		}
	}
	return isJoined
}

func (m *memory) find(t *trace.Trace, text string) (places []int) {
	for i, event := range t.Events {
		if m.names.Text(event.Name) == text {
			places = append(places, i)
		}
	}
	return places
}

func (m *memory) breaksByDefinition(t *trace.Trace, rule Rule) bool {
	as, bs, isWhole := m.find(t, rule.A), m.find(t, rule.B), !t.IsIncomplete()
	some := slices.ContainsFunc[[]int]
	switch rule.Kind {
	case FollowedBy:
		return isWhole && some(as, func(a int) bool { return !some(bs, func(b int) bool { return !isBefore(t, b, a) }) })
	case PrecededBy:
		return isWhole && some(as, func(a int) bool { return !some(bs, func(b int) bool { return !isBefore(t, a, b) }) })
	case NeverFollowedBy:
		return some(as, func(a int) bool { return some(bs, func(b int) bool { return isBefore(t, a, b) }) })
	case ComesWith:
		return isWhole && as != nil && bs == nil
	case Together:
		return isWhole && (as == nil) != (bs == nil)
	case Excludes:
		return as != nil && bs != nil
	case Always:
		return isWhole && as == nil
	case Never:
		return as != nil
	}
	var sum, events int64
	for _, term := range rule.Terms {
		count := int64(len(m.find(t, term.Event)))
		sum, events = sum+term.Factor*count, events+count
	}
	tooMany := sum > rule.Constant && rule.Relation != AtLeast && (isWhole || len(rule.Terms) == 1)
	tooFew := sum < rule.Constant && rule.Relation != AtMost && isWhole
	return (events > 0 || !rule.IfPresent) && (tooMany || tooFew)
}

func pairRules() (rules []Rule) {
	for _, a := range letters {
		rules = append(rules, Rule{Kind: Always, A: a})
		for _, b := range letters {
			for _, kind := range []Kind{FollowedBy, PrecededBy, NeverFollowedBy, ComesWith, Together, Excludes} {
				if rule := (Rule{Kind: kind, A: a, B: b}); a != b && rule.canonical().A == a {
					rules = append(rules, rule)
				}
			}
		}
	}
	return rules
}

func (m *memory) randomSpans(random *rand.Rand, depth int) []trace.Event {
	start := random.Int64N(30)
	spans := []trace.Event{{Name: m.name(letters[random.IntN(len(letters))]), Start: start, End: start + 1 + random.Int64N(4)}}
	for range random.IntN(2*depth + 1) {
		spans = append(spans, m.randomSpans(random, random.IntN(depth))...)
	}
	spans[0].Size = int32(len(spans))
	return spans
}

func randomText(random *rand.Rand, separators string) string {
	var text strings.Builder
	for range 1 + random.IntN(6) {
		text.WriteByte(separators[random.IntN(len(separators))])
		text.WriteString(letters[random.IntN(len(letters))])
	}
	return text.String()[1:]
}

func (m *memory) addRandom(random *rand.Rand, isTree bool) *trace.Trace {
	if !isTree {
		return m.add(randomText(random, "   ="))
	}
	spans := m.randomSpans(random, 2)
	if random.IntN(5) == 0 {
		spans = append(spans, m.randomSpans(random, 1)...)
	}
	return m.addEvents(spans, true)
}

func TestCheckerEqualsDefinitions(t *testing.T) {
	random, log, rules := rand.New(rand.NewPCG(1, 2)), newMemory(), pairRules()
	for _, text := range []string{`count("a") = count("b") + count("c")`, `count("a") <= 1`, `count("b") >= 2 if present`, `count("c") = 2`,
		`count("d") + 1 >= 2 * count("e")`, `"a" never occurs`, `"a" is never followed by "a"`, `"a" is always followed by "unseen"`} {
		rules = append(rules, mustParse(t, text))
	}
	for i := range 3000 {
		log.addRandom(random, i%3 > 0)
	}
	checker := NewChecker(rules, log.names)
	for _, one := range log.traces {
		broken := checker.Broken(one)
		for i, rule := range rules {
			if slices.Contains(broken, i) != log.breaksByDefinition(one, rule) {
				require.Fail(t, "the checker differs", "%s on %v", rule, one.Events)
			}
		}
	}
}

// exactRules returns what the miners find before implied rules are dropped.
func (m *memory) exactRules(t *testing.T, options Options) (rules []Rule) {
	t.Helper()
	log, err := takeSample(context.Background(), Log{Each: m.each(1), Names: m.names})
	require.NoError(t, err)
	all := newTally(log)
	for _, p := range log.profiles {
		all.add(p, 1)
	}
	all.list(log.profiles)
	for _, c := range (&miner{Options: options, sample: log}).candidates(all, false) {
		rules = append(rules, c.Rule)
	}
	return rules
}

// isShown says whether a log keeps a rule, and shows it by more than never testing it.
func (m *memory) isShown(rule Rule) bool {
	var met, proofs, withA, withB, whole int
	for _, t := range m.traces {
		if m.breaksByDefinition(t, rule) {
			return false
		}
		a, b := m.find(t, rule.A) != nil, m.find(t, rule.B) != nil
		proof := Rule{Kind: NeverFollowedBy, A: rule.B, B: rule.A}
		if rule.Kind == FollowedBy {
			proof.A, proof.B = rule.A, rule.B
		}
		met, proofs = met+int(oneIf(a && b)), proofs+int(oneIf(m.breaksByDefinition(t, proof)))
		if !t.IsIncomplete() {
			whole, withA, withB = whole+1, withA+int(oneIf(a)), withB+int(oneIf(b))
		}
	}
	switch rule.Kind {
	case Always:
		return withA > 0
	case ComesWith, Together, Excludes:
		return withA > 0 && withB > 0 && withB < whole
	}
	isTested := slices.ContainsFunc(m.traces, func(t *trace.Trace) bool {
		return !t.IsIncomplete() && m.find(t, rule.A) != nil && m.find(t, rule.B) != nil
	})
	return isTested && 2*proofs > met
}

// repeated has each trace so often that evidence is never lacking, and none is rare.
func (m *memory) repeated() *memory { return &memory{m.names, slices.Repeat(m.traces, 120)} }

func TestTemporalEqualsBruteForce(t *testing.T) {
	for seed := range uint64(200) {
		random, log := rand.New(rand.NewPCG(seed, 3)), newMemory()
		for range 1 + random.IntN(4) {
			log.addRandom(random, seed%2 == 0)
		}
		expected := slices.DeleteFunc(pairRules(), func(rule Rule) bool { return !log.isShown(rule) })
		require.ElementsMatch(t, sentencesOf(expected), sentencesOf(log.repeated().exactRules(t, Options{Temporal: true})), seed)
	}
}

func TestDroppingImpliedRulesChangesNoVerdict(t *testing.T) {
	var before, after int
	for seed := range uint64(150) {
		random, log := rand.New(rand.NewPCG(seed, 4)), newMemory()
		for _, letter := range letters {
			log.name(letter)
		}
		for range 1 + random.IntN(4) {
			log.addRandom(random, false)
		}
		all := log.repeated().exactRules(t, both)
		kept := rulesOf(log.repeated().mine(t, Options{Temporal: true, Counts: true, Excluded: []Rule{{Kind: NoNewEvent}}}))
		before, after = before+len(all), after+len(kept)
		full, reduced := NewChecker(all, log.names), NewChecker(kept, log.names)
		for range 2000 {
			one := log.addRandom(random, false)
			require.Equal(t, len(full.Broken(one)) > 0, len(reduced.Broken(one)) > 0, seed)
		}
	}
	assert.Less(t, after, before*2/3)
}

// Every relation with small factors is tried. Counts that keep the mined ones must keep all those that hold, and the reverse.
func TestCountsEqualBruteForce(t *testing.T) {
	for seed := range uint64(60) {
		random, log := rand.New(rand.NewPCG(seed, 5)), newMemory()
		var factors [2][4]int
		for i := range 8 {
			factors[i/4][i%4] = random.IntN(3)
		}
		var vectors [][5]int
		for range 300 {
			v := [5]int{random.IntN(3), random.IntN(3), random.IntN(3)}
			for i, f := range factors {
				v[3+i] = f[0]*v[0] + f[1]*v[1] + f[2]*v[2] + f[3]
			}
			vectors = append(vectors, v)
			log.addCounts(v)
		}
		mined := slices.DeleteFunc(rulesOf(log.mine(t, Options{Counts: true})), func(r Rule) bool {
			return r.Kind != NoNewEvent && (r.Relation != Equal || r.IfPresent)
		})
		holding := relationsOf(vectors)
		checker := NewChecker(mined, log.names)
		for _, v := range vectors {
			v[random.IntN(5)] += random.IntN(2)
			v[random.IntN(5)] += random.IntN(2)
			isBroken := slices.ContainsFunc(holding, func(r [6]int) bool { return dot(r, v) != r[5] })
			one := log.addCounts(v)
			if len(checker.entries) != log.names.Len()+1 {
				checker = NewChecker(mined, log.names)
			}
			require.Equal(t, isBroken, len(checker.Broken(one)) > 0, "%d: %v by %v", seed, v, sentencesOf(mined))
		}
	}
}

func (m *memory) addCounts(counts [5]int) *trace.Trace {
	events := []string{"start"}
	for i, count := range counts {
		events = append(events, slices.Repeat(letters[i:i+1], count)...)
	}
	return m.add(strings.Join(events, " "))
}

func dot(relation [6]int, counts [5]int) (sum int) {
	for i, count := range counts {
		sum += relation[i] * count
	}
	return sum
}

func relationsOf(vectors [][5]int) (holding [][6]int) {
	for code := range 5 * 5 * 5 * 5 * 5 {
		var relation [6]int
		for i, rest := 0, code; i < 5; i, rest = i+1, rest/5 {
			relation[i] = rest%5 - 2
		}
		relation[5] = dot(relation, vectors[0])
		if !slices.ContainsFunc(vectors, func(v [5]int) bool { return dot(relation, v) != relation[5] }) {
			holding = append(holding, relation)
		}
	}
	return holding
}
