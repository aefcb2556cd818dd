package tracerules

import (
	"context"

	"tracegate.dev/tracegate/internal/trace"
)

// score counts the traces that a rule applies to, and those of them that break it.
type score struct{ Applied, Broken int64 }

func (s score) plus(other score) score {
	return score{s.Applied + other.Applied, s.Broken + other.Broken}
}

// verdicts counts traces, those that break any of a list of rules, and the score of each rule.
type verdicts struct {
	Traces, Broken int64
	Scores         []score
}

// judge counts what the traces of one goroutine do to rules.
type judge struct {
	checker *Checker
	verdicts
}

func newJudge(checker *Checker) *judge {
	return &judge{checker, verdicts{Scores: make([]score, len(checker.rules))}}
}

func (j *judge) add(p *profile) {
	broken := j.checker.check(p)
	j.Traces++
	j.Broken += int64(min(len(broken), 1))
	for _, rule := range broken {
		j.Scores[rule].Broken++
		if p.isIncomplete {
			j.Scores[rule].Applied++
		}
	}
	// An incomplete trace supports nothing: its lost spans might have broken the rule.
	if !p.isIncomplete {
		for _, rule := range j.checker.applied {
			j.Scores[rule].Applied++
		}
	}
}

// outcome sums up verdicts, whose rules may differ.
type outcome struct {
	traces, broken int64
	rules          map[string]score
}

func newOutcome() *outcome { return &outcome{rules: map[string]score{}} }

func (o *outcome) merge(rules []Rule, v verdicts) {
	o.traces, o.broken = o.traces+v.Traces, o.broken+v.Broken
	merged := map[string]bool{}
	for i, added := range v.Scores {
		if id := rules[i].String(); !merged[id] {
			o.rules[id], merged[id] = o.rules[id].plus(added), true
		}
	}
}

// addSingletons counts each event of just one trace as new, which it would be had that trace been left out.
func (o *outcome) addSingletons(log *sample) {
	id := Rule{Kind: NoNewEvent}.String()
	if held, ok := o.rules[id]; ok {
		held.Broken += log.singletons
		o.rules[id], o.broken = held, o.broken+log.singletons
	}
}

type measured struct{ whole, outsideSample *outcome }

// measure checks the whole log.
func (m *miner) measure(ctx context.Context, from Log, rules []Rule) (measured, error) {
	var insides, outsides []*judge
	err := from.Each(func() trace.Visitor {
		checker := newChecker(rules, m.words)
		inside, outside := newJudge(checker), newJudge(checker)
		insides, outsides = append(insides, inside), append(outsides, outside)
		return func(t *trace.Trace) error {
			if p := checker.profiler.of(t); levelOf(t) >= m.level {
				inside.add(p)
			} else {
				outside.add(p)
			}
			return nil
		}
	})
	if err != nil {
		return measured{}, err
	}
	return joinVerdicts(ctx, from.Shards, rules, sumVerdicts(insides, len(rules)), sumVerdicts(outsides, len(rules)))
}

func sumVerdicts(judges []*judge, rules int) verdicts {
	sum := verdicts{Scores: make([]score, rules)}
	for _, j := range judges {
		sum.Traces, sum.Broken = sum.Traces+j.Traces, sum.Broken+j.Broken
		for i, added := range j.Scores {
			sum.Scores[i] = sum.Scores[i].plus(added)
		}
	}
	return sum
}
