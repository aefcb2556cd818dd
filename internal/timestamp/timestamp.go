// Package timestamp reads times and durations as people and programs write them.
package timestamp

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"time"

	"tracegate.dev/tracegate/internal/swar"
)

// DateOrder says how to read 01/02/2025.
type DateOrder string

// The orders. Under the zero value such a date gives ErrAmbiguous.
const (
	DayFirst   DateOrder = "DayFirst"
	MonthFirst DateOrder = "MonthFirst"
)

// ErrAmbiguous says that a date can be read with its day or its month first.
var ErrAmbiguous = errors.New("the date can be read day first or month first")

// Parser reads the times of one column, for one goroutine.
type Parser struct {
	// Unit is that of plain numbers. If it is zero, their size tells it.
	Unit  time.Duration
	Order DateOrder
	// Zone is that of times which name none. If it is nil, they are in UTC.
	Zone *time.Location
	// Now, if set, is the present in nanoseconds. With no Zone, a time that only an eastern zone explains is then refused.
	Now int64

	sizedUnit time.Duration
	// The last second and minute that were read.
	second      second
	secondNanos int64
	minute      [len("2006-01-02T15:04")]byte
	minuteNanos int64
}

// ParseAll is Parse for a column. It stops at the first text that is empty or no time, and returns how many came before.
func (p *Parser) ParseAll(texts [][]byte, nanos []int64) int {
	nanos = nanos[:len(texts)]
	for i, text := range texts {
		// Neighbouring rows mostly share their second, and differ in up to nine more digits.
		if digits := len(text) - secondSize - 1; digits > 0 && digits <= 9 && text[len(text)-1] == 'Z' && secondOf(text) == p.second && p.second.date != 0 {
			last := (binary.LittleEndian.Uint64(text[len(text)-9:]) ^ swar.Zeros) & lastBytes[digits]
			first := (text[secondSize] - '0') & byte((8-digits)>>8) // only of nine
			if swar.NotDigits(last) == 0 && first <= 9 {
				nanos[i] = p.secondNanos + (int64(swar.Number(last))+int64(first)*1e8)*nanosOfDigit[digits]
				continue
			}
		}
		var err error
		if len(text) == 0 {
			return i
		} else if nanos[i], err = p.Parse(text); err != nil {
			return i
		}
	}
	return len(texts)
}

// These are by the number of digits after the point.
var (
	lastBytes    = [10]uint64{0, 0xff << 56, 0xffff << 48, 0xffffff << 40, 0xffffffff << 32, 1<<64 - 1<<24, 1<<64 - 1<<16, 1<<64 - 1<<8, 1<<64 - 1, 1<<64 - 1}
	nanosOfDigit = [10]int64{1e9, 1e8, 1e7, 1e6, 1e5, 1e4, 1e3, 100, 10, 1}
)

const secondSize = len("2006-01-02T15:04:05.")

// second is the start of a time, up to its point.
type second struct {
	date, day uint64
	rest      uint32
}

func secondOf(text []byte) second {
	text = text[:secondSize]
	return second{binary.LittleEndian.Uint64(text), binary.LittleEndian.Uint64(text[8:]), binary.LittleEndian.Uint32(text[16:])}
}

// Parse returns nanoseconds since 1970.
func (p *Parser) Parse(text []byte) (int64, error) {
	if nanos, ok := p.parseISO(text); ok {
		if p.Zone == nil && p.Now == 0 {
			return nanos, nil
		}
		return p.inZone(nanos, text, isoLacksZone)
	}
	if number, ok := parseDecimal(text); ok {
		return p.fromNumber(number, text)
	}
	parsed, err := parseSpelled(string(text), p.Order)
	if err != nil {
		return 0, err
	}
	nanos, err := toNanos(parsed, text)
	if err != nil {
		return 0, err
	}
	return p.inZone(nanos, text, LacksZone)
}

func toNanos(parsed time.Time, text []byte) (int64, error) {
	if year := parsed.Year(); year < 1700 || year > 2250 {
		return 0, fmt.Errorf("the time %.40q is not between the years 1700 and 2250; correct it", text)
	}
	return parsed.UnixNano(), nil
}

// parseISO reads 2006-01-02T15:04:05, with any fraction, and Z, +07:00 or no zone.
func (p *Parser) parseISO(text []byte) (nanos int64, ok bool) {
	const secondsEnd = len("2006-01-02T15:04:05")
	if len(text) < secondsEnd || text[16] != ':' || text[4] != '-' {
		return 0, false
	}
	if [len(p.minute)]byte(text) != p.minute && !p.setMinute(text) {
		return 0, false
	}
	seconds, ok := twoDigits(text[17:], 59)
	if !ok {
		return 0, false
	}
	nanos, rest := p.minuteNanos+seconds*1e9, text[secondsEnd:]
	if len(rest) > 1 && (rest[0] == '.' || rest[0] == ',') {
		p.second, p.secondNanos = secondOf(text), nanos
		fraction, digits := parseFraction(rest[1:])
		nanos, rest = nanos+fraction, rest[1+digits:]
	}
	if len(rest) == 0 || len(rest) == 1 && rest[0] == 'Z' {
		return nanos, true
	}
	if len(rest) != len("+07:00") || rest[0] != '+' && rest[0] != '-' || rest[3] != ':' {
		return 0, false
	}
	hours, hoursOK := twoDigits(rest[1:], 23)
	minutes, minutesOK := twoDigits(rest[4:], 59)
	offset := (hours*60 + minutes) * 60e9
	if rest[0] == '-' {
		offset = -offset
	}
	return nanos - offset, hoursOK && minutesOK
}

func (p *Parser) setMinute(text []byte) bool {
	century, ok1 := twoDigits(text, 21)
	year, ok2 := twoDigits(text[2:], 99)
	month, ok3 := twoDigits(text[5:], 12)
	day, ok4 := twoDigits(text[8:], 31)
	hour, ok5 := twoDigits(text[11:], 23)
	minute, ok6 := twoDigits(text[14:], 59)
	if !ok1 || !ok2 || !ok3 || !ok4 || !ok5 || !ok6 || century < 17 || month == 0 ||
		text[7] != '-' || text[10] != 'T' && text[10] != ' ' || text[13] != ':' {
		return false
	}
	parsed := time.Date(int(century*100+year), time.Month(month), int(day), int(hour), int(minute), 0, 0, time.UTC)
	if parsed.Day() != int(day) {
		return false
	}
	p.minute, p.minuteNanos = [len(p.minute)]byte(text), parsed.UnixNano()
	return true
}

func twoDigits(text []byte, most int64) (int64, bool) {
	tens, ones := text[0]-'0', text[1]-'0'
	value := int64(tens)*10 + int64(ones)
	return value, tens <= 9 && ones <= 9 && value <= most
}

func (p *Parser) fromNumber(number decimal, text []byte) (int64, error) {
	unit := p.Unit
	if unit == 0 {
		// The largest unit in which the number is a time that fits.
		for unit = time.Second; unit > 1 && number.whole >= math.MaxInt64/int64(unit); {
			unit /= 1000
		}
		if number.whole != 0 && unit != p.sizedUnit {
			if p.sizedUnit != 0 {
				return 0, fmt.Errorf("the time %s seems to have another unit than those before it; set spec.fields.timeUnit", text)
			}
			p.sizedUnit = unit
		}
	}
	nanos, ok := number.times(unit)
	if !ok {
		return 0, fmt.Errorf("the time %s is too large for its unit; set spec.fields.timeUnit", text)
	}
	return nanos, nil
}
