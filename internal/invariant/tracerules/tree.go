package tracerules

import (
	"cmp"
	"math"
	"slices"
	"sort"

	"tracegate.dev/tracegate/internal/trace"
)

// treeOrder is the order among the names of a tree. A span comes before those
// below it, and a branch before a sibling branch that starts after it has ended.
type treeOrder struct {
	// Row a holds b if some b is before some a; if some a is after every b; if some a is before every b.
	before, unfollowed, unpreceded bitMatrix
}

func (o *treeOrder) matrices() [3]*bitMatrix {
	return [...]*bitMatrix{&o.before, &o.unfollowed, &o.unpreceded}
}

// extent is the time from a branch's first start to its last end.
type extent struct{ start, end int64 }

// treeWalker works out a treeOrder in time linear in the spans, but for sorting siblings.
type treeWalker struct {
	extents  []extent
	siblings []int
	// By span: the names in its branch, and those outside it that are before it, not before it and not after it.
	branch, before, notBefore, notAfter bitMatrix
	// By place among sorted siblings: the names in at least one, and two, of the branches up to there.
	once, twice bitMatrix
}

func (w *treeWalker) order(spans []trace.Event, rows int, rowOf func(trace.Name) int, order *treeOrder) {
	for _, m := range order.matrices() {
		m.reset(rows, rows)
	}
	if rows < 1 {
		return
	}
	for _, m := range []*bitMatrix{&w.branch, &w.before, &w.notBefore, &w.notAfter} {
		m.reset(len(spans), rows)
	}
	w.measureBranches(spans, rowOf)
	// The roots of an incomplete tree may be related in any way.
	w.listSiblings(spans, 0, len(spans))
	for _, root := range w.siblings {
		w.extents[root] = extent{math.MinInt64, math.MaxInt64}
	}
	w.orderSiblings(rows)
	for i := range spans {
		before, notBefore, notAfter := w.before.row(i), w.notBefore.row(i), w.notAfter.row(i)
		if row := rowOf(spans[i].Name); row >= 0 {
			order.before.row(row).addAll(before)
			for word, below := range w.branch.row(i) {
				order.unfollowed.row(row)[word] |= ^(notBefore[word] | below)
				order.unpreceded.row(row)[word] |= ^notAfter[word]
			}
			before.add(row)
			notAfter.add(row)
		}
		w.listSiblings(spans, i+1, i+int(spans[i].Size))
		for _, child := range w.siblings {
			copy(w.before.row(child), before)
			copy(w.notBefore.row(child), notBefore)
			copy(w.notAfter.row(child), notAfter)
		}
		w.orderSiblings(rows)
	}
}

func (w *treeWalker) listSiblings(spans []trace.Event, from, to int) {
	w.siblings = w.siblings[:0]
	for at := from; at < to; at += int(spans[at].Size) {
		w.siblings = append(w.siblings, at)
	}
}

func (w *treeWalker) measureBranches(spans []trace.Event, rowOf func(trace.Name) int) {
	w.extents = slices.Grow(w.extents[:0], len(spans))[:len(spans)]
	for i := range slices.Backward(spans) {
		span := &spans[i]
		whole := extent{span.Start, max(span.End, span.Start+1)}
		if span.Start == trace.NoTime || span.End == trace.NoTime {
			whole.end = math.MaxInt64
		}
		if row := rowOf(span.Name); row >= 0 {
			w.branch.row(i).add(row)
		}
		for child := i + 1; child < i+int(span.Size); child += int(spans[child].Size) {
			w.branch.row(i).addAll(w.branch.row(child))
			whole = extent{min(whole.start, w.extents[child].start), max(whole.end, w.extents[child].end)}
		}
		w.extents[i] = whole
	}
}

func (w *treeWalker) orderSiblings(rows int) {
	siblings, extents := w.siblings, w.extents
	if len(siblings) < 2 {
		return
	}
	slices.SortFunc(siblings, func(a, b int) int { return cmp.Compare(extents[a].start, extents[b].start) })
	w.addOthers(&w.notAfter, rows, func(span, other int) bool { return extents[other].start < extents[span].end })
	slices.SortFunc(siblings, func(a, b int) int { return cmp.Compare(extents[a].end, extents[b].end) })
	w.addOthers(&w.before, rows, func(span, other int) bool { return extents[other].end <= extents[span].start })
	slices.Reverse(siblings)
	w.addOthers(&w.notBefore, rows, func(span, other int) bool { return extents[other].end > extents[span].start })
}

// addOthers gives each sibling the names of the other branches that it takes, which must be the first ones.
func (w *treeWalker) addOthers(to *bitMatrix, rows int, takes func(span, other int) bool) {
	w.once.reset(len(w.siblings)+1, rows)
	w.twice.reset(len(w.siblings)+1, rows)
	for i, span := range w.siblings {
		for word, names := range w.branch.row(span) {
			w.twice.row(i + 1)[word] = w.twice.row(i)[word] | w.once.row(i)[word]&names
			w.once.row(i + 1)[word] = w.once.row(i)[word] | names
		}
	}
	for i, span := range w.siblings {
		taken := sort.Search(len(w.siblings), func(j int) bool { return !takes(span, w.siblings[j]) })
		for word, own := range w.branch.row(span) {
			if i >= taken {
				own = 0
			}
			to.row(span)[word] |= w.twice.row(taken)[word] | w.once.row(taken)[word]&^own
		}
	}
}
