package format

import (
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

func (s *columnSet) add(name string, value []byte) {
	if len(value) == 0 || s.known[name] || len(s.columns) == maxMembers {
		return
	}
	if s.known == nil {
		s.known = map[string]bool{}
	}
	s.known[name] = true
	s.columns = append(s.columns, Column{Name: name, Sample: string(value)})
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
}

func (d *jsonDecoder) fill(chunk Chunk, batch *Batch) error {
	d.batch = batch
	return d.eachObject(chunk, func() error {
		for _, column := range d.named {
			batch.Columns[column][batch.Len] = nil
		}
		d.peek()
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
	data, at := d.data, d.at
	for next := &outer.first; ; {
		if next.to != nil && next.lead.startsAt(data, at) {
			at += len(next.lead.text)
		} else if d.at = at; (next == &outer.first || d.more('}')) && d.learn(next, outer, at) {
			at = d.at
		} else {
			return
		}
		found := next.to
		if end := plainTextEnd(data, at); end < 0 {
			d.at = at
			d.value(found)
			at = d.at
		} else {
			if found.isWanted {
				d.set(found, trim(data[at+1:end]))
			}
			at = end + 1
		}
		next = &found.next
	}
}

// learn reads a member's name, and keeps it as the step to expect.
func (d *jsonDecoder) learn(next *step, outer *member, start int) bool {
	name := d.key()
	if d.peek(); d.fault != "" {
		return false
	}
	next.to = d.member(outer, name)
	next.lead.set(d.data[start:d.at])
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
