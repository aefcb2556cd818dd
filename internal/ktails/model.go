// Package ktails builds the k-Tails automaton of a log from its counted sequences, and draws it.
//
// Two places in traces are one state if the same k-1 events follow them. So
// each sequence of k events is an edge, which reads the first of them.
package ktails

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
)

// Model is the automata of a log and, if there is one, its baseline. Its order depends on texts alone.
type Model struct {
	// K is the length of the sequences. Futures are one shorter.
	K      int   `json:"k"`
	Traces int64 `json:"traces"`
	// BaselineTraces is nil without a baseline.
	BaselineTraces *int64 `json:"baselineTraces,omitempty"`
	// Cut says that edges were left out.
	Cut      bool        `json:"cut"`
	Automata []Automaton `json:"automata"`
	// undrawn counts the automata that were taken out because no picture shows them.
	undrawn int
}

// Automaton describes flat traces, or the direct children of one operation's spans.
type Automaton struct {
	Operation string  `json:"operation,omitempty"`
	States    []State `json:"states"`
	Edges     []Edge  `json:"edges"`
}

// State is all places in traces that have the same future.
type State struct {
	// Initial marks the state before every trace. Its edges read nothing.
	Initial bool     `json:"initial,omitempty"`
	Future  []string `json:"future,omitempty"`
	// Ends says that the end of the trace is part of the future, after its events.
	Ends      bool `json:"ends,omitempty"`
	Accepting bool `json:"accepting,omitempty"`
}

// Edge leads from one of its automaton's states to another, by their indexes.
type Edge struct {
	From  int    `json:"from"`
	To    int    `json:"to"`
	Event string `json:"event,omitempty"`
	// Traces counts those that take the edge, however often each does.
	Traces         int64  `json:"traces"`
	BaselineTraces *int64 `json:"baselineTraces,omitempty"`
	// AtMost marks counts that are upper bounds: several endings share the
	// edge, and one tree may hold more than one of them.
	AtMost bool   `json:"atMost,omitempty"`
	Change Change `json:"change,omitempty"`
}

// Change says that only one of a log and its baseline takes an edge.
type Change string

// The changes, as seen from the baseline.
const (
	Added Change = "added"
	Lost  Change = "lost"
)

// UnmarshalJSON refuses edges between states that do not exist.
func (a *Automaton) UnmarshalJSON(text []byte) error {
	type plain Automaton
	if err := json.Unmarshal(text, (*plain)(a)); err != nil {
		return err
	}
	for _, edge := range a.Edges {
		if min(edge.From, edge.To) < 0 || max(edge.From, edge.To) >= len(a.States) {
			return errors.New("an edge of the model names no state")
		}
	}
	return nil
}

// Narrow returns the model of one operation, or nil if it has none of that name.
func (m *Model) Narrow(operation string) *Model {
	at := slices.IndexFunc(m.Automata, func(a Automaton) bool { return a.Operation == operation })
	if at < 0 {
		return nil
	}
	narrow := *m
	narrow.Automata = m.Automata[at : at+1]
	return &narrow
}

// CutNotice is a sentence on what was left out, or empty.
func (m *Model) CutNotice() string {
	if !m.Cut {
		return ""
	}
	return fmt.Sprintf("The model was cut to %d edges, changed and frequent ones first.", m.edgeCount())
}

func (m *Model) edgeCount() (count int) {
	for _, automaton := range m.Automata {
		count += len(automaton.Edges)
	}
	return count
}

// link is an edge that stands by itself: its states have no indexes.
type link struct {
	operation string
	from, to  State
	Edge
}

func (m *Model) links() (links []link) {
	for _, a := range m.Automata {
		for _, edge := range a.Edges {
			links = append(links, link{a.Operation, a.States[edge.From], a.States[edge.To], edge})
		}
	}
	return links
}

// assemble puts links in order, and makes automata of them.
func assemble(links []link) []Automaton {
	slices.SortFunc(links, compareLinks)
	automata := []Automaton{}
	for len(links) > 0 {
		a, size := Automaton{Operation: links[0].operation}, 0
		for ; size < len(links) && links[size].operation == a.Operation; size++ {
			a.States = append(a.States, links[size].from, links[size].to)
		}
		slices.SortFunc(a.States, compareStates)
		a.States = slices.CompactFunc(a.States, func(x, y State) bool { return compareStates(x, y) == 0 })
		for _, l := range links[:size] {
			l.From, _ = slices.BinarySearchFunc(a.States, l.from, compareStates)
			l.To, _ = slices.BinarySearchFunc(a.States, l.to, compareStates)
			a.Edges = append(a.Edges, l.Edge)
		}
		automata, links = append(automata, a), links[size:]
	}
	return automata
}

func compareLinks(a, b link) int {
	return cmp.Or(cmp.Compare(a.operation, b.operation), compareStates(a.from, b.from), compareStates(a.to, b.to), cmp.Compare(a.Event, b.Event))
}

func compareStates(a, b State) int {
	return cmp.Or(cmp.Compare(a.stage(), b.stage()), slices.Compare(a.Future, b.Future))
}

// stage orders states roughly as traces reach them.
func (s State) stage() int {
	switch {
	case s.Initial:
		return 0
	case s.Accepting:
		return 3
	case s.Ends:
		return 2
	default:
		return 1
	}
}
