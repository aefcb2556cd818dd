// Package workload turns rows into a table of weighted patterns: the step that
// the paper calls workload abstraction.
package workload

import (
	"time"

	"tracegate.dev/tracegate/internal/invariant"
)

// The limits of a table.
const (
	// MaxColumns is the most columns that a Schema may have.
	MaxColumns = 64

	maxPatterns    = 500_000
	maxUnits       = 1 << 50
	maxValues      = 50_000
	maxValueLength = 1024
	maxIDLength    = 128
)

// Column says how the values of a column become an attribute. Once fitted, it has Bounds or is a Category.
type Column struct {
	Name string `json:"name"`
	// Bounds are the inclusive upper ends of all bins but the last, in rising order.
	Bounds []float64 `json:"bounds,omitempty"`
	// Labels name the bins. Default: their ranges.
	Labels []string `json:"labels,omitempty"`
	// Category says that values are categories even if they are many numbers.
	Category bool `json:"category,omitempty"`
	// Numeric says that the categories are numbers, so that 0.50 is 0.5 and NULL is missing.
	// Set before Fit, it leaves only the Notation open.
	Numeric  bool     `json:"numeric,omitempty"`
	Notation Notation `json:"notation,omitempty"`
	// Unit is the unit of time in the column's name, if any.
	Unit time.Duration `json:"unit,omitempty"`
	// Known lists categories that get a code even if no row has them.
	Known []string `json:"known,omitempty"`

	// Guessed says that nobody asked for the column, so Fit leaves it out if it cannot describe a unit.
	Guessed bool `json:"-"`
	// Measure says that the values are measured seconds, which Fit bins however few they are.
	Measure bool `json:"-"`

	// open says that Fit has yet to decide how to read the column, and cause why it leaves it out.
	open  bool
	cause string

	ruler     *ruler
	binOfCell []invariant.Code
}

// Schema says what a row holds: the values of Columns, then its label and its id if it has them.
type Schema struct {
	Columns []Column `json:"columns"`
	// Label names the column of labels, if any, and Correct lists those of correct units, in any letter case.
	Label   string   `json:"label,omitempty"`
	Correct []string `json:"correct,omitempty"`
	// ID names the column of ids, if any.
	ID string `json:"id,omitempty"`

	// Semicolons says that they separate the file's columns, which hints at decimal commas.
	Semicolons bool `json:"-"`
	// LeftOut lists the columns that are no attributes. Fit adds to it.
	LeftOut []LeftOut `json:"-"`
}

// Names lists the columns of a row, in order.
func (s *Schema) Names() []string {
	var names []string
	for _, column := range s.Columns {
		names = append(names, column.Name)
	}
	for _, name := range []string{s.Label, s.ID} {
		if name != "" {
			names = append(names, name)
		}
	}
	return names
}

func (c *Column) binLabels() []string {
	if len(c.Labels) > 0 {
		return c.Labels
	}
	bound := func(i int) string { return formatNumber(c.Bounds[i]) }
	labels := []string{"<=" + bound(0)}
	for i := 1; i < len(c.Bounds); i++ {
		labels = append(labels, "("+bound(i-1)+","+bound(i)+"]")
	}
	return append(labels, ">"+bound(len(c.Bounds)-1))
}
