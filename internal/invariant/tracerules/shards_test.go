package tracerules

import (
	"context"
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"tracegate.dev/tracegate/internal/shard"
	"tracegate.dev/tracegate/internal/shard/shardtest"
	"tracegate.dev/tracegate/internal/trace"
)

// part returns a shard's traces, with names that are numbered in a way of its own.
func (m *memory) part(group shard.Group) Log {
	own, numbers := newMemory(), make([]trace.Name, m.names.Len())
	for _, name := range rand.New(rand.NewPCG(uint64(group.Index()), 1)).Perm(len(numbers)) {
		numbers[name] = own.name(m.names.Text(trace.Name(name)))
	}
	for _, t := range m.traces {
		if !shard.PartOf(group).HasKey(t.ID) {
			continue
		}
		copied := &trace.Trace{ID: t.ID, IsTree: t.IsTree}
		for _, event := range t.Events {
			event.Name = numbers[event.Name]
			copied.Events = append(copied.Events, event)
		}
		own.traces = append(own.traces, copied)
	}
	return Log{Each: own.each(1), Names: own.names, Shards: group}
}

// routines returns traces of the same steps, with a few left out, doubled, swapped or rare.
func routines(random *rand.Rand, traces, steps, rare int, isTree bool) *memory {
	log := newMemory()
	for range traces {
		var events []trace.Event
		for step := range steps {
			event := trace.Event{Name: log.name(fmt.Sprint("step", step)), Start: int64(10 * step), End: int64(10*step + 5 + random.IntN(7)), Size: 1}
			switch random.IntN(200 * steps) {
			case 0:
				continue
			case 1:
				events = append(events, event)
			case 2:
				event.Name = log.name(fmt.Sprint("step", random.IntN(steps)))
			}
			events = append(events, event)
		}
		events = append(events, trace.Event{Name: log.name(fmt.Sprint("end", random.IntN(rare))), Start: 1000, End: 1001, Size: 1})
		if isTree && random.IntN(20) > 0 {
			events[0].Size = int32(len(events))
		}
		added := log.addEvents(events, isTree)
		if isTree {
			added.ID = fmt.Append(nil, (len(log.traces)-1)/2*2) // Two selected branches of one tree.
		}
	}
	return log
}

func TestShardsMineAsOneProcessDoes(t *testing.T) {
	for seed, c := range []struct {
		traces, steps, rare int
		isTree              bool
		bounded             string
	}{
		{0, 3, 1, false, ""}, {2, 3, 2, false, ""}, {3, 3, 2, true, ""}, {900, 5, 3, false, ""}, {900, 5, 1, true, ""},
		{1200, 3, 900, true, "most common"}, {14_000, 30, 2, false, "random"}, {5000, 50, 2, true, "random"},
	} {
		log := routines(rand.New(rand.NewPCG(uint64(seed), 9)), c.traces, c.steps, c.rare, c.isTree)
		want, err := Mine(t.Context(), Log{Each: log.each(1), Names: log.names}, both)
		require.NoError(t, err)
		require.Contains(t, want.Bounded, c.bounded)
		got := make([]Mined, max(2, 7-seed))
		require.NoError(t, shardtest.NewLocal(len(got)).Run(t.Context(), func(ctx context.Context, group shard.Group) (err error) {
			got[group.Index()], err = Mine(ctx, log.part(group), both)
			return err
		}))
		for _, mined := range got {
			require.Equal(t, want, mined, "%+v", c)
		}
	}
}

func TestShardsWithDifferentRulesGiveNoResult(t *testing.T) {
	log := routines(rand.New(rand.NewPCG(1, 9)), 20, 3, 1, false)
	require.ErrorIs(t, shardtest.NewLocal(2).Run(t.Context(), func(ctx context.Context, group shard.Group) error {
		_, err := Mine(ctx, log.part(group), Options{Pinned: []Rule{{Kind: Always, A: fmt.Sprint("step", group.Index())}}})
		return err
	}), errOtherRules)
}
