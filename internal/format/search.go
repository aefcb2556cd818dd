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

// plainTextEnd returns where the JSON string ends that starts at a position, or -1 if none starts
// there or it has an escape. On short texts this beats a call of bytes.IndexByte.
// It may look at data's spare capacity, and gives up within a word of its end.
func plainTextEnd(data []byte, at int) int {
	if at >= len(data) || data[at] != '"' {
		return -1
	}
	all := data[:cap(data)]
	for at++; at < len(data) && at <= len(all)-8; at += 8 {
		word := wordAt(all, at)
		if found := (((word ^ lowBits*'"') - lowBits) | ((word ^ lowBits*'\\') - lowBits)) &^ word & highBits; found != 0 {
			if at += bits.TrailingZeros64(found) / 8; at < len(data) && data[at] == '"' {
				return at
			}
			break
		}
	}
	return -1
}

// phrase is a text that is often looked for. A short one is compared as two words.
type phrase struct {
	text         []byte
	words, masks [2]uint64
}

func (p *phrase) set(text []byte) {
	var padded, mask [16]byte
	for i := range copy(padded[:], text) {
		mask[i] = 0xff
	}
	p.text = append(p.text[:0], text...)
	for i := range p.words {
		p.words[i], p.masks[i] = binary.LittleEndian.Uint64(padded[8*i:]), binary.LittleEndian.Uint64(mask[8*i:])
	}
}

// startsAt may look at data's spare capacity.
func (p *phrase) startsAt(data []byte, at int) bool {
	if len(p.text) > 16 || at+16 > cap(data) {
		return bytes.HasPrefix(data[at:], p.text)
	}
	next := data[at : at+16]
	return (binary.LittleEndian.Uint64(next)&p.masks[0]^p.words[0])|(binary.LittleEndian.Uint64(next[8:])&p.masks[1]^p.words[1]) == 0 &&
		at+len(p.text) <= len(data)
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

// trim removes outer white space, at the cost of two comparisons where there is none.
func trim(value []byte) []byte {
	if len(value) == 0 || value[0] > ' ' && value[len(value)-1] > ' ' {
		return value
	}
	return bytes.TrimSpace(value)
}
