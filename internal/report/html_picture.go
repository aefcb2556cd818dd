package report

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/d2lang/dagro"
	"golang.org/x/text/width"

	"tracegate.dev/tracegate/internal/ktails"
)

const (
	maxStatesDrawn, maxEdgesDrawn, maxChangesDrawn = 16, 26, 12

	// Text is set in a monospaced font of 12 pixels.
	runeWidth, lineHeight, lineRunes, maxLineRunes = 7.3, 15, 24, 96
	boxPadding, labelPadding                       = 6, 2
	// loopRoom is kept between a state and the label of a step that leads back to it.
	loopRoom = 24
	// leastScale is how far a picture may shrink before it scrolls.
	leastScale = 0.7
)

type modelPicture struct {
	Width, LeastWidth, Height int
	Boxes                     []stateBox
	Arrows                    []edgeArrow
}

// textBox is lines of text, centred in a rectangle.
type textBox struct {
	Left, Top, Width, Height int
	Lines                    []string
}

type stateBox struct {
	textBox
	Terminal bool
}

type edgeArrow struct {
	Path, Head string
	Label      textBox
	Change     ktails.Change
	Width      float64
}

// drawAutomaton draws as many of the edges as can be read, taking them in the order given.
func drawAutomaton(states []ktails.State, edges []ktails.Edge) (picture modelPicture, err error) {
	if edges = readableEdges(edges); len(edges) == 0 {
		return picture, nil
	}
	// The layout breaks cycles in this order, so that the main path runs down from the start.
	slices.SortStableFunc(edges, func(a, b ktails.Edge) int {
		return cmp.Or(trueFirst(states[a.From].Initial, states[b.From].Initial), cmp.Compare(edgeTraffic(b), edgeTraffic(a)))
	})
	busiest := float64(max(1, edgeTraffic(slices.MaxFunc(edges, func(a, b ktails.Edge) int { return cmp.Compare(edgeTraffic(a), edgeTraffic(b)) }))))
	graph, nodes := dagro.LayoutInput{RankDir: "TB", RankSep: 36, EdgeSep: 10, NodeSep: 14, MarginX: 4, MarginY: 4}, map[int]int{}
	nodeOf := func(state int) int {
		if _, isKnown := nodes[state]; !isKnown {
			box := stateBox{newTextBox(states[state].Label(), boxPadding), states[state].Initial || states[state].Accepting}
			nodes[state], picture.Boxes = len(graph.Nodes), append(picture.Boxes, box)
			graph.Nodes = append(graph.Nodes, dagro.LayoutNode{ID: "s" + strconv.Itoa(state), Parent: -1, Width: float64(box.Width), Height: float64(box.Height)})
		}
		return nodes[state]
	}
	for _, edge := range edges {
		traffic := float64(edgeTraffic(edge)) / busiest
		arrow := edgeArrow{Label: newTextBox(narrowLabel(edge, states[edge.From]), labelPadding), Change: edge.Change, Width: 1 + math.Round(20*traffic)/10}
		link := dagro.NewLayoutEdge(nodeOf(edge.From), nodeOf(edge.To))
		link.Width, link.Height, link.LabelPos, link.Weight = float64(arrow.Label.Width), float64(arrow.Label.Height), "c", 1+math.Round(8*traffic)
		if edge.From == edge.To {
			link.Width += loopRoom
		}
		picture.Arrows, graph.Edges = append(picture.Arrows, arrow), append(graph.Edges, link)
	}
	err = picture.arrange(&graph)
	return picture, err
}

// arrange places the boxes and arrows, which are the graph's nodes and edges.
func (p *modelPicture) arrange(graph *dagro.LayoutInput) error {
	var layout dagro.LayoutOutput
	if err := dagro.LayoutTyped(graph, &layout); err != nil {
		return fmt.Errorf("laying out the model: %w", err)
	}
	p.Width, p.LeastWidth, p.Height = int(layout.Width), int(layout.Width*leastScale), int(layout.Height)
	for i, node := range layout.Nodes {
		p.Boxes[i].centreAt(node.X, node.Y)
	}
	for i, edge := range layout.Edges {
		if link := graph.Edges[i]; link.V == link.W {
			edge = loopBeside(layout.Nodes[link.V], edge, link.Width)
		}
		p.Arrows[i].Label.centreAt(edge.X, edge.Y)
		p.Arrows[i].follow(edge.Points)
	}
	return nil
}

// loopBeside routes a loop through the room that the layout has kept, whose own route does not touch the node.
func loopBeside(node dagro.NodeLayout, room dagro.EdgeLayout, roomWidth float64) dagro.EdgeLayout {
	side, turn := node.X+node.Width/2, room.X-roomWidth/2+loopRoom-4
	return dagro.EdgeLayout{X: room.X + loopRoom/2, Y: room.Y, Points: []dagro.Point{
		{X: side, Y: node.Y - 6}, {X: turn, Y: node.Y - 14}, {X: turn, Y: node.Y + 14}, {X: side, Y: node.Y + 6},
	}}
}

// follow rounds the corners of a route, and puts a head on its end.
func (a *edgeArrow) follow(route []dagro.Point) {
	a.Path = fmt.Sprintf("M%.0f %.0f", route[0].X, route[0].Y)
	for i := 1; i < len(route)-1; i++ {
		before, corner, after := route[i-1], route[i], route[i+1]
		a.Path += fmt.Sprintf("L%.0f %.0fQ%.0f %.0f %.0f %.0f", (before.X+corner.X)/2, (before.Y+corner.Y)/2, corner.X, corner.Y, (corner.X+after.X)/2, (corner.Y+after.Y)/2)
	}
	before, tip := route[len(route)-2], route[len(route)-1]
	sin, cos := math.Sincos(math.Atan2(tip.Y-before.Y, tip.X-before.X))
	a.Path += fmt.Sprintf("L%.0f %.0f", tip.X-6*cos, tip.Y-6*sin)
	a.Head = fmt.Sprintf("M%.1f %.1fl%.1f %.1fl%.1f %.1fz", tip.X, tip.Y, -9*cos+4*sin, -9*sin-4*cos, -8*sin, 8*cos)
}

func readableEdges(edges []ktails.Edge) (kept []ktails.Edge) {
	states, joined := map[int]bool{}, map[[2]int]bool{}
	for _, edge := range edges {
		ends := [2]int{edge.From, edge.To}
		unseen := slices.DeleteFunc(slices.Compact([]int{edge.From, edge.To}), func(state int) bool { return states[state] })
		if len(kept) == maxEdgesDrawn || joined[ends] || len(states)+len(unseen) > maxStatesDrawn || edge.Change != "" && len(kept) >= maxChangesDrawn {
			continue
		}
		states[edge.From], states[edge.To], joined[ends], kept = true, true, true, append(kept, edge)
	}
	return kept
}

// narrowLabel puts the baseline's count on a line of its own.
func narrowLabel(edge ktails.Edge, from ktails.State) []string {
	lines := edge.Label(from)
	counts := strings.Replace(lines[len(lines)-1], " (", "\n(", 1)
	return append(lines[:len(lines)-1], strings.Split(counts, "\n")...)
}

func newTextBox(texts []string, padding int) (box textBox) {
	for _, text := range texts {
		for _, line := range wrapName(text) {
			box.Lines, box.Width = append(box.Lines, line), max(box.Width, int(runeWidth*float64(columns(line)))+2*padding)
		}
	}
	box.Height = lineHeight*len(box.Lines) + 2*padding
	return box
}

// columns counts East Asian characters twice, as they are set.
func columns(line string) int {
	count := utf8.RuneCountInString(line)
	for _, r := range line {
		if kind := width.LookupRune(r).Kind(); kind == width.EastAsianWide || kind == width.EastAsianFullwidth {
			count++
		}
	}
	return count
}

func (b *textBox) centreAt(x, y float64) { b.Left, b.Top = int(x)-b.Width/2, int(y)-b.Height/2 }

// X is the middle of every line.
func (b textBox) X() int { return b.Left + b.Width/2 }

// Y is the baseline of a line.
func (b textBox) Y(line int) int {
	return b.Top + (b.Height-lineHeight*len(b.Lines))/2 + lineHeight*(line+1) - 4
}

// wrapName breaks a name into lines, after a separator where there is one, or else before a capital.
func wrapName(name string) (lines []string) {
	rest := []rune(name)
	if len(rest) > maxLineRunes {
		rest = append(rest[:maxLineRunes], '…')
	}
	for len(rest) > lineRunes {
		atSeparator, atCapital := 0, 0
		for i := lineRunes / 4; i < lineRunes; i++ {
			if strings.ContainsRune(" /.:_", rest[i]) {
				atSeparator = i + 1
			} else if unicode.IsLower(rest[i]) && unicode.IsUpper(rest[i+1]) {
				atCapital = i + 1
			}
		}
		end := cmp.Or(atSeparator, atCapital, lineRunes)
		lines, rest = append(lines, string(rest[:end])), rest[end:]
	}
	return append(lines, string(rest))
}
