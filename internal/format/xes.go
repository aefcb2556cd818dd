package format

import (
	"bufio"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"

	"golang.org/x/text/encoding/charmap"
)

// Lifecycle is the column that says whether an activity starts, completes or does something else.
const Lifecycle = "lifecycle:transition"

const (
	xesName     = "concept:name"
	xesCase     = "case:" + xesName
	maxXESDepth = 128
	maxXESTrace = 32 << 20
)

var errLongTrace = fmt.Errorf("a trace is longer than the limit of %d MiB; export the log as CSV", maxXESTrace>>20)

var startsAsXES = regexp.MustCompile(`^\s*(?s:(<\?.*?\?>|<!--.*?-->|<!DOCTYPE[^>]*>)\s*)*<(\w+:)?log[\s>/]`)

// xesLog converts XES. A row is an event's attributes, and its trace's with "case:" before their keys.
type xesLog struct {
	packer
	reader        *Reader
	file          string
	xml           *xml.Decoder
	depth         int
	traces        int64
	hasLog, ended bool

	// text is what xml reads, and plainLines how many of its lines were read past xml.
	text       *bufio.Reader
	plainLines int64
	values     []byte
	// allowed is how much more the element at hand may have of the file.
	allowed allowance
}

func newXES(r *Reader, head []byte, file string) *xesLog {
	x := &xesLog{reader: r, file: file}
	x.allowed.Reader = r.whole(head)
	x.xml = xml.NewDecoder(x.share(&x.allowed))
	x.xml.CharsetReader = func(charset string, text io.Reader) (io.Reader, error) {
		switch Key(charset) {
		case "utf8", "utf16", "usascii", "ascii": // UTF-16 is marked, and so has been converted.
			return text, nil
		case "iso88591", "latin1", "windows1252", "cp1252":
			return x.share(charmap.Windows1252.NewDecoder().Reader(text)), nil
		}
		return nil, errors.New("it is not UTF-8, UTF-16 or Latin-1")
	}
	return x
}

func (x *xesLog) columns(peek func() (Chunk, error)) ([]Column, error) {
	chunk, err := peek()
	if err != nil {
		return nil, err
	} else if len(chunk.Data) == 0 {
		return nil, ErrEmpty
	}
	var found columnSet
	err = unpack(chunk.Data, func(name, text []byte) {
		if string(name) != TraceKey {
			found.add(string(name), text)
		}
	}, func(int64) error { return nil })
	found.add(Lifecycle, []byte("complete")) // Later events may have it.
	return found.columns, err
}

func (x *xesLog) next(buffer *[]byte) (Chunk, error) { return x.fill(buffer, x.addTrace) }

// addTrace appends the rows of the next trace.
func (x *xesLog) addTrace(data []byte) ([]byte, error) {
	for !x.ended {
		x.allowed.bytes = maxXESTrace
		element, err := x.child(min(x.depth, 1))
		switch {
		case err != nil:
			return nil, x.explain(err)
		case element == nil:
		case x.depth == 1 && element.Name.Local != "log":
			return nil, errorAt(x.line(), "the XML starts with %.40q, where XES has \"log\"; export the log as XES", element.Name.Local)
		case x.depth == 1:
			x.hasLog = true
		case element.Name.Local == "event":
			return nil, errorAt(x.line(), "the event is in no trace; put it in one, or export the log as CSV and set spec.fields.trace")
		case element.Name.Local == "trace":
			if data, err = x.readTrace(data); err != nil {
				return nil, x.explain(err)
			}
			return data, nil
		}
	}
	return nil, io.EOF
}

// xesEvent waits for the end of its trace, whose attributes may follow it.
type xesEvent struct {
	line   int64
	values []byte
}

func (x *xesLog) readTrace(data []byte) ([]byte, error) {
	var events []xesEvent
	var id string
	var shared, content []byte
	err := x.eachChild(func(element *xml.StartElement) error {
		switch key, value := xesAttribute(element); {
		case element.Name.Local == "event":
			event := xesEvent{line: x.line()}
			err := x.eachChild(func(element *xml.StartElement) error {
				key, value := xesAttribute(element)
				event.values = packValue(event.values, key, value)
				return nil
			})
			// An event has ended, so the decoder owes no token, as it does within <string/>.
			for isPlain := err == nil; isPlain; event, isPlain = x.plainEvent() {
				events, content = append(events, event), endRow(append(content, event.values...))
			}
			return err
		case key == xesName:
			id = value
		default:
			shared = packValue(shared, "case:"+key, value)
		}
		return nil
	})
	x.traces++
	key := wholeTrace{id: []byte(id), content: append(content, shared...), events: len(events), file: x.file, number: x.traces}.appendKey(nil)
	name, _ := SplitTraceKey(key)
	shared = packValue(packValue(shared, xesCase, string(name)), TraceKey, string(key))
	if len(content)+len(events)*len(shared) > maxXESTrace {
		return nil, errLongTrace
	}
	for _, event := range events {
		data = endRow(append(append(startRow(data, event.line), event.values...), shared...))
	}
	return data, err
}

func xesAttribute(element *xml.StartElement) (key, value string) {
	for _, attribute := range element.Attr {
		switch attribute.Name.Local {
		case "key":
			key = strings.TrimSpace(attribute.Value)
		case "value":
			value = strings.TrimSpace(attribute.Value)
		}
	}
	return key, value
}

// eachChild visits the children of the element that has just started.
func (x *xesLog) eachChild(visit func(*xml.StartElement) error) error {
	for parent := x.depth; ; {
		element, err := x.child(parent)
		if element == nil {
			return err
		}
		if err := visit(element); err != nil {
			return err
		}
	}
}

// child returns the next child of the open element at a depth, or nil at its end. It passes over what lies deeper.
func (x *xesLog) child(parent int) (*xml.StartElement, error) {
	for {
		token, err := x.xml.Token()
		if err != nil {
			return nil, err
		}
		switch element := token.(type) {
		case xml.StartElement:
			if x.depth++; x.depth > maxXESDepth {
				return nil, limitAt(x.line(), "elements nest deeper than the limit of %d; flatten them", maxXESDepth)
			} else if x.depth == parent+1 {
				return &element, nil
			}
		case xml.EndElement:
			if x.depth--; x.depth < parent {
				return nil, nil
			}
		}
	}
}

func (x *xesLog) line() int64 {
	line, _ := x.xml.InputPos()
	return int64(line) + x.plainLines
}

func (x *xesLog) explain(err error) error {
	var syntax *xml.SyntaxError
	isCut := errors.Is(err, io.ErrUnexpectedEOF) || errors.As(err, &syntax) && strings.HasPrefix(syntax.Msg, "unexpected EOF")
	x.ended = true
	switch {
	case errors.Is(err, io.EOF) && !x.hasLog:
		return errorAt(1, "the file holds no XML; correct spec.format")
	case isCut && x.reader.live:
		x.reader.Cut = true
		return io.EOF
	case isCut:
		return errorAt(x.line(), "the file breaks off before the end of the log; copy it again")
	case syntax != nil:
		return errorAt(x.line(), "the XML is malformed (%.100q); mend it, and save it in the encoding that it declares", syntax.Msg)
	case errors.Is(err, errLongTrace):
		return limitAt(x.line(), "%v", err)
	}
	return explainRead(x.line(), err)
}

// allowance bounds what the XML decoder can hold, since it has no limit of its own.
type allowance struct {
	io.Reader
	bytes int
}

func (a *allowance) Read(into []byte) (int, error) {
	if a.bytes < 0 {
		return 0, errLongTrace
	}
	n, err := a.Reader.Read(into)
	a.bytes -= n
	return n, err
}
