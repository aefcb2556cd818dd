package ktails

import (
	"cmp"
	"fmt"
	"strings"
	"unicode"
)

// mermaidLimits are Mermaid's default maxTextSize, and the default maxEdges of its older versions.
var mermaidLimits = Limits{Edges: 500, Bytes: 50_000}

// FitMermaid returns the drawn part of the model, cut to what Mermaid agrees to draw.
func (m *Model) FitMermaid() *Model {
	drawn := *m
	drawn.Automata, drawn.undrawn = m.Drawn(), m.undrawnCount()
	return drawn.fit(mermaidLimits, func(m *Model) int { return len(m.Mermaid()) })
}

var mermaidArrows = map[Change]string{Added: "==>", Lost: "-.->"}

// Mermaid returns the model as a Mermaid flowchart.
func (m *Model) Mermaid() string {
	var out strings.Builder
	fmt.Fprintf(&out, "flowchart LR\n  caption[%s]\n  style caption fill:none,stroke:none\n", mermaidText(m.caption()...))
	for i, a := range m.Drawn() {
		indent := "  "
		if a.Operation != "" {
			fmt.Fprintf(&out, "  subgraph op%d [%s]\n    direction LR\n", i, mermaidText(a.Operation))
			indent = "    "
		}
		for j, state := range a.States {
			fmt.Fprintf(&out, "%ss%d_%d%s\n", indent, i, j, mermaidNode(state))
		}
		for _, e := range a.Edges {
			arrow := cmp.Or(mermaidArrows[e.Change], "-->")
			fmt.Fprintf(&out, "%ss%d_%d %s|%s| s%d_%d\n", indent, i, e.From, arrow, mermaidText(e.Label(a.States[e.From])...), i, e.To)
		}
		if a.Operation != "" {
			out.WriteString("  end\n")
		}
	}
	return out.String()
}

func mermaidNode(state State) string {
	depth := 1
	if state.Initial {
		depth = 2 // a circle
	} else if state.Accepting {
		depth = 3 // a double circle
	}
	return strings.Repeat("(", depth) + mermaidText(state.Label()...) + strings.Repeat(")", depth)
}

func mermaidText(lines ...string) string { return `"` + joinLines(lines, mermaidEscape, "<br>") + `"` }

// mermaidEscape writes nearly all punctuation as entity codes, since even in
// quotes Mermaid acts on HTML, Markdown, formulas, icons and directives.
func mermaidEscape(text string) string {
	var out strings.Builder
	for _, r := range text {
		if unicode.IsLetter(r) || unicode.IsDigit(r) || strings.ContainsRune(" /,", r) {
			out.WriteRune(r)
		} else {
			fmt.Fprintf(&out, "#%d;", r)
		}
	}
	// Its lexer takes any line that holds "direction LR", or the like, for that statement.
	return strings.ReplaceAll(out.String(), "direction ", "direction#32;")
}
