package ktails

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// Drawn returns the automata worth a picture. An operation that calls nothing already shows where it is called.
func (m *Model) Drawn() []Automaton {
	drawn := slices.DeleteFunc(slices.Clone(m.Automata), func(a Automaton) bool {
		return len(a.Edges) == 1 && a.Edges[0].Change == "" && a.States[a.Edges[0].From].Initial && a.States[a.Edges[0].To].Accepting
	})
	if len(drawn) == 0 {
		return m.Automata
	}
	return drawn
}

func (m *Model) undrawnCount() int { return m.undrawn + len(m.Automata) - len(m.Drawn()) }

// caption returns the lines that say how to read a picture.
func (m *Model) caption() []string {
	lines := []string{fmt.Sprintf("k-Tails model, k = %d. Edges count traces, of %d.", m.K, m.Traces)}
	if m.BaselineTraces != nil {
		lines = append(lines, fmt.Sprintf("The count after 'was' is the baseline's, of %d.", *m.BaselineTraces))
	}
	if hidden := m.undrawnCount(); hidden > 0 {
		lines = append(lines, fmt.Sprintf("Operations with no calls to show: %d.", hidden))
	}
	if m.Cut {
		lines = append(lines, m.CutNotice())
	}
	return lines
}

// Label returns a line for each event of the future.
func (s State) Label() []string {
	switch {
	case s.Initial:
		return []string{"start"}
	case s.Accepting:
		return []string{"end"}
	case s.Ends:
		return append(slices.Clone(s.Future), "(end)")
	default:
		return s.Future
	}
}

// Label leaves out the event where the state before shows it, as its first line.
func (e Edge) Label(from State) (lines []string) {
	if !from.Initial && len(from.Future) == 0 {
		lines = append(lines, e.Event)
	}
	bound := ""
	if e.AtMost {
		bound = "≤"
	}
	counts := bound + strconv.FormatInt(e.Traces, 10)
	if e.BaselineTraces != nil {
		counts += fmt.Sprintf(" (was %s%d)", bound, *e.BaselineTraces)
	}
	return append(lines, strings.TrimSpace(strings.ToUpper(string(e.Change))+" "+counts))
}

// joinLines escapes each line, after spelling out the characters that cannot be seen.
func joinLines(lines []string, escape func(string) string, separator string) string {
	escaped := make([]string, len(lines))
	for i, line := range lines {
		var visible strings.Builder
		for _, r := range line {
			if strconv.IsGraphic(r) {
				visible.WriteRune(r)
			} else {
				fmt.Fprintf(&visible, `\u%04x`, r)
			}
		}
		escaped[i] = escape(visible.String())
	}
	return strings.Join(escaped, separator)
}
