package format

import "slices"

// divisible is a syntax that can make several records of a long one.
type divisible interface {
	// split rewrites data, which starts with a record that it does not hold whole,
	// so that it starts with whole ones. It returns their length, which is 0 if it cannot.
	split(data []byte) (rewritten []byte, length int)
}

// split ends a document after the last whole member of its list, and opens it
// again for the rest. So a long document is read in parallel, and is never held.
func (f jsonFraming) split(data []byte) ([]byte, int) {
	finder := seamFinder{scanner: scanner{data: data}, envelope: f.envelope}
	for finder.peek(); finder.at < len(data); finder.peek() {
		finder.note(seam{from: finder.at, to: finder.at})
		finder.value(seam{}, false)
	}
	last := finder.last
	return slices.Replace(data, last.from, last.to, []byte(last.closing+last.opening)...), last.from + len(last.closing)
}

// seam is where a document can be cut, and the brackets that are open there.
type seam struct {
	from, to         int
	closing, opening string
}

func (s seam) inside(opening, closing string) seam {
	return seam{closing: closing + s.closing, opening: s.opening + opening}
}

type seamFinder struct {
	scanner
	envelope []string
	last     seam
}

// note takes a seam before an object or a list. Anything else there is for the decoder to refuse.
func (f *seamFinder) note(found seam) {
	if next := f.peek(); next == '{' || next == '[' {
		f.last = found
	}
}

// value leaves whole the members of a list that has a name: they are traces or resources, whose parts need each other.
func (f *seamFinder) value(around seam, isNamed bool) {
	switch f.peek() {
	case '[':
		f.list(around.inside("[", "]"), isNamed)
	case '{':
		for more := f.enter('{'); more; more = f.more('}') {
			if at := slices.Index(f.envelope, string(f.key())); at >= 0 {
				f.value(around.inside(`{"`+f.envelope[at]+`":`, "}"), true)
			} else {
				f.skip()
			}
		}
	default:
		f.skip()
	}
}

func (f *seamFinder) list(comma seam, isNamed bool) {
	for more := f.enter('['); more; {
		if isNamed {
			f.skip()
		} else {
			f.value(comma, false)
		}
		if more = f.more(']'); more {
			comma.from, comma.to = f.at-1, f.at
			f.note(comma)
		}
	}
}
