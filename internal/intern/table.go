// Package intern numbers byte strings, without allocating for those it knows.
package intern

import (
	"encoding/binary"
	"math/bits"

	"github.com/zeebo/xxh3"
)

// Table gives each distinct key a number, counting from 0. Its zero value is
// ready for use by one goroutine. It holds no pointers for the collector to follow.
//
// Ids and names mostly fit 32 bytes. Those are hashed and compared as four
// words, with no branch on their length, which a processor could not predict.
type Table struct {
	slots   []slot
	entries []entry
	long    []byte
}

const shortKey = 32

type slot struct {
	hash uint32
	next int32 // the key's number plus one, so that 0 is a free slot
}

type entry struct {
	// text is a short key, padded with zeros. For a long one it starts with the key's place in long.
	text   [shortKey]byte
	length int
}

// Len returns the number of keys.
func (t *Table) Len() int { return len(t.entries) }

// Size returns about how much memory the keys take.
func (t *Table) Size() int { return len(t.entries)*shortKey + len(t.long) }

// Key returns the key of a number. The caller must not change it.
func (t *Table) Key(id int32) []byte {
	e := &t.entries[id]
	if e.length <= shortKey {
		return e.text[:e.length]
	}
	return t.long[word(&e.text, 0):][:e.length:e.length]
}

// masks holds, for each length, the words that keep so many bytes.
var masks = func() (masks [shortKey + 1][4]uint64) {
	for length := range masks {
		for i := range length {
			masks[length][i/8] |= 0xff << (i % 8 * 8)
		}
	}
	return masks
}()

func word(text *[shortKey]byte, i int) uint64 { return binary.LittleEndian.Uint64(text[8*i:]) }

func mix(a, b uint64) uint64 {
	high, low := bits.Mul64(a, b)
	return high ^ low
}

func hashOf(a, b, c, d uint64) uint32 {
	return uint32(mix(mix(a^0x9e3779b97f4a7c15, b^0xc2b2ae3d27d4eb4f)^c, d^0xd6e8feb86659fd93))
}

func (e *entry) is(a, b, c, d uint64, length int) bool {
	return word(&e.text, 0) == a && word(&e.text, 1) == b && word(&e.text, 2) == c && word(&e.text, 3) == d && e.length == length
}

// Intern returns the number of a key, and whether the key is new. It may look
// at the key's spare capacity, which no other goroutine may be writing.
func (t *Table) Intern(key []byte) (id int32, added bool) {
	if 8*len(t.entries) >= len(t.slots) && (len(t.slots) < 1<<16 || 2*len(t.entries) >= len(t.slots)) {
		t.grow() // While slots are cheap there are many, so that the first is the right one.
	}
	if len(key) > shortKey {
		return t.internLong(key)
	}
	var text *[shortKey]byte
	if cap(key) >= shortKey {
		text = (*[shortKey]byte)(key[:shortKey])
	} else {
		text = new([shortKey]byte)
		copy(text[:], key)
	}
	mask := &masks[len(key)]
	a, b, c, d := word(text, 0)&mask[0], word(text, 1)&mask[1], word(text, 2)&mask[2], word(text, 3)&mask[3]
	hash := hashOf(a, b, c, d)
	for i := hash; ; i++ {
		found := &t.slots[i&uint32(len(t.slots)-1)]
		if found.next == 0 {
			e := t.add(found, hash, len(key))
			for i, value := range [...]uint64{a, b, c, d} {
				binary.LittleEndian.PutUint64(e.text[8*i:], value)
			}
			return found.next - 1, true
		}
		if found.hash == hash && t.entries[found.next-1].is(a, b, c, d, len(key)) {
			return found.next - 1, false
		}
	}
}

// InternAll puts the number of each key into numbers. It is Intern without the call for a key that is in its first slot.
func (t *Table) InternAll(keys [][]byte, numbers []int32) {
	for i := t.findAll(keys, numbers); i < len(keys); i += t.findAll(keys[i:], numbers[i:]) {
		numbers[i], _ = t.Intern(keys[i])
		i++
	}
}

// findAll returns how many keys it has found before the first that is not in its first slot.
// It calls nothing, so that its variables stay in registers.
func (t *Table) findAll(keys [][]byte, numbers []int32) int {
	numbers = numbers[:len(keys)]
	for i, key := range keys {
		if len(key) > shortKey || cap(key) < shortKey {
			return i
		}
		text, mask := (*[shortKey]byte)(key[:shortKey]), &masks[len(key)]
		a, b, c, d := word(text, 0)&mask[0], word(text, 1)&mask[1], word(text, 2)&mask[2], word(text, 3)&mask[3]
		place := uint(hashOf(a, b, c, d)) & uint(len(t.slots)-1)
		if place >= uint(len(t.slots)) {
			return i
		}
		number := uint(t.slots[place].next - 1)
		if number >= uint(len(t.entries)) || !t.entries[number].is(a, b, c, d, len(key)) {
			return i
		}
		numbers[i] = int32(number)
	}
	return len(keys)
}

func (t *Table) internLong(key []byte) (id int32, added bool) {
	hash := uint32(xxh3.Hash(key))
	for i := hash; ; i++ {
		found := &t.slots[i&uint32(len(t.slots)-1)]
		if found.next == 0 {
			binary.LittleEndian.PutUint64(t.add(found, hash, len(key)).text[:], uint64(len(t.long)))
			t.long = append(t.long, key...)
			return found.next - 1, true
		}
		if found.hash == hash && string(t.Key(found.next-1)) == string(key) {
			return found.next - 1, false
		}
	}
}

func (t *Table) add(free *slot, hash uint32, length int) *entry {
	t.entries = append(t.entries, entry{length: length})
	*free = slot{hash, int32(len(t.entries))}
	return &t.entries[len(t.entries)-1]
}

// Reset forgets the keys and keeps the memory.
func (t *Table) Reset() {
	clear(t.slots)
	t.entries, t.long = t.entries[:0], t.long[:0]
}

func (t *Table) grow() {
	old := t.slots
	t.slots = make([]slot, max(512, 2*len(old)))
	mask := uint32(len(t.slots) - 1)
	for _, moved := range old {
		if moved.next == 0 {
			continue
		}
		i := moved.hash & mask
		for t.slots[i].next != 0 {
			i = (i + 1) & mask
		}
		t.slots[i] = moved
	}
}
