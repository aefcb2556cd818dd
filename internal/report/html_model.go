package report

import (
	"cmp"
	"slices"
	"strings"

	"tracegate.dev/tracegate/api/v1alpha1"
	"tracegate.dev/tracegate/internal/ktails"
)

// More than this is not read. tracegate model prints it all.
const (
	maxOperationsShown = 30
	maxOperationsOpen  = 3
	maxStepsListed     = 200
)

// modelPage is the k-Tails model, the operations that findings name first, and then other changed ones.
type modelPage struct {
	*ktails.Model
	Operations []operationPage
	Hidden     int
}

type operationPage struct {
	Name        string
	Found, Open bool
	Added, Lost int
	StepCount   int
	// Steps are the first edges: changed ones, and then the busiest.
	Steps  []stepRow
	states []ktails.State
	edges  []ktails.Edge
}

// Picture draws the first steps.
func (o operationPage) Picture() (modelPicture, error) { return drawAutomaton(o.states, o.edges) }

type stepRow struct {
	ktails.Edge
	Source, Target, Counts string
}

// Model returns nil if the result has none.
func (c checkPage) Model() *modelPage {
	if c.result.Model == nil || len(c.result.Model.Automata) == 0 {
		return nil
	}
	found := func(a ktails.Automaton) bool {
		return slices.ContainsFunc(c.Status.Findings, func(f v1alpha1.Finding) bool {
			return f.Within == a.Operation && f.Severity != v1alpha1.SeverityRare
		})
	}
	automata := slices.Clone(c.result.Model.Drawn())
	slices.SortStableFunc(automata, func(a, b ktails.Automaton) int {
		return cmp.Or(trueFirst(found(a), found(b)), cmp.Compare(changedTraffic(b), changedTraffic(a)), len(b.Edges)-len(a.Edges))
	})
	page := &modelPage{Model: c.result.Model, Hidden: max(len(automata)-maxOperationsShown, 0)}
	for i, automaton := range automata[:len(automata)-page.Hidden] {
		operation := newOperationPage(automaton)
		operation.Found = found(automaton)
		operation.Open = i == 0 || i < maxOperationsOpen && operation.Found
		page.Operations = append(page.Operations, operation)
	}
	return page
}

func newOperationPage(a ktails.Automaton) operationPage {
	edges := slices.SortedStableFunc(slices.Values(a.Edges), func(a, b ktails.Edge) int {
		return cmp.Or(trueFirst(a.Change != "", b.Change != ""), cmp.Compare(edgeTraffic(b), edgeTraffic(a)))
	})
	page := operationPage{Name: a.Operation, StepCount: len(edges), states: a.States, edges: edges}
	for i, edge := range edges {
		switch edge.Change {
		case ktails.Added:
			page.Added++
		case ktails.Lost:
			page.Lost++
		}
		if i < maxStepsListed {
			from, to := a.States[edge.From], a.States[edge.To]
			page.Steps = append(page.Steps, stepRow{edge, strings.Join(from.Label(), ", "), strings.Join(to.Label(), ", "), strings.Join(edge.Label(from), " ")})
		}
	}
	return page
}

func trueFirst(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return -1
	default:
		return 1
	}
}

func baselineTraces(edge ktails.Edge) int64 { return *cmp.Or(edge.BaselineTraces, new(int64)) }

func edgeTraffic(edge ktails.Edge) int64 { return max(edge.Traces, baselineTraces(edge)) }

func changedTraffic(a ktails.Automaton) (traces int64) {
	for _, edge := range a.Edges {
		if edge.Change != "" {
			traces += edgeTraffic(edge)
		}
	}
	return traces
}
