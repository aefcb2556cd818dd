package analysis_test

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"tracegate.dev/tracegate/api/v1alpha1"
)

const week = 7 * 24 * time.Hour

// jobsAt gives the usual jobs a column of times.
func jobsAt(stamp string) string {
	return strings.Replace(strings.ReplaceAll(usualJobs.csv(), "\n", ","+stamp+"\n"), stamp, "time", 1)
}

func (w *watch) jobsAged(age time.Duration) string {
	return jobsAt(w.now.Add(-age).Format(time.RFC3339))
}

func TestALogThatDiedBeforeTheFirstLookIsStale(t *testing.T) {
	w := newWatch(t, "")
	for name, c := range map[string]struct {
		today   string
		fileAge time.Duration
		reason  string
	}{
		"fresh rows":                        {w.jobsAged(time.Minute), 0, "InvariantsHold"},
		"old rows in a fresh copy":          {w.jobsAged(week), 0, "Stale"},
		"no times in an old file":           {usualJobs.csv(), week, "Stale"},
		"future rows in an old file":        {w.jobsAged(-week), week, "Stale"},
		"today's date":                      {jobsAt(w.now.Format(time.DateOnly)), 0, "InvariantsHold"},
		"yesterday's date":                  {jobsAt(w.now.AddDate(0, 0, -1).Format(time.DateOnly)), 0, "Stale"},
		"seconds of a run, in a fresh file": {jobsAt("86417"), 0, "InvariantsHold"},
		"seconds of a run, in an old file":  {jobsAt("86417"), week, "Stale"},
	} {
		w := newWatch(t, usualJobs.csv(), webIsNormal, monitorToday)
		w.write("today", c.today)
		w.files["today.csv"].ModTime = w.now.Add(-c.fileAge)
		assert.Equal(t, c.reason, w.run().Reason, name)
	}
}

func TestMoreOldRowsDoNotReviveALog(t *testing.T) {
	w := newWatch(t, usualJobs.csv(), webIsNormal, monitorToday)
	result := w.expect(w.jobsAged(week), v1alpha1.Pending, "Stale")
	assert.Equal(t, w.now.Add(-week), result.Mining.Monitor.NewDataTime.Time)
	w.expect(w.jobsAged(time.Hour), v1alpha1.Pending, "Stale")
	w.expect(w.jobsAged(time.Minute), v1alpha1.Pass, "InvariantsHold")
}

func TestALogOfUnknownAgePassesOnceItChanges(t *testing.T) {
	w := newWatch(t, usualJobs.csv(), webIsNormal, monitorToday)
	reason := func(jobs jobMix) string {
		w.write("today", jobs.csv())
		w.files["today.csv"].ModTime = time.Time{}
		return w.run().Reason
	}
	assert.Equal(t, "Stale", reason(usualJobs))
	assert.Equal(t, "Stale", reason(usualJobs))
	assert.Equal(t, "InvariantsHold", reason(usualJobs.with("web,small,ok", 6001)))
	w.kept = nil
	assert.Equal(t, "NewViolationClass", reason(usualJobs.with("gpu,small,ok", 50)))
}

func TestASingleRunJudgesAnOldFileUnlessGivenAnAge(t *testing.T) {
	for spec, reason := range map[string]string{"": "InvariantsHold", "staleAfter: 24h": "Stale", "staleAfter: 200h": "InvariantsHold"} {
		w := newWatch(t, usualJobs.csv(), webIsNormal, "monitor: {traceLogRef: {name: today}, "+spec+"}")
		w.once = true
		assert.Equal(t, reason, w.look(w.jobsAged(week)).Reason, spec)
	}
}

// jobsOnAClock have the time of a clock that is so far ahead of UTC, and no zone.
func (w *watch) jobsOnAClock(ahead time.Duration) string {
	return jobsAt(w.now.UTC().Add(ahead - time.Minute).Format(time.DateTime))
}

func TestALogWrittenWestOfUTCLivesWhileItsTimesRise(t *testing.T) {
	w := newWatch(t, usualJobs.csv(), webIsNormal, monitorToday)
	w.expect(w.jobsOnAClock(-8*time.Hour), v1alpha1.Pending, "Stale")
	w.now = w.now.Add(10 * time.Minute)
	last := w.jobsOnAClock(-8 * time.Hour)
	w.expect(last, v1alpha1.Pass, "InvariantsHold")
	w.now = w.now.Add(time.Hour)
	w.expect(last[:strings.LastIndex(last[:len(last)-1], "\n")+1], v1alpha1.Pending, "Stale")
}

func TestRisingTimesDoNotReviveALogThatNoZoneExplains(t *testing.T) {
	w := newWatch(t, usualJobs.csv(), webIsNormal, monitorToday)
	w.expect(w.jobsOnAClock(-15*time.Hour), v1alpha1.Pending, "Stale")
	w.expect(w.jobsOnAClock(-14*time.Hour), v1alpha1.Pending, "Stale")
}

func TestATableOfLongJobsLivesWhileTheirStartsRise(t *testing.T) {
	w := newWatch(t, usualJobs.csv(), webIsNormal, monitorToday)
	submitted := func(age time.Duration) string { return strings.Replace(w.jobsAged(age), "time", "submit_time", 1) }
	w.expect(submitted(3*week), v1alpha1.Pending, "Stale")
	w.expect(submitted(2*week), v1alpha1.Pending, "Stale")
	last := submitted(20 * time.Hour)
	w.expect(last, v1alpha1.Pass, "InvariantsHold")
	w.now = w.now.Add(time.Hour)
	w.expect(last, v1alpha1.Pending, "Stale")
}
