package trace

import (
	"cmp"
	"slices"

	"github.com/zeebo/xxh3"

	"tracegate.dev/tracegate/internal/format"
)

// In Zipkin one span id may have several records, in any batch or file: the
// caller's and the callee's halves of a call, and late fragments of either.

const maxSpansOfOneID = 1000

// origin holds the flags of format.OriginColumn, a mark that there are any, and above them a hash of the endpoint.
type origin uint32

const (
	originSides   = format.OriginCaller | format.OriginCallee
	originKnown   = 1 << 3
	endpointShift = 4
)

var noParent = xxh3.Hash(nil)

func newOrigin(value []byte) origin {
	if len(value) == 0 {
		return 0
	}
	o := origin(value[0]) | originKnown
	if len(value) > 1 {
		o |= origin(xxh3.Hash(value[1:])|1) << endpointShift
	}
	return o
}

func (o origin) side() origin     { return o & originSides }
func (o origin) endpoint() origin { return o >> endpointShift }
func (o origin) isCallee() bool   { return o&format.OriginCallee != 0 }
func (o origin) isUnnamed() bool  { return o&format.OriginUnnamed != 0 }

// mayBeFragment says whether a record lacks what a whole span has.
func (o origin) mayBeFragment(start int64) bool {
	return o != 0 && (o.isUnnamed() || start == NoTime)
}

// agree says whether two values are equal, as far as they are known.
func agree[T comparable](a, b, unknown T) bool { return a == b || a == unknown || b == unknown }

type record struct {
	Event
	link
	// id is the one that was read, and link.span the one that it gets.
	id uint64
}

// idSplitter makes one span of each half of a call, with an id of its own. It reuses its memory.
type idSplitter struct {
	names   *Names
	ranks   []int32
	records []record
	// forks says that records of one id name different parents, and hidCycle that a cycle ran through such an id.
	forks, hidCycle bool
}

// split rewrites spans and links, and fails if too many spans share an id.
func (s *idSplitter) split(spans []Event, links []link, stats *Stats) (kept []Event, ok bool) {
	s.forks, s.hidCycle = false, false
	if !slices.ContainsFunc(links, func(l link) bool { return l.origin != 0 }) {
		return spans, true
	}
	s.records = slices.Grow(s.records[:0], len(spans))
	for _, span := range spans {
		s.records = append(s.records, record{span, links[span.Size], links[span.Size].span})
	}
	if !s.mergeFragments() {
		return nil, false
	}
	s.hidCycle = s.forks && hasCycle(links)
	stats.skip(SkippedDuplicateSpan, int64(len(spans)-len(s.records)))
	for rest := s.records; len(rest) > 0; {
		halves := s.withID(rest[0].id)
		s.connect(halves)
		rest = rest[len(halves):]
	}
	for i, r := range s.records {
		spans[i], links[r.Size] = r.Event, r.link
	}
	return spans[:len(s.records)], true
}

// mergeFragments leaves the records in order of id.
func (s *idSplitter) mergeFragments() bool {
	slices.SortFunc(s.records, s.compare)
	kept, first := s.records[:0], 0
	for _, r := range s.records {
		if len(kept) > 0 && kept[first].id != r.id {
			first = len(kept)
		}
		s.forks = s.forks || slices.ContainsFunc(kept[first:], func(other record) bool { return !agree(r.parent, other.parent, noParent) })
		if at := slices.IndexFunc(kept[first:], func(whole record) bool { return s.isPart(&r, &whole) }); at >= 0 {
			s.merge(&kept[first+at], &r)
		} else if kept = append(kept, r); len(kept)-first > maxSpansOfOneID {
			return false
		}
	}
	s.records = kept
	return true
}

// compare puts the fullest record of an id first, whatever the order of delivery.
func (s *idSplitter) compare(a, b record) int {
	if a.id != b.id {
		return cmp.Compare(a.id, b.id)
	}
	lacks := func(r record) (weight int) {
		if r.Start == NoTime {
			weight = 2
		}
		if r.origin.isUnnamed() {
			weight++
		}
		return weight
	}
	return cmp.Or(lacks(a)-lacks(b), cmp.Compare(a.Start, b.Start), cmp.Compare(b.origin, a.origin),
		cmp.Compare(s.ranks[a.Name], s.ranks[b.Name]), cmp.Compare(a.Ordinal, b.Ordinal))
}

func (s *idSplitter) isPart(part, whole *record) bool {
	if !agree(part.origin.side(), whole.origin.side(), 0) || !agree(part.origin.endpoint(), whole.origin.endpoint(), 0) {
		return false
	}
	if part.origin.side() == 0 && part.origin.mayBeFragment(part.Start) {
		return true
	}
	return agree(part.Start, whole.Start, NoTime) &&
		(part.origin.mayBeFragment(part.Start) || s.names.Base(part.Name) == s.names.Base(whole.Name))
}

func (s *idSplitter) merge(whole, part *record) {
	failed := s.names.IsError(whole.Name) || s.names.IsError(part.Name)
	if whole.origin.isUnnamed() && !part.origin.isUnnamed() {
		whole.Name, whole.origin = part.Name, whole.origin&^format.OriginUnnamed
	}
	if failed {
		whole.Name = s.names.withError(whole.Name)
	}
	if whole.parent == noParent {
		whole.parent = part.parent
	}
	if whole.origin.side() == 0 {
		whole.origin |= part.origin.side()
	}
	whole.End = max(whole.End, part.End)
}

func (s *idSplitter) withID(id uint64) []record {
	first, _ := slices.BinarySearchFunc(s.records, id, func(r record, id uint64) int { return cmp.Compare(r.id, id) })
	end := first
	for end < len(s.records) && s.records[end].id == id {
		end++
	}
	return s.records[first:end]
}

// ownID is the id of the half at a place among those that share an id.
func ownID(id uint64, place int) uint64 { return id + uint64(place)*0x9e3779b97f4a7c15 }

// connect puts callees below their caller, and the caller below its parent.
func (s *idSplitter) connect(halves []record) {
	caller := slices.IndexFunc(halves, func(r record) bool { return !r.origin.isCallee() })
	parent := noParent // for a half that names none
	if at := slices.IndexFunc(halves, func(r record) bool { return r.parent != noParent }); at >= 0 {
		parent = halves[at].parent
	}
	for i := range halves {
		half := &halves[i]
		if half.span = ownID(half.id, i); caller >= 0 && half.origin.isCallee() {
			half.parent = ownID(half.id, caller)
			continue
		}
		if half.parent == noParent {
			half.parent = parent
		}
		half.parent = ownID(half.parent, parentPlace(s.withID(half.parent), half))
	}
}

// parentPlace chooses the half that a child is below: one of its own endpoint, then a callee, then the last to start before it.
func parentPlace(halves []record, child *record) (place int) {
	best := -1
	for i, half := range halves {
		fit := 0
		if half.origin.endpoint() == child.origin.endpoint() {
			fit += 4
		}
		if half.origin.isCallee() {
			fit += 2
		}
		if half.Start <= child.Start {
			fit++
		}
		if fit >= best {
			best, place = fit, i
		}
	}
	return place
}
