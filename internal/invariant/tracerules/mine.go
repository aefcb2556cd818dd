package tracerules

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"tracegate.dev/tracegate/internal/invariant"
	"tracegate.dev/tracegate/internal/stats"
	"tracegate.dev/tracegate/internal/trace"
)

const folds = 5

// Each hands out all traces of a log, in parallel. It calls newVisitor once for each goroutine, before any trace.
type Each = func(newVisitor func() trace.Visitor) error

// Options say what to mine.
type Options struct {
	Temporal, Counts bool
	// Pinned rules come first, whether or not they hold. Excluded ones are not mined.
	Pinned, Excluded []Rule
}

// Chance is how likely the next trace like the mined ones is to break something.
type Chance struct {
	Estimate float64 `json:"estimate"`
	// Bound is an upper bound at 95% confidence.
	Bound float64 `json:"bound"`
}

// Ranked is a rule with what the mined log says of it.
type Ranked struct {
	Rule     Rule `json:"rule"`
	IsPinned bool `json:"pinned,omitempty"`
	// Support counts the traces that the rule applies to and that keep it, and Broken those that break it.
	Support int64  `json:"support"`
	Broken  int64  `json:"broken,omitempty"`
	Chance  Chance `json:"chance"`
}

// Mined is a set of rules, the most telling first.
type Mined struct {
	Rules []Ranked `json:"rules"`
	// Traces counts those of the log, and Broken those that break any rule.
	Traces int64  `json:"traces"`
	Broken int64  `json:"broken,omitempty"`
	Chance Chance `json:"chance"`
	// Bounded says in sentences which limits cut the search. It is empty if none did.
	Bounded string `json:"bounded,omitempty"`
}

// Mine finds the rules that a log keeps, but for a few bad traces.
func Mine(ctx context.Context, from Log, options Options) (Mined, error) {
	log, err := takeSample(ctx, from)
	if err != nil {
		return Mined{}, err
	}
	m := &miner{Options: options, sample: log, words: newVocabulary(from.Names)}
	all := newTally(log)
	for _, p := range log.profiles {
		all.add(p, 1)
	}
	rules, isCut := m.choose(all, log.profiles, log.seen)
	found, err := m.measure(ctx, from, rules)
	if err != nil {
		return Mined{}, err
	}
	trial := found.outsideSample
	if log.level == 0 {
		trial, err = m.crossValidate(ctx, all)
	} else {
		trial.addSingletons(log)
		if kept := m.confirmed(rules, found.whole); len(kept) < len(rules) {
			rules = kept
			found, err = m.measure(ctx, from, rules)
		}
	}
	if err != nil {
		return Mined{}, err
	}
	mined := m.report(rules, found.whole, trial)
	mined.Bounded = m.limits(isCut, mined.Traces)
	return mined, ctx.Err()
}

type miner struct {
	Options
	*sample
	words vocabulary
}

// choose returns the pinned rules and then the best of those that the profiles keep. all is their tally.
func (m *miner) choose(all *tally, profiles []*profile, known []string) (rules []Rule, isCut bool) {
	good, never := m.withoutSuspects(all, profiles)
	found := slices.Concat(m.candidates(good, false), never)
	if m.Counts && len(profiles) > 0 {
		found = append(found, candidate{Rule: Rule{Kind: NoNewEvent}, evidence: float64(len(profiles))})
	}
	found = without(dropImplied(without(found, m.Excluded), len(m.searched)), m.Pinned)
	rules = append(slices.Clone(m.Pinned), best(found)...)
	for i := range rules {
		if rules[i].Kind == NoNewEvent && rules[i].Known == nil {
			rules[i].Known = known
		}
	}
	return rules, len(found) > invariant.MaxSelected
}

func without(found []candidate, rules []Rule) []candidate {
	isListed := map[string]bool{}
	for _, rule := range rules {
		isListed[rule.String()] = true
	}
	return slices.DeleteFunc(found, func(c candidate) bool { return len(rules) > 0 && isListed[c.String()] })
}

// crossValidate judges each trace by rules that were mined without it.
func (m *miner) crossValidate(ctx context.Context, all *tally) (*outcome, error) {
	random := rand.New(rand.NewPCG(1, 1))
	var parts [folds][]*profile
	for i, at := range random.Perm(len(m.profiles)) {
		parts[i%folds] = append(parts[i%folds], m.profiles[at])
	}
	total := newOutcome()
	for i, held := range parts {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		rest := all.without(held)
		rules, _ := m.choose(rest, slices.Concat(slices.Concat(parts[:i]...), slices.Concat(parts[i+1:]...)), rest.seen())
		judge := newJudge(newChecker(rules, m.words))
		for _, p := range held {
			judge.add(p)
		}
		total.merge(rules, judge.verdicts)
	}
	return total, nil
}

// confirmed drops the rules of a sample that the whole log breaks more often than bad traces explain.
func (m *miner) confirmed(rules []Rule, whole *outcome) []Rule {
	var kept []Rule
	for i, rule := range rules {
		if score := whole.rules[rule.String()]; i < len(m.Pinned) || rule.Kind == NoNewEvent ||
			int(score.Broken) <= exceptions(int(score.Applied), budget(int(whole.traces))) {
			kept = append(kept, rule)
		}
	}
	return kept
}

func (m *miner) report(rules []Rule, whole, trial *outcome) Mined {
	// Neither the mined nor the held-out traces may look worse than the chance says.
	chances := map[[2]int64]Chance{}
	chance := func(broken, held int64) Chance {
		key := [2]int64{broken, held}
		if _, ok := chances[key]; !ok {
			a, b := chanceOf(broken, whole.traces), chanceOf(held, trial.traces)
			chances[key] = Chance{max(a.Estimate, b.Estimate), max(a.Bound, b.Bound)}
		}
		return chances[key]
	}
	mined := Mined{Traces: whole.traces, Broken: whole.broken, Chance: chance(whole.broken, trial.broken)}
	for i, rule := range rules {
		score, held := whole.rules[rule.String()], trial.rules[rule.String()]
		own := chance(score.Broken, held.Broken)
		mined.Rules = append(mined.Rules, Ranked{
			Rule: rule, IsPinned: i < len(m.Pinned), Support: score.Applied - score.Broken, Broken: score.Broken,
			Chance: Chance{min(own.Estimate, mined.Chance.Estimate), min(own.Bound, mined.Chance.Bound)},
		})
	}
	return mined
}

// chanceOf counts one more break than was seen, as rules are chosen for having few.
func chanceOf(broken, traces int64) Chance {
	broken = min(broken, traces) + 1
	return Chance{float64(broken) / float64(traces+1), stats.UpperBound(broken, traces+1)}
}

func (m *miner) limits(isCut bool, traces int64) string {
	var limits []string
	if m.level > 0 {
		limits = append(limits, fmt.Sprintf("Rules were sought in a random %d of the %d traces, and checked on all.", len(m.profiles), traces))
	}
	if len(m.searched) < len(m.seen) {
		limits = append(limits, fmt.Sprintf("Rules were sought among the %d most common of %d events.", len(m.searched), len(m.seen)))
	}
	if isCut {
		limits = append(limits, fmt.Sprintf("Only the best %d rules were kept.", invariant.MaxSelected))
	}
	if !m.Temporal && !m.Counts {
		return ""
	}
	return strings.Join(limits, " ")
}
