package timestamp

import (
	"bytes"
	"encoding/binary"
	"math"
	"math/bits"
	"strconv"
	"time"

	"tracegate.dev/tracegate/internal/swar"
)

// decimal is a number that keeps all 19 digits of a time in nanoseconds, which a float would not.
type decimal struct {
	negative          bool
	whole, billionths int64
}

func parseDecimal(text []byte) (number decimal, ok bool) {
	digits := text
	if len(text) > 0 && text[0] == '-' {
		number.negative, digits = true, text[1:]
	}
	var whole uint64
	at := 0
	for ; at+8 <= len(digits); at += 8 {
		word := binary.LittleEndian.Uint64(digits[at:]) ^ swar.Zeros
		if swar.NotDigits(word) != 0 {
			break
		}
		whole = whole*1e8 + swar.Number(word)
	}
	for ; at < len(digits) && digits[at]-'0' <= 9; at++ {
		whole = whole*10 + uint64(digits[at]-'0')
	}
	if at == 0 || at > 19 || whole > math.MaxInt64 {
		return decimal{}, false
	}
	number.whole = int64(whole)
	if at < len(digits) && (digits[at] == '.' || digits[at] == ',') {
		fraction, length := parseFraction(digits[at+1:])
		number.billionths, at = fraction, at+1+length
	}
	if at < len(digits) && digits[at]|0x20 == 'e' {
		value, err := strconv.ParseFloat(string(bytes.Replace(text, []byte(","), []byte("."), 1)), 64)
		if err != nil || bytes.IndexByte(text, '_') >= 0 { // strconv passes over underscores.
			return decimal{}, false
		}
		return parseDecimal(strconv.AppendFloat(nil, value, 'f', -1, 64))
	}
	return number, at == len(digits)
}

// parseFraction reads the digits after a decimal point.
func parseFraction(text []byte) (billionths int64, length int) {
	eight, length := leadingDigits(text)
	billionths = int64(eight) * 10
	if length == 8 && len(text) > 8 && text[8]-'0' <= 9 {
		for billionths += int64(text[8] - '0'); length < len(text) && text[length]-'0' <= 9; {
			length++
		}
	}
	return billionths, length
}

// leadingDigits reads up to eight digits at once. It returns how many there are,
// and their value when padded to eight with zeros on the right.
func leadingDigits(text []byte) (padded uint64, length int) {
	word := swar.First(text) ^ swar.Zeros
	length = min(len(text), bits.TrailingZeros64(swar.NotDigits(word))/8)
	return swar.Number(word & (1<<(8*length) - 1)), length
}

// times returns the number of nanoseconds in so many units, if that fits.
func (d decimal) times(unit time.Duration) (nanos int64, ok bool) {
	high, low := bits.Mul64(uint64(d.whole), uint64(unit))
	if high != 0 || low > uint64(math.MaxInt64-unit) {
		return 0, false
	}
	nanos = int64(low)
	if d.billionths != 0 {
		nanos += int64(math.Round(float64(d.billionths) / 1e9 * float64(unit)))
	}
	if d.negative {
		nanos = -nanos
	}
	return nanos, true
}
