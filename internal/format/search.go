package format

import (
	"bytes"
	"encoding/binary"
	"math/bits"
)

const (
	lowBits  = 0x0101010101010101
	highBits = 0x8080808080808080
)

func wordAt(data []byte, at int) uint64 { return binary.LittleEndian.Uint64(data[at : at+8 : at+8]) }

// matches marks the first byte of a word that equals another, given eight times over, with its high bit. It may mark later ones.
func matches(word, repeated uint64) uint64 {
	return ((word ^ repeated) - lowBits) &^ (word ^ repeated) & highBits
}

// phrase is a text that is often looked for. A short one can be compared as two words.
type phrase struct {
	text         []byte
	words, masks [2]uint64
}

// newPhrase copies the text into the buffer.
func newPhrase(text, buffer []byte) phrase {
	var padded, mask [16]byte
	for i := range copy(padded[:], text) {
		mask[i] = 0xff
	}
	return phrase{
		append(buffer[:0], text...),
		[2]uint64{wordAt(padded[:], 0), wordAt(padded[:], 8)}, [2]uint64{wordAt(mask[:], 0), wordAt(mask[:], 8)},
	}
}

func (p *phrase) isShort() bool { return len(p.text) <= 16 }

func (p *phrase) matches(first, second uint64) bool {
	return (first&p.masks[0]^p.words[0])|(second&p.masks[1]^p.words[1]) == 0
}

// stretch is a part of a chunk, and what follows that in its buffer. A place in it has 16 bits, which spares the checks of bounds.
type stretch [1<<16 + len(glance{})]byte

// stretchSize is how much of a stretch is used, so that no place that a search gets to wraps around.
const stretchSize = 1<<16 - shortText

// stretchOf returns the stretch that data starts, or nil if its buffer is too short.
func stretchOf(data []byte) *stretch {
	if cap(data) < len(stretch{}) {
		return nil
	}
	return (*stretch)(data[:len(stretch{})])
}

func (s *stretch) from(place uint16) *glance { return (*glance)(s[place:]) }

// glance is enough bytes to hold a short text, whatever follows that.
type glance [shortText + 8]byte

const shortText = 64

func (g *glance) word(at uint) uint64 { return binary.LittleEndian.Uint64(g[at : at+8]) }

// index returns the first place of a byte, which is given eight times over, or else shortText.
func (g *glance) index(repeated uint64) uint {
	for at := uint(0); at < shortText; at += 8 {
		if found := matches(binary.LittleEndian.Uint64(g[at:]), repeated); found != 0 {
			return at + firstMarked(found)
		}
	}
	return shortText
}

// firstMarked returns the place of a word's first marked byte, or 8.
func firstMarked(marks uint64) uint { return uint(bits.TrailingZeros64(marks)) / 8 }

// indexFrom returns the first position from at that holds c, or the length of data.
func indexFrom(data []byte, at int, c byte) int {
	return at + int(min(uint(bytes.IndexByte(data[at:], c)), uint(len(data)-at)))
}

func lineEnd(data []byte, from int) int { return indexFrom(data, from, '\n') }

func countLines(data []byte) int64 { return int64(bytes.Count(data, []byte{'\n'})) }

// lastIndex is bytes.LastIndexByte, but passes over long stretches with vector instructions.
func lastIndex(data []byte, c byte) int {
	const block = 512
	for end := len(data); end > 0; end -= block {
		if start := max(0, end-block); bytes.IndexByte(data[start:end], c) >= 0 {
			return start + bytes.LastIndexByte(data[start:end], c)
		}
	}
	return -1
}

// mayBeSpace also holds for every byte beyond ASCII, where the no-break space is.
func mayBeSpace(c byte) bool { return int8(c) <= ' ' }

// trim removes outer white space, at the cost of two comparisons where there is none.
func trim(value []byte) []byte {
	if len(value) == 0 || !mayBeSpace(value[0]) && !mayBeSpace(value[len(value)-1]) {
		return value
	}
	return bytes.TrimSpace(value)
}
