package tracerules

import (
	"fmt"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"

	"tracegate.dev/tracegate/internal/trace"
)

var both = Options{Temporal: true, Counts: true}

// memory is a log held in memory.
type memory struct {
	names  *trace.Names
	traces []*trace.Trace
}

func newMemory() *memory { return &memory{names: &trace.Names{}} }

func (m *memory) name(text string) trace.Name {
	name, _ := m.names.Add(text, false)
	return name
}

// add adds a flat trace. Events joined by = have the same time.
func (m *memory) add(text string) *trace.Trace {
	var events []trace.Event
	for at, moment := range strings.Fields(text) {
		for event := range strings.SplitSeq(moment, "=") {
			events = append(events, trace.Event{Name: m.name(event), Start: int64(at), End: trace.NoTime, Size: 1})
		}
	}
	return m.addEvents(events, false)
}

func (m *memory) addEvents(events []trace.Event, isTree bool) *trace.Trace {
	t := &trace.Trace{ID: fmt.Append(nil, len(m.traces)), Events: events, IsTree: isTree}
	m.traces = append(m.traces, t)
	return t
}

func (m *memory) each(goroutines int) Each {
	return func(newVisitor func() trace.Visitor) error {
		var group sync.WaitGroup
		for first := range goroutines {
			visit := newVisitor()
			group.Go(func() {
				for i := first; i < len(m.traces); i += goroutines {
					_ = visit(m.traces[i])
				}
			})
		}
		group.Wait()
		return nil
	}
}

func (m *memory) mine(t testing.TB, options Options) Mined {
	t.Helper()
	mined, err := Mine(t.Context(), Log{Each: m.each(2), Names: m.names}, options)
	require.NoError(t, err)
	return mined
}

// broken counts the traces that break any rule.
func (m *memory) broken(rules []Rule) (traces int) {
	checker := NewChecker(rules, m.names)
	for _, t := range m.traces {
		traces += min(1, len(checker.Broken(t)))
	}
	return traces
}

func rulesOf(mined Mined) (rules []Rule) {
	for _, ranked := range mined.Rules {
		rules = append(rules, ranked.Rule)
	}
	return rules
}

func sentencesOf(rules []Rule) (texts []string) {
	for _, rule := range rules {
		texts = append(texts, rule.String())
	}
	return texts
}

func mustParse(t testing.TB, text string) Rule {
	t.Helper()
	rule, err := Parse(text)
	require.NoError(t, err)
	return rule
}
