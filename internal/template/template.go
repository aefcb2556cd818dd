// Package template reduces a free-text message to its constant part.
//
// A template depends on its message alone. So it is the same in every log, in
// any order of rows, and no message is taken for another that resembles it.
package template

import (
	"bytes"
	"fmt"

	"github.com/zeebo/xxh3"
)

const (
	mask = '*'
	// maxLength is the length past which a template goes on as a checksum.
	maxLength = 512
)

// Append appends the template of a message to dst. A message of one word is a
// name and no free text, so it stays as it is.
func Append(dst, message []byte) []byte {
	if end, _ := scanWord(message); end == len(message) {
		return append(dst, message...)
	}
	w := writer{out: dst, start: len(dst), afterMask: -1}
	w.lines(message)
	return shorten(bytes.TrimRight(w.out[w.start:], " "), w.out[:w.start])
}

// shorten returns before followed by the template, which lies right behind it.
func shorten(template, before []byte) []byte {
	if len(template) <= maxLength {
		return before[:len(before)+len(template)]
	}
	end := maxLength
	for end > 0 && template[end]&0xc0 == 0x80 {
		end-- // to the start of a character
	}
	return fmt.Appendf(before[:len(before)+end], "… %016x", xxh3.Hash(template))
}

// writer builds one template.
type writer struct {
	out   []byte
	start int
	// afterMask is where the last mask ends, if nothing but a list's separators has followed it, or else -1.
	afterMask int
	// previous is the last word that says something of the next, and gap what has followed it.
	previous, gap []byte
	// inRequest says that previous is the path or the protocol of an HTTP request.
	inRequest bool
}

// lines passes over the frames of a stack trace, which change with every build.
func (w *writer) lines(message []byte) {
	inPythonFrame := false
	for len(message) > 0 {
		var line []byte
		line, message, _ = bytes.Cut(message, []byte{'\n'})
		if text := bytes.TrimLeft(line, " \t"); len(text) == len(line) || len(w.out) == w.start {
			inPythonFrame = false
		} else if inPythonFrame = inPythonFrame || hasPrefix(text, `File "`); inPythonFrame || hasPrefix(text, "at ") || hasPrefix(text, "... ") {
			continue
		}
		w.line(line)
		w.punctuation([]byte{' '})
	}
}

func (w *writer) line(text []byte) {
	for at := 0; at < len(text); {
		from := at
		for at < len(text) && classes[text[at]] == 0 {
			at++
		}
		w.gap = text[from:at]
		if w.punctuation(w.gap); at < len(text) {
			at += w.word(text[at:])
		}
	}
}

// punctuation writes what lies between words, with each run of white space as one space.
func (w *writer) punctuation(text []byte) {
	for _, c := range text {
		if c <= ' ' {
			if len(w.out) > w.start && w.out[len(w.out)-1] != ' ' {
				w.out = append(w.out, ' ')
			}
			continue
		}
		if w.out = append(w.out, c); c != ',' && c != ':' {
			w.afterMask = -1
		}
	}
}

// word writes the word that text starts with, and returns how much of text it has used.
func (w *writer) word(text []byte) int {
	end, holds := scanWord(text)
	if hasPrefix(text[end:], "://") {
		return w.url(text, end+len("://"))
	}
	word, rest := text[:end], text[end:]
	wasInRequest := w.inRequest
	switch w.inRequest = false; {
	case holds&slash != 0 && w.isRoute(word):
		end += urlEnd(rest)
		w.route(text[:end])
	case holds&slash != 0 && hasPrefix(word, "HTTP/"):
		w.keep(word)
		w.inRequest = true
	case holds&digit != 0 && w.isCode(word, rest, wasInRequest):
		w.keep(word)
	case isVariable(word, holds, rest), w.isIdentity():
		w.variable(word, holds)
	case w.afterMask >= 0 && isUnit(word):
		w.mask()
	default:
		if w.keep(word); isFiller(word) {
			w.inRequest = wasInRequest && word[0] == '-'
			return end
		}
	}
	w.previous = word
	return end
}

func (w *writer) keep(text []byte) { w.out, w.afterMask = append(w.out, text...), -1 }

// mask writes one mask for a whole list of values, whatever its length.
func (w *writer) mask() {
	if w.afterMask < 0 {
		w.afterMask = len(w.out) + 1
		w.out = append(w.out, mask)
	}
	w.out = w.out[:w.afterMask]
}

// variable masks a word, but for the parts that tell an outcome, as in job-17-failed.
func (w *writer) variable(word []byte, holds class) {
	endsKept := false
	for at := 0; at < len(word) && holds&notHex != 0; at++ {
		from := at
		for at < len(word) && classes[word[at]]&(joiner|slash) == 0 {
			at++
		}
		if part := word[from:at]; isOutcome(part) {
			if from > 0 {
				w.mask()
				from--
			}
			w.keep(word[from:at])
			endsKept = at == len(word)
		}
	}
	if !endsKept {
		w.mask()
	}
}

// url keeps the path of a web address, and masks any other address whole.
func (w *writer) url(text []byte, host int) int {
	end := host + urlEnd(text[host:])
	w.keep(text[:host])
	if !hasPrefix(text, "http") {
		w.mask()
		return end
	}
	path := bytes.IndexAny(text[host:end], "/?")
	if path < 0 {
		path = end - host
	}
	authority := text[host : host+path]
	name, _, _ := bytes.Cut(authority[bytes.LastIndexByte(authority, '@')+1:], []byte{':'})
	w.segment(name)
	w.route(text[host+path : end])
	return end
}

// route writes the path of a request without its ids and its query.
func (w *writer) route(path []byte) {
	path, _, _ = bytes.Cut(path, []byte{'?'})
	for more := true; more; {
		var segment []byte
		segment, path, more = bytes.Cut(path, []byte{'/'})
		if w.segment(segment); more {
			w.keep([]byte{'/'})
		}
	}
	w.afterMask, w.inRequest = -1, true
}

func (w *writer) segment(text []byte) {
	var holds class
	for _, c := range text {
		holds |= classes[c]
	}
	if isVariable(text, holds, nil) && !isVersion(text) {
		w.variable(text, holds)
	} else {
		w.keep(text)
	}
}
