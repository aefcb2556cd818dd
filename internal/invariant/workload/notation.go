package workload

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// Notation is how a column writes its numbers.
type Notation string

// The notations.
const (
	// Plain has a decimal point. 1,234 is refused.
	Plain Notation = ""
	// Grouped has a decimal point, and 1,234 is over a thousand.
	Grouped Notation = "Grouped"
	// DecimalComma has a decimal comma, and 1.234 is over a thousand.
	DecimalComma Notation = "DecimalComma"
	// Whole refuses both 1.234 and 1,234.
	Whole Notation = "Whole"
	// Durations each have a unit of their own.
	Durations Notation = "Durations"
)

// notationOf goes by the cells that can be read in one way only. Where they
// disagree the most win, and the others are refused when they are read.
func notationOf(cells *[forms]int64, column *Column, semicolons bool) Notation {
	numbers := cells[formWhole] + cells[formPoint] + cells[formComma] + cells[formUnsurePoint] + cells[formUnsureComma]
	switch {
	case column.Unit == 0 && cells[formDuration] > 0 && cells[formDuration]+cells[formMinutes] >= numbers:
		return Durations
	case cells[formComma] > cells[formPoint]:
		return DecimalComma
	case cells[formPoint] > 0 && cells[formUnsureComma] > 0:
		return Grouped
	case cells[formPoint] > 0 || !semicolons:
		return Plain
	// Files have semicolons where the comma is the decimal sign.
	case cells[formWhole] == 0 && cells[formUnsureComma] > 0 && cells[formUnsurePoint] == 0:
		return DecimalComma
	case cells[formWhole] > 0 && cells[formUnsurePoint] > 0:
		return Whole
	default:
		return Plain
	}
}

// resolve gives a parsed cell its meaning in the column, or says that it has none.
func (c *Column) resolve(number float64, found form) (resolved float64, ok bool) {
	switch notation := c.Notation; {
	case found == formDuration || found == formMinutes:
		return number, notation == Durations || c.Unit != 0
	case found == formText:
		return 0, false
	case found == formMissing || number == 0:
		return 0, true
	case notation == Grouped && found == formUnsureComma, notation == DecimalComma && found == formUnsurePoint:
		return math.Round(number * 1000), true
	case found == formWhole:
		return number, notation != Durations
	case found == formPoint || found == formUnsurePoint:
		return number, notation == Plain || notation == Grouped
	default:
		return number, notation == DecimalComma
	}
}

// refusal is half a sentence: the reader puts the file and line before it.
func (c *Column) refusal(value []byte, found form) error {
	cause := "whose decimal sign is not that of its other numbers; write all numbers like 1234.5"
	switch {
	case found == formText:
		cause = "which is not a number; correct or empty the cell, or give the attribute type Category"
	case found == formDuration || found == formMinutes || c.Notation == Durations:
		cause = "but only some of its values have a unit; give all a unit, or end the column's name in that of the others, such as _ms"
	case c.Notation == Whole || c.Notation == Plain && found == formUnsureComma:
		cause = "which may have a decimal sign or a thousands separator; write numbers like 1234.5, with commas between columns"
	}
	return fmt.Errorf("column %.64q holds %.64q, %s", c.Name, value, cause)
}

// Spell returns the one spelling that a table has for a value of the column.
func (c *Column) Spell(value string) string {
	if len(c.Bounds) > 0 {
		return value
	}
	if c.Numeric && strings.Trim(value, digits) != "" {
		number, found := parseCell([]byte(value), 0)
		if found == formMissing {
			return ""
		}
		if number, ok := c.resolve(number, found); ok && found < formDuration {
			return formatNumber(number)
		}
	}
	return spellText(value)
}

// SpellGiven is Spell for a value from a spec. A number that is written as
// status writes it stays, so 1.125 gains no thousands in a column of decimal commas.
func (c *Column) SpellGiven(value string) string {
	if number, err := strconv.ParseFloat(value, 64); err == nil && c.Notation == DecimalComma && formatNumber(number) == value {
		return value
	}
	return c.Spell(value)
}

const digits = "0123456789"

// spellText composes accents, since macOS writes é as e and an accent, and
// undoes what data frames do to whole numbers in a column that has gaps.
func spellText(value string) string {
	whole, fraction, _ := strings.Cut(value, ".")
	if (fraction == "0" || fraction == "00") && whole != "" && strings.Trim(strings.TrimPrefix(whole, "-"), digits) == "" {
		return whole
	}
	return norm.NFC.String(value)
}

// significant drops the last digits, in which a product errs.
func significant(number float64) float64 {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(number, 'g', exactDigits, 64), 64)
	return rounded
}

func formatNumber(number float64) string { return strconv.FormatFloat(number, 'f', -1, 64) }
