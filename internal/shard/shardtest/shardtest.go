// Package shardtest holds what the tests of sharded runs share.
package shardtest

import (
	"context"
	"encoding/json"
	"errors"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"tracegate.dev/tracegate/internal/problem"
	"tracegate.dev/tracegate/internal/shard"
)

// Run is the work of one shard or, given nil, of a process that runs alone.
type Run func(ctx context.Context, group shard.Group) (any, error)

// Answer returns a run's result or its problem as JSON. Any other error comes back as it is.
func (r Run) Answer(ctx context.Context, group shard.Group) (string, error) {
	result, err := r(ctx, group)
	if cause, ok := errors.AsType[*problem.Error](err); ok {
		result = cause
	} else if err != nil {
		return "", err
	}
	text, err := json.MarshalIndent(result, "", " ")
	return string(text), err
}

// RequireAnswer requires that answer from each of so many shards, and returns their group.
func (r Run) RequireAnswer(t *testing.T, want string, count int) *Local {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), 5*time.Minute) // A shard may wait for a round that never comes.
	defer cancel()
	local, answers := NewLocal(count), make([]string, count)
	require.NoError(t, local.Run(ctx, func(ctx context.Context, group shard.Group) (err error) {
		answers[group.Index()], err = r.Answer(ctx, group)
		return err
	}), "%d shards", count)
	for index, answer := range answers {
		require.Equal(t, want, answer, "shard %d of %d", index, count)
	}
	return local
}

// RequireSame requires the answer of one process from each number of shards, and returns it.
func (r Run) RequireSame(t *testing.T, counts ...int) string {
	t.Helper()
	want, err := r.Answer(t.Context(), nil)
	require.NoError(t, err)
	for _, count := range counts {
		r.RequireAnswer(t, want, count)
	}
	return want
}
