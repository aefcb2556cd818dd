package format

import (
	"regexp"
	"slices"
	"strings"

	"tracegate.dev/tracegate/internal/problem"
)

// Pattern is a regular expression whose named groups are the columns of a line.
type Pattern struct {
	expression *regexp.Regexp
	greedy     greedyPattern
}

// NewPattern compiles a pattern. The empty text gives nil.
func NewPattern(text string) (pattern *Pattern, err error) {
	if text == "" {
		return pattern, nil
	}
	// A block of YAML ends in a line end, which no line holds.
	expression, err := regexp.Compile(strings.TrimRight(text, "\r\n"))
	if err != nil {
		return nil, problem.New(problem.InvalidSpec, "spec.pattern is no regular expression (%.200s); correct it, in RE2 syntax, which has no look-around.",
			strings.TrimPrefix(err.Error(), "error parsing regexp: "))
	}
	if strings.Join(expression.SubexpNames(), "") == "" {
		return nil, problem.New(problem.InvalidSpec, "spec.pattern has no named group; name each column, as in (?P<message>.*).")
	}
	return &Pattern{expression, newGreedyPattern(expression.String())}, nil
}

func (p *Pattern) startsRecord(line []byte) bool {
	return len(trim(line)) > 0 && p.expression.Match(line)
}

func (p *Pattern) columnsIn(lines [][]byte) (columns []Column) {
	var names []string
	for _, name := range p.expression.SubexpNames() {
		if name != "" && !slices.Contains(names, name) {
			names, columns = append(names, name), append(columns, Column{Name: name})
		}
	}
	parse, values := p.newParser(names), make([][]byte, len(names))
	for _, line := range lines {
		if !slices.ContainsFunc(columns, func(column Column) bool { return column.Sample == "" }) {
			break
		}
		parse(line, values)
		for i, value := range values {
			if columns[i].Sample == "" {
				columns[i].Sample = sampleOf(value)
			}
		}
	}
	return columns
}

func (p *Pattern) newParser(columns []string) lineParser {
	// Alternatives may each have a group of one name.
	var uses []struct{ group, column int }
	for group, name := range p.expression.SubexpNames() {
		for column, wanted := range columns {
			if name != "" && name == wanted {
				uses = append(uses, struct{ group, column int }{group, column})
			}
		}
	}
	groups := make([]int, 2*p.expression.NumSubexp()+2)
	return func(line []byte, values [][]byte) (bool, string) {
		clear(values)
		match := groups
		if !p.greedy.match(line, groups) {
			match = p.expression.FindSubmatchIndex(line)
		}
		if match == nil {
			return false, ""
		}
		for _, use := range uses {
			if from, to := match[2*use.group], match[2*use.group+1]; from < to {
				values[use.column] = trim(line[from:to])
			}
		}
		return true, ""
	}
}
