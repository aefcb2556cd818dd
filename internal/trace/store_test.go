package trace

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestAStoreGivesBackWhatLiesInMemoryAndOnDisk(t *testing.T) {
	before := memoryBudget
	memoryBudget = 100_000
	t.Cleanup(func() { memoryBudget = before })
	s, err := newStore(1)
	require.NoError(t, err)
	defer s.close()
	source := rand.NewChaCha8([32]byte{1})
	random, want := rand.New(source), [3][]byte{}
	for range 100 {
		index, block := random.IntN(len(want)), make([]byte, 1+random.IntN(5000))
		_, _ = source.Read(block) // It cannot fail.
		_, err := s.put(index, block)
		require.NoError(t, err)
		want[index] = append(want[index], block...)
	}
	for index := range want {
		got, err := s.load(index, nil)
		require.NoError(t, err)
		require.Equal(t, want[index], got)
	}
	spilled, err := s.spill.Stat()
	require.NoError(t, err)
	require.InDelta(t, s.size-memoryBudget, spilled.Size(), 5000)
}
