package workload

import (
	"encoding/binary"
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
	places     []place
	recent     *recent
}

// A value's place is its category, or else its cell of the column's ruler, after all of which comes the missing value.
type place struct {
	units [lanes]int64
	code  invariant.Code
}

// Successive rows count in different lanes, so that none waits for the sum of the one before.
const lanes = 4

func newEncoder(column *Column, semicolons bool) encoder {
	column.prepareBins()
	e := encoder{Column: column, semicolons: semicolons, recent: new(recent)}
	for _, code := range append(slices.Clone(column.binOfCell), invariant.Missing) {
		e.places = append(e.places, place{code: code})
	}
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

// place finds the place of each value, as far as the first faulty one, and returns how many that are.
func (e *encoder) place(values [][]byte, places, room []int32) (_ int, err error) {
	for _, row := range e.recent.find(values, places, room) {
		if e.ruler != nil {
			places[row], err = e.bin(values[row])
		} else {
			places[row], err = e.categorize(values[row])
		}
		if err != nil {
			return int(row), err
		}
		e.recent.keep(values[row], places[row])
	}
	return len(values), nil
}

// count adds the units of each row to its place, and writes its code into keys, one every stride bytes.
// Inlined, its loops would be short of registers.
//
//go:noinline
func (e *encoder) count(places []int32, units []int64, keys []byte, stride uint) {
	all, units, at := e.places, units[:len(places)], uint(0)
	for row, number := range places {
		place := &all[number]
		place.units[uint(row)%lanes] += units[row]
		binary.LittleEndian.PutUint16(keys[at:at+2:len(keys)], uint16(place.code))
		at += stride
	}
}

// units returns those of each place.
func (e *encoder) units() []int64 {
	units := make([]int64, len(e.places))
	for number, place := range e.places {
		for _, count := range place.units {
			units[number] += count
		}
	}
	return units
}

func (e *encoder) categorize(value []byte) (number int32, err error) {
	number, added := e.categories.Intern(value)
	if added {
		e.places = append(e.places, place{code: invariant.Code(number)})
		err = e.admit(value)
	}
	return number, err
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

func (e *encoder) bin(value []byte) (place int32, err error) {
	number, found := parseCell(value, e.Unit)
	if found == formMissing {
		return int32(len(e.binOfCell)), nil
	}
	number, ok := e.resolve(number, found)
	if e.open && (!ok || found == formComma || e.semicolons && found == formUnsurePoint) {
		return 0, errNeedsSurvey
	} else if !ok {
		return 0, e.refusal(value, found)
	}
	return int32(e.ruler.cell(number)), nil
}

func tooManyValues(column string) error {
	return problem.New(problem.LimitExceeded,
		"Column %.64q has over %d different values; give it bounds, or take it out of attributes.", column, maxValues)
}
