package format

import (
	"bytes"
	"errors"
	"slices"
	"strings"
)

const (
	sampledObjects = 2000
	maxMembers     = 4096 // remembered by a decoder; data that uses ids as names has no end of them
)

// jsonRecords is the syntax of JSON Lines. A nested member is the column "outer.inner".
type jsonRecords struct{ jsonFraming }

var errSampled = errors.New("enough records were sampled")

func (r jsonRecords) columns(peek func() (Chunk, error)) ([]Column, error) {
	chunk, err := peek()
	if err != nil {
		return nil, err
	}
	var found columnSet
	cursor := jsonCursor{jsonFraming: r.jsonFraming}
	var walk func(prefix string)
	walk = func(prefix string) {
		for more := cursor.enter('{'); more; more = cursor.more('}') {
			if name := prefix + string(cursor.key()); cursor.peek() == '{' {
				walk(name + ".")
			} else {
				found.add(name, cursor.scalar())
			}
		}
	}
	objects := 0
	err = cursor.eachObject(chunk, func() error {
		if walk(""); cursor.fault == "" && objects == sampledObjects {
			return errSampled
		}
		objects++
		return nil
	})
	if errors.Is(err, errSampled) {
		err = nil
	}
	return found.columns, err
}

// columnSet collects columns in the order in which they first have a value.
type columnSet struct {
	columns []Column
	known   map[string]bool
}

// sampleOf keeps enough of a value to tell what its column holds.
func sampleOf(value []byte) string { return string(value[:min(len(value), 1<<10)]) }

func (s *columnSet) add(name string, value []byte) {
	if len(value) == 0 || s.known[name] || len(s.columns) == maxMembers {
		return
	}
	if s.known == nil {
		s.known = map[string]bool{}
	}
	s.known[name] = true
	s.columns = append(s.columns, Column{Name: name, Sample: sampleOf(value)})
}

func (r jsonRecords) newFiller(columns []string) filler {
	decoder := &jsonDecoder{jsonCursor: jsonCursor{jsonFraming: r.jsonFraming}, columns: columns}
	for i, name := range columns {
		if decoder.keys = append(decoder.keys, Key(name)); name != "" {
			decoder.named = append(decoder.named, i)
		}
	}
	return decoder
}

type jsonDecoder struct {
	jsonCursor
	columns, keys []string
	named         []int // the columns that have a name
	batch         *Batch
	top           member
	members       int
}

// member is what a decoder has learnt about one name at one level.
type member struct {
	path string
	// exact and loose are the columns that it fills: always, and if nothing else does.
	exact, loose []int
	isWanted     bool
	// holdsColumn says whether a column may lie inside it.
	holdsColumn bool
	inner       map[string]*member
	// Records repeat their names in the same order, so the last order is tried first.
	first, next step
}

// step is a member, and the text that led up to its value: comma, name, colon and spaces.
type step struct {
	lead phrase
	to   *member
	// isPlain says that a text there fills these cells, if any, and no others.
	isPlain bool
	cells   *Cells
}

func (d *jsonDecoder) fill(chunk Chunk, batch *Batch) error {
	d.batch = batch
	return d.eachObject(chunk, func() error {
		for _, column := range d.named {
			batch.Columns[column][batch.Len] = nil
		}
		d.peek()
		if d.at >= d.plainUpTo {
			d.findPlain()
		}
		line := d.lineAt(d.at)
		if d.object(&d.top); d.fault != "" {
			return nil // eachObject reports it
		}
		return batch.endRow(line)
	})
}

func (d *jsonDecoder) object(outer *member) {
	if !d.enter('{') {
		return
	}
	for next := &outer.first; ; {
		next = d.takePlain(next)
		if start := d.at; next.to != nil && bytes.HasPrefix(d.data[start:], next.lead.text) {
			d.at += len(next.lead.text)
		} else if next != &outer.first && !d.more('}') || !d.learn(next, outer, start) {
			return
		}
		found := next.to
		d.value(found)
		next = &found.next
	}
}

// takePlain takes the expected members for as long as they are texts without escapes, and returns the step
// that is next then. It calls nothing, so that its variables stay in registers, and may look past the record's end.
func (d *jsonDecoder) takePlain(next *step) *step {
	text, row := stretchOf(d.data[d.at:]), uint(d.batch.Len)%BatchSize
	if text == nil {
		return next
	}
	at, limit := uint16(0), uint(max(0, min(d.plainUpTo-d.at, stretchSize)))
	for ; next.isPlain; next = &next.to.next {
		if lead := text.from(at); !next.lead.matches(lead.word(0), lead.word(8)) {
			break
		}
		opening := at + uint16(len(next.lead.text))
		value := text.from(opening + 1)
		width := value.index(lowBits * '"')
		if width >= shortText || uint(opening)+width+1 >= limit || text[opening] != '"' {
			break
		}
		if cells := next.cells; cells != nil {
			if width == 0 || mayBeSpace(value[0]) || mayBeSpace(value[width-1]) {
				break
			}
			cells[row] = value[:width]
		}
		at = opening + uint16(width) + 2
	}
	d.at += int(at)
	return next
}

// learn reads a member's name, and keeps it as the step to expect.
func (d *jsonDecoder) learn(next *step, outer *member, start int) bool {
	name := d.key()
	if d.peek(); d.fault != "" {
		return false
	}
	found := d.member(outer, name)
	*next = step{to: found, lead: newPhrase(d.data[start:d.at], next.lead.text)}
	next.isPlain = next.lead.isShort() && len(found.exact) <= 1 && len(found.loose) == 0
	if len(found.exact) == 1 {
		next.cells = &d.batch.Columns[found.exact[0]]
	}
	return true
}

func (d *jsonDecoder) value(of *member) {
	switch {
	case of.holdsColumn && d.peek() == '{':
		d.object(of)
	case of.isWanted:
		d.set(of, d.scalar())
	default:
		d.skip()
	}
}

func (d *jsonDecoder) set(of *member, value []byte) {
	columns, row := d.batch.Columns, uint(d.batch.Len)%BatchSize
	for _, column := range of.exact {
		columns[column][row] = value
	}
	for _, column := range of.loose {
		if len(columns[column][row]) == 0 {
			columns[column][row] = value
		}
	}
}

func (d *jsonDecoder) member(outer *member, name []byte) *member {
	if known := outer.inner[string(name)]; known != nil {
		return known
	}
	if d.members++; d.members > maxMembers {
		d.top, d.members = member{}, 0
	}
	added := &member{path: strings.TrimPrefix(outer.path+"."+string(name), ".")}
	key := Key(added.path)
	added.holdsColumn = slices.ContainsFunc(d.keys, func(wanted string) bool { return strings.HasPrefix(wanted, key) })
	for i, column := range d.columns {
		if column != "" && column == added.path {
			added.exact = append(added.exact, i)
		} else if key != "" && key == d.keys[i] {
			added.loose = append(added.loose, i)
		}
	}
	added.isWanted = len(added.exact)+len(added.loose) > 0
	if outer.inner == nil {
		outer.inner = map[string]*member{}
	}
	outer.inner[string(name)] = added
	return added
}
