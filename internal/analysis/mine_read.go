package analysis

import (
	"cmp"
	"context"
	"math"
	"slices"

	"tracegate.dev/tracegate/api/v1alpha1"
	"tracegate.dev/tracegate/internal/invariant"
	"tracegate.dev/tracegate/internal/invariant/workload"
	"tracegate.dev/tracegate/internal/problem"
	"tracegate.dev/tracegate/internal/trace"
)

// The lists of status.abstraction get this many bytes of JSON.
const (
	fittedBytes  = 2304
	leftOutBytes = 768
)

// workloadUnits is a log, reduced to its patterns.
type workloadUnits struct {
	table *invariant.Table
	stats *trace.Stats
	// schema is fitted: it reads any other log into the same attributes, and can be stored as JSON.
	schema *workload.Schema
	// report is that of the mined log.
	report *workload.Report
}

// readMined reads the log to be mined, and works out whatever the spec leaves
// open about its attributes. It spells the pins' values as the table does.
func (r *run) readMined(ctx context.Context, spec *v1alpha1.InvariantSetSpec, log *trace.Log, pins []pin) (*workloadUnits, error) {
	schema, err := newSchema(spec, log, pins)
	if err != nil {
		return nil, err
	}
	units := &workloadUnits{schema: schema}
	units.stats, err = withRows(ctx, log, spec.Select, func(rows workload.Rows) (err error) {
		units.table, units.report, err = workload.Fit(ctx, r.Shards, schema, rows)
		return err
	})
	if err != nil {
		return nil, err
	}
	if len(units.table.Patterns) == 0 {
		return nil, noUnits(units.stats, spec.Select)
	}
	spellPins(pins, schema)
	return units, nil
}

func noUnits(stats *trace.Stats, terms []v1alpha1.Term) error {
	switch {
	case stats.Skipped[trace.SkippedBeforeWindow]+stats.Skipped[trace.SkippedUnsettled] > 0:
		return problem.New(problem.NoData, "No unit of the log lies in its window; widen the TraceLog's window, or set its spec.fields.timeZone if the times are local.")
	case len(terms) > 0 && stats.Rows > 0:
		return problem.New(problem.NoData, "No unit of the log meets select; correct its terms, or remove them.")
	default:
		return problem.New(problem.NoData, "The log holds no units; add rows to it, or correct its source.")
	}
}

// readFitted reads any log by a fitted schema, and guesses nothing. A log without units gives a table without patterns.
func (r *run) readFitted(ctx context.Context, log *trace.Log, fitted *workload.Schema, terms []v1alpha1.Term) (*workloadUnits, error) {
	schema := *fitted
	schema.Columns, schema.ID = slices.Clone(fitted.Columns), ""
	if log.Shape != trace.Table {
		// A table's reader refuses a column that it lacks by itself.
		for _, name := range schema.Names() {
			if spelled, err := log.Column(name); err != nil {
				return nil, err
			} else if spelled != name {
				return nil, problem.New(problem.MissingColumn, "The mined log is a table, and this one holds traces; monitor a log of the same shape.")
			}
		}
	}
	schema.ID = idColumn(log, schema.Names())
	units := &workloadUnits{schema: fitted}
	var err error
	units.stats, err = withRows(ctx, log, terms, func(rows workload.Rows) (err error) {
		units.table, err = workload.Read(ctx, r.Shards, &schema, rows)
		return err
	})
	if err != nil {
		return nil, err
	}
	return units, nil
}

func openUnits(ctx context.Context, log *trace.Log, terms []v1alpha1.Term) (*trace.Units, error) {
	selector, err := newSelector(terms)
	if err != nil {
		return nil, err
	}
	return log.OpenUnits(ctx, selector)
}

// withRows lends a log's units to read, and returns the stats of its last pass over them.
func withRows(ctx context.Context, log *trace.Log, terms []v1alpha1.Term, read func(workload.Rows) error) (stats *trace.Stats, err error) {
	units, err := openUnits(ctx, log, terms)
	if err != nil {
		return nil, err
	}
	defer units.Close()
	err = read(func(columns []string, newSink func() workload.Sink) (err error) {
		stats, err = units.Each(ctx, columns, func() trace.RowSink { return newSink() })
		return err
	})
	return stats, err
}

// describe says in a result, which has its Mining, how the mined log became units.
func (u *workloadUnits) describe(result *Result) {
	// What restates the label is the least expected, so it is the last to be cut.
	leftOut := slices.Clone(u.report.LeftOut)
	rank := func(column workload.LeftOut) int {
		return -slices.Index([]string{workload.CauseManyValues, workload.CauseLabel}, column.Cause)
	}
	slices.SortStableFunc(leftOut, func(a, b workload.LeftOut) int { return cmp.Compare(rank(a), rank(b)) })
	result.Abstraction = u.report
	result.Mining.Abstraction = &v1alpha1.Abstraction{
		Attributes: fit(len(u.report.Attributes), fittedBytes, func(i int) v1alpha1.FittedAttribute { return fittedToAPI(&u.report.Attributes[i]) }),
		LeftOut:    fit(len(leftOut), leftOutBytes, func(i int) v1alpha1.LeftOutColumn { return v1alpha1.LeftOutColumn(leftOut[i]) }),
	}
}

func fittedToAPI(report *workload.AttributeReport) v1alpha1.FittedAttribute {
	fourDecimals := func(number float64) *float64 { return new(math.Round(number*1e4) / 1e4) }
	attribute := v1alpha1.FittedAttribute{Name: report.Name, Values: int32(report.Values), Bounds: report.Bounds}
	if report.Gain != nil {
		attribute.Gain = fourDecimals(*report.Gain)
	}
	if report.Seconds {
		attribute.Unit = "s"
	}
	for _, share := range report.Shares {
		attribute.Shares = append(attribute.Shares, roundShare(share))
	}
	if len(report.Moves) > 0 {
		attribute.Sensitivity = fourDecimals(report.Sensitivity())
	}
	return attribute
}
