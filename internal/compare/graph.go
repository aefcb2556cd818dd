package compare

import (
	"tracegate.dev/tracegate/internal/sequence"
	"tracegate.dev/tracegate/internal/trace"
)

// graph links events: callers to what they call, or events to those that follow them.
type graph struct {
	places map[trace.Name]int32
	links  map[[2]trace.Name]bool
	// These are by place. What an event reaches is worked out when it is first asked for.
	next    [][]int32
	reached [][]bool
}

func newGraph() *graph {
	return &graph{places: map[trace.Name]int32{}, links: map[[2]trace.Name]bool{}}
}

func (g *graph) place(name trace.Name) int32 {
	place, known := g.places[name]
	if !known {
		place = int32(len(g.next))
		g.places[name], g.next, g.reached = place, append(g.next, nil), append(g.reached, nil)
	}
	return place
}

func (g *graph) link(from, to trace.Name) {
	if key := [2]trace.Name{from, to}; !g.links[key] {
		start, end := g.place(from), g.place(to)
		g.links[key], g.next[start] = true, append(g.next[start], end)
	}
}

// reaches says whether links lead from one event to another. Call it once all are made.
func (g *graph) reaches(from, to trace.Name) bool {
	start, hasStart := g.places[from]
	end, hasEnd := g.places[to]
	if !hasStart || !hasEnd {
		return false
	}
	if g.reached[start] == nil {
		reached := make([]bool, len(g.next))
		for queue := []int32{start}; len(queue) > 0; queue = queue[1:] {
			for _, next := range g.next[queue[0]] {
				if !reached[next] {
					reached[next], queue = true, append(queue, next)
				}
			}
		}
		g.reached[start] = reached
	}
	return g.reached[start][end]
}

// orderGraphs links each event to those that follow it in an endpoint of the baseline, by operation.
func (c *comparer) orderGraphs(endpoint trace.Name) map[trace.Name]*graph {
	graphs := map[trace.Name]*graph{}
	var names []trace.Name
	for key := range c.baseline.endpoints[endpoint].features {
		if key.kind != hasSequence {
			continue
		}
		names = c.dictionary.AppendNames(names[:0], sequence.ID(key.subject))
		operation, events := c.base(names[0]), names[1:]
		if graphs[operation] == nil {
			graphs[operation] = newGraph()
		}
		for i := 1; i < len(events); i++ {
			graphs[operation].link(events[i-1], events[i])
		}
	}
	return graphs
}

// callGraph links each operation to those that it calls, on either side.
func (c *comparer) callGraph() *graph {
	calls := newGraph()
	for id := range sequence.ID(c.dictionary.Len()) {
		found := c.dictionary.Sequence(id)
		for _, event := range found.Events {
			calls.link(c.base(found.Within), c.base(event))
		}
	}
	return calls
}
