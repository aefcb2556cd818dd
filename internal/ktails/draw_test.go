package ktails

import (
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestChangesReadWithoutColour(t *testing.T) {
	model := count(t, 2, flat("a", "b"), flat("a", "c", "c")).Model(unlimited)
	assert.Contains(t, model.DOT(), `s0_0 -> s0_1 [label="1 (was 1)"];`)
	assert.Contains(t, model.DOT(), `s0_0 -> s0_2 [label="ADDED 1 (was 0)", penwidth=3`)
	assert.Contains(t, model.DOT(), `s0_0 -> s0_3 [label="LOST 0 (was 2)", style=dashed`)
	assert.Contains(t, model.Mermaid(), `s0_0 ==>|"ADDED 1 #40;was 0#41;"| s0_2`)
	assert.Contains(t, model.Mermaid(), `s0_0 -.->|"LOST 0 #40;was 2#41;"| s0_3`)
}

func TestEdgesNameTheirEventWhereNoStateDoes(t *testing.T) {
	assert.Contains(t, count(t, 1, flat("a"), nil).Model(unlimited).DOT(), `s0_1 -> s0_1 [label="a\n1"]`)
}

func TestLeavesAreNotDrawn(t *testing.T) {
	model := count(t, 2, [][]word{{{"r", "x"}, {"x", ""}}}, nil).Model(unlimited)
	assert.Equal(t, 1, strings.Count(model.DOT(), "subgraph"))
	assert.Contains(t, model.Narrow("x").DOT(), `label="x";`)
}

func TestTextStaysText(t *testing.T) {
	assert.Equal(t, `"\"a\" \\N &amp;lt; \\u001b\nb\\"`, dotText("\"a\" \\N &lt; \x1b", `b\`))
	assert.Equal(t, `"#34;#60;b#62;#96;#37;#37;#36;#36;#35;1#59; fa#58;fa#45;x<br>direction#32;TB#92;u000a"`,
		mermaidText("\"<b>`%%$$#1; fa:fa-x", "direction TB\n"))
}

func TestMermaidIsCutToItsLimits(t *testing.T) {
	for _, prefix := range []string{"", strings.Repeat("-", 100)} {
		model := noise(t, 2, 50, prefix).Model(unlimited).FitMermaid()
		text := model.Mermaid()
		assert.LessOrEqual(t, len(text), 50_000)
		assert.InDelta(t, 270, strings.Count(text, "-->"), 230)
		assert.Contains(t, text, "was cut")
	}
}

func TestMermaidsLimitsCountOnlyWhatIsDrawn(t *testing.T) {
	var log [][]word
	for leaf := range 600 {
		log = append(log, []word{{"leaf" + strconv.Itoa(leaf), ""}}, []word{{"leaf" + strconv.Itoa(leaf), ""}})
	}
	model := count(t, 2, append(log, []word{{"r", "x"}, {"x", ""}}), nil).Model(unlimited)
	fitted := model.FitMermaid()
	assert.False(t, fitted.Cut)
	assert.Equal(t, model.Mermaid(), fitted.Mermaid())
	assert.Contains(t, fitted.Mermaid(), "no calls to show#58; 601")
}
