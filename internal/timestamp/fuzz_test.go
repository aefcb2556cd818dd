package timestamp

import (
	"math/big"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

// withSpare puts digits into the spare capacity, which the parsers look at.
func withSpare(text string) []byte { return []byte(text + "999999999")[:len(text)] }

var isoTime = regexp.MustCompile(`^\d{4}-\d\d-\d\dT\d\d:\d\d:[0-5]\d(\.\d+)?(Z|[-+]\d\d:\d\d)$`)

// FuzzISOTimes checks a column against package time. Each time comes twice, since the parser remembers the last one.
func FuzzISOTimes(f *testing.F) {
	f.Add("2025-01-13T14:05:09.123456789Z", "2025-01-13T14:05:09.5Z")
	f.Add("2024-02-29T23:59:59.1234567891+05:30", "2024-02-29T23:59:59.12x4Z")
	f.Add("2250-01-01T00:00:00-00:30", "2025-02-29T00:00:00Z")
	f.Add("2025-01-13T14:05:09+99:00", "2025-01-13T14:05:09+01:99") // offsets that no zone has
	f.Fuzz(func(t *testing.T, first, second string) {
		var column Parser
		for _, text := range []string{first, first, second, second, first} {
			var got [1]int64
			isRead := column.ParseAll([][]byte{withSpare(text)}, got[:]) == 1
			if _, isNumber := parseDecimal([]byte(text)); !isNumber {
				alone, err := new(Parser).Parse([]byte(text))
				require.Equal(t, err == nil, isRead, text)
				require.Equal(t, alone, got[0], text)
			}
			want, err := time.Parse(time.RFC3339Nano, text)
			if isoTime.MatchString(text) && (err != nil || want.Year() > 1700 && want.Year() < 2250) {
				if require.Equal(t, err == nil, isRead, text); isRead {
					require.Equal(t, want.UnixNano(), got[0], text)
				}
			}
		}
	})
}

// FuzzSpelledTimes reads back what package time writes.
func FuzzSpelledTimes(f *testing.F) {
	layouts := []string{
		"2006-01-02 15:04:05.999999999 -0700", "2006/1/2 15:04:05,000-07:00", "02.01.2006 15:04", "2/1/2006 3:04:05 PM", "02-01-2006 15:04:05 -0700",
		"02/Jan/2006:15:04:05 -0700", time.RFC1123Z, "Monday, January 2, 2006 at 3:04pm", "2 Jan 2006", time.ANSIC, time.RubyDate,
		"20060102T150405Z0700", "2006-01-02_15:04:05.000000", "2-Jan-06 15:04", "2006-01-02T15:04Z07:00", "Jan 2, 2006, 3:04:05 PM",
	}
	for choice := range layouts {
		f.Add(int64(1736777109123456789), int8(22), uint8(choice))
	}
	f.Fuzz(func(t *testing.T, nanos int64, quarterHours int8, choice uint8) {
		layout := layouts[int(choice)%len(layouts)]
		text := time.Unix(0, nanos%8e18).In(time.FixedZone("", int(quarterHours)%57*900)).Format(layout)
		want, err := time.Parse(layout, text)
		require.NoError(t, err)
		got, err := (&Parser{Order: DayFirst}).Parse(withSpare(text))
		require.NoError(t, err)
		require.Equal(t, want.UnixNano(), got, text)
	})
}

var plainDecimal = regexp.MustCompile(`^-?\d{1,19}([.,]\d*)?([eE][-+]?\d+)?$`)

// FuzzDurations checks numbers against math/big, and texts with a unit against package time.
func FuzzDurations(f *testing.F) {
	for choice, text := range []string{"1736777109123456789", "-12345678,1234567891", "1.5e3", "9223372036.9", "1h2m3.5s", "1,5 ms", "12x"} {
		f.Add(text, uint8(choice))
	}
	f.Add("1e1_0", uint8(0)) // an underscore in an exponent
	f.Fuzz(func(t *testing.T, text string, choice uint8) {
		unit := []time.Duration{time.Nanosecond, time.Microsecond, time.Millisecond, time.Second}[choice%4]
		got, err := ParseDuration(withSpare(text), unit)
		pointed := strings.ReplaceAll(text, ",", ".")
		parts := plainDecimal.FindStringSubmatch(text)
		if parts == nil {
			want, wantErr := time.ParseDuration(strings.ReplaceAll(pointed, " ", ""))
			require.Equal(t, wantErr == nil, err == nil, err)
			require.EqualValues(t, want, got)
			return
		} else if len(parts[2]) > len("e-100") {
			return // Its power of ten would take long to work out.
		}
		want, ok := new(big.Rat).SetString(pointed)
		require.True(t, ok)
		size, _ := want.Mul(want, big.NewRat(int64(unit), 1)).Float64()
		if size = max(size, -size); err != nil {
			require.Greater(t, size, 9.2e18, err)
			return
		}
		allowed := 1.0
		if parts[2] != "" {
			allowed += size / (1 << 52) // A number with an exponent was a float when it was written.
		}
		miss, _ := want.Sub(want, big.NewRat(got, 1)).Float64()
		require.InDelta(t, 0, miss, allowed)
	})
}
