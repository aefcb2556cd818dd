package invariant

import (
	"cmp"
	"math/bits"
	"slices"
)

// rank turns masks into invariants, which share one array. Those with the most
// units come first, and equal ones are in the order of Invariant.Compare.
func rank[M mask](found []row[M], items []Item) []Invariant {
	inOrder := slices.SortedFunc(slices.Values(items), Item.compare)
	places := make([]int, len(items))
	for number, item := range items {
		places[number] = slices.Index(inOrder, item)
	}
	size := 0
	for i, set := range found {
		ordered := &found[i].items
		*ordered = *new(M)
		each(set.items, func(number int) {
			(*ordered)[places[number]>>6] |= 1 << (places[number] & 63)
			size++
		})
	}
	all := make(Invariant, 0, size)
	ranked := make([]Invariant, len(found))
	for i, key := range sortedKeys(found) {
		start := len(all)
		each(found[key.place()].items, func(place int) { all = append(all, inOrder[place]) })
		ranked[i] = slices.Clip(all[start:])
	}
	return ranked
}

// sortKey is the leading bits of what an itemset is ranked by, and then its place. Plain numbers sort several times quicker.
type sortKey uint64

const placeBits = 24

func (k sortKey) place() int { return int(k % (1 << placeBits)) }

func sortedKeys[M mask](found []row[M]) []sortKey {
	var most int64
	for i := range found {
		most = max(most, found[i].units)
	}
	keys, unitBits := make([]sortKey, len(found)), bits.Len64(uint64(most))
	for i := range found {
		leading := uint64(most-found[i].units)<<(64-unitBits) | ^bits.Reverse64(found[i].items[0])>>unitBits
		keys[i] = sortKey(leading>>placeBits<<placeBits | uint64(i))
	}
	slices.Sort(keys)
	for rest := keys; len(rest) > 0; {
		ties := 1
		for ties < len(rest) && rest[ties]>>placeBits == rest[0]>>placeBits {
			ties++
		}
		slices.SortFunc(rest[:ties], func(x, y sortKey) int {
			a, b := &found[x.place()], &found[y.place()]
			return cmp.Or(cmp.Compare(b.units, a.units), compareMasks(a.items, b.items))
		})
		rest = rest[ties:]
	}
	return keys
}
