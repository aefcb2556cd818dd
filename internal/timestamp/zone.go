package timestamp

import (
	"fmt"
	"regexp"
	"time"
)

// FurthestWest is the most that a zone's clocks are behind UTC.
const FurthestWest = 12 * time.Hour

// Zones to the east are 1 to 14 hours ahead of UTC. Less is a fast clock, or a row that was written during the run.
const (
	leastAhead = 45 * time.Minute
	mostAhead  = 15 * time.Hour
)

// otherZones finds the spellings of a zone that zoned does not.
var otherZones = regexp.MustCompile(`(?i)(z|utc|gmt)$|T\d{6}[-+]| [-+]\d{4} `)

// LacksZone says whether a time is that of some local clock: neither a number, nor written with a zone.
func LacksZone(text []byte) bool {
	_, isNumber := parseDecimal(text)
	return len(text) > 0 && !isNumber && !zoned.Match(text) && !otherZones.Match(text)
}

// inZone takes a time that was read as UTC, and moves it to the parser's zone if its text names none.
func (p *Parser) inZone(nanos int64, text []byte, lacksZone func([]byte) bool) (int64, error) {
	if p.Zone == nil {
		ahead := time.Duration(nanos - p.Now)
		if p.Now != 0 && ahead > leastAhead && ahead < mostAhead && lacksZone(text) {
			return 0, fmt.Errorf("the time %.40q has no zone, and in UTC it lies in the future; set spec.fields.timeZone to the writer's zone", text)
		}
		return nanos, nil
	}
	if !lacksZone(text) {
		return nanos, nil
	}
	t := time.Unix(0, nanos).UTC()
	return time.Date(t.Year(), t.Month(), t.Day(), t.Hour(), t.Minute(), t.Second(), t.Nanosecond(), p.Zone).UnixNano(), nil
}

// isoLacksZone is a quick LacksZone for what parseISO has read.
func isoLacksZone(text []byte) bool {
	sign := text[len(text)-len("+07:00")]
	return text[len(text)-1] != 'Z' && sign != '+' && sign != '-'
}
