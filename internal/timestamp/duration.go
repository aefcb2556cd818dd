package timestamp

import (
	"bytes"
	"fmt"
	"regexp"
	"strings"
	"time"
)

// Units are the units of time, by the names that columns end in.
var Units = map[string]time.Duration{
	"ns": time.Nanosecond, "nano": time.Nanosecond, "nanos": time.Nanosecond, "nanoseconds": time.Nanosecond,
	"us": time.Microsecond, "µs": time.Microsecond, "micro": time.Microsecond, "micros": time.Microsecond, "microseconds": time.Microsecond,
	"ms": time.Millisecond, "milli": time.Millisecond, "millis": time.Millisecond, "milliseconds": time.Millisecond,
	"s": time.Second, "sec": time.Second, "secs": time.Second, "seconds": time.Second,
}

var lastWord = regexp.MustCompile(`^(.*[^_ .(\[-])(?:[_ .(\[-]+(\pL+)|(\p{Lu}\p{Ll}+))[)\]]?$`)

// SplitUnit splits a column's name such as duration_ms, "Time (s)" or
// startTimeUnixNano into the rest and the unit, which is 0 if there is none.
func SplitUnit(column string) (rest string, unit time.Duration) {
	if parts := lastWord.FindStringSubmatch(column); parts != nil {
		if unit := Units[strings.ToLower(parts[2]+parts[3])]; unit != 0 {
			return parts[1], unit
		}
	}
	return column, 0
}

var thousands = regexp.MustCompile(`^[1-9]\d{0,2},\d{3}(\D|$)`)

// MayBeThousands knows a duration such as 1,500 ms, whose comma ParseDuration takes for a decimal one.
func MayBeThousands(text []byte) bool { return bytes.IndexByte(text, ',') > 0 && thousands.Match(text) }

// ParseDuration returns the nanoseconds in a plain number of the given unit, or in a text such as 1.5s.
func ParseDuration(text []byte, unit time.Duration) (int64, error) {
	if number, ok := parseDecimal(text); ok {
		if unit == 0 && number != (decimal{}) {
			return 0, fmt.Errorf("the duration %s has no unit; set spec.fields.durationUnit", text)
		}
		if nanos, ok := number.times(unit); ok {
			return nanos, nil
		}
	}
	parsed, err := time.ParseDuration(strings.NewReplacer(" ", "", ",", ".").Replace(string(text)))
	if err != nil {
		return 0, fmt.Errorf("%.40q is not a duration; write a number, or a text such as 15ms", text)
	}
	return int64(parsed), nil
}
