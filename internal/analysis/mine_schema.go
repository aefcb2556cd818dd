package analysis

import (
	"slices"

	"golang.org/x/text/unicode/norm"

	"tracegate.dev/tracegate/api/v1alpha1"
	"tracegate.dev/tracegate/internal/invariant/workload"
	"tracegate.dev/tracegate/internal/problem"
	"tracegate.dev/tracegate/internal/timestamp"
	"tracegate.dev/tracegate/internal/trace"
)

// newSchema says which of a log's columns describe a unit, label it and name it.
func newSchema(spec *v1alpha1.InvariantSetSpec, log *trace.Log, pins []pin) (schema *workload.Schema, err error) {
	schema = &workload.Schema{Semicolons: log.Semicolons}
	if err := setLabel(schema, spec.Label, log); err != nil {
		return nil, err
	}
	if len(spec.Attributes) > 0 {
		schema.Columns, err = listedColumns(spec.Attributes, log, schema.Label)
	} else {
		err = guessColumns(schema, log)
	}
	if err != nil {
		return nil, err
	}
	for i := range schema.Columns {
		column := &schema.Columns[i]
		_, column.Unit = timestamp.SplitUnit(column.Name)
		column.Measure = log.Shape != trace.Table && column.Name == trace.UnitDuration && !column.Category
		for _, pin := range pins {
			if value, found := pin[column.Name]; found {
				column.Known = append(column.Known, value)
			}
		}
	}
	schema.ID = idColumn(log, schema.Names())
	return schema, nil
}

func setLabel(schema *workload.Schema, label *v1alpha1.Label, log *trace.Log) (err error) {
	if label != nil {
		schema.Correct = label.Correct
		schema.Label, err = log.Column(label.Field)
	}
	return err
}

func listedColumns(attributes []v1alpha1.Attribute, log *trace.Log, label string) ([]workload.Column, error) {
	var columns []workload.Column
	for _, attribute := range attributes {
		name, err := log.Column(attribute.Name)
		if err != nil {
			return nil, err
		}
		if name == label {
			return nil, problem.New(problem.InvalidSpec,
				"Column %.64q is both the label and an attribute, so it would predict itself; take it out of attributes.", name)
		}
		if slices.ContainsFunc(columns, func(c workload.Column) bool { return c.Name == name }) {
			return nil, problem.New(problem.InvalidSpec, "Two attributes name the column %.64q; remove one of them.", name)
		}
		var labels []string
		for _, label := range attribute.Labels {
			labels = append(labels, norm.NFC.String(label))
		}
		columns = append(columns, workload.Column{
			Name: name, Bounds: attribute.Bounds, Labels: labels,
			Category: attribute.Type == v1alpha1.AttributeCategory, Numeric: attribute.Type == v1alpha1.AttributeNumericCategory,
		})
	}
	return columns, nil
}

// guessColumns takes all columns but those that their names or the TraceLog's fields rule out.
func guessColumns(schema *workload.Schema, log *trace.Log) error {
	// A column without a name is a data frame's row numbers.
	taken := []string{"", schema.Label, log.Fields.Weight}
	for _, name := range log.UnitColumns() {
		if slices.Contains(taken, name) {
			continue
		}
		taken = append(taken, name)
		switch {
		case workload.NamesID(name):
			schema.LeftOut = append(schema.LeftOut, workload.LeftOut{Name: name, Cause: workload.CauseID})
		case workload.NamesTime(name) || log.Shape == trace.Table && (name == log.Fields.Time || name == log.Fields.End):
			schema.LeftOut = append(schema.LeftOut, workload.LeftOut{Name: name, Cause: workload.CauseTime})
		default:
			schema.Columns = append(schema.Columns, workload.Column{Name: name, Guessed: true})
		}
	}
	if len(schema.Columns) > workload.MaxColumns {
		return problem.New(problem.LimitExceeded,
			"The log has over %d columns that could describe a unit; list the ones that matter in attributes.", workload.MaxColumns)
	}
	if len(schema.Columns) == 0 {
		return schema.NoAttribute()
	}
	return nil
}

// idColumn returns the column that examples come from, or "".
func idColumn(log *trace.Log, taken []string) string {
	if log.Shape != trace.Table {
		return trace.UnitID
	}
	for _, name := range log.Columns {
		if workload.NamesID(name) && !slices.Contains(taken, name) {
			return name
		}
	}
	return ""
}
