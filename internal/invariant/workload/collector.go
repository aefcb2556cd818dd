package workload

import (
	"slices"
	"strings"

	"tracegate.dev/tracegate/internal/intern"
	"tracegate.dev/tracegate/internal/invariant"
	"tracegate.dev/tracegate/internal/problem"
)

// Collector counts the patterns in the rows of one goroutine. It allocates for
// a new value or pattern, and not for a row. Merge makes a table of several.
type Collector struct {
	schema   *Schema
	encoders []encoder

	patterns intern.Table
	tallies  []tally
	units    int64

	correct *intern.Memo[bool]
	// otherLabels are some labels of anomalous units, to show if none is correct.
	otherLabels lowest

	// These have room for each row of a batch. A key is its codes, two bytes each, and lies in keyBytes.
	keys          [][]byte
	keyBytes      []byte
	numbers, room []int32
	areCorrect    []bool
}

type tally struct {
	invariant.Weight
	ids lowest
}

// NewCollector returns an empty Collector.
func NewCollector(schema *Schema) *Collector {
	c := &Collector{schema: schema}
	for i := range schema.Columns {
		c.encoders = append(c.encoders, newEncoder(&schema.Columns[i], schema.Semicolons))
	}
	c.correct = intern.NewMemo(c.judge)
	return c
}

// Add implements Sink. The columns are those of Schema.Names.
func (c *Collector) Add(columns [][][]byte, units []int64) (rows int, err error) {
	c.makeRoom(len(units))
	// Each step goes as far as the earliest fault so far, so the last to fail has met the earliest of all.
	rows, err = c.addUnits(units)
	for i := range c.encoders {
		if placed, fault := c.encoders[i].place(columns[i][:rows], c.numbers, c.room); fault != nil {
			rows, err = placed, fault
		}
		c.encoders[i].count(c.numbers[:rows], units, c.keyBytes[2*i:], 2*uint(len(c.encoders)))
	}
	patterns := c.numbers[:rows]
	c.patterns.InternAll(c.keys[:rows], patterns)
	if c.patterns.Len() > maxPatterns {
		return max(0, slices.Index(patterns, maxPatterns)), errTooManyPatterns
	}
	c.tallies = append(c.tallies, make([]tally, c.patterns.Len()-len(c.tallies))...)
	c.tally(patterns, columns[len(c.encoders):], units)
	return rows, err
}

func (c *Collector) makeRoom(rows int) {
	if rows <= len(c.keys) {
		return
	}
	// Interning is quickest where it may read past a key's end.
	const spare = 64
	size := 2 * len(c.encoders)
	c.keys, c.keyBytes = make([][]byte, rows), make([]byte, rows*size+spare)
	for row := range c.keys {
		c.keys[row] = c.keyBytes[row*size:][:size]
	}
	c.numbers, c.room, c.areCorrect = make([]int32, rows), make([]int32, rows), slices.Repeat([]bool{true}, rows)
}

func (c *Collector) addUnits(units []int64) (rows int, err error) {
	left := maxUnits - c.units
	for row, count := range units {
		if left -= count; left < 0 {
			return row, errTooManyUnits
		}
	}
	c.units = maxUnits - left
	return len(units), nil
}

// tally takes each row's pattern, and the columns of labels and of ids that the schema has.
func (c *Collector) tally(patterns []int32, columns [][][]byte, units []int64) {
	if c.schema.Label != "" {
		_, _ = c.correct.GetAll(columns[0][:len(patterns)], c.areCorrect) // judge never fails.
	}
	for row, pattern := range patterns {
		tally := &c.tallies[pattern]
		if c.areCorrect[row] {
			tally.Correct += units[row]
		} else {
			tally.Anomalous += units[row]
		}
	}
	if c.schema.ID == "" {
		return
	}
	for row, id := range columns[len(columns)-1][:len(patterns)] {
		if len(id) > 0 {
			c.tallies[patterns[row]].ids.offer(id)
		}
	}
}

// IsCorrect says whether a label is that of a correct unit.
func (s *Schema) IsCorrect(label string) bool {
	spelled := spellText(label)
	return slices.ContainsFunc(s.Correct, func(listed string) bool {
		return strings.EqualFold(spellText(strings.TrimSpace(listed)), spelled)
	})
}

func (c *Collector) judge(label []byte) (bool, error) {
	correct := c.schema.IsCorrect(string(label))
	if !correct {
		c.otherLabels.offer([]byte(spellText(string(label))))
	}
	return correct, nil
}

var (
	errTooManyPatterns = problem.New(problem.LimitExceeded,
		"The units show over %d different patterns; list fewer attributes, or give them fewer bins.", maxPatterns)
	errTooManyUnits = problem.New(problem.LimitExceeded,
		"The weights add up to over %d units; check that fields.weight names a column of counts.", maxUnits)
)
