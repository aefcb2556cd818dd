package compare

import (
	"cmp"
	"slices"

	"tracegate.dev/tracegate/internal/sequence"
	"tracegate.dev/tracegate/internal/stats"
)

// Untimed is an event whose latency cannot be compared, since the canary has lost some of its times.
type Untimed struct {
	Event string
	// Share and BaselineShare are those of an endpoint's traces with the event in which it lacks the time.
	Share, BaselineShare stats.Share
}

// untimed also minds the loss of a part of the times, since those that are lost may be the slow ones.
func (c *comparer) untimed() *Untimed {
	var found []*Untimed
	for name, ours := range c.canary.endpoints {
		theirs := c.baseline.endpoints[name]
		for event, now := range ours.events {
			if event == sequence.Top || theirs.tracesWith(event) == 0 {
				continue
			}
			before := theirs.events[event]
			for _, lacks := range [][2]int64{{now.noStart, before.noStart}, {now.noEnd, before.noEnd}} {
				is, was := stats.Share{Count: lacks[0], Of: now.traces}, stats.Share{Count: lacks[1], Of: before.traces}
				if is.Count == is.Of && was.Count == 0 || is.Value() > was.Value()+c.MaxNovelty && stats.Excess(is, was) >= c.proof {
					found = append(found, &Untimed{c.text(event), is, was})
				}
			}
		}
	}
	if len(found) == 0 {
		return nil
	}
	return slices.MinFunc(found, func(a, b *Untimed) int {
		return cmp.Or(cmp.Compare(b.Share.Count, a.Share.Count), cmp.Compare(a.Event, b.Event),
			cmp.Compare(a.Share.Of, b.Share.Of), cmp.Compare(a.BaselineShare.Value(), b.BaselineShare.Value()))
	})
}

func (p *Profile) hasDurations() bool {
	for _, endpoint := range p.endpoints {
		for _, timed := range endpoint.events {
			if timed.durations.Total > 0 {
				return true
			}
		}
	}
	return false
}
