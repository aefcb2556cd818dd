package compare

import (
	"cmp"
	"maps"
	"slices"

	"tracegate.dev/tracegate/internal/sequence"
	"tracegate.dev/tracegate/internal/trace"
)

// One fault makes dozens of sequences differ: callers give up or slow down, and
// what they no longer call goes missing. The differences of one operation form
// a cause, and a cause absorbs those above and below it that it explains.

// Only the weightiest differences are grouped.
const maxGrouped = 500

// cause is differences that belong together.
type cause struct {
	lead    *difference
	members int
	level   Level
	// events are those that its differences mention, which joins them in a flat log.
	events map[trace.Name]bool
}

func (c *comparer) group() []Finding {
	slices.SortFunc(c.differences, c.byWeight)
	differences := c.differences[:min(len(c.differences), maxGrouped)]
	ranks := map[*difference]int{}
	for _, d := range differences {
		ranks[d] = c.telling(d)
	}
	slices.SortStableFunc(differences, func(a, b *difference) int { return cmp.Compare(ranks[b], ranks[a]) })

	causes := c.byOperation(differences)
	causes = c.absorb(causes, ranks)
	slices.SortStableFunc(causes, func(a, b *cause) int {
		return cmp.Or(cmp.Compare(b.level, a.level), cmp.Compare(min(ranks[b.lead], isNew), min(ranks[a.lead], isNew)),
			cmp.Compare(b.lead.evidence, a.lead.evidence))
	})
	var findings []Finding
	for _, found := range causes {
		finding := c.describe(found.lead)
		finding.Level, finding.Related = found.level, found.members-1
		findings = append(findings, finding)
	}
	return findings
}

// byWeight is a total order, so that the result does not depend on the order of maps.
func (c *comparer) byWeight(a, b *difference) int {
	if order := cmp.Or(cmp.Compare(b.level, a.level), cmp.Compare(b.evidence, a.evidence),
		cmp.Compare(a.examples[0].rank, b.examples[0].rank)); order != 0 {
		return order
	}
	key := func(d *difference) []string { return c.texts(append([]trace.Name{d.endpoint, d.Within}, d.Events...)) }
	return cmp.Or(slices.Compare(key(a), key(b)), cmp.Compare(a.Type, b.Type), cmp.Compare(b.feature.calls, a.feature.calls))
}

// How much a difference tells of its cause.
const (
	isConsequence = iota
	isRemainder   // what was usual has become more so
	isOwn         // the operation itself behaves differently, or is slower
	isDeparture   // it takes a turn that it seldom took, or the delay is in itself
	isNew
	isFailure
)

func (c *comparer) telling(d *difference) int {
	switch {
	case d.Type == Slower && d.latency.IsOwn:
		return isDeparture
	case d.Type == Slower:
		return isOwn
	case d.feature.kind == hasError:
		return isConsequence
	case d.rises() && d.feature.kind == hasSequence && c.failureOf(d) >= 0 && c.isOwn(d):
		return isFailure
	case !c.isOwn(d) || d.feature.kind == hasSequence && !c.branches(d):
		return isConsequence
	case d.Type == New:
		return isNew
	case d.rises() && d.baselineShare.Value() < 0.5:
		return isDeparture
	case d.rises():
		return isRemainder
	default:
		return isOwn
	}
}

// isOwn says whether a difference remains among the traces that reach its operation.
func (c *comparer) isOwn(d *difference) bool {
	ours, theirs := d.share, d.baselineShare
	if operation := c.base(d.Within); operation != sequence.Top {
		ours.Of, theirs.Of = c.canary.endpoints[d.endpoint].tracesWith(operation), c.baseline.endpoints[d.endpoint].tracesWith(operation)
	}
	if !d.rises() {
		ours, theirs = theirs, ours
	}
	return d.Type == New && theirs.Of > 0 || c.errorLimit().IsPassed(ours, theirs)
}

// branches says whether the other side comes as far as a sequence's last event, so that this is where the two part.
func (c *comparer) branches(d *difference) bool {
	other := c.canary
	if d.rises() {
		other = c.baseline
	}
	return len(d.Events) == 1 || len(c.alternatives(other, d)) > 0
}

// byOperation takes differences with the most telling first.
func (c *comparer) byOperation(differences []*difference) (causes []*cause) {
	for _, d := range differences {
		events := map[trace.Name]bool{}
		for _, event := range d.Events {
			if event >= 0 {
				events[c.base(event)] = true
			}
		}
		own := &cause{lead: d, members: 1, level: d.level, events: events}
		at := slices.IndexFunc(causes, func(other *cause) bool { return c.isSameOperation(other, own) })
		if at < 0 {
			causes = append(causes, own)
			continue
		}
		// A handful of odd traces must not speak for a change in many.
		if first := causes[at]; d.level > first.level || d.level == first.level && d.affected() > 4*first.lead.affected() {
			first.lead = d
		}
		causes[at].take(own)
	}
	return causes
}

func (c *comparer) isSameOperation(a, b *cause) bool {
	if (a.lead.Type == Slower) != (b.lead.Type == Slower) || c.base(a.lead.Within) != c.base(b.lead.Within) {
		return false
	}
	if a.lead.Within != sequence.Top || len(b.events) == 0 && b.lead.feature.kind == hasError {
		return true
	}
	for event := range b.events {
		if a.events[event] {
			return true
		}
	}
	return false
}

func (c *cause) take(other *cause) {
	c.members, c.level = c.members+other.members, max(c.level, other.level)
	maps.Copy(c.events, other.events)
}

// absorb folds each cause into one that explains it, until none is left that another explains.
func (c *comparer) absorb(causes []*cause, ranks map[*difference]int) []*cause {
	calls := c.callGraph()
	for i, effect := range slices.Backward(slices.Clone(causes)) {
		at := slices.IndexFunc(causes, func(other *cause) bool { return other != effect && c.explains(other, effect, calls, ranks) })
		if at >= 0 {
			causes[at].take(effect)
			causes = slices.Delete(causes, i, i+1)
		}
	}
	return causes
}

func (c *comparer) explains(origin, effect *cause, calls *graph, ranks map[*difference]int) bool {
	from, to := origin.lead, effect.lead
	if from.Type != Slower && to.Type == Slower {
		// Other calls take another time.
		return !to.latency.IsOwn && origin.level >= effect.level && from.endpoint == to.endpoint &&
			(to.Within == c.base(from.Within) || calls.reaches(to.Within, c.base(from.Within)))
	} else if from.Type == Slower && to.Type != Slower {
		return false
	}
	if from.Within == sequence.Top && to.Within == sequence.Top {
		return ranks[to] == isConsequence && ranks[from] > isConsequence && origin.level >= effect.level
	}
	isBelow := calls.reaches(c.base(to.Within), c.base(from.Within))
	if from.Type == Slower {
		return isBelow && origin.level >= effect.level && (!to.latency.IsOwn || effect.level < Proven)
	}
	if isBelow && ranks[from] > isConsequence && min(ranks[from], isNew) >= min(ranks[to], isNew) && 2*from.affected() >= to.affected() {
		return true
	}
	isAbove := calls.reaches(c.base(from.Within), c.base(to.Within))
	return isAbove && origin.level >= effect.level && (ranks[to] == isConsequence || ranks[to] < ranks[from] && ranks[to] < isNew)
}
