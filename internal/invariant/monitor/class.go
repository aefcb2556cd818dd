package monitor

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"tracegate.dev/tracegate/internal/invariant"
)

// Class is the violations that agree in every attribute, or the failed units that also agree in their label.
type Class struct {
	Units, Failed int64
	Examples      []string
	// MinedUnits is its size in the mined log.
	MinedUnits int64

	columns, values     []string
	key                 string
	ofFailures, ofRules bool
}

// Values returns the class's values by their columns.
func (c *Class) Values() map[string]string {
	if c.ofRules {
		return describe(c.columns[1:], c.values[1:])
	}
	return describe(c.columns, c.values)
}

func (c *Class) add(row Row) {
	if c.Units += row.Units; row.Failed {
		c.Failed += row.Units
	}
	c.Examples = invariant.JoinExamples(c.Examples, row.Examples)
}

// classKeys returns the values of the classes that a row belongs to, its violation class first.
func (l *Log) classKeys(row Row) (keys [][]string) {
	if row.Violates && l.Labelled {
		keys = append(keys, row.Values[:len(row.Values)-1])
	}
	if row.Failed || row.Violates && !l.Labelled {
		keys = append(keys, row.Values)
	}
	return keys
}

func join(values []string) string { return strings.Join(values, "\x00") }

func (l *Log) classes() map[string]*Class {
	classes := map[string]*Class{}
	for _, row := range l.Rows {
		for _, values := range l.classKeys(row) {
			key := join(values)
			if classes[key] == nil {
				classes[key] = &Class{columns: l.Columns, values: values, key: key, ofRules: l.OfRules, ofFailures: l.Labelled && len(values) == len(l.Columns)}
			}
			classes[key].add(row)
		}
	}
	return classes
}

// Violations returns the violation classes, the largest first.
func (l *Log) Violations() []*Class {
	return slices.DeleteFunc(largestFirst(l.classes()), func(class *Class) bool { return class.ofFailures })
}

func largestFirst(classes map[string]*Class) []*Class {
	return slices.SortedFunc(maps.Values(classes), func(a, b *Class) int { return cmp.Or(cmp.Compare(b.Units, a.Units), cmp.Compare(a.key, b.key)) })
}
