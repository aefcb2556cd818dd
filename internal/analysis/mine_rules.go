package analysis

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"tracegate.dev/tracegate/api/v1alpha1"
	"tracegate.dev/tracegate/internal/invariant"
	"tracegate.dev/tracegate/internal/invariant/monitor"
	"tracegate.dev/tracegate/internal/invariant/tracerules"
	"tracegate.dev/tracegate/internal/invariant/workload"
	"tracegate.dev/tracegate/internal/trace"
)

// RuleSet is what a set of rules needs beside their sentences.
type RuleSet struct {
	Shape trace.Shape `json:"shape"`
	// MaxShares has for each rule the share of traces that may break it once it is pinned.
	MaxShares []float64 `json:"maxShares"`
	// Pinned counts the first rules, which are.
	Pinned int `json:"pinned"`
	// Untested speaks of a pinned rule that no mined trace has put to the test, if any.
	Untested string `json:"untested,omitempty"`
	// Known are the events that the rule against new events allows.
	Known []string `json:"known,omitempty"`
	// New are events that it does not. Each counts as a rule of its own, with
	// a place after the others, so that accepting one hides no other.
	New []string `json:"new,omitempty"`
}

// learnRules mines rules from the correct traces of a log, and judges all its traces by them.
func (r *run) learnRules(ctx context.Context, result *Result, log *trace.Log) error {
	options, err := ruleOptions(r.Set)
	if err != nil {
		return err
	}
	schema := &workload.Schema{}
	if err := setLabel(schema, r.Set.Label, log); err != nil {
		return err
	}
	traces, err := r.openTraces(ctx, log, schema, r.Set.Select)
	if err != nil {
		return err
	}
	defer traces.Close()
	if r.keptServes() {
		all, stats, err := traces.judge(ctx, nil, nil)
		if err != nil {
			return err
		}
		if result.Digests[r.Set.TraceLogRef.Name] = stats.Digest; dataOf(all, stats) == r.Kept.Set.Data {
			return nil
		}
	}
	mined, err := r.mineRules(ctx, traces, options)
	if err != nil {
		return err
	}
	found, learned := len(mined.Rules), &Learned{Origin: r.Origin, Schema: schema}
	selectRules(&mined, int(r.Set.Count))
	learned.keepRules(mined, r.Set.Pinned, log.Shape)
	baseline, stats, err := traces.judgeBy(ctx, learned)
	if err != nil {
		return err
	}
	if err := checkMinable(baseline, stats, schema, r.Set.Select); err != nil {
		return err
	}
	baseline.Foretold = max(0, int64(math.Round(mined.Chance.Estimate*float64(mined.Traces)))-mined.Broken)
	learned.Baseline, learned.Data, learned.Revision = baseline, dataOf(baseline, stats), revise(r.Kept, learned.Selected, r.stamp())
	learned.describeRules(r.Set.Algorithm, mined, found)
	result.Details = learned.ruleDetails(baseline)
	learned.shrink()
	result.Digests[r.Set.TraceLogRef.Name], result.Kept.Set = stats.Digest, learned
	return nil
}

// dataOf changes with the mined traces, and not with the rules that judged them.
func dataOf(log *monitor.Log, stats *trace.Stats) string {
	return hashOf([]any{log.Totals().Units, stats.Digest, stats.From, stats.To})
}

// selectRules keeps count rules from the top, or all that a set can hold.
func selectRules(mined *tracerules.Mined, count int) {
	if count == 0 && len(mined.Rules) > invariant.MaxSelected {
		mined.Bounded = strings.TrimSpace(fmt.Sprintf("%s Only the top %d rules are selected.", mined.Bounded, invariant.MaxSelected))
	}
	mined.Rules = mined.Rules[:min(len(mined.Rules), cmp.Or(count, invariant.MaxSelected))]
}

// mineRules adds, under Merge, the kept rules that no correct trace of the new data breaks.
func (r *run) mineRules(ctx context.Context, traces selectedTraces, options tracerules.Options) (tracerules.Mined, error) {
	correct := tracerules.Log{
		Each: func(newVisitor func() trace.Visitor) error { return traces.eachCorrect(ctx, newVisitor) }, Names: traces.Names(), Shards: r.Shards,
	}
	mined, err := tracerules.Mine(ctx, correct, options)
	if err != nil || !r.merges(true) {
		return mined, err
	}
	kept, err := r.Kept.Set.parseRules()
	if err != nil {
		return mined, err
	}
	fresh := map[string]bool{}
	for _, ranked := range mined.Rules {
		fresh[ranked.Rule.String()] = true
	}
	kept = slices.DeleteFunc(kept, func(rule tracerules.Rule) bool { return fresh[rule.String()] })
	carried, err := tracerules.Mine(ctx, correct, tracerules.Options{Pinned: kept})
	for _, ranked := range carried.Rules {
		if ranked.IsPinned = false; ranked.Broken == 0 {
			mined.Rules = append(mined.Rules, ranked)
		}
	}
	return mined, err
}

// keepRules selects the rules, of which the pinned ones come first.
func (l *Learned) keepRules(mined tracerules.Mined, pinned []v1alpha1.Pin, shape trace.Shape) {
	l.Rules = &RuleSet{Shape: shape, Pinned: len(pinned)}
	for place, ranked := range mined.Rules {
		l.Selected = append(l.Selected, map[string]string{ruleKey: ranked.Rule.String()})
		if ranked.Rule.Kind == tracerules.NoNewEvent {
			l.Rules.Known = ranked.Rule.Known
		}
		// Normal traces break a mined rule now and then, so an export leaves them room, in whole percent.
		maxShare := math.Ceil(100*ranked.Chance.Bound) / 100
		if place < len(pinned) {
			maxShare = pinned[place].MaxShare
			if ranked.Support+ranked.Broken == 0 && l.Rules.Untested == "" {
				l.Rules.Untested = fmt.Sprintf("pinned[%d] applies to no mined trace; check the spelling of its events", place)
			}
		}
		l.Rules.MaxShares = append(l.Rules.MaxShares, maxShare)
	}
}

func (l *Learned) parseRules() ([]tracerules.Rule, error) {
	rules, err := readRules("status.rules", l.Pins())
	for i := range rules {
		if rules[i].Kind == tracerules.NoNewEvent {
			rules[i].Known = l.Rules.Known
		}
	}
	return rules, err
}

// sentence returns the rule at a place, which may be that of a new event.
func (l *Learned) sentence(place int) string {
	if place < len(l.Selected) {
		return l.Selected[place][ruleKey]
	}
	return tracerules.Rule{Kind: tracerules.Never, A: l.Rules.New[place-len(l.Selected)]}.String()
}

// newEventRule returns the place of the rule against new events, or -1.
func (l *Learned) newEventRule() int {
	sentence := tracerules.Rule{Kind: tracerules.NoNewEvent}.String()
	return slices.IndexFunc(l.Selected, func(selected map[string]string) bool { return selected[ruleKey] == sentence })
}

// excused returns the places of the accepted rules. The set may lack some, since rules come and go with the mined log.
func (l *Learned) excused(accepted []string) map[int]bool {
	if l.Rules == nil {
		return nil
	}
	places, general := map[int]bool{}, l.newEventRule()
	for place := range len(l.Selected) + len(l.Rules.New) {
		if slices.Contains(accepted, l.sentence(place)) || place >= len(l.Selected) && places[general] {
			places[place] = true
		}
	}
	return places
}

// maxShares returns the limits of the pinned rules, and for any place that of the selected rule which it belongs to.
func (l *Learned) maxShares() (limits []float64, ruleOf func(place int) int) {
	general := l.newEventRule()
	return l.Rules.MaxShares[:l.Rules.Pinned], func(place int) int {
		if place >= len(l.Selected) {
			return general
		}
		return place
	}
}
