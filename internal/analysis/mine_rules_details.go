package analysis

import (
	"cmp"
	"maps"
	"slices"

	"tracegate.dev/tracegate/api/v1alpha1"
	"tracegate.dev/tracegate/internal/invariant"
	"tracegate.dev/tracegate/internal/invariant/monitor"
)

// ruleDetails says how the traces of a log fare under the set's rules.
func (l *Learned) ruleDetails(log *monitor.Log) *MiningDetails {
	_, ruleOf := l.maxShares()
	// first has the traces by the first rule that they break, and breaking by every place.
	first, breaking := make([]invariant.Weight, len(l.Selected)), map[int]invariant.Weight{}
	for _, class := range log.Violations() {
		traces, top := invariant.Weight{Correct: class.Units - class.Failed, Anomalous: class.Failed}, len(first)-1
		for _, place := range class.Broken() {
			breaking[place], top = breaking[place].Plus(traces), min(top, ruleOf(place))
		}
		first[top] = first[top].Plus(traces)
	}
	details, all := &MiningDetails{Frequencies: l.mostBroken(breaking)}, confusionOf(log)
	score := invariant.Confusion{Matching: all.Matching.Plus(all.Violating)}
	for place, traces := range first {
		score = invariant.Confusion{Matching: score.Matching.Minus(traces), Violating: score.Violating.Plus(traces)}
		details.Top = append(details.Top, topScore(place+1, score, metricsOf(score, log.Labelled)))
	}
	return details
}

func (l *Learned) mostBroken(breaking map[int]invariant.Weight) []v1alpha1.ViolationClass {
	places := slices.SortedFunc(maps.Keys(breaking), func(a, b int) int {
		return cmp.Or(cmp.Compare(breaking[b].Units(), breaking[a].Units()), a-b)
	})
	return fit(min(len(places), maxFrequencies), frequencyBytes, func(i int) v1alpha1.ViolationClass {
		traces := breaking[places[i]]
		return v1alpha1.ViolationClass{Broken: l.listBroken(places[i : i+1]), Units: traces.Units(), Anomalous: traces.Anomalous}
	})
}
