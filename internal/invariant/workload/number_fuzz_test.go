package workload

import (
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

// spellings give the form of a number without a sign, and what to take out of it for strconv. The first that fits counts.
var spellings = []struct {
	pattern  *regexp.Regexp
	found    form
	grouping string
}{
	{regexp.MustCompile(`^[1-9]\d{0,2}\.\d{3}$`), formUnsurePoint, ""},
	{regexp.MustCompile(`^[1-9]\d{0,2},\d{3}$`), formUnsureComma, ""},
	{regexp.MustCompile(`^(\d+([eE][-+]?\d+)?|(?i:inf|infinity))$`), formWhole, ""},
	{regexp.MustCompile(`^(\d+\.\d*|\.\d+)([eE][-+]?\d+)?$`), formPoint, ""},
	{regexp.MustCompile(`^(\d+,\d*|,\d+)([eE][-+]?\d+)?$`), formComma, ""},
	{groupedByCommas, formPoint, ","},
	{groupedByPoints, formComma, "."},
	{regexp.MustCompile(`^[1-9]\d{0,2}(['’_ \x{a0}\x{202f}]\d{3})+$`), formWhole, groupingSpaces},
	{regexp.MustCompile(`^[1-9]\d{0,2}(['’_ \x{a0}\x{202f}]\d{3})+\.\d+$`), formPoint, groupingSpaces},
	{groupedBySpaces, formComma, groupingSpaces},
}

const groupingSpaces = "'’_ \u00a0\u202f"

var signedCell = regexp.MustCompile(`^([-+−]?)((?s).*)$`)

// plainCell is the reference for numbers and durations without a sign, in seconds.
func plainCell(text string) (float64, form) {
	for _, spelling := range spellings {
		if !spelling.pattern.MatchString(text) {
			continue
		}
		for _, separator := range spelling.grouping {
			text = strings.ReplaceAll(text, string(separator), "")
		}
		if number, err := strconv.ParseFloat(strings.Replace(text, ",", ".", 1), 64); err == nil {
			return number, spelling.found
		}
		return 0, formText
	}
	if parts := clock.FindStringSubmatch(text); parts != nil {
		days, _ := strconv.ParseFloat("0"+parts[1], 64)
		hours, _ := strconv.ParseFloat(parts[2], 64)
		rest, _ := time.ParseDuration(parts[3] + "m" + parts[4] + "s")
		return (24*days+hours)*3600 + rest.Seconds(), formDuration
	}
	duration, err := time.ParseDuration(strings.ReplaceAll(text, " ", ""))
	switch {
	case err != nil || !strings.ContainsAny(text[:1], ".0123456789") || !strings.ContainsAny(text[len(text)-1:], "hms") || strings.Contains(text, "μ"):
		return 0, formText
	case strings.HasSuffix(text, "m") && !strings.Contains(text, "h"):
		return duration.Seconds(), formMinutes
	}
	return duration.Seconds(), formDuration
}

// FuzzCell checks cells against regular expressions, strconv and package time.
func FuzzCell(f *testing.F) {
	for _, text := range []string{
		"12345678.901234", "-1,234", "1.234.567,8", "1 234.5", "1e-3", "−5", "NULL", "-Inf", "7-20:39:39", "1h 5m", "500m", "12345678901234567",
		"+1,234", "+1.234", "−1e3", // A sign changes nothing else.
		"+nan", "+-5", "-−5", // These are no numbers.
	} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		got, found := parseCell([]byte(text + "99999999")[:len(text)], 0)
		if slices.ContainsFunc(noNumber, func(marker string) bool { return len(marker) == len(text) && strings.EqualFold(marker, text) }) {
			require.Equal(t, formMissing, found)
			return
		}
		parts := signedCell.FindStringSubmatch(text)
		want, wantForm := plainCell(parts[2])
		if parts[1] != "" && parts[1] != "+" {
			want = -want
		}
		require.Equal(t, wantForm, found)
		if found < formDuration {
			require.Equal(t, want, got)
		} else if math.Abs(want) < 1e290 {
			require.InDelta(t, want, got, 2e-9+math.Abs(want)*1e-12)
		}
	})
}
