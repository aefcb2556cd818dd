package shard

import (
	"bytes"
	"context"
	"encoding/gob"
	"errors"
	"fmt"

	"tracegate.dev/tracegate/internal/problem"
)

// A message is a head and then a body, each a gob value, so that the head can be read without knowing the body's type.
type (
	head struct {
		// Ended marks a shard's last message, and Problem is what ended it, if anything.
		Ended   bool
		Problem *problem.Error
	}
	body[T any] struct{ Value T }
)

// Fingerprinted is a value that says what data it stems from. Exchange holds a retried shard's against its first.
type Fingerprinted interface{ Fingerprint() string }

// Exchange hands in a value, and returns all shards' in index order, as gob copies them: exported fields only,
// and empty maps and slices may be nil. Alone, it returns just that value.
func Exchange[T any](ctx context.Context, group Group, mine T) ([]T, error) {
	if group == nil {
		return []T{mine}, nil
	}
	decoders, err := round(ctx, group, head{}, body[T]{mine})
	if err != nil {
		return nil, end(group, err)
	}
	values := make([]T, len(decoders))
	for index, decoder := range decoders {
		var received body[T]
		if err := decoder.Decode(&received); err != nil {
			return nil, fmt.Errorf("decoding the message of shard %d: %w", index, err)
		}
		values[index] = received.Value
	}
	if now, ok := any(mine).(Fingerprinted); ok && now.Fingerprint() != any(values[group.Index()]).(Fingerprinted).Fingerprint() {
		return nil, end(group, ErrChanged)
	}
	return values, nil
}

// Together calls a shard's work. A *problem.Error in any shard ends all with that of the lowest index,
// in their next Exchange or here. Other errors are this shard's own: the others wait for its retry.
func Together(ctx context.Context, group Group, work func(Group) error) error {
	if group == nil {
		return work(nil)
	}
	own := &member{Group: group}
	err := work(own)
	if own.ended != nil {
		return own.ended
	}
	last := head{Ended: true}
	if err != nil && !errors.As(err, &last.Problem) {
		return err
	}
	if _, err = round(ctx, group, last, body[bool]{}); err == nil && last.Problem != nil {
		return ErrChanged
	}
	return err
}

// member remembers that the run has ended, since the work may take that error for one of its own and go on.
type member struct {
	Group
	ended error
}

func end(group Group, err error) error {
	if own, ok := group.(*member); ok {
		own.ended = err
	}
	return err
}

func (m *member) Gather(ctx context.Context, mine []byte) ([][]byte, error) {
	if m.ended != nil {
		return nil, m.ended
	}
	return m.Group.Gather(ctx, mine)
}

// round returns a decoder for the body of each shard's message.
func round(ctx context.Context, group Group, mine head, body any) ([]*gob.Decoder, error) {
	var message bytes.Buffer
	encoder := gob.NewEncoder(&message)
	if err := errors.Join(encoder.Encode(mine), encoder.Encode(body)); err != nil {
		return nil, fmt.Errorf("encoding a shard's message: %w", err)
	}
	messages, err := group.Gather(ctx, message.Bytes())
	if err != nil {
		return nil, err
	}
	decoders := make([]*gob.Decoder, len(messages))
	for index, message := range messages {
		decoders[index] = gob.NewDecoder(bytes.NewReader(message))
		var received head
		if err := decoders[index].Decode(&received); err != nil {
			return nil, fmt.Errorf("decoding the message of shard %d: %w", index, err)
		}
		if received.Problem != nil {
			return nil, received.Problem
		}
		if received.Ended != mine.Ended {
			err = ErrChanged // On the same data, all shards take the same steps.
		}
	}
	return decoders, err
}
