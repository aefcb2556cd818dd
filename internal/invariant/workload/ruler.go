package workload

import (
	"fmt"
	"math"
	"math/bits"
	"slices"
	"strconv"
	"sync"
)

// ruler sorts numbers into cells: cell i ends at cuts[i], inclusive, and the
// last has no end. Counts by cell add up exactly, in whatever order.
type ruler struct {
	cuts []float64
	// ranks are those of the cuts, and then enough of the highest for a search to stay inside.
	ranks []uint64
	// starts has, for each value of a rank's leading bits, the number of cuts below it.
	starts [1<<leadingBits + 1]uint16
	// firstStep is that of a binary search among the most cuts that share their leading bits.
	firstStep uint64
}

const leadingBits = 16

func newRuler(cuts []float64) *ruler {
	slices.Sort(cuts)
	r := &ruler{cuts: slices.Compact(cuts)}
	for _, cut := range r.cuts {
		r.ranks = append(r.ranks, rankOf(cut))
		r.starts[rankOf(cut)>>(64-leadingBits)+1]++
	}
	span := 1 << bits.Len16(slices.Max(r.starts[:]))
	r.ranks, r.firstStep = append(r.ranks, slices.Repeat([]uint64{math.MaxUint64}, span)...), uint64(span/2)
	for i := 1; i < len(r.starts); i++ {
		r.starts[i] += r.starts[i-1]
	}
	return r
}

// rankOf rises with the number. Adding 0 makes one zero of two.
func rankOf(number float64) uint64 {
	word := int64(math.Float64bits(number + 0))
	return uint64(word ^ (word>>63 | math.MinInt64))
}

// cell takes the same steps for every number, so that it has no branch to mispredict.
func (r *ruler) cell(number float64) int {
	rank := rankOf(number)
	cell := uint64(r.starts[rank>>(64-leadingBits)])
	for step := r.firstStep; step > 0; step /= 2 {
		_, below := bits.Sub64(r.ranks[cell+step-1], rank, 0)
		cell += step & -below
	}
	return int(cell)
}

// roundRuler cuts at 0 and at all numbers of two significant digits from 1e-12 to 1e19, of either sign.
var roundRuler = sync.OnceValue(func() *ruler {
	cuts := []float64{0}
	for exponent := -13; exponent < 18; exponent++ {
		for leading := int64(10); leading < 100; leading++ {
			cut := scaled(leading, exponent)
			cuts = append(cuts, cut, -cut)
		}
	}
	return newRuler(cuts)
})

// zoomed returns a ruler that also has some hundred round steps from low to high.
func (r *ruler) zoomed(low, high float64) *ruler {
	exponent := int(math.Floor(math.Log10(high-low))) - 2
	step, cuts := scaled(1, exponent), slices.Clone(r.cuts)
	for steps := int64(low / step); float64(steps)*step <= high; steps++ {
		cuts = append(cuts, scaled(steps, exponent))
	}
	return newRuler(cuts)
}

// scaled returns the very number that a cell with this text is read as, which a product may miss.
func scaled(leading int64, exponent int) float64 {
	number, _ := strconv.ParseFloat(fmt.Sprintf("%de%d", leading, exponent), 64)
	return number
}

func addCounts(sum, counts []int64) {
	for i, count := range counts {
		sum[i] += count
	}
}
