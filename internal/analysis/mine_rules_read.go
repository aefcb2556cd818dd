package analysis

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"tracegate.dev/tracegate/api/v1alpha1"
	"tracegate.dev/tracegate/internal/invariant"
	"tracegate.dev/tracegate/internal/invariant/monitor"
	"tracegate.dev/tracegate/internal/invariant/tracerules"
	"tracegate.dev/tracegate/internal/invariant/workload"
	"tracegate.dev/tracegate/internal/problem"
	"tracegate.dev/tracegate/internal/shard"
	"tracegate.dev/tracegate/internal/trace"
)

// selectedTraces are the traces of a log that select keeps. Close them when done.
type selectedTraces struct {
	*trace.Units
	// schema has the label, and no attributes.
	schema *workload.Schema
	shards shard.Group
}

func (r *run) openTraces(ctx context.Context, log *trace.Log, schema *workload.Schema, terms []v1alpha1.Term) (selectedTraces, error) {
	units, err := openUnits(ctx, log, terms)
	return selectedTraces{units, schema, r.Shards}, err
}

// eachCorrect hands out the traces to mine.
func (s selectedTraces) eachCorrect(ctx context.Context, newVisitor func() trace.Visitor) error {
	_, err := s.EachTrace(ctx, s.schema.Names(), func() trace.UnitVisitor {
		visit := newVisitor()
		return func(t *trace.Trace, values [][]byte) error {
			if s.schema.Label != "" && !s.schema.IsCorrect(string(values[0])) {
				return nil
			}
			return visit(t)
		}
	})
	return err
}

// judgeBy judges the traces by a set, whose new events it adds to.
func (s selectedTraces) judgeBy(ctx context.Context, set *Learned) (*monitor.Log, *trace.Stats, error) {
	rules, err := set.parseRules()
	if err != nil {
		return nil, nil, err
	}
	if set.newEventRule() < 0 {
		return s.judge(ctx, rules, nil)
	}
	return s.judge(ctx, rules, set.placeNewEvents(s.Names()))
}

// maxNewEvents of one log get a place of their own. The others share that of the rule against new events.
const maxNewEvents = 256

// placeNewEvents returns the places of a log's new events.
func (l *Learned) placeNewEvents(names *trace.Names) map[trace.Name]int {
	unknown := map[string]trace.Name{}
	for name := range trace.Name(names.Len()) {
		unknown[names.Text(name)] = name
	}
	for _, text := range l.Rules.Known {
		delete(unknown, text)
	}
	places, most := map[trace.Name]int{}, len(l.Rules.New)+maxNewEvents
	l.Rules.New = slices.Clone(l.Rules.New)
	for _, text := range slices.Sorted(maps.Keys(unknown)) {
		if at := slices.Index(l.Rules.New, text); at >= 0 {
			places[unknown[text]] = len(l.Selected) + at
		} else if len(l.Rules.New) < most {
			places[unknown[text]] = len(l.Selected) + len(l.Rules.New)
			l.Rules.New = append(l.Rules.New, text)
		}
	}
	return places
}

// judge sorts all traces by the rules that they break, and by their label.
func (s selectedTraces) judge(ctx context.Context, rules []tracerules.Rule, newEvents map[trace.Name]int) (*monitor.Log, *trace.Stats, error) {
	var sorters []*traceSorter
	stats, err := s.EachTrace(ctx, s.schema.Names(), func() trace.UnitVisitor {
		sorter := &traceSorter{
			schema: s.schema, rules: rules, newEvents: newEvents,
			checker: tracerules.NewChecker(rules, s.Names()), rows: map[string]*monitor.Row{},
		}
		sorters = append(sorters, sorter)
		return sorter.add
	})
	if err != nil {
		return nil, nil, err
	}
	var rows []monitor.Row
	for _, sorter := range sorters {
		for _, row := range sorter.rows {
			rows = append(rows, *row)
		}
	}
	all, err := shard.Exchange(ctx, s.shards, monitor.NewRuleLog(s.schema.Label, rows).Rows)
	if err != nil {
		return nil, nil, err
	}
	return monitor.NewRuleLog(s.schema.Label, slices.Concat(all...)), stats, nil
}

// traceSorter counts the classes of traces, for one goroutine.
type traceSorter struct {
	schema    *workload.Schema
	rules     []tracerules.Rule
	newEvents map[trace.Name]int
	checker   *tracerules.Checker
	rows      map[string]*monitor.Row
	key       []byte
}

// broken returns the places of the rules that a trace breaks, and of its new events.
func (s *traceSorter) broken(t *trace.Trace) (places []int) {
	for _, rule := range s.checker.Broken(t) {
		if s.rules[rule].Kind != tracerules.NoNewEvent {
			places = append(places, rule)
			continue
		}
		for _, name := range s.checker.NewEvents(t, rule) {
			// The place of a new event is never 0, since it comes after the rule's.
			places = append(places, cmp.Or(s.newEvents[name], rule))
		}
	}
	return places
}

func (s *traceSorter) add(t *trace.Trace, values [][]byte) error {
	s.key = monitor.BrokenKey(s.key[:0], s.broken(t))
	broken := len(s.key)
	if s.schema.Label != "" {
		s.key = append(append(s.key, 0), values[0]...)
	}
	row := s.rows[string(s.key)]
	if row == nil {
		row = &monitor.Row{Values: []string{string(s.key[:broken])}}
		if s.schema.Label != "" {
			row.Values = append(row.Values, string(values[0]))
			row.Failed = !s.schema.IsCorrect(row.Values[1])
		}
		s.rows[string(s.key)] = row
	}
	if len(row.Examples) < invariant.MaxExamples || invariant.CompareIDs(string(t.ID), row.Examples[len(row.Examples)-1]) < 0 {
		row.Add(1, []string{string(t.ID)})
	} else {
		row.Units++
	}
	return nil
}

// readRuled judges the monitored log by a kept set of rules.
func (r *run) readRuled(ctx context.Context, log *trace.Log, set *Learned, terms []v1alpha1.Term) (*monitor.Log, *trace.Stats, error) {
	if log.Shape != set.Rules.Shape {
		return nil, nil, problem.New(problem.MissingColumn,
			"Its shape is %s, and the rules were mined from shape %s; monitor a log of the same shape, or correct its fields.", log.Shape, set.Rules.Shape)
	}
	traces, err := r.openTraces(ctx, log, set.Schema, terms)
	if err != nil {
		return nil, nil, err
	}
	defer traces.Close()
	return traces.judgeBy(ctx, set)
}

// checkMinable refuses a log without a correct trace.
func checkMinable(log *monitor.Log, stats *trace.Stats, schema *workload.Schema, terms []v1alpha1.Term) error {
	switch {
	case len(log.Rows) == 0:
		return noUnits(stats, terms)
	case slices.ContainsFunc(log.Rows, func(row monitor.Row) bool { return !row.Failed }):
		return nil
	}
	var seen []string
	for _, row := range log.Rows {
		seen = invariant.JoinExamples(seen, row.Values[1:])
	}
	return schema.NoCorrectUnit(seen)
}
