package trace

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"tracegate.dev/tracegate/internal/format"
)

func TestRecordsKeepEventsOfAnySize(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	anySize := func() int64 { return int64(random.Uint64()) >> random.IntN(64) }
	for round := range 200 {
		var given events
		rows := &format.Batch{Len: format.BatchSize}
		var want []Event
		b := batch{isTree: round%2 == 0, fragments: make([]fragment, 1)}
		for row := range given.starts {
			given.starts[row], given.ends[row], rows.Ordinals[row] = anySize(), NoTime, anySize()
			if row > 0 && random.IntN(3) > 0 { // near the one before
				given.starts[row], rows.Ordinals[row] = given.starts[row-1]+given.starts[row]>>20, rows.Ordinals[row-1]+rows.Ordinals[row]>>24&math.MaxInt64
			}
			given.names[row], given.selected[row] = Name(random.IntN(2*maxNames+2)>>random.IntN(20)), uint8(random.IntN(4))
			given.links[row] = link{random.Uint64(), random.Uint64(), origin(random.Uint32())}
			if random.IntN(9) == 0 {
				given.starts[row] = NoTime
			} else if random.IntN(2) == 0 {
				given.ends[row] = anySize()
			}
			event := given.at(rows, row)
			if event.Size = 1; b.isTree {
				event.Size = int32(row)
			}
			want = append(want, event)
		}
		require.NoError(t, b.add(rows, &given))
		got, links := decodeEvents(slices.Grow(b.fragments[0].events, maxEventSize), b.isTree, nil, nil)
		require.Equal(t, want, got)
		if b.isTree {
			require.Equal(t, given.links[:], links)
		}
	}
}
