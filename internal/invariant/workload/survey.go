package workload

import (
	"math"

	"tracegate.dev/tracegate/internal/intern"
)

// profile is what the cells of a column are like. Profiles add up, in whatever order.
type profile struct {
	column *Column
	ruler  *ruler

	// values keeps the first different cells with their units, so that each is parsed once.
	values intern.Table
	counts []int64
	// overflowed says that values lacks some, for their number or their length.
	overflowed bool

	cells     [forms]int64
	histogram []int64
	// These describe the whole numbers. The sum wraps around.
	least, greatest float64
	sum             uint64
}

func newProfile(column *Column, r *ruler) *profile {
	return &profile{column: column, ruler: r, histogram: make([]int64, len(r.cuts)+1), least: math.Inf(1), greatest: math.Inf(-1)}
}

func (p *profile) add(value []byte, units int64) {
	if p.overflowed = p.overflowed || len(value) > maxValueLength; p.overflowed {
		p.measure(value, units)
		return
	}
	if len(value) == 0 {
		return
	}
	number, added := p.values.Intern(value)
	if added {
		p.counts = append(p.counts, 0)
		p.overflowed = len(p.counts) > maxGuessedValues
	}
	p.counts[number] += units
}

func (p *profile) measure(value []byte, units int64) {
	number, found := parseCell(value, p.column.Unit)
	if found == formWhole && number == 0 {
		// A zero fits any notation, so it speaks for none.
		p.histogram[p.ruler.cell(0)] += units
		return
	}
	if p.cells[found] += units; found <= formMissing {
		return
	}
	if found == formUnsurePoint || found == formUnsureComma {
		number, _ = p.column.resolve(number, found)
	}
	if found == formWhole {
		p.least, p.greatest, p.sum = min(p.least, number), max(p.greatest, number), p.sum+uint64(int64(number)*units)
	}
	p.histogram[p.ruler.cell(number)] += units
}

// join adds another profile, before finish.
func (p *profile) join(other *profile) {
	for number, units := range other.counts {
		p.add(other.values.Key(int32(number)), units)
	}
	p.overflowed = p.overflowed || other.overflowed
	addCounts(p.cells[:], other.cells[:])
	addCounts(p.histogram, other.histogram)
	p.least, p.greatest, p.sum = min(p.least, other.least), max(p.greatest, other.greatest), p.sum+other.sum
}

// finish measures the values that were only counted.
func (p *profile) finish() {
	for number, units := range p.counts {
		p.measure(p.values.Key(int32(number)), units)
	}
}

// spellings returns the different values, as the column spells them, without the missing one.
func (p *profile) spellings(column *Column) (values []string) {
	for number := range int32(p.values.Len()) {
		if value := column.Spell(string(p.values.Key(number))); value != "" {
			values = append(values, value)
		}
	}
	return distinct(values)
}

// surveyor fills a profile for each column, for one goroutine.
type surveyor []*profile

func (s surveyor) Add(columns [][][]byte, units []int64) (int, error) {
	for i, p := range s {
		for row, count := range units {
			p.add(columns[i][row], count)
		}
	}
	return len(units), nil
}

// survey reads the rows into empty profiles, and does not finish them.
func survey(rows Rows, profiles []*profile) error {
	var names []string
	for _, p := range profiles {
		names = append(names, p.column.Name)
	}
	var surveyors []surveyor
	err := rows(names, func() Sink {
		var own surveyor
		for _, p := range profiles {
			own = append(own, newProfile(p.column, p.ruler))
		}
		surveyors = append(surveyors, own)
		return own
	})
	for i, p := range profiles {
		for _, own := range surveyors {
			p.join(own[i])
		}
	}
	return err
}
