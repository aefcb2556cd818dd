package format

import "bytes"

// lead is the text that led up to a value, with a name in it. Records repeat
// their leads in the same order, and to compare one costs less than to read it.
type lead struct {
	text []byte
	// The name is text[from:to].
	from, to int
}

// maxLead bounds the leads that are remembered.
const maxLead = 128

// follow steps over a lead if it comes next, and returns the name in it.
func (s *scanner) follow(expected *lead) (name []byte, ok bool) {
	rest := s.data[s.at:]
	if len(expected.text) == 0 || !bytes.HasPrefix(rest, expected.text) {
		return nil, false
	}
	s.at += len(expected.text)
	return rest[expected.from:expected.to], true
}

// remember keeps what the scanner has passed since a position, if the name stands in that at the given offset.
func (s *scanner) remember(into *lead, start, offset int, name []byte) {
	text := s.data[start:s.at]
	if s.fault == "" && len(text) <= maxLead && len(text) > offset && bytes.HasPrefix(text[offset:], name) {
		*into = lead{append(into.text[:0], text...), offset, offset + len(name)}
	}
}
