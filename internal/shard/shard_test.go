package shard_test

import (
	"context"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tracegate.dev/tracegate/internal/problem"
	"tracegate.dev/tracegate/internal/shard"
	"tracegate.dev/tracegate/internal/shard/shardtest"
)

func TestEveryShardGetsAllValuesInOrder(t *testing.T) {
	require.NoError(t, shardtest.NewLocal(3).Run(t.Context(), func(ctx context.Context, group shard.Group) error {
		return shard.Together(ctx, group, func(group shard.Group) error {
			all, err := shard.Exchange(ctx, group, group.Index()*10)
			assert.Equal(t, []int{0, 10, 20}, all)
			return err
		})
	}))
	alone, err := shard.Exchange(t.Context(), nil, 7)
	require.NoError(t, err)
	assert.Equal(t, []int{7}, alone)
}

func TestAProblemInOneShardEndsAll(t *testing.T) {
	fault := problem.New(problem.MalformedData, "A row is bad.")
	for rounds := range 3 {
		require.NoError(t, shardtest.NewLocal(3).Run(t.Context(), func(ctx context.Context, group shard.Group) error {
			assert.Equal(t, fault, shard.Together(ctx, group, func(group shard.Group) error {
				if group.Index() == 1 {
					return fault
				}
				for range rounds {
					_, err := shard.Exchange(ctx, group, "text")
					assert.Equal(t, fault, err)
				}
				return nil
			}))
			return nil
		}))
	}
}

func TestARetriedShardThatNowFailsHasReadOtherData(t *testing.T) {
	local := shardtest.NewLocal(2)
	require.NoError(t, local.Run(t.Context(), func(ctx context.Context, group shard.Group) error {
		return shard.Together(ctx, group, func(shard.Group) error { return nil })
	}))
	err := shard.Together(t.Context(), local.Shard(1), func(shard.Group) error { return problem.New(problem.NoData, "It is gone.") })
	assert.ErrorIs(t, err, shard.ErrChanged)
}

func TestPartsShareKeysEvenly(t *testing.T) {
	const keys, count = 10_000, 5
	var sizes [count]int
	for key := range keys {
		owners := 0
		for index := range count {
			if (shard.Part{Index: index, Count: count}).HasKey([]byte(strconv.Itoa(key))) {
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
