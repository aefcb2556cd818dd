package workload

import (
	"encoding/binary"
	"slices"

	"tracegate.dev/tracegate/internal/invariant"
	"tracegate.dev/tracegate/internal/problem"
)

// Merge returns the table of all rows that the collectors of a schema have
// seen. It does not depend on how the rows were ordered or shared out. Without
// rows, the table has no patterns.
func Merge(schema *Schema, collectors []*Collector) (*invariant.Table, error) {
	var units int64
	for _, c := range collectors {
		if units += c.units; units > maxUnits {
			return nil, errTooManyUnits
		}
	}
	attributes, err := newAttributes(schema, func(i int) (values []string) {
		for _, c := range collectors {
			for number := range int32(c.encoders[i].categories.Len()) {
				values = append(values, c.encoders[i].category(number))
			}
		}
		return values
	})
	if err != nil {
		return nil, err
	}
	var patterns []invariant.Pattern
	for _, c := range collectors {
		patterns = c.appendPatterns(patterns, attributes)
	}
	return newTable(attributes, patterns)
}

func newTable(attributes []invariant.Attribute, patterns []invariant.Pattern) (*invariant.Table, error) {
	table := invariant.NewTable(attributes, patterns)
	if len(table.Patterns) > maxPatterns {
		return nil, errTooManyPatterns
	}
	return table, nil
}

// newAttributes asks for the values that were seen in each column of categories.
func newAttributes(schema *Schema, seen func(column int) []string) (attributes []invariant.Attribute, err error) {
	for i := range schema.Columns {
		column, values := &schema.Columns[i], []string{""}
		if len(column.Bounds) > 0 {
			attributes = append(attributes, invariant.Attribute{Name: column.Name, Values: append(values, column.binLabels()...), Binned: true})
			continue
		}
		if values = distinct(append(seen(i), values...)); len(values)-1 > maxValues {
			return nil, tooManyValues(column.Name)
		}
		for _, known := range column.Known {
			values = append(values, column.SpellGiven(known))
		}
		attributes = append(attributes, invariant.Attribute{Name: column.Name, Values: distinct(values)})
	}
	return attributes, nil
}

// appendPatterns translates the collector's own codes into those of the attributes.
func (c *Collector) appendPatterns(patterns []invariant.Pattern, attributes []invariant.Attribute) []invariant.Pattern {
	width := len(attributes)
	codes := make([]invariant.Code, width*len(c.tallies))
	for a := range attributes {
		translation := translate(attributes[a], c.encoders[a].categories.Len(), c.encoders[a].category)
		for number := range c.tallies {
			key := c.patterns.Key(int32(number))
			codes[number*width+a] = translation[binary.LittleEndian.Uint16(key[2*a:])]
		}
	}
	patterns = slices.Grow(patterns, len(c.tallies))
	for number := range c.tallies {
		tally := &c.tallies[number]
		patterns = append(patterns, invariant.Pattern{
			Codes: slices.Clip(codes[number*width : (number+1)*width]), Weight: tally.Weight, Examples: tally.ids.strings(),
		})
	}
	return patterns
}

// translate returns the attribute's code for each bin, or for each of so many numbered categories.
func translate(attribute invariant.Attribute, count int, category func(number int32) string) (codes []invariant.Code) {
	if attribute.Binned {
		for code := range attribute.Values {
			codes = append(codes, invariant.Code(code))
		}
		return codes
	}
	for number := range int32(count) {
		code, _ := slices.BinarySearch(attribute.Values, category(number))
		codes = append(codes, invariant.Code(code))
	}
	return codes
}

// NoCorrectUnit is the problem of a log that has only other labels, such as those seen.
func (s *Schema) NoCorrectUnit(seen []string) error {
	return problem.New(problem.InvalidSpec,
		"No unit is correct, since column %.64q holds none of label.correct but values such as %.64q; list the values of correct units, or remove label.",
		s.Label, seen)
}

func distinct(values []string) []string {
	slices.Sort(values)
	return slices.Compact(values)
}
