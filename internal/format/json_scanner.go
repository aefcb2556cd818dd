package format

import (
	"bytes"
	"encoding/json"
	"fmt"
)

const maxJSONDepth = 128

var tooDeep = fmt.Sprintf("the JSON is nested deeper than the limit of %d levels; flatten it", maxJSONDepth)

// scanner walks JSON text without building anything. It checks the structure
// of all of it, and the escapes of the strings that are used. After a fault it
// stands at the end, so that callers' loops finish and check once.
type scanner struct {
	data  []byte
	at    int
	depth int
	// plainUpTo is a position before which no backslash lies from plainFrom on.
	plainFrom, plainUpTo int
	fault                string
	faultAt              int
	// after holds, by a hash of a member's name, the lead of the member that came next.
	after    [64]lead
	lastName uint
}

func (s *scanner) reset(data []byte) {
	s.data, s.at, s.depth, s.plainFrom, s.plainUpTo = data, 0, 0, 0, 0
}

// accept steps over a text, if it comes next.
func (s *scanner) accept(text string) bool {
	end := s.at + len(text)
	if end > len(s.data) || string(s.data[s.at:end]) != text {
		return false
	}
	s.at = end
	return true
}

func (s *scanner) fail(fault string) {
	if s.fault == "" {
		s.fault, s.faultAt = fault, s.at
	}
	s.at = len(s.data)
}

func (s *scanner) unexpected(wanted string) {
	if s.at >= len(s.data) {
		s.fail("the JSON breaks off; copy the file again, or set spec.settle if it is still being written")
		return
	}
	s.fail(fmt.Sprintf("the JSON has %q where %s belongs; mend or remove the record",
		s.data[s.at:min(lineEnd(s.data, s.at), s.at+20)], wanted))
}

// peek returns the next byte that is not white space, or 0 at the end.
func (s *scanner) peek() byte {
	for ; s.at < len(s.data); s.at++ {
		if c := s.data[s.at]; c > ' ' || c != ' ' && c != '\n' && c != '\r' && c != '\t' {
			return c
		}
	}
	return 0
}

// enter steps into an object or array, and says whether it has a first member. A null has none.
func (s *scanner) enter(opening byte) bool {
	switch c := s.peek(); {
	case c == 'n':
		s.literal()
		return false
	case c != opening:
		s.unexpected(string(opening))
		return false
	case s.depth == maxJSONDepth:
		s.fail(tooDeep)
		return false
	}
	s.at++
	if s.peek() == opening+2 { // In ASCII each closing bracket is two after its opening one.
		s.at++
		return false
	}
	s.depth++
	return true
}

// more steps over what follows a member, and says whether another comes.
func (s *scanner) more(closing byte) bool {
	switch s.peek() {
	case ',':
		s.at++
		return true
	case closing:
		s.at++
		s.depth--
	default:
		s.unexpected("a comma or " + string(closing))
	}
	return false
}

// key returns the name of an object's member, and steps to its value.
func (s *scanner) key() []byte {
	s.peek()
	expected := &s.after[s.lastName%uint(len(s.after))]
	name, ok := s.follow(expected)
	if !ok {
		start := s.at
		name = s.newKey()
		s.remember(expected, start, len(`"`), name)
	}
	if len(name) > 0 {
		s.lastName = uint(len(name))*11 + uint(name[0]) + 5*uint(name[len(name)-1])
	}
	return name
}

func (s *scanner) newKey() []byte {
	if s.peek() != '"' {
		s.unexpected("a quoted name")
		return nil
	}
	name := s.text()
	if s.peek() != ':' {
		s.unexpected("a colon")
		return nil
	}
	s.at++
	return name
}

// scalar returns a string, number or boolean as text. Anything else is passed over, and gives nothing.
func (s *scanner) scalar() []byte {
	switch s.peek() {
	case '"':
		text := s.text()
		if len(text) > 0 && (mayBeSpace(text[0]) || mayBeSpace(text[len(text)-1])) {
			return bytes.TrimSpace(text)
		}
		return text
	case '{', '[', 'n':
		s.skip()
		return nil
	default:
		return s.literal()
	}
}

func (s *scanner) skip() {
	switch s.peek() {
	case '"':
		s.rawText()
	case '{':
		for more := s.enter('{'); more; more = s.more('}') {
			s.key()
			s.skip()
		}
	case '[':
		for more := s.enter('['); more; more = s.more(']') {
			s.skip()
		}
	default:
		s.literal()
	}
}

// findPlain looks for the next backslash. Most texts have none, and so end at the next quote.
func (s *scanner) findPlain() {
	const ahead = 4096 // No more, since the scanner may soon be sent elsewhere.
	s.plainFrom, s.plainUpTo = s.at, indexFrom(s.data[:min(len(s.data), s.at+ahead)], s.at, '\\')
}

func (s *scanner) text() []byte {
	start := s.at
	if end := indexFrom(s.data, start+1, '"'); end < s.plainUpTo && start >= s.plainFrom {
		s.at = end + 1
		return s.data[start+1 : end]
	}
	s.findPlain()
	raw := s.rawText()
	if s.at <= s.plainUpTo || bytes.IndexByte(raw, '\\') < 0 {
		return raw
	}
	var text string
	if json.Unmarshal(s.data[start:s.at], &text) != nil {
		s.at = start
		s.unexpected("a valid string")
	}
	return []byte(text)
}

// rawText returns what stands between the quote at hand and its partner.
func (s *scanner) rawText() []byte {
	data, start := s.data, s.at+1
	for at := start; ; at++ {
		width := bytes.IndexByte(data[at:], '"')
		if width < 0 {
			s.at = len(data)
			s.unexpected("a closing quote")
			return nil
		}
		at += width
		backslashes := 0
		for data[at-1-backslashes] == '\\' {
			backslashes++
		}
		if backslashes%2 == 0 {
			s.at = at + 1
			return data[start:at]
		}
	}
}

// literal returns a number or a bare word. Python writes NaN and Infinity, so they pass.
func (s *scanner) literal() []byte {
	data, at, digits := s.data, s.at, true
	for ; at < len(data); at++ {
		c := data[at]
		if c-'0' > 9 {
			if c|0x20-'a' > 'z'-'a' && c != '-' && c != '+' && c != '.' {
				break
			}
			digits = false
		}
	}
	word := data[s.at:at]
	switch string(word) {
	case "true", "false", "null", "NaN", "Infinity", "-Infinity":
	default:
		if len(word) == 0 || !digits && !json.Valid(word) {
			s.unexpected("a value")
			return nil
		}
	}
	s.at = at
	return word
}
