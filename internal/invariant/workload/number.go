package workload

import (
	"cmp"
	"math"
	"math/bits"
	"regexp"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"tracegate.dev/tracegate/internal/swar"
)

// form is what a cell looks like, taken by itself.
type form int

const (
	formText        form = iota
	formMissing          // empty, NULL
	formWhole            // 1234, 1 234
	formPoint            // 1.5, 1,234,567
	formComma            // 1,5, 1.234.567
	formUnsurePoint      // 1.234
	formUnsureComma      // 1,234
	formDuration         // 15ms, 7-20:39:39
	formMinutes          // 500m, which may as well be millicores or metres
	forms
)

// exactDigits is how many digits a float64 holds exactly.
const exactDigits = 15

var powersOfTen = [exactDigits + 1]int64{1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15}

// noNumber lists what databases, spreadsheets, R and pandas write in place of a number.
var noNumber = []string{"", "null", "na", "nan", "n/a", "#n/a", "<na>", "none", "nil", `\N`, "-", "?"}

var (
	groupedByCommas = regexp.MustCompile(`^[1-9]\d{0,2}(,\d{3})+(\.\d+)?$`)
	groupedByPoints = regexp.MustCompile(`^[1-9]\d{0,2}(\.\d{3})+(,\d+)?$`)
	groupedBySpaces = regexp.MustCompile(`^[1-9]\d{0,2}(['’_ \x{a0}\x{202f}]\d{3})+([.,]\d+)?$`)
	// clock is a duration as Slurm, pandas and Python write it. 12:30 is none: it may be hours or minutes.
	clock = regexp.MustCompile(`^(?:(\d+)(?:-| days?,? ))?(\d+):([0-5]\d):([0-5]\d(?:\.\d+)?)$`)
)

// parseCell reads a cell. An unsure separator is taken for the decimal one,
// and a duration is given in the unit, or in seconds without one.
func parseCell(text []byte, unit time.Duration) (float64, form) {
	if len(text) < 2 || text[0] != '-' && text[0] != '+' && !strings.HasPrefix(view(text), minusSign) {
		return parseUnsigned(text, unit)
	}
	_, size := utf8.DecodeRune(text)
	number, found := parseUnsigned(text[size:], unit)
	if text[0] != '+' {
		number = 0 - number
	}
	return number, textIfMissing(found)
}

const minusSign = "−"

func textIfMissing(found form) form {
	if found == formMissing {
		return formText
	}
	return found
}

func parseUnsigned(text []byte, unit time.Duration) (float64, form) {
	if number, found := parsePlain(text); found != formText {
		return number, found
	}
	if len(text) > 0 && (text[0]-'0' <= 9 || text[0] == '.' || text[0] == ',') {
		return parseRare(view(text), unit)
	}
	for _, marker := range noNumber {
		if len(text) == len(marker) && strings.EqualFold(view(text), marker) {
			return 0, formMissing
		}
	}
	if strings.EqualFold(view(text), "inf") || strings.EqualFold(view(text), "infinity") {
		return math.Inf(1), formWhole
	}
	return 0, formText
}

// parsePlain reads up to exactDigits digits with at most one point or comma.
// Dividend and divisor are exact, so the result is rounded as strconv rounds it.
//
// It takes eight bytes at a step, since a processor cannot predict where a loop over single ones ends.
func parsePlain(text []byte) (float64, form) {
	if len(text) == 0 || len(text) > exactDigits {
		return 0, formText
	}
	digits, point := int64(0), -1
	for start := 0; start < len(text); start += 8 {
		count := min(len(text)-start, 8)
		// Each digit becomes its value, the last one in the highest byte.
		word := (swar.First(text[start:]) ^ swar.Zeros) << ((64 - 8*count) & 63)
		if others := swar.NotDigits(word); others != 0 {
			if point >= 0 || others&(others-1) != 0 || len(text) == 1 {
				return 0, formText
			}
			point = start + count - 8 + bits.TrailingZeros64(others)/8
			upTo := others<<1 - 1
			word, count = word&^upTo|word<<8&upTo, count-1
		}
		digits = digits*powersOfTen[count] + int64(swar.Number(word))
	}
	if point < 0 {
		return float64(digits), formWhole
	}
	decimals, found := len(text)-1-point, formPoint
	if text[point] == ',' {
		found = formComma
	} else if text[point] != '.' {
		return 0, formText
	}
	if decimals == 3 && point >= 1 && point <= 3 && text[0] != '0' {
		found += formUnsurePoint - formPoint
	}
	return float64(digits) / float64(powersOfTen[decimals]), found
}

// parseRare reads long numbers, exponents, thousands separators and durations.
func parseRare(text string, unit time.Duration) (float64, form) {
	// This spares most ids the regular expressions.
	if strings.TrimLeft(text, "0123456789.,:+-eE adyhmnsuµ'’_\u00a0\u202f") != "" {
		return 0, formText
	}
	if number, ok := parseFloat(text); ok {
		return number, formOfDecimal(text)
	}
	if nanos, found := parseDuration(text); found != formText {
		return nanos / float64(cmp.Or(unit, time.Second)), found
	}
	found := formComma
	switch {
	case groupedByCommas.MatchString(text):
		text, found = strings.ReplaceAll(text, ",", ""), formPoint
	case groupedByPoints.MatchString(text):
		text = strings.ReplaceAll(text, ".", "")
	case groupedBySpaces.MatchString(text):
		text = strings.Join(strings.FieldsFunc(text, func(r rune) bool { return r < ',' || r > '9' }), "")
		found = formOfDecimal(text)
	}
	number, ok := parseFloat(strings.Replace(text, ",", ".", 1))
	if !ok {
		return 0, formText
	}
	return number, found
}

// parseFloat refuses underscores, which strconv passes over: 123_4 is a task of a job array, and not 1234.
func parseFloat(text string) (number float64, ok bool) {
	number, err := strconv.ParseFloat(text, 64)
	return number, err == nil && !strings.Contains(text, "_")
}

func formOfDecimal(text string) form {
	switch {
	case strings.Contains(text, ","):
		return formComma
	case strings.Contains(text, "."):
		return formPoint
	default:
		return formWhole
	}
}

func parseDuration(text string) (nanos float64, found form) {
	if last := text[len(text)-1]; last == 's' || last == 'm' || last == 'h' {
		// With a comma, 1,500ms would have two readings.
		duration, err := time.ParseDuration(strings.ReplaceAll(text, " ", ""))
		switch {
		case err != nil:
			return 0, formText
		case last == 'm' && !strings.Contains(text, "h"):
			return float64(duration), formMinutes
		default:
			return float64(duration), formDuration
		}
	}
	parts := clock.FindStringSubmatch(text)
	if parts == nil {
		return 0, formText
	}
	for i, unit := range []time.Duration{24 * time.Hour, time.Hour, time.Minute, time.Second} {
		count, _ := strconv.ParseFloat(parts[i+1], 64) // No days are 0 days.
		nanos += math.Round(count * float64(unit))
	}
	return nanos, formDuration
}
