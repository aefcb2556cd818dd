package trace

import "time"

// The causes for which something is left out.
const (
	SkippedEmptyFile      = "emptyFile"      // files
	SkippedCutRecord      = "cutRecord"      // last records of live files
	SkippedUnfinishedJob  = "unfinishedJob"  // jobs
	SkippedNoTrace        = "noTrace"        // rows
	SkippedUnmatched      = "unmatched"      // lines of text
	SkippedDuplicateSpan  = "duplicateSpan"  // spans
	SkippedDuplicateTrace = "duplicateTrace" // traces
	SkippedIgnored        = "ignored"        // events
	SkippedBeforeWindow   = "beforeWindow"   // traces that start before the window, and rows that end before it
	SkippedUnsettled      = "unsettled"      // traces and rows that may still be going on
)

// Stats says what a read found.
type Stats struct {
	Files, Rows int64
	Skipped     map[string]int64
	// Digest changes when the files' content does, whatever was selected.
	Digest string

	// These describe the traces that count. A table has From and To, if its times can be read.
	Traces, Events, DistinctEvents int64
	From, To                       time.Time
}

// add takes in the stats of other rows or traces, but for those that are no sums: Digest and DistinctEvents.
func (s *Stats) add(other *Stats) {
	s.Files, s.Rows, s.Traces, s.Events = s.Files+other.Files, s.Rows+other.Rows, s.Traces+other.Traces, s.Events+other.Events
	for cause, count := range other.Skipped {
		s.skip(cause, count)
	}
	if other.To.IsZero() {
		return
	}
	if s.To.IsZero() || other.From.Before(s.From) {
		s.From = other.From
	}
	if other.To.After(s.To) {
		s.To = other.To
	}
}

func (s *Stats) skip(cause string, count int64) {
	if count == 0 {
		return
	}
	if s.Skipped == nil {
		s.Skipped = map[string]int64{}
	}
	s.Skipped[cause] += count
}
