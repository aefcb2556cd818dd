package timestamp

import (
	"fmt"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestSpellingsOfOneInstant(t *testing.T) {
	want := time.Date(2025, 1, 13, 14, 5, 9, 0, time.UTC).UnixNano()
	for _, text := range []string{
		"2025-01-13T14:05:09Z", "2025-01-13 14:05:09", "2025-01-13T19:35:09.000+05:30", "2025-01-13 15:05:09+0100",
		"2025-01-13 09:05:09-05", "2025-01-13 14:05:09,000", "2025-01-13t14:05:09z", "2025-01-13 14:05:09 UTC",
		"2025-01-13 15:05:09 +0100 CET", "2025/1/13 14:05:09", "13.01.2025 14:05:09", "13/01/2025 14:05:09", "1/13/25 2:05:09 PM",
		"13-01-2025 14:05:09", "13/Jan/2025:15:05:09 +0100", "Mon, 13 Jan 2025 14:05:09 GMT", "January 13, 2025, 2:05:09 pm",
		"Mon Jan 13 14:05:09 2025", "20250113T140509Z", "1736777109", "1736777109.000", "1736777109000", "1736777109000000",
		"1736777109000000000", "1.736777109e9",
	} {
		got, err := new(Parser).Parse([]byte(text))
		if assert.NoError(t, err, text) {
			assert.Equal(t, want, got, text)
		}
	}
}

func TestRefusals(t *testing.T) {
	for text, cause := range map[string]string{
		"01/02/2025 10:00": "dateOrder", "2025-02-30T10:00:00Z": "not a time", "2025-01-13 14:05:09 IST": "not a time",
		"soon": "not a time", "2025-01-13T25:00:00Z": "not a time", "9999-01-01T00:00:00Z": "between the years", "Z": "not a time",
	} {
		_, err := new(Parser).Parse([]byte(text))
		assert.ErrorContains(t, err, cause, text)
	}
}

func TestNumbersKeepOneUnit(t *testing.T) {
	var parser Parser
	_, err := parser.Parse([]byte("9000000000"))
	require.NoError(t, err)
	_, err = parser.Parse([]byte("9300000000"))
	require.ErrorContains(t, err, "timeUnit")
}

func TestAgreesWithTheStandardLibrary(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	var parser Parser
	moment := time.Unix(0, 0)
	for range 20_000 {
		moment = moment.Add(time.Duration(random.Int64N(1 << random.IntN(52))))
		text := moment.In(time.FixedZone("", 1800*(random.IntN(3)-1))).Format(time.RFC3339Nano)
		got, err := parser.Parse([]byte(text))
		require.True(t, err == nil && got == moment.UnixNano(), text)
	}
}

func TestUnitsInNames(t *testing.T) {
	for column, want := range map[string]time.Duration{
		"duration_ms": time.Millisecond, "Time (s)": time.Second, "StartTimeUnixNano": 1, "latencyUs": time.Microsecond,
		"status": 0, "items": 0, "ms": 0, "Duration": 0,
	} {
		_, got := SplitUnit(column)
		assert.Equal(t, want, got, column)
	}
}

func TestParseAllAgreesWithParse(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	var column Parser
	for range 50_000 {
		text := fmt.Appendf(nil, "2025-01-01T00:00:0%d.%010d", random.IntN(50)/49, random.Int64N(1e10))
		text = append(text[:secondSize+random.IntN(11)], 'Z')
		if random.IntN(5) == 0 {
			text[secondSize+random.IntN(len(text)-secondSize)] = "/:x \xb9"[random.IntN(5)]
		}
		var got [1]int64
		parsed := column.ParseAll([][]byte{text}, got[:])
		want, err := new(Parser).Parse(text)
		require.Equal(t, err == nil, parsed == 1, "%s", text)
		require.Equal(t, want, got[0], "%s", text)
	}
}
