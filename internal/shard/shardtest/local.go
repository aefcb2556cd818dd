package shardtest

import (
	"context"
	"sync"

	"golang.org/x/sync/errgroup"

	"tracegate.dev/tracegate/internal/shard"
)

// Local is a group whose shards are goroutines. Like the group of a Job, it keeps all rounds.
type Local struct {
	count  int
	mutex  sync.Mutex
	rounds []*localRound
}

type localRound struct {
	messages [][]byte
	missing  int
	full     chan struct{}
}

// NewLocal returns a group of so many shards.
func NewLocal(count int) *Local { return &Local{count: count} }

// Shard returns the group as one shard sees it, from the first round. Asking again stands for a retry.
func (l *Local) Shard(index int) shard.Group { return &localShard{Local: l, index: index} }

// Run calls work for each shard at once. The first error is returned, and cancels the others.
func (l *Local) Run(ctx context.Context, work func(context.Context, shard.Group) error) error {
	shards, ctx := errgroup.WithContext(ctx)
	for index := range l.count {
		shards.Go(func() error { return work(ctx, l.Shard(index)) })
	}
	return shards.Wait()
}

// Sent returns the messages of a shard so far.
func (l *Local) Sent(index int) (messages [][]byte) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	for _, round := range l.rounds {
		messages = append(messages, round.messages[index])
	}
	return messages
}

type localShard struct {
	*Local
	index, next int
}

func (s *localShard) Index() int { return s.index }
func (s *localShard) Count() int { return s.count }

func (s *localShard) Gather(ctx context.Context, mine []byte) ([][]byte, error) {
	s.mutex.Lock()
	if s.next == len(s.rounds) {
		s.rounds = append(s.rounds, &localRound{make([][]byte, s.count), s.count, make(chan struct{})})
	}
	round := s.rounds[s.next]
	if s.next++; round.messages[s.index] == nil {
		round.messages[s.index] = append([]byte{}, mine...)
		if round.missing--; round.missing == 0 {
			close(round.full)
		}
	}
	s.mutex.Unlock()
	select {
	case <-round.full:
		return round.messages, nil
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}
