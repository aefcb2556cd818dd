package workload

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"tracegate.dev/tracegate/internal/invariant"
	"tracegate.dev/tracegate/internal/problem"
	"tracegate.dev/tracegate/internal/shard"
)

// Sink takes the rows of one goroutine.
type Sink interface {
	// Add takes some rows by column, with an empty value where one is missing, and the units that
	// each stands for, which are at least one. It returns how many rows come before the first faulty one.
	Add(columns [][][]byte, units []int64) (rows int, err error)
}

// Rows reads some columns of all rows, or of a shard's, in any order. It calls
// newSink once for each goroutine, before any row, and may be called again.
type Rows func(columns []string, newSink func() Sink) error

// Read returns the table of the rows under a fitted schema. Without rows, it has no patterns.
func Read(ctx context.Context, shards shard.Group, schema *Schema, rows Rows) (*invariant.Table, error) {
	collectors, err := collectRows(schema, rows)
	if err != nil {
		return nil, err
	}
	all, err := summarizeShards(ctx, shards, schema, collectors)
	if err != nil {
		return nil, err
	}
	return all.table, nil
}

// Fit decides all that the schema leaves open, drops the guessed columns that
// cannot describe a unit, and returns the table. Without rows, it has no
// patterns and no report. The label has no say in types and bins.
func Fit(ctx context.Context, shards shard.Group, schema *Schema, rows Rows) (*invariant.Table, *Report, error) {
	collectors, err := collectSettled(ctx, shards, schema, rows)
	if err != nil {
		return nil, nil, err
	}
	all, err := summarizeShards(ctx, shards, schema, collectors)
	if err != nil {
		return nil, nil, err
	}
	table := all.table
	if len(table.Patterns) == 0 {
		return table, nil, nil
	}
	if table.Total.Correct == 0 {
		return nil, nil, schema.NoCorrectUnit(all.otherLabels)
	}
	report := &Report{}
	var kept []int
	for i := range schema.Columns {
		column, weights := &schema.Columns[i], weightsByValue(table, i)
		if column.cause == "" && restatesLabel(schema, column, weights) {
			column.cause = CauseLabel
		}
		if column.cause == "" {
			kept = append(kept, i)
			report.Attributes = append(report.Attributes, reportColumn(schema, i, weights, all.cells[i]))
		}
	}
	if schema.dropColumns(); len(kept) == 0 {
		return nil, nil, schema.NoAttribute()
	}
	report.LeftOut = schema.LeftOut
	return project(table, kept), report, nil
}

// errNeedsSurvey ends the hope that one pass will do.
var errNeedsSurvey = problem.New(problem.MalformedData, "A column needs a survey.")

// collectSettled reads once if the open columns have few values or plain numbers. Otherwise it surveys them first.
// Shards always do: whether one pass will do depends on how rows fall to goroutines, and a retried shard must take the same steps.
func collectSettled(ctx context.Context, shards shard.Group, schema *Schema, rows Rows) ([]*Collector, error) {
	for i := range schema.Columns {
		schema.Columns[i].open = !schema.Columns[i].Category
	}
	if shards == nil {
		collectors, err := collectRows(schema, rows)
		if err == nil && settleFromCategories(schema, collectors) {
			return collectors, nil
		}
		if err != nil && !errors.Is(err, errNeedsSurvey) {
			return nil, err
		}
	}
	if err := settleBySurvey(ctx, shards, schema, rows); err != nil {
		return nil, err
	}
	schema.dropColumns()
	return collectRows(schema, rows)
}

func collectRows(schema *Schema, rows Rows) (collectors []*Collector, err error) {
	err = rows(schema.Names(), func() Sink {
		collectors = append(collectors, NewCollector(schema))
		return collectors[len(collectors)-1]
	})
	return collectors, err
}

// settleFromCategories settles the open columns by the values collected, unless one needs bins.
func settleFromCategories(schema *Schema, collectors []*Collector) bool {
	columns := slices.Clone(schema.Columns)
	for i := range columns {
		column := &columns[i]
		if !column.open || len(column.Bounds) > 0 {
			column.open = false
			continue
		}
		p := newProfile(column, roundRuler())
		for _, c := range collectors {
			for code, units := range c.encoders[i].units() {
				p.add(c.encoders[i].categories.Key(int32(code)), units)
			}
		}
		p.finish()
		if column.cause = p.settle(schema.Semicolons); column.needsBounds() {
			return false
		}
	}
	copy(schema.Columns, columns)
	return true
}

func settleBySurvey(ctx context.Context, shards shard.Group, schema *Schema, rows Rows) error {
	var profiles []*profile
	for i := range schema.Columns {
		if column := &schema.Columns[i]; column.open {
			profiles = append(profiles, newProfile(column, roundRuler()))
		}
	}
	for first := true; len(profiles) > 0; first = false {
		if err := survey(rows, profiles); err != nil {
			return err
		}
		if err := joinProfiles(ctx, shards, profiles); err != nil {
			return err
		}
		var again []*profile
		for _, p := range profiles {
			if p.finish(); first {
				p.column.cause = p.settle(schema.Semicolons)
			}
			if !p.column.needsBounds() {
				continue
			}
			if closer := p.closerLook(first); closer != nil {
				again = append(again, closer)
			} else {
				p.column.Bounds = p.distribution().bounds()
			}
		}
		profiles = again
	}
	return nil
}

func (c *Column) needsBounds() bool { return c.cause == "" && !c.Category && len(c.Bounds) == 0 }

func (s *Schema) dropColumns() {
	s.Columns = slices.DeleteFunc(s.Columns, func(column Column) bool {
		if column.cause != "" {
			s.LeftOut = append(s.LeftOut, LeftOut{Name: column.Name, Cause: column.cause})
		}
		return column.cause != ""
	})
	slices.SortFunc(s.LeftOut, func(a, b LeftOut) int { return strings.Compare(a.Name, b.Name) })
}

// NoAttribute returns the problem that no column can describe a unit.
func (s *Schema) NoAttribute() error {
	if len(s.LeftOut) == 0 {
		return problem.New(problem.MissingColumn, "The log has no column that is not the label or the weight; add one that describes the units.")
	}
	var causes []string
	for _, column := range s.LeftOut {
		causes = append(causes, fmt.Sprintf("%.40q: %s", column.Name, column.Cause))
	}
	return problem.New(problem.MissingColumn,
		"Every column that could describe a unit is left out (%.400s); add another, or list the attributes.", strings.Join(causes, ", "))
}

// project returns the table with some of its attributes.
func project(table *invariant.Table, kept []int) *invariant.Table {
	if len(kept) == len(table.Attributes) {
		return table
	}
	for i := range table.Patterns {
		table.Patterns[i].Codes = keep(table.Patterns[i].Codes, kept)
	}
	return invariant.NewTable(keep(table.Attributes, kept), table.Patterns)
}

// keep moves the items at some rising places to the front, and returns them.
func keep[T any](items []T, places []int) []T {
	for i, place := range places {
		items[i] = items[place]
	}
	return slices.Clip(items[:len(places)])
}
