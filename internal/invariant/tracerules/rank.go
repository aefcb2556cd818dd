package tracerules

import (
	"cmp"
	"slices"

	"tracegate.dev/tracegate/internal/invariant"
)

// best returns at most invariant.MaxSelected rules. Those against events are never cut, as no other rule would notice these events.
func best(found []candidate) []Rule {
	rules := rank(found, invariant.MaxSelected)
	isBan := func(rule Rule) bool { return rule.Kind == Never || rule.Kind == NoNewEvent }
	for _, c := range found {
		if isBan(c.Rule) && !slices.ContainsFunc(rules, func(rule Rule) bool { return rule.Kind == c.Kind && rule.A == c.A }) {
			last := len(rules) - 1
			for isBan(rules[last]) {
				last--
			}
			rules = append(slices.Delete(rules, last, last+1), c.Rule)
		}
	}
	return rules
}

// rank returns the best rules by evidence. Each mention of a rule's events
// further up divides its worth, so that the top tells of different things.
func rank(found []candidate, limit int) (rules []Rule) {
	type item struct {
		*candidate
		events []string
		worth  float64
	}
	// The queue is rising. Worth only falls, so the last is the best if it has kept its own.
	var queue []*item
	for i := range slices.Backward(found) {
		queue = append(queue, &item{&found[i], found[i].Events(), found[i].evidence})
	}
	byWorth := func(a, b *item) int { return cmp.Compare(a.worth, b.worth) }
	slices.SortStableFunc(queue, byWorth)
	// So far down, few would make it.
	queue = queue[max(0, len(queue)-10*limit):]
	mentions := map[string]float64{}
	for len(queue) > 0 && len(rules) < limit {
		best := queue[len(queue)-1]
		queue = queue[:len(queue)-1]
		var told float64
		for _, event := range best.events {
			told += mentions[event] / float64(len(best.events))
		}
		if worth := best.evidence / ((1 + told) * (1 + told)); worth < best.worth {
			best.worth = worth
			at, _ := slices.BinarySearchFunc(queue, best, byWorth)
			queue = slices.Insert(queue, at, best)
			continue
		}
		rules = append(rules, best.Rule)
		for _, event := range best.events {
			mentions[event]++
		}
	}
	return rules
}
