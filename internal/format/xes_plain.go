package format

import (
	"bufio"
	"bytes"
	"io"
	"unicode/utf8"
)

// plainEventSize is how far ahead the end of a plain event is looked for.
const plainEventSize = 4 << 10

// lastingError repeats the error of a reader.
type lastingError struct {
	io.Reader
	err error
}

func (r *lastingError) Read(into []byte) (n int, _ error) {
	if r.err == nil {
		n, r.err = r.Reader.Read(into)
	}
	return n, r.err
}

// share returns what the XML decoder is to read. It takes a byte at a time from that, and none ahead.
func (x *xesLog) share(text io.Reader) io.Reader {
	x.text = bufio.NewReaderSize(&lastingError{Reader: text}, headSize)
	return x.text
}

// plainEvent reads the next event past the XML decoder, which is far slower, if it is written as
// exporters write nearly all: <event>, attributes such as <string key="a" value="b"/>, and </event>.
func (x *xesLog) plainEvent() (event xesEvent, ok bool) {
	ahead, _ := x.text.Peek(plainEventSize) // The decoder gets the error, since it lasts.
	start, ok := bytes.CutPrefix(trimXMLSpace(ahead), []byte("<event>"))
	if !ok {
		return event, false
	}
	values, rest := x.values[:0], trimXMLSpace(start)
	for ; !bytes.HasPrefix(rest, []byte("</event>")); rest = trimXMLSpace(rest) {
		var key, value []byte
		if key, value, rest, ok = plainAttribute(rest); !ok {
			return event, false
		}
		values = packValue(values, bytes.TrimSpace(key), bytes.TrimSpace(value))
	}
	length := len(ahead) - len(rest) + len("</event>")
	event = xesEvent{line: x.line() + countLines(ahead[:len(ahead)-len(start)]), values: bytes.Clone(values)}
	x.values, x.plainLines = values, x.plainLines+countLines(ahead[:length])
	_, _ = x.text.Discard(length) // It has been read.
	return event, true
}

func plainAttribute(text []byte) (key, value, rest []byte, ok bool) {
	name := 1
	for name < len(text) && text[name]-'a' <= 'z'-'a' {
		name++
	}
	if name == 1 || text[0] != '<' {
		return nil, nil, nil, false
	}
	key, rest, hasKey := plainValue(text[name:], ` key="`)
	value, rest, hasValue := plainValue(rest, ` value="`)
	rest, ends := bytes.CutPrefix(trimXMLSpace(rest), []byte("/>"))
	return key, value, rest, hasKey && hasValue && ends
}

// plainValue reads up to a quote, if what lies before it needs no decoding and is sure to be allowed.
func plainValue(text []byte, opening string) (value, rest []byte, ok bool) {
	text, ok = bytes.CutPrefix(text, []byte(opening))
	var bits byte
	for at, c := range text {
		if c == '"' {
			return text[:at], text[at+1:], ok && (bits < utf8.RuneSelf || utf8.Valid(text[:at]))
		}
		// U+FFFE and U+FFFF, which XML forbids, start with 0xef.
		if bits |= c; c < ' ' || c == '&' || c == '<' || c == 0xef {
			break
		}
	}
	return nil, nil, false
}

func trimXMLSpace(text []byte) []byte {
	for len(text) > 0 && (text[0] == ' ' || text[0] == '\t' || text[0] == '\n' || text[0] == '\r') {
		text = text[1:]
	}
	return text
}
