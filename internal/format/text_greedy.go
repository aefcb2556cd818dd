package format

import (
	"bytes"
	"math"
	regexpsyntax "regexp/syntax"
	"slices"
	"unicode"
	"unicode/utf8"
)

// greedyPattern is a pattern without choices, in which each repetition takes all it can. That is
// the first way that package regexp tries. So where it matches the groups are the same, and are found much sooner.
type greedyPattern []greedyStep

// greedyStep returns where it ends, or -1. It may note places in groups.
type greedyStep func(line []byte, at int, groups []int) int

// newGreedyPattern gives nil for a pattern that has choices.
func newGreedyPattern(expression string) greedyPattern {
	var steps greedyPattern
	if tree, err := regexpsyntax.Parse(expression, regexpsyntax.Perl); err != nil || !steps.add(tree) {
		return nil
	}
	return steps
}

// match fills in the starts and ends of the groups from 1 on. Where it fails, the pattern may still match in another way.
func (p greedyPattern) match(line []byte, groups []int) bool {
	at := 0
	for _, step := range p {
		if at = step(line, at, groups); at < 0 {
			return false
		}
	}
	return p != nil
}

func (p *greedyPattern) add(node *regexpsyntax.Regexp) bool {
	var step greedyStep
	switch node.Op {
	case regexpsyntax.OpConcat:
		for _, part := range node.Sub {
			if !p.add(part) {
				return false
			}
		}
		return true
	case regexpsyntax.OpCapture:
		if *p = append(*p, groupMark(2*node.Cap)); !p.add(node.Sub[0]) {
			return false
		}
		step = groupMark(2*node.Cap + 1)
	case regexpsyntax.OpBeginText:
		step = func(_ []byte, at int, _ []int) int { return endIf(at == 0, at) }
	case regexpsyntax.OpEndText:
		step = func(line []byte, at int, _ []int) int { return endIf(at == len(line), at) }
	case regexpsyntax.OpLiteral: // Its own letter case matches, whatever the flags.
		text := []byte(string(node.Rune))
		if !slices.Equal(bytes.Runes(text), node.Rune) {
			return false // Half of a surrogate pair has no bytes.
		}
		step = func(line []byte, at int, _ []int) int { return endIf(bytes.HasPrefix(line[at:], text), at+len(text)) }
	default:
		step = repetition(node)
	}
	*p = append(*p, step)
	return step != nil
}

func groupMark(place int) greedyStep {
	return func(_ []byte, at int, groups []int) int {
		groups[place] = at
		return at
	}
}

func endIf(matches bool, end int) int {
	if matches {
		return end
	}
	return -1
}

// repetition returns the step of a class of characters that may be repeated, or nil for anything else.
func repetition(node *regexpsyntax.Regexp) greedyStep {
	least, most, one := 1, 1, node
	if limits, repeats := map[regexpsyntax.Op][2]int{
		regexpsyntax.OpStar: {0, -1}, regexpsyntax.OpPlus: {1, -1}, regexpsyntax.OpQuest: {0, 1}, regexpsyntax.OpRepeat: {node.Min, node.Max},
	}[node.Op]; repeats {
		least, most, one = limits[0], limits[1], node.Sub[0]
	}
	ranges := rangesOf(one)
	if ranges == nil || node.Flags&regexpsyntax.NonGreedy != 0 {
		return nil
	}
	// Bytes stand for characters beyond ASCII only if all of those are taken, and none is counted.
	takesAll := most < 0 && least <= 1 && ranges[len(ranges)-2] <= utf8.RuneSelf && ranges[len(ranges)-1] == unicode.MaxRune
	var takes [256]bool
	for i := 0; i < len(ranges); i += 2 {
		for c := ranges[i]; c <= min(ranges[i+1], math.MaxUint8) && (c < utf8.RuneSelf || takesAll); c++ {
			takes[c] = true
		}
	}
	return func(line []byte, from int, _ []int) int {
		if most >= 0 {
			line = line[:min(len(line), from+most)]
		}
		at := from
		for at < len(line) && takes[line[at]] {
			at++
		}
		return endIf(at-from >= least && (at == len(line) || line[at] < utf8.RuneSelf), at)
	}
}

// rangesOf returns the first and last characters of each range that a node of one character matches.
func rangesOf(node *regexpsyntax.Regexp) []rune {
	switch {
	case node.Op == regexpsyntax.OpCharClass && len(node.Rune) > 0:
		return node.Rune
	case node.Op == regexpsyntax.OpAnyCharNotNL:
		return []rune{0, '\n' - 1, '\n' + 1, unicode.MaxRune}
	case node.Op == regexpsyntax.OpLiteral && len(node.Rune) == 1 && node.Flags&regexpsyntax.FoldCase == 0:
		return []rune{node.Rune[0], node.Rune[0]}
	default:
		return nil
	}
}
