package trace

import "math"

// NoTime stands for a time that the log does not give.
const NoTime = math.MinInt64

// Event is one row of a flat trace, or one span of a tree.
type Event struct {
	// Start and End are nanoseconds since 1970, or NoTime.
	Start, End int64
	// Ordinal is the row's place in the log. No two events of a log share one.
	Ordinal int64
	Name    Name
	// Size counts the event and all below it. In a flat trace it is 1.
	Size int32
	// Selected has bit i set if the event meets selector i.
	Selected uint8
}

// Trace is the events of one run. It is valid only during the call that receives it.
//
// A flat trace is in order of time. A tree lists each span before those below
// it; children are in order of their start, and those that overlap, of their names.
type Trace struct {
	ID     []byte
	Events []Event
	IsTree bool
}

// IsIncomplete says whether a tree has lost spans, and so has several roots.
// The earliest of them comes first.
func (t *Trace) IsIncomplete() bool { return t.IsTree && int(t.Events[0].Size) < len(t.Events) }

// Select visits what a selector keeps: a flat trace if one of its events meets
// it, and of a tree each topmost span that meets it, with all below. A tree
// whose roots all meet it stays whole, so that it is still known to be incomplete.
func (t *Trace) Select(selector int, visit Visitor) error {
	bit := uint8(1) << selector
	at := 0
	for t.IsTree && at < len(t.Events) && t.Events[at].Selected&bit != 0 {
		at += int(t.Events[at].Size)
	}
	if at == len(t.Events) || !t.IsTree && t.Meets(selector) {
		return visit(t)
	}
	whole := t.Events
	defer func() { t.Events = whole }()
	for at = 0; t.IsTree && at < len(whole); at++ {
		if span := whole[at]; span.Selected&bit != 0 {
			t.Events = whole[at : at+int(span.Size)]
			if err := visit(t); err != nil {
				return err
			}
			at += int(span.Size) - 1
		}
	}
	return nil
}

// Meets says whether any event meets a selector.
func (t *Trace) Meets(selector int) bool {
	for i := range t.Events {
		if t.Events[i].Selected&(1<<selector) != 0 {
			return true
		}
	}
	return false
}
