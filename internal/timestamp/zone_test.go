package timestamp_test

import (
	"testing"
	"time"
	_ "time/tzdata"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tracegate.dev/tracegate/internal/timestamp"
)

func TestOnlyTimesWithoutAZoneTakeTheParsers(t *testing.T) {
	zone, err := time.LoadLocation("America/New_York")
	require.NoError(t, err)
	for text, want := range map[string]string{
		"2025-01-31 09:00:00":            "2025-01-31T14:00:00Z",
		"2025-07-31T09:00:00.25":         "2025-07-31T13:00:00.25Z",
		"31-01-2025":                     "2025-01-31T05:00:00Z",
		"Jan 31, 2025 9:00 AM":           "2025-01-31T14:00:00Z",
		"20250131T090000":                "2025-01-31T14:00:00Z",
		"2025-01-31T09:00:00Z":           "2025-01-31T09:00:00Z",
		"2025-01-31T09:00:00-01:00":      "2025-01-31T10:00:00Z",
		"2025-01-31 09:00:00 UTC":        "2025-01-31T09:00:00Z",
		"31/Jan/2025:09:00:00 +0100":     "2025-01-31T08:00:00Z",
		"Fri Jan 31 09:00:00 +0100 2025": "2025-01-31T08:00:00Z",
		"20250131T090000+0100":           "2025-01-31T08:00:00Z",
		"1738314000":                     "2025-01-31T09:00:00Z",
	} {
		nanos, err := (&timestamp.Parser{Zone: zone}).Parse([]byte(text))
		require.NoError(t, err, text)
		assert.Equal(t, want, time.Unix(0, nanos).UTC().Format(time.RFC3339Nano), text)
	}
}
