package trace

import (
	"math"
	"slices"
	"time"
)

// Warmup marks the first events of each instance, among those that meet the first selector.
type Warmup struct {
	// Column names the instance. Rows without it are all of one.
	Column string
	// From is the moment before which no event counts as an instance's first.
	From   time.Time
	Length time.Duration
}

// warmupRows keeps the rows that may lie in a warm-up, for one goroutine. They are
// kept by event, since which events are ignored, and so start none, is known only at the end.
type warmupRows struct {
	from, length int64
	instances    map[string]map[Name]*earlyRows
}

type earlyRows struct {
	first int64
	rows  []earlyRow
}

type earlyRow struct{ start, ordinal int64 }

func newWarmupRows(warmup Warmup) *warmupRows {
	if warmup.Length <= 0 {
		return nil
	}
	return &warmupRows{nanosOr(warmup.From, NoTime+1), int64(warmup.Length), map[string]map[Name]*earlyRows{}}
}

func (w *warmupRows) add(instance []byte, event *Event) {
	if event.Selected&1 == 0 || event.Start < w.from {
		return
	}
	byName := w.instances[string(instance)]
	if byName == nil {
		byName = map[Name]*earlyRows{}
		w.instances[string(instance)] = byName
	}
	early := byName[event.Name]
	if early == nil {
		early = &earlyRows{first: event.Start}
		byName[event.Name] = early
	}
	early.first = min(early.first, event.Start)
	isLate := func(row earlyRow) bool { return row.start-early.first >= w.length }
	if row := (earlyRow{event.Start, event.Ordinal}); !isLate(row) {
		if len(early.rows) == cap(early.rows) { // a log need not be in order of time
			early.rows = slices.DeleteFunc(early.rows, isLate)
			early.rows = slices.Grow(early.rows, len(early.rows))
		}
		early.rows = append(early.rows, row)
	}
}

// warmupStarts returns the time of each instance's first event.
func warmupStarts(parts []*warmupRows, ignored []bool) map[string]int64 {
	firsts := map[string]int64{}
	for _, part := range parts {
		for instance, byName := range part.instances {
			if _, met := firsts[instance]; !met {
				firsts[instance] = math.MaxInt64
			}
			for name, early := range byName {
				if ignored == nil || !ignored[name] {
					firsts[instance] = min(firsts[instance], early.first)
				}
			}
		}
	}
	return firsts
}

// coldRows returns the ordinals of the rows in a warm-up.
func coldRows(parts []*warmupRows, firsts map[string]int64) map[int64]bool {
	cold := map[int64]bool{}
	for _, part := range parts {
		for instance, byName := range part.instances {
			for _, early := range byName {
				for _, row := range early.rows {
					if row.start-firsts[instance] < part.length {
						cold[row.ordinal] = true
					}
				}
			}
		}
	}
	return cold
}

// IsCold says whether any event of a trace lies in its instance's warm-up.
func (t *Traces) IsCold(trace *Trace) bool {
	return len(t.cold) > 0 && slices.ContainsFunc(trace.Events, func(event Event) bool { return t.cold[event.Ordinal] })
}
