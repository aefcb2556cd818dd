package format

import (
	"bytes"
	"encoding/json"
)

// jsonFraming says how JSON objects lie in a file: one to a line, or spread over
// lines. Either way an array of objects stands for its members.
type jsonFraming struct {
	byLine bool
	// envelope names the members that lead from an outermost object to the list that makes it long.
	envelope []string
}

func newJSONFraming(head []byte, envelope ...string) jsonFraming {
	first, _, whole := bytes.Cut(bytes.TrimLeft(head, " \t\r\n"), []byte{'\n'})
	byLine := !whole || json.Valid(first) || bytes.HasPrefix(first, []byte("{")) && bytes.HasSuffix(trim(first), []byte("}"))
	return jsonFraming{byLine, envelope}
}

func (f jsonFraming) cut(data []byte) int {
	if f.byLine {
		return lastIndex(data, '\n') + 1
	}
	return 0
}

func (jsonFraming) isWhole(tail []byte) bool { return json.Valid(tail) }

func (jsonFraming) maxRecord() int { return maxDocument }

// jsonCursor walks the objects of a chunk, and knows its line.
type jsonCursor struct {
	jsonFraming
	scanner
	line    int64
	counted int // how much of the scanner's data line accounts for
}

// eachObject calls object with the scanner at the start of each one.
func (c *jsonCursor) eachObject(chunk Chunk, object func() error) error {
	c.line = chunk.Line
	for data := chunk.Data; len(data) > 0; c.line++ {
		end := len(data)
		if c.byLine {
			end = lineEnd(data, 0)
		}
		c.reset(data[:end])
		data, c.counted = data[min(end+1, len(data)):], 0
		if err := c.eachTopObject(object); err != nil {
			return err
		}
		if c.fault == tooDeep {
			return limitAt(c.lineAt(c.faultAt), "%s", c.fault)
		} else if c.fault != "" {
			return errorAt(c.lineAt(c.faultAt), "%s", c.fault)
		}
	}
	return nil
}

func (c *jsonCursor) eachTopObject(object func() error) error {
	for first := c.peek(); c.at < len(c.data); first = c.peek() {
		if first != '[' {
			if err := object(); err != nil {
				return err
			}
			continue
		}
		for more := c.enter('['); more; more = c.more(']') {
			if err := object(); err != nil {
				return err
			}
		}
	}
	return nil
}

// lineAt returns the line of a position. Positions must not go back.
func (c *jsonCursor) lineAt(position int) int64 {
	if !c.byLine && position > c.counted {
		c.line += countLines(c.data[c.counted:position])
		c.counted = position
	}
	return c.line
}
