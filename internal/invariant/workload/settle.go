package workload

import (
	"math"
	"slices"
)

const (
	// fewValues is the most numbers that are categories unasked.
	fewValues = 32
	// maxGuessedValues is the most values of a text column that is an attribute unasked.
	maxGuessedValues = 1000
	// minUniqueValues is how many values it takes to see that they hardly repeat.
	minUniqueValues = 10
	// minNumberShare is how much of a column must be numbers for its other cells to be faults.
	minNumberShare = 0.9
)

// The causes for which a column is left out.
const (
	CauseID         = "ID"
	CauseTime       = "Time"
	CauseEmpty      = "Empty"
	CauseManyValues = "TooManyValues"
	CauseLabel      = "RestatesLabel"
)

// settle decides how to read the column, or returns why it is left out. A
// column that is then no Category and has no Bounds needs them.
func (p *profile) settle(semicolons bool) (cause string) {
	column, numbers := p.column, p.numbers()
	column.open = false
	column.Notation = notationOf(&p.cells, column, semicolons)
	if len(column.Bounds) > 0 {
		if column.Unit == 0 && p.cells[formMinutes] == numbers && numbers > 0 {
			column.Notation = Durations
		}
		return ""
	}
	if column.Numeric {
		column.Category = true
		return ""
	}
	column.Numeric = numbers > 0 && p.allResolve() && !namesVersion(column.Name)
	values, units := p.spellings(column), numbers+p.cells[formText]
	unique := len(values) >= minUniqueValues && float64(len(values)) > 0.9*float64(units)
	many := p.overflowed || len(values) > fewValues || unique
	switch {
	case column.Measure && numbers > 0, many && p.holdsNumbers() && !namesCode(column.Name):
		column.Numeric = false
		return p.causeOfNumbers()
	case !column.Guessed:
	case units == 0:
		return CauseEmpty
	case p.overflowed || unique || many && int64(len(values)) > units/2:
		cause = CauseManyValues
	}
	if column.Guessed && !p.overflowed && !slices.ContainsFunc(values, func(v string) bool { return !timeValue.MatchString(v) }) {
		return CauseTime
	}
	if column.Category = true; !column.Numeric {
		column.Notation = Plain
	}
	return cause
}

func (p *profile) distribution() distribution { return newDistribution(p.ruler, p.histogram) }

func (p *profile) numbers() (units int64) {
	for _, count := range p.histogram {
		units += count
	}
	return units
}

func (p *profile) holdsNumbers() bool {
	numbers, others := p.numbers(), p.cells[formText]
	if p.cells[formDuration] == 0 && p.column.Unit == 0 {
		numbers, others = numbers-p.cells[formMinutes], others+p.cells[formMinutes]
	}
	return numbers > 0 && float64(numbers) >= minNumberShare*float64(numbers+others)
}

// allResolve says whether every cell is a number in the column's notation, or missing.
func (p *profile) allResolve() bool {
	for found, count := range p.cells {
		if _, ok := p.column.resolve(1, form(found)); count > 0 && (!ok || form(found) >= formDuration) {
			return false
		}
	}
	return true
}

// causeOfNumbers knows row numbers and seconds since 1970, whatever their column is called.
func (p *profile) causeOfNumbers() string {
	if !p.column.Guessed || p.column.Measure || namesAmount(p.column.Name) {
		return ""
	}
	count := p.cells[formWhole]
	if p.numbers()-count <= 1 && count > fewValues && p.greatest-p.least+1 == float64(count) &&
		2*p.sum == uint64(count)*uint64(p.least+p.greatest) {
		return CauseID
	}
	// Times that are not known yet are often written as 0 or -1.
	d := p.distribution()
	if positive := (cells{p.ruler.cell(0) + 1, d.all().end}); d.units(positive) > 0 {
		const year2000, year2050 = 9.5e8, 2.6e9
		low, high := d.core(positive)
		for _, perSecond := range []float64{1, 1e3, 1e6, 1e9} {
			if d.upper(low) >= year2000*perSecond && d.upper(high) <= year2050*perSecond {
				return CauseTime
			}
		}
	}
	return ""
}

// closerLook returns an empty profile if the histogram cannot give bins yet,
// since it has misread thousands, or since the numbers share their first digits.
func (p *profile) closerLook(first bool) *profile {
	notation := p.column.Notation
	if first && (notation == Grouped || notation == DecimalComma && p.cells[formUnsurePoint]+p.cells[formUnsureComma] > 0) {
		return newProfile(p.column, p.ruler)
	}
	const enoughCells = 16
	d := p.distribution()
	low, high := d.core(d.all())
	from, to := d.upper(low-1), d.upper(high)
	// Past nine digits, a bound is no longer one to read.
	if high-low >= enoughCells || from*to <= 0 || to-from < 1e-7*math.Abs(to) || !p.crowds(low, high) {
		return nil
	}
	return newProfile(p.column, p.ruler.zoomed(from, to))
}

// crowds says whether finer cuts could part the numbers from one cell to another.
func (p *profile) crowds(low, high int) bool {
	if p.overflowed {
		return true
	}
	taken := map[int]bool{}
	for value := range int32(p.values.Len()) {
		number, found := parseCell(p.values.Key(value), p.column.Unit)
		if cell := p.ruler.cell(number); found > formMissing && cell >= low && cell <= high {
			if taken[cell] {
				return true
			}
			taken[cell] = true
		}
	}
	return false
}
