package analysis

import (
	"slices"
	"time"

	"tracegate.dev/tracegate/api/v1alpha1"
)

// silentIntervals without new data make a log stale, unless the spec says otherwise.
const silentIntervals = 3

const day = 24 * time.Hour

// An earlier time is no date: it counts from the start of a run, or a tool has reset it.
var earliestDate = time.Date(1981, time.January, 1, 0, 0, 0, 0, time.UTC)

// advance notes the latest time that a look has found in the log.
func (l *Look) advance(newest, now time.Time) {
	if !newest.After(l.Newest) {
		return
	}
	if !l.Newest.IsZero() {
		l.Advanced = now
	}
	l.Newest = newest
}

// lastSignOfLife returns the latest moment at which the monitored log can have had new data, or zero if nothing tells.
// Any one sign may be too late, as with a copy of old rows or a row from the future, so the earliest counts.
func (r *run) lastSignOfLife(read *monitored, look Look) time.Time {
	if r.Once && r.Set.Monitor.StaleAfter == nil {
		return time.Time{} // a single run asks about the files, however old
	}
	newest := read.stats.To
	if local := newest.In(read.zone); local.Equal(time.Date(local.Year(), local.Month(), local.Day(), 0, 0, 0, 0, read.zone)) {
		newest = newest.Add(day) // a date without a time of day
	}
	if look.Advanced.After(newest) {
		// The times of a living log may lag, but they keep rising.
		newest = slices.MinFunc([]time.Time{look.Advanced, newest.Add(read.lag)}, time.Time.Compare)
	}
	if spec := r.Logs[look.Log]; spec.Window != nil || spec.Settle != nil {
		newest = newest.Add(r.Now.Sub(r.settled(spec))) // newer units are not read yet
	}
	signs := slices.DeleteFunc([]time.Time{newest, read.modified}, earliestDate.After)
	if !r.Once && (look.Changed || len(signs) > 0) {
		signs = append(signs, look.NewData)
	}
	if len(signs) == 0 {
		return time.Time{}
	}
	return slices.MinFunc(signs, time.Time.Compare)
}

// unlessStale returns the outcome of a look, if the log is known to be alive.
func (r *run) unlessStale(outcome v1alpha1.Outcome, newData time.Time) v1alpha1.Outcome {
	spec := r.Set.Monitor
	staleAfter := silentIntervals * spec.Interval.Duration
	if spec.StaleAfter != nil {
		staleAfter = spec.StaleAfter.Duration
	}
	switch {
	case newData.IsZero() && !r.Once && outcome.Verdict == v1alpha1.Pass:
		return Pending(v1alpha1.ReasonStale, "Nothing tells how old the monitored log is; give its rows a time, or wait until it changes.")
	case !newData.IsZero() && r.Now.Sub(newData) > staleAfter:
		return Pending(v1alpha1.ReasonStale,
			"The monitored log has had no new data since %s; check what writes it and its fields.timeZone, or raise monitor.staleAfter from %s.",
			newData.UTC().Format(time.RFC3339), staleAfter)
	}
	return outcome
}
