package format

import (
	"bytes"
	"encoding/binary"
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

const stretchSize = 1024

// stretch is a part of a chunk. Places in it are taken modulo its size, which spares the checks of bounds.
type stretch [stretchSize + 8]byte

func (w *stretch) at(place uint) byte { return w[place%stretchSize] }

func (w *stretch) word(place uint) uint64 {
	place %= stretchSize
	return binary.LittleEndian.Uint64(w[place : place+8])
}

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
