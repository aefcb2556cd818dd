// Package shard lets several processes run one analysis, each on its part of the data.
//
// All shards run the same code. Wherever a pass ends they exchange their
// summaries, merge them in order of index, and go on with the same state.
package shard

import (
	"context"
	"errors"

	"github.com/zeebo/xxh3"
)

// Group is the shards of a run, as one of them sees it. A nil Group is a process that runs alone.
type Group interface {
	Index() int
	Count() int
	// Gather hands in this shard's message of the next round, and returns all shards' in index order once they are there.
	//
	// A retried shard gets back what it handed in first, since the others may have used that. Equal data need not
	// give equal bytes, so a Group does not compare them: its callers do, and fail with ErrChanged.
	Gather(ctx context.Context, mine []byte) ([][]byte, error)
}

// ErrChanged says that a shard has read other data than another, or than it did before, so the whole run must be repeated.
var ErrChanged = errors.New("the data changed while shards read it")

// Part is one of Count shares of the data. The zero Part is all of it.
type Part struct{ Index, Count int }

// PartOf returns the part of a group's own shard.
func PartOf(group Group) Part {
	if group == nil {
		return Part{}
	}
	return Part{group.Index(), group.Count()}
}

// IsAll says that there is no other part.
func (p Part) IsAll() bool { return p.Count <= 1 }

// Has says whether a numbered thing is in this part. The parts take turns.
func (p Part) Has(number int) bool { return p.IsAll() || number%p.Count == p.Index }

// HasKey says whether the thing of an id is in this part.
func (p Part) HasKey(id []byte) bool {
	// With a seed of its own, a part spreads evenly over tables that hash the same ids.
	return p.IsAll() || int(xxh3.HashSeed(id, 1)>>32*uint64(p.Count)>>32) == p.Index
}
