// Package swar reads text eight bytes at a time, as one word with the first byte lowest. All of it is inlined.
package swar

import "encoding/binary"

// Zeros turns the digits in a word into their values, by exclusive or.
const Zeros = 0x3030303030303030

// First returns the first eight bytes. Past the text's end, they may be those of its spare capacity.
func First(text []byte) uint64 {
	if cap(text) >= 8 {
		return binary.LittleEndian.Uint64(text[:8])
	}
	var padded [8]byte
	copy(padded[:], text)
	return binary.LittleEndian.Uint64(padded[:])
}

// NotDigits sets the high bit of the first value above 9 and of any such that follows. A carry may mark a later digit too.
func NotDigits(values uint64) uint64 {
	return (values + 0x7676767676767676 | values) & 0x8080808080808080
}

// Number joins the values of eight digits: neighbours into pairs, then fours, then eight.
func Number(values uint64) uint64 {
	values = values * (10<<8 + 1) >> 8 & 0x00ff00ff00ff00ff
	values = values * (100<<16 + 1) >> 16 & 0x0000ffff0000ffff
	return values * (10_000<<32 + 1) >> 32
}
