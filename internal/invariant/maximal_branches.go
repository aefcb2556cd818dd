package invariant

import (
	"cmp"
	"context"
	"slices"
	"sync"
)

// Few branches are large, so it takes many at once to keep two cores busy. Their number does not go by the cores,
// since a branch works less the more itemsets it knows. It goes by the rows, of which each may hold copies.
const maxBranches, rowsInBranches = 16, 1 << 19

// manyRows are enough for a search to be worth its branches.
var manyRows = 4096

// branch is the search below one item of a node, on a goroutine of its own.
type branch[M mask] struct {
	*search[M]
	head, tail M
	// foundBefore is how many itemsets the node had when the branch began.
	foundBefore int
	running     sync.WaitGroup
	err         error
}

// branchOut is visit's loop for the top node.
func (s *search[M]) branchOut(ctx context.Context, head, tail M) (err error) {
	rows := s.levels[0]
	openBranches := min(maxBranches, 1+rowsInBranches/len(rows))
	for len(s.branches) < openBranches {
		s.branches = append(s.branches, &branch[M]{search: newSearch[M](s.least, len(s.levels), s.work.budget)})
	}
	for turn, idle := 0, 0; idle < openBranches; turn++ {
		b := s.branches[turn%openBranches]
		b.running.Wait()
		s.collect(b)
		item := highest(tail)
		if err = cmp.Or(err, b.err); err != nil || item < 0 {
			idle++
			continue
		}
		rows = cut(rows, tail)
		tail = toggle(tail, item)
		b.head, b.tail, b.levels[1], b.foundBefore = toggle(head, item), tail, having(rows, b.levels[1], item), len(s.found)
		earlier := s.known[0]
		b.work.steps += int64(len(rows) + len(earlier))
		b.running.Go(func() { b.err = cmp.Or(b.visit(ctx, 1, b.head, b.tail, earlier), b.work.settle(ctx)) })
	}
	return err
}

// collect takes the itemsets of a branch, but for those that lie within one which was found while it ran.
// No item of its tail can join them, so such a one, cut down to head and tail, is just the same.
func (s *search[M]) collect(b *branch[M]) {
	if len(b.found) == 0 {
		return
	}
	within := map[M]bool{}
	for _, set := range s.found[b.foundBefore:] {
		if intersection(set.items, b.head) == b.head {
			within[intersection(set.items, union(b.head, b.tail))] = true
		}
	}
	maximal := slices.DeleteFunc(b.found, func(set row[M]) bool { return within[set.items] })
	s.found, b.found = append(s.found, maximal...), b.found[:0]
	s.know(0, maximal)
}
