package compare

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"slices"

	"tracegate.dev/tracegate/internal/sequence"
	"tracegate.dev/tracegate/internal/trace"
	"tracegate.dev/tracegate/internal/wording"
)

func (c *comparer) describe(d *difference) Finding {
	finding := Finding{
		Type: d.Type, Endpoint: c.text(d.endpoint), Within: c.text(d.Within), Sequence: c.texts(d.Events),
		Share: d.share.Value(), BaselineShare: d.baselineShare.Value(), Latency: d.latency, Examples: d.examples.ids(),
	}
	traces := "the traces"
	if d.endpoint != sequence.Top && d.endpoint != c.base(d.Within) && len(c.canary.endpoints) > 1 {
		traces = "the " + c.quoted(d.endpoint) + " traces"
	} else if len(c.canary.endpoints) > 1 {
		traces = "its traces"
	}
	shares := fmt.Sprintf("%s of %s (baseline: %s)", wording.Percent(finding.Share), traces, wording.Percent(finding.BaselineShare))
	action, changed := "", d.Within
	if d.Type != Slower {
		action, changed = c.action(d)
	}
	if c.baseline.endpoints[d.endpoint] == nil {
		finding.Event = finding.Endpoint
	} else if changed != d.endpoint {
		finding.Event = c.text(changed)
	}
	switch {
	case d.Type == Slower:
		percentile, of := fmt.Sprintf("%dth percentile", d.latency.Percentile), "time"
		if d.latency.Percentile == 50 {
			percentile = "median"
		}
		if d.latency.IsOwn {
			of = "time outside its calls"
		}
		finding.Message = fmt.Sprintf("%s is slower: the %s of its %s is %s (baseline: %s)",
			c.subject(d.Within), percentile, of, d.latency.Canary, d.latency.Baseline)
	case c.baseline.endpoints[d.endpoint] == nil:
		finding.Message = fmt.Sprintf("%s is an endpoint that the baseline lacks, with %s of all traces", c.quoted(d.endpoint),
			wording.Percent(float64(c.canary.endpoints[d.endpoint].traces)/float64(c.canary.Traces)))
	case d.Type == Missing:
		finding.Message = fmt.Sprintf("%s in none of %s (baseline: %s)", action, traces,
			wording.Percent(finding.BaselineShare))
	case d.rises():
		finding.Message = action + " in " + shares
	default:
		finding.Message = action + " in only " + shares
	}
	return finding
}

// action says what the traces with a difference's feature do, and which event is added or left out, if one is.
func (c *comparer) action(d *difference) (text string, changed trace.Name) {
	subject := c.subject(d.Within)
	switch {
	case d.feature.kind == hasError:
		return subject + " has an error", sequence.Top
	case d.feature.kind == hasManyCalls:
		return fmt.Sprintf("%s %s %s over %d times", subject, callVerb(d), c.quoted(d.Events[0]), d.feature.calls), d.Events[0]
	case d.Events[0] == sequence.Incomplete:
		return "spans are lost", sequence.Top
	}
	if failed := c.failureOf(d); failed >= 0 && c.names.IsError(failed) {
		return c.quoted(c.base(failed)) + " fails", sequence.Top
	}
	last, before, after := d.Events[len(d.Events)-1], d.Events[max(0, len(d.Events)-2)], ""
	if before >= 0 && len(d.Events) > 1 {
		after = " after " + c.quoted(before)
	}
	replaced := c.replaced(d)
	switch {
	case last == sequence.Start:
		return subject + " runs", sequence.Top
	case last == sequence.End && replaced >= 0 && replaced != before:
		return fmt.Sprintf("%s ends%s, skipping %s,", subject, after, c.quoted(replaced)), replaced
	case last == sequence.End:
		return subject + " ends" + cmp.Or(after, " without a call"), sequence.Top
	case replaced >= 0 && c.follows(d, replaced, last):
		return fmt.Sprintf("%s skips %s before %s", subject, c.quoted(replaced), c.quoted(last)), replaced
	default:
		return fmt.Sprintf("%s %s %s%s", subject, callVerb(d), c.quoted(last), cmp.Or(after, " first")), last
	}
}

func callVerb(d *difference) string {
	if d.Within == sequence.Top {
		return "has"
	}
	return "calls"
}

// failureOf returns the event that fails in a sequence, the innermost first, or a marker.
func (c *comparer) failureOf(d *difference) trace.Name {
	for _, event := range append(slices.Clone(d.Events), d.Within) {
		if c.anyError(event) {
			return event
		}
	}
	return sequence.End
}

// alternatives returns a side's sequences that differ from that of a difference in the last event alone.
func (c *comparer) alternatives(side Side, d *difference) []sequence.ID {
	if c.byContext == nil {
		c.byContext = map[string][]sequence.ID{}
		for id := range sequence.ID(c.dictionary.Len()) {
			key := c.context(c.dictionary.Sequence(id))
			c.byContext[key] = append(c.byContext[key], id)
		}
	}
	return slices.DeleteFunc(slices.Clone(c.byContext[c.context(d.Sequence)]), func(id sequence.ID) bool {
		return side.endpoints[d.endpoint].share(feature{kind: hasSequence, subject: int32(id)}).Count == 0
	})
}

func (c *comparer) context(s sequence.Sequence) string {
	key := binary.AppendVarint(nil, int64(c.base(s.Within)))
	for _, event := range s.Events[:len(s.Events)-1] {
		key = binary.AppendVarint(key, int64(event))
	}
	return string(key)
}

// replaced returns the event that has lost most where a sequence has gained, or a marker.
func (c *comparer) replaced(d *difference) trace.Name {
	replaced, most := sequence.End, 0.0
	if !d.rises() || len(d.Events) == 1 {
		return replaced
	}
	alternatives := c.alternatives(c.baseline, d)
	for _, id := range alternatives {
		key, events := feature{kind: hasSequence, subject: int32(id)}, c.dictionary.Sequence(id).Events
		was := c.baseline.endpoints[d.endpoint].share(key).Value()
		// What was commonest counts a little, for when too few traces have changed to show a loss.
		loss, last := max(0, was-c.canary.endpoints[d.endpoint].share(key).Value())+was/1000, events[len(events)-1]
		if key != d.feature && (loss > most || loss == most && c.text(last) < c.text(replaced)) {
			replaced, most = last, loss
		}
	}
	return replaced
}

// follows says whether the baseline has one event some time after another, in a difference's operation.
func (c *comparer) follows(d *difference, first, second trace.Name) bool {
	if c.orders[d.endpoint] == nil {
		c.orders[d.endpoint] = c.orderGraphs(d.endpoint)
	}
	order := c.orders[d.endpoint][c.base(d.Within)]
	return order != nil && order.reaches(first, second)
}

func (v *Vocabulary) subject(within trace.Name) string {
	if within == sequence.Top {
		return "the run"
	}
	return v.quoted(v.base(within))
}

func (v *Vocabulary) quoted(name trace.Name) string { return wording.Quoted(v.text(name)) }

func (v *Vocabulary) text(name trace.Name) string { return sequence.Text(v.names, name) }

func (v *Vocabulary) texts(names []trace.Name) (texts []string) {
	for _, name := range names {
		texts = append(texts, v.text(name))
	}
	return texts
}
