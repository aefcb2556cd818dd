package trace

import (
	"cmp"
	"math/bits"
	"slices"
)

// link is the hashed id of a span, that of its parent, and for Zipkin where it is from.
type link struct {
	span, parent uint64
	origin       origin
}

// treeBuilder arranges spans as Trace describes, reusing its memory.
type treeBuilder struct {
	ranks   []int32
	ignored []bool
	links   []link

	slots    []int32 // an open hash table of spans by id, each plus one
	parents  []int32
	firsts   []int32 // where each span's children start in children; the roots are those of a span past the last
	children []int32
	stack    []frame
	arranged []Event
}

type frame struct {
	at        int   // in arranged, or -1 for what is left out
	next, end int32 // in children
}

// build takes spans in order of time, whose Size indexes links. It fails if some are their own ancestors.
func (b *treeBuilder) build(spans []Event, stats *Stats) (arranged []Event, ok bool) {
	delivered := len(spans)
	spans, forks := b.index(spans)
	if forks && hasCycle(b.links) {
		return nil, false
	}
	stats.skip(SkippedDuplicateSpan, int64(delivered-len(spans)))
	b.findChildren(spans)
	reached := b.arrange(spans)
	stats.skip(SkippedIgnored, int64(reached-len(b.arranged)))
	return b.arranged, reached == len(spans)
}

// index fills the hash table, and drops the spans that were delivered twice. It says whether an id has several parents.
func (b *treeBuilder) index(spans []Event) (kept []Event, forks bool) {
	b.slots = zeroed(b.slots, 2<<bits.Len(uint(len(spans))))
	kept = spans[:0]
	for _, span := range spans {
		slot := b.slotOf(b.links[span.Size].span, kept)
		if *slot == 0 {
			*slot = int32(len(kept)) + 1
		} else {
			twin := kept[*slot-1]
			forks = forks || b.links[twin.Size].parent != b.links[span.Size].parent
			if twin.Name == span.Name && twin.Start == span.Start && twin.End == span.End {
				continue
			}
		}
		kept = append(kept, span)
	}
	return kept, forks
}

func (b *treeBuilder) slotOf(id uint64, spans []Event) *int32 {
	mask := uint64(len(b.slots) - 1)
	for i := id & mask; ; i = (i + 1) & mask {
		if slot := &b.slots[i]; *slot == 0 || b.links[spans[*slot-1].Size].span == id {
			return slot
		}
	}
}

// findChildren is a counting sort by parent, which keeps the order of time.
func (b *treeBuilder) findChildren(spans []Event) {
	count := len(spans)
	b.parents, b.children, b.firsts = zeroed(b.parents, count), zeroed(b.children, count), zeroed(b.firsts, count+3)
	for i, span := range spans {
		parent := *b.slotOf(b.links[span.Size].parent, spans) - 1
		if parent < 0 {
			parent = int32(count)
		}
		b.parents[i] = parent
		b.firsts[parent+2]++
	}
	for i := 2; i < len(b.firsts); i++ {
		b.firsts[i] += b.firsts[i-1]
	}
	for i, parent := range b.parents {
		b.children[b.firsts[parent+1]] = int32(i)
		b.firsts[parent+1]++
	}
}

// arrange walks down from the roots, without recursion, and returns how many spans it reaches.
func (b *treeBuilder) arrange(spans []Event) (reached int) {
	b.arranged = slices.Grow(b.arranged[:0], len(spans))
	b.stack = append(b.stack[:0], frame{at: -1, next: b.firsts[len(spans)], end: b.firsts[len(spans)+1]})
	for len(b.stack) > 0 {
		top := &b.stack[len(b.stack)-1]
		if top.next == top.end {
			if top.at >= 0 {
				b.arranged[top.at].Size = int32(len(b.arranged) - top.at)
			}
			b.stack = b.stack[:len(b.stack)-1]
			continue
		}
		span := b.children[top.next]
		top.next++
		reached++
		below := frame{at: -1, next: b.firsts[span], end: b.firsts[span+1]}
		if (top.at >= 0 || len(b.stack) == 1) && (b.ignored == nil || !b.ignored[spans[span].Name]) {
			below.at = len(b.arranged)
			b.arranged = append(b.arranged, spans[span])
			b.orderOverlapping(b.children[below.next:below.end], spans)
		}
		b.stack = append(b.stack, below)
	}
	return reached
}

// orderOverlapping orders each run of siblings that overlap in time by name: which of them started first is chance.
func (b *treeBuilder) orderOverlapping(siblings []int32, spans []Event) {
	for len(siblings) > 1 && spans[siblings[0]].Start != NoTime {
		run, end := 0, spans[siblings[0]].Start+1
		for ; run < len(siblings) && spans[siblings[run]].Start < end; run++ {
			// An ignored span must not tie others together.
			if span := &spans[siblings[run]]; b.ignored == nil || !b.ignored[span.Name] {
				end = max(end, span.End, span.Start+1)
			}
		}
		if run > 1 {
			slices.SortStableFunc(siblings[:run], func(x, y int32) int { return cmp.Compare(b.ranks[spans[x].Name], b.ranks[spans[y].Name]) })
		}
		siblings = siblings[run:]
	}
}

func zeroed(numbers []int32, length int) []int32 {
	numbers = slices.Grow(numbers[:0], length)[:length]
	clear(numbers)
	return numbers
}
