package trace

import (
	"cmp"
	"math"
	"slices"

	"tracegate.dev/tracegate/internal/format"
	"tracegate.dev/tracegate/internal/intern"
	"tracegate.dev/tracegate/internal/problem"
)

const (
	maxTraceEvents = 5_000_000
	maxTraceSpans  = 1_000_000
)

// assembler joins fragments into traces, for one goroutine.
type assembler struct {
	isTree  bool
	ignored []bool
	visit   Visitor

	ids     intern.Table
	chains  []chain
	pieces  []piece
	ordered [][]byte
	events  []Event
	shared  idSplitter
	tree    treeBuilder
	trace   Trace

	stats    Stats
	seen     []bool
	from, to int64
}

// chain is the list of one trace's pieces.
type chain struct {
	first, last int32
	size        int32 // of their events, in bytes
	excluded    exclusion
}

type piece struct {
	events []byte
	next   int32 // 0 ends the list
}

func newAssembler(isTree bool, names *Names, ranks []int32, ignored []bool, visit Visitor) *assembler {
	return &assembler{
		isTree: isTree, ignored: ignored, visit: visit, tree: treeBuilder{ranks: ranks, ignored: ignored},
		shared: idSplitter{names: names, ranks: ranks},
		seen:   make([]bool, len(ranks)), from: math.MaxInt64, to: NoTime,
	}
}

func (a *assembler) visitPartition(block []byte) error {
	a.ids.Reset()
	a.chains, a.pieces = a.chains[:0], a.pieces[:0]
	for len(block) > 0 {
		id, excluded, events, rest := cutFragment(block)
		block = rest
		at := int32(len(a.pieces))
		a.pieces = append(a.pieces, piece{events: events})
		if number, added := a.ids.Intern(id); added {
			a.chains = append(a.chains, chain{first: at, last: at, size: int32(len(events)), excluded: excluded})
		} else {
			c := &a.chains[number]
			a.pieces[c.last].next, c.last, c.excluded = at, at, c.excluded|excluded
			c.size += int32(len(events))
		}
	}
	for number, c := range a.chains {
		switch {
		case c.excluded&beforeWindow != 0:
			a.stats.skip(SkippedBeforeWindow, 1)
		case c.excluded&unsettled != 0:
			a.stats.skip(SkippedUnsettled, 1)
		default:
			if err := a.visitTrace(a.ids.Key(int32(number)), c); err != nil {
				return err
			}
		}
	}
	return nil
}

// decode puts a trace's events into a.events.
func (a *assembler) decode(id []byte, c chain) error {
	limit, unit := maxTraceEvents, "events"
	if a.isTree {
		limit, unit = maxTraceSpans, "spans"
	}
	// Growing step by step would take several times the memory of a long trace.
	a.events = slices.Grow(a.events[:0], min(int(c.size)/headSize, limit+batchBytes<<maxDoublings/headSize))
	a.tree.links = a.tree.links[:0]
	for _, records := range a.inLogOrder(c) {
		a.events, a.tree.links = decodeEvents(records, a.isTree, a.events, a.tree.links)
		if len(a.events) > limit {
			return problem.New(problem.LimitExceeded, "Trace %.60q has over %d %s, which is the limit; check spec.fields.trace.", id, limit, unit)
		}
	}
	return nil
}

// inLogOrder returns the records of a trace's pieces, which goroutines have handed on in any order. That spares most of the sorting.
func (a *assembler) inLogOrder(c chain) [][]byte {
	a.ordered = append(a.ordered[:0], a.pieces[c.first].events)
	for at := c.first; at != c.last; {
		at = a.pieces[at].next
		a.ordered = append(a.ordered, a.pieces[at].events)
	}
	if len(a.ordered) > 1 {
		slices.SortFunc(a.ordered, func(a, b []byte) int { return cmp.Compare(firstOrdinal(a), firstOrdinal(b)) })
	}
	return a.ordered
}

func (a *assembler) visitTrace(key []byte, c chain) error {
	id, ofOneCopy := format.SplitTraceKey(key)
	if err := a.decode(id, c); err != nil {
		return err
	}
	a.dropCopies(ofOneCopy)
	events, ok := a.shared.split(a.events, a.tree.links, &a.stats)
	if !ok {
		return problem.New(problem.LimitExceeded,
			"Trace %.60q has over %d spans with one id, which is the limit; give its spans ids of their own.", id, maxSpansOfOneID)
	}
	sortByTime(events)
	if a.isTree {
		if events, ok = a.tree.build(events, &a.stats); !ok || a.shared.hidCycle {
			return problem.New(problem.MalformedData,
				"Trace %.60q has a span that is its own ancestor; correct its parents, or spec.fields.parent.", id)
		}
	} else if a.ignored != nil {
		events = slices.DeleteFunc(events, func(event Event) bool { return a.ignored[event.Name] })
		a.stats.skip(SkippedIgnored, int64(len(a.events)-len(events)))
	}
	if len(events) == 0 {
		return nil
	}
	a.count(events)
	a.trace.ID, a.trace.Events, a.trace.IsTree = id, events, a.isTree
	return a.visit(&a.trace)
}

// dropCopies keeps the first of the identical records that each hold the whole trace. A tree drops copies by span id.
func (a *assembler) dropCopies(ofOneCopy int) {
	if ofOneCopy == 0 || len(a.events) <= ofOneCopy || a.isTree {
		return
	}
	a.stats.skip(SkippedDuplicateTrace, int64(len(a.events)/ofOneCopy-1))
	slices.SortFunc(a.events, func(a, b Event) int { return cmp.Compare(a.Ordinal, b.Ordinal) })
	a.events = a.events[:ofOneCopy]
}

func (a *assembler) count(events []Event) {
	a.stats.Traces++
	a.stats.Events += int64(len(events))
	from, to, seen := a.from, a.to, a.seen
	for i := range events {
		event := &events[i]
		seen[event.Name] = true
		if event.Start != NoTime {
			from, to = min(from, event.Start), max(to, event.Start, event.End)
		}
	}
	a.from, a.to = from, to
}

// sortByTime keeps file order among equal times. A row without a time follows the row before it.
func sortByTime(events []Event) {
	insertionSort(events)
	if events[0].Start != NoTime || events[len(events)-1].Start == NoTime {
		return
	}
	slices.SortFunc(events, func(a, b Event) int { return cmp.Compare(a.Ordinal, b.Ordinal) })
	for i := 1; i < len(events); i++ {
		if events[i].Start == NoTime {
			events[i].Start = events[i-1].Start
		}
	}
	insertionSort(events)
}

// insertionSort is quickest on nearly ordered events, and gives way to a general sort on others.
func insertionSort(events []Event) {
	moves := 0
	for i := 1; i < len(events); i++ {
		if !isEarlier(&events[i], &events[i-1]) {
			continue
		}
		moved, at := events[i], i
		for ; at > 0 && isEarlier(&moved, &events[at-1]); at-- {
			events[at] = events[at-1]
		}
		events[at] = moved
		if moves += i - at; moves > 16*len(events) {
			slices.SortFunc(events, func(a, b Event) int { return cmp.Or(cmp.Compare(a.Start, b.Start), cmp.Compare(a.Ordinal, b.Ordinal)) })
			return
		}
	}
}

func isEarlier(a, b *Event) bool {
	return a.Start < b.Start || a.Start == b.Start && a.Ordinal < b.Ordinal
}
