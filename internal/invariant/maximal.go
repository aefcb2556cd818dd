package invariant

import (
	"cmp"
	"context"
	"math/bits"
	"slices"
)

// row is a set of frequent items, with the number of units that have just those.
type row[M mask] struct {
	items M
	units int64
}

// search finds maximal itemsets depth first. Items are numbered from the
// commonest to the rarest. A node is an itemset, the head, with the items that
// may still join it, the tail. It tries the tail from its rare end, so an
// itemset is always found before its subsets, and is maximal unless one found
// earlier contains it.
type search[M mask] struct {
	least int64
	found []row[M]
	work  work

	// levels and known hold the buffers of each depth.
	levels [][]row[M]
	known  [][]M

	counts [maxFrequentItems]int64
	// lastPlace says, by hash, where focus last put a set.
	lastPlace [1 << hashBits]int32
	branches  []*branch[M]
	// These are the buffers of visitInOneWord.
	oneWord  *search[[1]uint64]
	narrowed [][1]uint64
}

func newSearch[M mask](least int64, depths int, shared *budget) *search[M] {
	return &search[M]{least: least, work: work{budget: shared}, levels: make([][]row[M], depths), known: make([][]M, depths)}
}

func maximalItemsets[M mask](ctx context.Context, table *Table, items []Item, least int64) ([]Invariant, error) {
	if len(items) == 0 {
		return []Invariant{}, nil
	}
	s := newSearch[M](least, len(table.Attributes)+1, new(budget))
	s.levels[0] = tableRows[M](table, items)
	var head, tail M
	for item := range items {
		tail = toggle(tail, item)
	}
	if err := cmp.Or(s.visit(ctx, 0, head, tail, nil), s.work.settle(ctx)); err != nil {
		return nil, err
	}
	return rank(s.found, items), nil
}

func tableRows[M mask](table *Table, items []Item) []row[M] {
	// numbers holds each frequent item's number plus one.
	numbers := table.valueCounters()
	for number, item := range items {
		numbers[item.Attribute][item.Value] = int64(number + 1)
	}
	rows := make([]row[M], len(table.Patterns))
	for i, pattern := range table.Patterns {
		rows[i].units = pattern.Units()
		for a, code := range pattern.Codes {
			if number := int(numbers[a][code]) - 1; number >= 0 {
				rows[i].items[number>>6] |= 1 << (number & 63)
			}
		}
	}
	slices.SortFunc(rows, func(a, b row[M]) int { return compareMasks(a.items, b.items) })
	return rows
}

// visit finds the maximal itemsets that lie between head and head plus tail.
// levels[depth] holds the rows that contain head, and earlier has at least
// those of the itemsets found so far that do.
func (s *search[M]) visit(ctx context.Context, depth int, head, tail M, earlier []M) error {
	rows := s.levels[depth]
	head, tail = s.narrow(rows, head, tail)
	if anyContains(earlier, union(head, tail)) {
		return nil
	}
	if units := unitsWith(rows, tail); units >= s.least {
		s.found = append(s.found, row[M]{union(head, tail), units})
		s.work.itemsets++
		return nil
	}
	s.focus(depth, earlier, head, tail)
	if depth == 0 && len(tail) == 1 && len(rows) >= manyRows {
		return s.branchOut(ctx, head, tail)
	}
	for item := highest(tail); item >= 0; item = highest(tail) {
		if len(tail) > 1 && item < 64 {
			return s.visitInOneWord(ctx, rows, s.known[depth], head, tail)
		}
		if err := s.work.spend(ctx, (len(rows)+len(s.known[depth])+1)*len(tail)); err != nil {
			return err
		}
		rows = cut(rows, tail)
		tail, s.levels[depth+1] = toggle(tail, item), having(rows, s.levels[depth+1], item)
		before := len(s.found)
		if err := s.visit(ctx, depth+1, toggle(head, item), tail, s.known[depth]); err != nil {
			return err
		}
		s.know(depth, s.found[before:])
	}
	return nil
}

func (s *search[M]) know(depth int, found []row[M]) {
	known := slices.Grow(s.known[depth], len(found))
	for i := range found {
		known = append(known, found[i].items)
	}
	s.known[depth] = known
}

// visitInOneWord goes on from a node whose tail has only the 64 commonest items, which is several times
// quicker on masks of one word. The rows and the known itemsets all contain the head, so it can be left out.
func (s *search[M]) visitInOneWord(ctx context.Context, rows []row[M], known []M, head, tail M) error {
	if s.oneWord == nil {
		s.oneWord = newSearch[[1]uint64](s.least, len(s.levels), s.work.budget)
	}
	inner := s.oneWord
	inner.levels[0], inner.found = inner.levels[0][:0], inner.found[:0]
	for _, r := range rows {
		inner.levels[0] = append(inner.levels[0], row[[1]uint64]{[1]uint64{r.items[0]}, r.units})
	}
	inner.levels[0], s.narrowed = cut(inner.levels[0], [1]uint64{tail[0]}), s.narrowed[:0]
	for _, set := range known {
		s.narrowed = append(s.narrowed, [1]uint64{set[0] & tail[0]})
	}
	err := inner.visit(ctx, 0, [1]uint64{}, [1]uint64{tail[0]}, s.narrowed)
	s.found = slices.Grow(s.found, len(inner.found))
	for _, set := range inner.found {
		items := head
		items[0] |= set.items[0]
		s.found = append(s.found, row[M]{items, set.units})
	}
	return cmp.Or(err, inner.work.settle(ctx))
}

// narrow moves the items that every row has from tail to head, and drops those that too few have.
func (s *search[M]) narrow(rows []row[M], head, tail M) (M, M) {
	total := s.count(rows, tail)
	for w := range len(tail) {
		for word := tail[w]; word != 0; word &= word - 1 {
			item := w*64 + bits.TrailingZeros64(word)
			switch count := s.counts[item]; {
			case count == total:
				head, tail = toggle(head, item), toggle(tail, item)
			case count < s.least:
				tail = toggle(tail, item)
			}
			s.counts[item] = 0
		}
	}
	return head, tail
}

// count leaves the units of each item in counts, and returns those of all rows.
// Neighbouring rows are much alike, so it only looks at where an item's runs
// of rows begin and end: each run adds the running total at its end, less that at its start.
func (s *search[M]) count(rows []row[M], tail M) (total int64) {
	var previous M
	for i := 0; i <= len(rows); i++ {
		var next row[M]
		if i < len(rows) {
			next = rows[i]
		}
		for w := range len(tail) {
			for word := (previous[w] ^ next.items[w]) & tail[w]; word != 0; word &= word - 1 {
				count := &s.counts[w*64+bits.TrailingZeros64(word)]
				*count = total - *count
			}
		}
		previous, total = next.items, total+next.units
	}
	return total
}

// anyContains starts with the latest set, which is the likeliest.
func anyContains[M mask](sets []M, items M) bool {
	for _, set := range slices.Backward(sets) {
		if intersection(set, items) == items {
			return true
		}
	}
	return false
}

// focus leaves in known[depth] the earlier itemsets that contain head. Cut
// down to head and tail, most of them are alike, and it drops most repeats.
func (s *search[M]) focus(depth int, earlier []M, head, tail M) {
	whole, known := union(head, tail), s.known[depth][:0]
	for sets := range slices.Chunk(earlier, 64) {
		for found := containing(sets, head); found != 0; found &= found - 1 {
			set := intersection(sets[bits.TrailingZeros64(found)], whole)
			if last := &s.lastPlace[hash(set)]; int(*last) >= len(known) || known[*last] != set {
				*last, known = int32(len(known)), append(known, set)
			}
		}
	}
	s.known[depth] = known
}

// containing marks which of up to 64 sets have the items, with no branch to mispredict.
func containing[M mask](sets []M, items M) (marks uint64) {
	for _, set := range slices.Backward(sets) {
		marks = marks<<1 | uint64(oneIf(intersection(set, items) == items))
	}
	return marks
}

func unitsWith[M mask](rows []row[M], set M) (units int64) {
	for _, r := range rows {
		if intersection(r.items, set) == set {
			units += r.units
		}
	}
	return units
}

// cut keeps only the tail's items in each row, in place. Neighbours that have become equal are joined, which
// keeps deep levels small. Like having, it takes no branch on a row, which a processor could not predict.
func cut[M mask](rows []row[M], tail M) []row[M] {
	last, at := row[M]{items: intersection(rows[0].items, tail)}, 0
	for _, r := range rows {
		items := intersection(r.items, tail)
		differs := oneIf(items != last.items)
		at, last = at+differs, row[M]{items, last.units&int64(differs-1) + r.units}
		rows[at] = last
	}
	return rows[:at+1]
}

// having puts the rows that have an item into a buffer.
func having[M mask](rows, buffer []row[M], item int) []row[M] {
	buffer, count := slices.Grow(buffer[:0], len(rows))[:len(rows)], 0
	for i := range rows {
		buffer[count] = rows[i]
		count += oneIf(has(rows[i].items, item))
	}
	return buffer[:count]
}

func oneIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}
