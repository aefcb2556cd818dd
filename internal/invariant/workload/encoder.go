package workload

import (
	"slices"

	"tracegate.dev/tracegate/internal/intern"
	"tracegate.dev/tracegate/internal/invariant"
	"tracegate.dev/tracegate/internal/problem"
)

// encoder gives codes to the values of one column, for one Collector.
type encoder struct {
	*Column
	semicolons bool
	categories intern.Table
	// counts has the units of each category, or of each cell of the column's ruler.
	counts []int64
}

func newEncoder(column *Column, semicolons bool) encoder {
	column.prepareBins()
	e := encoder{Column: column, semicolons: semicolons, counts: make([]int64, max(1, len(column.binOfCell)))}
	e.categories.Intern(nil) // The missing value comes first.
	return e
}

// prepareBins cuts at the bounds and at all their moves, so that one look-up serves the bin and its sensitivity.
func (c *Column) prepareBins() {
	if len(c.Bounds) == 0 || c.ruler != nil {
		return
	}
	cuts := slices.Clone(c.Bounds)
	for _, bound := range c.Bounds {
		for _, percent := range movePercents {
			cuts = append(cuts, moved(bound, percent))
		}
	}
	c.ruler = newRuler(cuts)
	for _, cut := range c.ruler.cuts {
		bin, _ := slices.BinarySearch(c.Bounds, cut)
		c.binOfCell = append(c.binOfCell, invariant.Code(1+bin))
	}
	c.binOfCell = append(c.binOfCell, invariant.Code(1+len(c.Bounds)))
}

func (e *encoder) encode(value []byte, units int64) (invariant.Code, error) {
	if e.ruler != nil {
		return e.bin(value, units)
	}
	code, added := e.categories.Intern(value)
	if added {
		if err := e.admit(value); err != nil {
			return 0, err
		}
		e.counts = append(e.counts, 0)
	}
	e.counts[code] += units
	return invariant.Code(code), nil
}

func (e *encoder) category(number int32) string { return e.Spell(string(e.categories.Key(number))) }

// admit holds a new category against the limits.
func (e *encoder) admit(value []byte) error {
	switch count := e.categories.Len() - 1; {
	case e.open && (count > maxGuessedValues || len(value) > maxValueLength):
		return errNeedsSurvey
	case e.open && count > fewValues:
		if _, found := parseCell(value, 0); found > formMissing {
			return errNeedsSurvey
		}
	case count > maxValues:
		return tooManyValues(e.Name)
	case len(value) > maxValueLength:
		return problem.New(problem.LimitExceeded,
			"Column %.64q holds a value of over %d bytes; take it out of attributes.", e.Name, maxValueLength)
	}
	return nil
}

func (e *encoder) bin(value []byte, units int64) (invariant.Code, error) {
	number, found := parseCell(value, e.Unit)
	if found == formMissing {
		return invariant.Missing, nil
	}
	number, ok := e.resolve(number, found)
	if e.open && (!ok || found == formComma || e.semicolons && found == formUnsurePoint) {
		return 0, errNeedsSurvey
	} else if !ok {
		return 0, e.refusal(value, found)
	}
	cell := e.ruler.cell(number)
	e.counts[cell] += units
	return e.binOfCell[cell], nil
}

func tooManyValues(column string) error {
	return problem.New(problem.LimitExceeded,
		"Column %.64q has over %d different values; give it bounds, or take it out of attributes.", column, maxValues)
}
