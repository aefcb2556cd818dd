package workload

import "tracegate.dev/tracegate/internal/invariant"

// summary is all that is kept of the rows.
type summary struct {
	table *invariant.Table
	// cells has, for each column with bins, the units in each cell of its ruler.
	cells [][]int64
	// otherLabels are some labels of anomalous units, to show if none is correct.
	otherLabels []string
}

func newSummary(schema *Schema) *summary {
	s := &summary{}
	for i := range schema.Columns {
		s.cells = append(s.cells, make([]int64, len(schema.Columns[i].binOfCell)))
	}
	return s
}

func summarize(schema *Schema, collectors []*Collector) (s *summary, err error) {
	s = newSummary(schema)
	for _, c := range collectors {
		for i, cells := range s.cells {
			addCounts(cells, c.encoders[i].units()[:len(cells)])
		}
		s.otherLabels = invariant.JoinExamples(s.otherLabels, c.otherLabels.strings())
	}
	s.table, err = Merge(schema, collectors)
	return s, err
}
