package workload

import (
	"math/bits"
	"unsafe"

	"tracegate.dev/tracegate/internal/invariant"
	"tracegate.dev/tracegate/internal/swar"
)

// lowest keeps the first few different ids in the order of
// invariant.CompareIDs, whatever order they come in. It reuses its buffers.
type lowest struct {
	// bar is the outline of the last id, once there are enough.
	bar   uint64
	ids   [invariant.MaxExamples][]byte
	count int
}

// outline is an id's length and first seven bytes. A higher one belongs to a later id.
func outline(id []byte) uint64 {
	return uint64(min(len(id), maxIDLength))<<56 | bits.ReverseBytes64(swar.First(id)&wordMasks[min(len(id), 7)])>>8
}

func (l *lowest) offer(id []byte) {
	if l.count < len(l.ids) || outline(id) <= l.bar {
		l.insert(id)
	}
}

func (l *lowest) insert(id []byte) {
	id = id[:min(len(id), maxIDLength)]
	place := l.count
	for ; place > 0; place-- {
		order := invariant.CompareIDs(view(id), view(l.ids[place-1]))
		if order == 0 {
			return
		}
		if order > 0 {
			break
		}
	}
	if place == len(l.ids) {
		return
	}
	l.count = min(l.count+1, len(l.ids))
	spare := l.ids[l.count-1]
	copy(l.ids[place+1:l.count], l.ids[place:])
	l.ids[place] = append(spare[:0], id...)
	l.bar = outline(l.ids[l.count-1])
}

func (l *lowest) strings() (ids []string) {
	for _, id := range l.ids[:l.count] {
		ids = append(ids, string(id))
	}
	return ids
}

// view returns bytes as a string without a copy, for a call that does not keep it.
func view(text []byte) string { return unsafe.String(unsafe.SliceData(text), len(text)) }
