package workload

import "encoding/binary"

// recent keeps a number for each of a column's short values, until another takes its
// slot. Most cells repeat one, and to find it costs a fraction of reading it again.
type recent [1 << recentBits]recentSlot

const (
	recentBits = 13
	// unknown has all bits set, and no other number is below 0.
	unknown = -1
)

type recentSlot struct {
	word uint64
	// size is the value's length plus one, so that a free slot matches nothing.
	size   uint32
	number int32
}

// isShort says whether a value fits a word, and can be read as one with its spare capacity.
func isShort(value []byte) bool { return len(value) <= 8 && cap(value) >= 8 }

var wordMasks = [...]uint64{0, 1<<8 - 1, 1<<16 - 1, 1<<24 - 1, 1<<32 - 1, 1<<40 - 1, 1<<48 - 1, 1<<56 - 1, 1<<64 - 1}

func (r *recent) slot(short []byte) (_ *recentSlot, word uint64) {
	const scatter = 0x9e3779b97f4a7c15
	word = binary.LittleEndian.Uint64(short[:8]) & wordMasks[len(short)]
	return &r[word*scatter>>(64-recentBits)], word
}

// find fills in the numbers that it has, and lists the other rows in room.
// It takes no branch on what it finds, which a processor could not predict.
func (r *recent) find(values [][]byte, numbers, room []int32) (others []int32) {
	var all int32
	numbers = numbers[:len(values)]
	for row, value := range values {
		number := int32(unknown)
		if isShort(value) {
			slot, word := r.slot(value)
			if number = slot.number; slot.word^word|uint64(slot.size^uint32(len(value)+1)) != 0 {
				number = unknown
			}
		}
		numbers[row], all = number, all|number
	}
	if all != unknown {
		return nil
	}
	count := uint32(0)
	for row, number := range numbers {
		room[count] = int32(row)
		count += uint32(number) >> 31
	}
	return room[:count]
}

func (r *recent) keep(value []byte, number int32) {
	if isShort(value) {
		slot, word := r.slot(value)
		*slot = recentSlot{word, uint32(len(value) + 1), number}
	}
}
