package analysis_test

import (
	"testing"
	"testing/fstest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"tracegate.dev/tracegate/api/v1alpha1"
	"tracegate.dev/tracegate/internal/analysis"
)

// profileLastHour reads a live log at 12:00 UTC.
func profileLastHour(t *testing.T, text, zone string) (*analysis.Result, error) {
	spec := v1alpha1.TraceLogSpec{
		Source: v1alpha1.Source{Volume: &v1alpha1.VolumeSource{ClaimName: "data", Paths: []string{"log.csv"}}}, Format: v1alpha1.FormatAuto,
		Fields: v1alpha1.Fields{TimeZone: zone}, Window: &metav1.Duration{Duration: time.Hour},
	}
	return analysis.Run(t.Context(), analysis.Request{Profile: "log", Logs: map[string]v1alpha1.TraceLogSpec{"log": spec}}, analysis.Environment{
		Mounts: unitFile{files: fstest.MapFS{"log.csv": {Data: []byte(text)}}}, Now: time.Date(2025, time.March, 4, 12, 0, 0, 0, time.UTC),
	})
}

func TestAWindowOverLocalTimesReadsThePresentOrAsksForTheZone(t *testing.T) {
	const rows = "a,open,2025-03-04 11:30:00\nb,open,2025-03-04 20:30:00\n" // in Tokyo, the first is over nine hours old
	for _, header := range []string{"trace_id,event,time\n", "job,queue,time\n", "job,queue,end_time\n"} {
		_, err := profileLastHour(t, header+rows, "")
		require.ErrorContains(t, err, "set spec.fields.timeZone", header)

		for _, zone := range []string{"Asia/Tokyo", "UTC"} {
			result, err := profileLastHour(t, header+rows, zone)
			require.NoError(t, err, header)
			assert.Equal(t, time.Date(2025, time.March, 4, 11, 30, 0, 0, time.UTC), result.Profile.To.UTC(), zone)
			assert.Equal(t, zone == "Asia/Tokyo", result.Profile.Skipped["beforeWindow"] == 1, zone)
		}
	}
}

func TestAnUnknownZoneIsRefused(t *testing.T) {
	for _, zone := range []string{"Mars/Olympus", "Local"} {
		_, err := profileLastHour(t, "job,time\na,2025-03-04 11:30:00\n", zone)
		require.ErrorContains(t, err, "There is no time zone")
	}
}
