package trace

import (
	"regexp"
	"slices"
	"strings"

	"tracegate.dev/tracegate/internal/format"
	"tracegate.dev/tracegate/internal/intern"
	"tracegate.dev/tracegate/internal/problem"
)

// Term is one condition on a column.
type Term struct {
	column string
	holds  func(value []byte) bool
	// isOptional says that the log need not have the column.
	isOptional bool
}

// In holds where the column has one of the values.
func In(column string, values []string) Term {
	return Term{column: column, holds: func(value []byte) bool { return slices.Contains(values, string(value)) }}
}

// EqualOrAbsent holds where the column has the value or none, and in a log without the column.
func EqualOrAbsent(column, value string) Term {
	term := In(column, []string{value, ""})
	term.isOptional = true
	return term
}

// NotIn holds where the column has none of the values.
func NotIn(column string, values []string) Term {
	return Term{column: column, holds: func(value []byte) bool { return !slices.Contains(values, string(value)) }}
}

// Matches holds where one of the regular expressions matches the whole of the column's value.
func Matches(column string, expressions []string) (Term, error) {
	for _, expression := range expressions {
		if _, err := regexp.Compile(expression); err != nil {
			return Term{}, problem.New(problem.InvalidSpec, "The term on %q has an %v; correct it.", column, err)
		}
	}
	whole, err := regexp.Compile("^(?:(?:" + strings.Join(expressions, ")|(?:") + "))$")
	if err != nil {
		return Term{}, problem.New(problem.InvalidSpec, "The term on %q has an %v; correct it.", column, err)
	}
	return Term{column: column, holds: whole.Match}, nil
}

// Selector is a set of terms that a row must all meet.
type Selector []Term

// Allows says whether the terms on one column all hold for a value.
func (s Selector) Allows(column, value string) bool {
	return !slices.ContainsFunc(s, func(term Term) bool { return term.column == column && !term.holds([]byte(value)) })
}

func (s Selector) columns() (columns []string) {
	for _, term := range s {
		columns = append(columns, term.column)
	}
	return columns
}

// matcher applies a selector, for one goroutine.
type matcher struct {
	terms []*intern.Memo[bool]
	// hadValue says for each term whether its column ever had a value.
	hadValue []bool
}

func newMatcher(selector Selector) *matcher {
	m := &matcher{hadValue: make([]bool, len(selector))}
	for _, term := range selector {
		m.terms = append(m.terms, intern.NewMemo(func(value []byte) (bool, error) { return term.holds(value), nil }))
	}
	return m
}

// matches takes the selector's columns.
func (m *matcher) matches(columns []format.Cells, row int) bool {
	all := true
	for i, term := range m.terms {
		m.hadValue[i] = m.hadValue[i] || len(columns[i][row]) > 0
		holds, _ := term.Get(columns[i][row])
		all = all && holds
	}
	return all
}

// hadValue says for each term of one selector whether its column had a value in any goroutine.
func hadValue(matchers []*matcher) []bool {
	for _, other := range matchers[1:] {
		orInto(matchers[0].hadValue, other.hadValue)
	}
	return matchers[0].hadValue
}

// checkSelected refuses a term whose column never had a value. It is mistyped,
// and with NotIn it would select everything.
func (l *Log) checkSelected(selector Selector, hadValue []bool, stats *Stats) error {
	for i, term := range selector {
		if stats.Rows > 0 && !term.isOptional && !l.hasHeader && !hadValue[i] {
			return l.lacks("no record with "+quote(term.column), "correct the spec, or add it to the data")
		}
	}
	return nil
}
