package compare

import (
	"math"
	"regexp"
	"slices"

	"tracegate.dev/tracegate/internal/sequence"
	"tracegate.dev/tracegate/internal/trace"
)

// callLevels are the numbers of calls to one event that count as behaviour when passed.
var callLevels = []int32{4, 16, 64}

// Vocabulary is what the two sides of a comparison share.
type Vocabulary struct {
	names      *trace.Names
	dictionary *sequence.Dictionary
	isError    []bool
}

var namesAnError = regexp.MustCompile(`(?i)(^|[^a-z])(err(or|ors|ored)?|fail(s|ed|ure)?|exception|panic|fatal|timeout|timed out)($|[^a-z])` +
	`|[a-z](?-i:Error|Failed|Exception)\b|(^|[^\d./])5\d\d($|[^\w./])`)

// NewVocabulary takes the names of both logs, once those have been read.
func NewVocabulary(names *trace.Names, dictionary *sequence.Dictionary) *Vocabulary {
	v := &Vocabulary{names: names, dictionary: dictionary, isError: make([]bool, names.Len())}
	for name := range trace.Name(names.Len()) {
		// Flat logs often have no status, and say it in the event's name.
		v.isError[name] = names.IsError(name) || namesAnError.MatchString(names.Text(name))
	}
	return v
}

// base returns a name without its error mark, and a marker as it is.
func (v *Vocabulary) base(name trace.Name) trace.Name {
	if name < 0 {
		return name
	}
	return v.names.Base(name)
}

func (v *Vocabulary) anyError(names ...trace.Name) bool {
	return slices.ContainsFunc(names, func(name trace.Name) bool { return name >= 0 && v.isError[name] })
}

// Collector fills a Profile, for one goroutine.
type Collector struct {
	Profile
	vocabulary *Vocabulary
	baseline   *sequence.Counts
	calls      []int32 // by name; all zero between uses

	// Of the trace at hand.
	current  *endpoint
	identity int64
	id       []byte
	example  example
}

// NewCollector returns a collector of the canary or, given no counts, of the baseline.
func (v *Vocabulary) NewCollector(baseline *sequence.Counts) *Collector {
	return &Collector{vocabulary: v, baseline: baseline, calls: make([]int32, v.names.Len())}
}

// Add counts a trace, whose sequences are given.
func (c *Collector) Add(t *trace.Trace, distinct []sequence.ID) {
	root := sequence.Top
	if t.IsTree {
		root = c.vocabulary.base(t.Events[0].Name)
	}
	c.current, c.identity = c.endpoint(root), t.Events[0].Ordinal
	c.id, c.example = t.ID, example{rank: rankOf(t.ID)}
	c.current.traces++
	if c.baseline != nil && slices.ContainsFunc(distinct, func(id sequence.ID) bool { return c.baseline.Holding(id) == 0 }) {
		c.current.unknown++
	}
	for _, id := range distinct {
		c.has(feature{kind: hasSequence, subject: int32(id)})
	}
	if slices.ContainsFunc(t.Events, func(event trace.Event) bool { return c.vocabulary.isError[event.Name] }) {
		c.has(feature{kind: hasError})
	}
	if t.IsTree {
		c.addTree(t.Events)
	} else {
		c.addFlat(t.Events)
	}
}

func (c *Collector) addTree(spans []trace.Event) {
	for i, span := range spans {
		name := c.vocabulary.base(span.Name)
		below := spans[i+1 : i+int(span.Size)]
		if timed := c.took(name, span.Start, span.End, &spans[i]); timed != nil && len(below) > 0 {
			timed.own.Add(span.End - span.Start - waitedFor(below))
		}
		c.countCalls(name, below)
	}
}

// waitedFor returns how long the topmost of some spans took together.
func waitedFor(spans []trace.Event) int64 {
	sum, from, to := int64(0), int64(math.MaxInt64), int64(trace.NoTime)
	for at := 0; at < len(spans); at += int(spans[at].Size) {
		if span := &spans[at]; span.End != trace.NoTime {
			sum, from, to = sum+span.End-span.Start, min(from, span.Start), max(to, span.End)
		}
	}
	return min(sum, max(0, to-from))
}

// addFlat takes the time since the event before as the duration of an event that has no end.
func (c *Collector) addFlat(events []trace.Event) {
	previous, last := int64(trace.NoTime), int64(trace.NoTime)
	for i, event := range events {
		if name := c.vocabulary.base(event.Name); event.End == trace.NoTime {
			c.took(name, previous, event.Start, &events[i])
		} else {
			c.took(name, event.Start, event.End, &events[i])
		}
		previous, last = event.Start, max(last, event.Start, event.End)
	}
	c.took(sequence.Top, events[0].Start, last, &trace.Event{Start: events[0].Start, End: last})
	c.countCalls(sequence.Top, events)
}

func (c *Collector) countCalls(within trace.Name, below []trace.Event) {
	if len(below) <= int(callLevels[0]) {
		return
	}
	for at := 0; at < len(below); at += int(below[at].Size) {
		name := c.vocabulary.base(below[at].Name)
		if slices.Contains(callLevels, c.calls[name]) {
			c.has(feature{kind: hasManyCalls, subject: int32(name), within: within, calls: c.calls[name]})
		}
		c.calls[name]++
	}
	for at := 0; at < len(below); at += int(below[at].Size) {
		c.calls[c.vocabulary.base(below[at].Name)] = 0
	}
}

func (c *Collector) has(key feature) { c.count(entry(c.current.features, key), c.example.rank) }

// took counts the time from start to end for an event, which was recorded as given, and keeps
// the slowest traces as examples. It returns where the duration was counted, if it was.
func (c *Collector) took(event trace.Name, start, end int64, recorded *trace.Event) *timing {
	timed, rank := entry(c.current.events, event), c.example.rank
	isTimed := start != trace.NoTime && end != trace.NoTime
	if isTimed {
		rank = start - end
	}
	if !c.count(&timed.tally, rank) {
		return nil
	}
	if recorded.Start == trace.NoTime {
		timed.noStart++
	}
	if recorded.End == trace.NoTime {
		timed.noEnd++
	}
	if !isTimed {
		return nil
	}
	timed.durations.Add(end - start)
	return timed
}

// count says whether this is the first time that the trace counts there.
func (c *Collector) count(in *tally, rank int64) bool {
	if in.traces > 0 && in.latest == c.identity {
		return false
	}
	in.traces, in.latest = in.traces+1, c.identity
	if in.examples.wants(rank) {
		if c.example.id == "" {
			c.example.id = string(c.id)
		}
		in.examples.add(example{rank, c.example.id})
	}
	return true
}
