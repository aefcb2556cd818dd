package trace

import (
	"encoding/binary"

	"tracegate.dev/tracegate/internal/intern"
)

// A fragment is some events of one trace: the trace's id, why it is excluded, and the events as records.

// exclusion says why a trace does not count.
type exclusion byte

const (
	beforeWindow exclusion = 1 << iota
	unsettled
)

// A batch is handed on while it still fits a core's cache. Where so many traces are open
// that its fragments stay small, and so are mostly their ids, the next ones may be larger.
const (
	batchTraces  = 6000
	batchBytes   = 512 << 10
	smallBytes   = 64 // of a fragment
	maxDoublings = 2
	usualBytes   = 256  // of a fragment's first buffer
	keptBytes    = 2048 // of a fragment's buffer, for the next batch
)

// batch gathers the fragments of the traces that a goroutine has met of late.
type batch struct {
	isTree    bool
	writer    *storeWriter
	ids       intern.Table
	fragments []fragment
	size      int
	// otherShards hold other open traces, and so share the limits.
	otherShards int
	doublings   int // of the limits
}

type fragment struct {
	events         []byte
	start, ordinal int64
	excluded       exclusion
}

// findFragments gives the number of each id's fragment.
func (b *batch) findFragments(ids [][]byte, numbers []int32) {
	b.ids.InternAll(ids, numbers)
	for len(b.fragments) < b.ids.Len() {
		b.fragments = append(b.fragments, fragment{})
	}
}

func (b *batch) isFull() bool {
	shards := 1 + b.otherShards
	return b.ids.Len()*shards >= batchTraces<<b.doublings || b.size*shards >= batchBytes<<b.doublings
}

func (b *batch) flush() error {
	if b.size < smallBytes*b.ids.Len() {
		b.doublings = min(b.doublings+1, maxDoublings)
	}
	for number := range int32(b.ids.Len()) {
		id, f := b.ids.Key(number), &b.fragments[number]
		block, err := b.writer.reserve(id, len(id)+len(f.events)+2*binary.MaxVarintLen32+1)
		if err != nil {
			return err
		}
		*block = appendPart(append(appendPart(*block, id), byte(f.excluded)), f.events)
		if cap(f.events) > keptBytes {
			f.events = nil
		}
		*f = fragment{events: f.events[:0]}
	}
	b.ids.Reset()
	b.size = 0
	return nil
}

// cutFragment returns the first fragment of a block.
func cutFragment(block []byte) (id []byte, excluded exclusion, events, rest []byte) {
	id, rest = cutPart(block)
	excluded = exclusion(rest[0])
	events, rest = cutPart(rest[1:])
	return id, excluded, events, rest
}
