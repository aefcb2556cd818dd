package shard

import (
	"context"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tracegate.dev/tracegate/internal/problem"
)

func TestEveryShardGetsAllValuesInOrder(t *testing.T) {
	require.NoError(t, NewLocal(3).Run(t.Context(), func(ctx context.Context, group Group) error {
		return Together(ctx, group, func(group Group) error {
			all, err := Exchange(ctx, group, group.Index()*10)
			assert.Equal(t, []int{0, 10, 20}, all)
			return err
		})
	}))
	alone, err := Exchange(t.Context(), nil, 7)
	require.NoError(t, err)
	assert.Equal(t, []int{7}, alone)
}

func TestAProblemInOneShardEndsAll(t *testing.T) {
	fault := problem.New(problem.MalformedData, "A row is bad.")
	for rounds := range 3 {
		require.NoError(t, NewLocal(3).Run(t.Context(), func(ctx context.Context, group Group) error {
			assert.Equal(t, fault, Together(ctx, group, func(group Group) error {
				if group.Index() == 1 {
					return fault
				}
				for range rounds {
					_, err := Exchange(ctx, group, "text")
					assert.Equal(t, fault, err)
				}
				return nil
			}))
			return nil
		}))
	}
}

func TestARetriedShardThatNowFailsHasReadOtherData(t *testing.T) {
	local := NewLocal(2)
	require.NoError(t, local.Run(t.Context(), func(ctx context.Context, group Group) error {
		return Together(ctx, group, func(Group) error { return nil })
	}))
	err := Together(t.Context(), local.Shard(1), func(Group) error { return problem.New(problem.NoData, "It is gone.") })
	assert.ErrorIs(t, err, ErrChanged)
}

func TestPartsShareKeysEvenly(t *testing.T) {
	const keys, count = 10_000, 5
	var sizes [count]int
	for key := range keys {
		owners := 0
		for index := range count {
			if (Part{index, count}).HasKey([]byte(strconv.Itoa(key))) {
				sizes[index]++
				owners++
			}
		}
		require.Equal(t, 1, owners)
	}
	for _, size := range sizes {
		assert.InEpsilon(t, keys/count, size, 0.1)
	}
}
