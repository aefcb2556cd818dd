package trace

import (
	"encoding/binary"
	"slices"

	"tracegate.dev/tracegate/internal/format"
)

// events are those of a batch of rows, by part.
type events struct {
	starts, ends [format.BatchSize]int64
	fragments    [format.BatchSize]int32
	selected     [format.BatchSize]uint8
	// These are read last, of the rows that are kept.
	names [format.BatchSize]Name
	links [format.BatchSize]link
}

func (e *events) at(rows *format.Batch, row int) Event {
	return Event{Start: e.starts[row], End: e.ends[row], Ordinal: rows.Ordinals[row], Name: e.names[row], Selected: e.selected[row]}
}

func (e *events) move(from, to int) {
	e.starts[to], e.ends[to], e.fragments[to], e.selected[to] = e.starts[from], e.ends[from], e.fragments[from], e.selected[from]
}

// A record is an event in a fragment, with its start and ordinal relative to the event before. Its head is a word.
// That holds, from its low bits up, the selectors that the event meets, three flags, and the low bits of its name,
// its ordinal and its start. These parts follow, where they are needed:
//
//   - 4 bytes with more bits of the three, for an event that is far from the one before or has a rare name
//   - 8 bytes with the remaining bits of the ordinal and the start
//   - its duration
//   - a span's link
const (
	selectedMask = 1<<2 - 1
	// The first two flags are as large as their parts, and the third twice as large.
	hasMore, hasEnd, hasRest = 1 << 2, 1 << 3, 1 << 4
	nameShift, nameBits      = 5, 11
	ordinalShift, startShift = 16, 32
	// So many bits of the start are in the head and the first part together.
	nearBits = 39

	headSize     = 8
	linkSize     = 20
	maxEventSize = headSize + 4 + 8 + 8 + linkSize
)

// add appends the events of some rows to their fragments.
func (b *batch) add(rows *format.Batch, events *events) error {
	for row := b.addRecords(rows, events, 0); row < rows.Len; row = b.addRecords(rows, events, row) {
		f := &b.fragments[events.fragments[row]]
		f.events = append(make([]byte, 0, max(usualBytes, 2*len(f.events))), f.events...)
	}
	if !b.isFull() {
		return nil
	}
	return b.flush()
}

// addRecords goes from a row up to one whose fragment is full. It calls nothing, so that its variables stay in registers.
func (b *batch) addRecords(rows *format.Batch, events *events, row int) int {
	for ; uint(row) < min(uint(rows.Len), format.BatchSize); row++ {
		f := &b.fragments[events.fragments[row]]
		used := len(f.events)
		if cap(f.events) < used+maxEventSize {
			break
		}
		record := (*[maxEventSize]byte)(f.events[used : used+maxEventSize])
		start, ordinal := events.starts[row]-f.start, rows.Ordinals[row]-f.ordinal
		f.start, f.ordinal = events.starts[row], rows.Ordinals[row]
		name := uint64(events.names[row])
		head, length := uint64(start)<<startShift|uint64(uint16(ordinal))<<ordinalShift|uint64(uint16(name<<nameShift))|uint64(events.selected[row]), headSize
		if int64(int32(start)) != start || uint64(ordinal)>>16|name>>nameBits != 0 {
			binary.LittleEndian.PutUint32(record[headSize:], uint32(start>>32)<<25|uint32(name>>nameBits)<<16|uint32(uint16(ordinal>>16)))
			head, length = head|hasMore, length+4
			if start<<(64-nearBits)>>(64-nearBits) != start || uint64(ordinal)>>32 != 0 {
				binary.LittleEndian.PutUint64(record[headSize+4:], uint64(start)>>32<<32|uint64(ordinal)>>32)
				head, length = head|hasRest, length+8
			}
		}
		if end := events.ends[row]; end != NoTime {
			binary.LittleEndian.PutUint64(record[length:], uint64(end-f.start))
			head, length = head|hasEnd, length+8
		}
		binary.LittleEndian.PutUint64(record[:], head)
		if b.isTree {
			events.links[row].put((*[linkSize]byte)(record[length:]))
			length += linkSize
		}
		f.events = f.events[:used+length]
		b.size += length
	}
	return row
}

func (l *link) put(into *[linkSize]byte) {
	binary.LittleEndian.PutUint64(into[:], l.span)
	binary.LittleEndian.PutUint64(into[8:], l.parent)
	binary.LittleEndian.PutUint32(into[16:], uint32(l.origin))
}

// decodeEvents appends a fragment's events, and for a tree their links, which Size then indexes.
func decodeEvents(data []byte, isTree bool, events []Event, links []link) ([]Event, []link) {
	first := len(events)
	events = slices.Grow(events, len(data)/headSize)
	if !isTree {
		return events[:first+decodeRecords(data, 0, events[first:cap(events)])], links
	}
	events = events[:first+decodeRecords(data, linkSize, events[first:cap(events)])]
	for i := first; i < len(events); i++ {
		data = data[headSize+data[0]&(hasMore|hasEnd)+data[0]&hasRest/2:]
		events[i].Size = int32(len(links))
		links = append(links, link{binary.LittleEndian.Uint64(data), binary.LittleEndian.Uint64(data[8:]), origin(binary.LittleEndian.Uint32(data[16:]))})
		data = data[linkSize:]
	}
	return events, links
}

// firstOrdinal returns that of a fragment's first event, or 0.
func firstOrdinal(data []byte) int64 {
	var first [1]Event
	decodeRecords(data, 0, first[:])
	return first[0].Ordinal
}

// decodeRecords passes over so many bytes after each, and returns the number of events.
func decodeRecords(data []byte, skipped int, events []Event) int {
	var start, ordinal int64
	at := 0
	for i := range events {
		if at >= len(data) {
			return i
		}
		record := (*[maxEventSize]byte)(data[at : at+maxEventSize])
		head, length := binary.LittleEndian.Uint64(record[:]), headSize
		later, further, name := int64(head)>>startShift, int64(uint16(head>>ordinalShift)), Name(uint16(head)>>nameShift)
		if head&hasMore != 0 {
			more := binary.LittleEndian.Uint32(record[headSize:])
			later, further = int64(uint32(later))|int64(int32(more)>>25)<<32, further|int64(uint16(more))<<16
			name, length = name|Name(more<<7>>23)<<nameBits, length+4
			if head&hasRest != 0 {
				rest := binary.LittleEndian.Uint64(record[headSize+4:])
				later, further = int64(uint64(uint32(later))|rest>>32<<32), further|int64(rest<<32)
				length += 8
			}
		}
		start, ordinal = start+later, ordinal+further
		event := &events[i]
		event.Start, event.End, event.Ordinal = start, NoTime, ordinal
		event.Name, event.Size, event.Selected = name, 1, uint8(head&selectedMask)
		if head&hasEnd != 0 {
			event.End, length = start+int64(binary.LittleEndian.Uint64(record[length:])), length+8
		}
		at += length + skipped
	}
	return len(events)
}
