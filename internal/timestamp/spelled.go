package timestamp

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"
)

var (
	// spelled splits a time into date, clock and zone, any of which may be missing.
	spelled = regexp.MustCompile(`(?i)^(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? +)?(.*?)` +
		`(?:(?:^|[ T:_]|, | at ) *(\d\d?):(\d\d)(?::(\d\d)([.,]\d+)?)? ?([ap]m)?)?` +
		` ?(?:z|utc|gmt)?$`)
	zoned       = regexp.MustCompile(`(?i)^(.*\d:\d\d(?:[.,]\d+)?(?: ?[ap]m)?) ?(?:utc|gmt)?([-+])(\d\d):?(\d\d)?(?: [a-z]{3,5})?$`)
	numericDate = regexp.MustCompile(`^(\d\d?)([-/.])(\d\d?)[-/.](\d{4}|\d\d)\b`)

	dateLayouts = []string{
		"2006-1-2", "2006/1/2", "2006.1.2", "20060102", "2 Jan 2006", "2 January 2006", "2-Jan-2006", "2-Jan-06", "2/Jan/2006",
		"Jan 2, 2006", "January 2, 2006", "Jan 2 2006", "January 2 2006",
	}
	// Layouts that put the year after the clock, or have no separators.
	wholeLayouts = []string{time.ANSIC, time.RubyDate, "20060102T150405Z0700", "20060102T150405", "060102 150405"}
)

// parseSpelled reads the less usual spellings. Zone names other than UTC are
// refused: they are ambiguous, and a wrong offset would reorder events.
func parseSpelled(text string, order DateOrder) (time.Time, error) {
	local, offset := text, time.Duration(0)
	if zone := zoned.FindStringSubmatch(text); zone != nil && number(zone[3]) <= 24 && number(zone[4]) <= 60 { // as in package time
		local, offset = zone[1], time.Duration(number(zone[3])*60+number(zone[4]))*time.Minute
		if zone[2] == "-" {
			offset = -offset
		}
	}
	if parts := spelled.FindStringSubmatch(local); parts != nil && parts[1]+parts[2] != "" {
		date, err := parseDate(parts[1], order)
		if err != nil {
			return time.Time{}, err
		}
		if clock, ok := parseClock(parts[2:]); ok && !date.IsZero() {
			return date.Add(clock - offset), nil
		}
	}
	for _, layout := range wholeLayouts {
		if parsed, err := time.Parse(layout, text); err == nil {
			return parsed, nil
		}
	}
	return time.Time{}, fmt.Errorf("%.40q is not a time that can be read; write it like 2025-01-31T14:05:09Z, or set spec.fields.time to another column", text)
}

// parseDate returns the zero time for what is not a date.
func parseDate(text string, order DateOrder) (time.Time, error) {
	if text == "" {
		return time.Unix(0, 0).UTC(), nil
	}
	layouts := dateLayouts
	if parts := numericDate.FindStringSubmatch(text); parts != nil {
		if order == "" {
			order = Evidence(text)
		}
		if order == "" && number(parts[1]) != number(parts[3]) {
			return time.Time{}, fmt.Errorf("%w (%s); set spec.fields.dateOrder", ErrAmbiguous, text)
		}
		layout := "2/1/"
		if order == MonthFirst {
			layout = "1/2/"
		}
		layouts = []string{strings.ReplaceAll(layout, "/", parts[2]) + "2006"[4-len(parts[4]):]}
	}
	for _, layout := range layouts {
		if parsed, err := time.Parse(layout, text); err == nil {
			return parsed, nil
		}
	}
	return time.Time{}, nil
}

// Evidence returns the order that a date proves, if it proves one.
func Evidence(text string) DateOrder {
	switch parts := numericDate.FindStringSubmatch(text); {
	case parts == nil:
		return ""
	case number(parts[3]) > 12:
		return MonthFirst
	case number(parts[1]) > 12, parts[2] == ".":
		return DayFirst
	default:
		return ""
	}
}

// parseClock takes hour, minute, second, fraction and half of the day.
func parseClock(parts []string) (time.Duration, bool) {
	hour, minute, second := number(parts[0]), number(parts[1]), number(parts[2])
	ok := hour <= 23 && minute <= 59 && second <= 60
	if half := strings.ToLower(parts[4]); half != "" {
		ok, hour = ok && hour <= 12, hour%12
		if half == "pm" {
			hour += 12
		}
	}
	fraction, _ := parseFraction([]byte(strings.TrimLeft(parts[3], ".,")))
	return time.Duration((hour*60+minute)*60+second)*time.Second + time.Duration(fraction), ok
}

// number reads digits that a pattern has matched; none are 0.
func number(digits string) int {
	value, _ := strconv.Atoi(digits)
	return value
}

// IsDate says whether a text is a calendar date, with or without a time of day.
func IsDate(text string) bool {
	if _, isNumber := parseDecimal([]byte(text)); isNumber {
		return false
	}
	parsed, err := parseSpelled(text, Evidence(text))
	if err != nil {
		parsed, err = parseSpelled(text, DayFirst)
	}
	return err == nil && parsed.Unix() >= 24*60*60
}
