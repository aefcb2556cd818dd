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

// A record is an event in a fragment, with its start and ordinal relative to the event before.
// Its head is a word and the ordinal's 32 bits. The word holds, from its low bits up, the selectors
// that the event meets, two flags, its name, and the start's 40 bits. The parts that follow are
// the higher bits of those two if it is wide, its duration if it has one, and a span's link.
const (
	selectedMask = 1<<2 - 1
	isWide       = 1 << 2
	hasEnd       = 1 << 3
	nameShift    = 4
	startShift   = 24

	headSize     = 12
	linkSize     = 20
	maxEventSize = headSize + 8 + 8 + linkSize
)

// add appends the events of some rows to their fragments.
func (b *batch) add(rows *format.Batch, events *events) error {
	fragments, size := b.fragments, 0
	for row, number := range events.fragments[:rows.Len] {
		f := &fragments[number]
		if cap(f.events)-len(f.events) < maxEventSize {
			f.events = append(make([]byte, 0, max(usualBytes, 2*len(f.events))), f.events...)
		}
		record := (*[maxEventSize]byte)(f.events[len(f.events):][:maxEventSize])
		start, ordinal := events.starts[row]-f.start, rows.Ordinals[row]-f.ordinal
		f.start, f.ordinal = events.starts[row], rows.Ordinals[row]
		head, length := uint64(start)<<startShift|uint64(events.names[row])<<nameShift|uint64(events.selected[row]), headSize
		if start<<startShift>>startShift != start || int64(uint32(ordinal)) != ordinal {
			binary.LittleEndian.PutUint32(record[headSize:], uint32(start>>32))
			binary.LittleEndian.PutUint32(record[headSize+4:], uint32(ordinal>>32))
			head, length = head|isWide, length+8
		}
		if end := events.ends[row]; end != NoTime {
			binary.LittleEndian.PutUint64(record[length:], uint64(end-f.start))
			head, length = head|hasEnd, length+8
		}
		if b.isTree {
			link := &events.links[row]
			binary.LittleEndian.PutUint64(record[length:], link.span)
			binary.LittleEndian.PutUint64(record[length+8:], link.parent)
			binary.LittleEndian.PutUint32(record[length+16:], uint32(link.origin))
			length += linkSize
		}
		binary.LittleEndian.PutUint64(record[:], head)
		binary.LittleEndian.PutUint32(record[8:], uint32(ordinal))
		f.events = f.events[:len(f.events)+length]
		size += length
	}
	if b.size += size; b.ids.Len() < batchTraces<<b.doublings && b.size < batchBytes<<b.doublings {
		return nil
	}
	return b.flush()
}

// decodeEvents appends a fragment's events, and for a tree their links, which Size then indexes.
func decodeEvents(data []byte, isTree bool, events []Event, links []link) ([]Event, []link) {
	var start, ordinal int64
	count := len(events)
	events = slices.Grow(events, len(data)/headSize)
	events = events[:cap(events)]
	for at := 0; at < len(data); count++ {
		record := (*[maxEventSize]byte)(data[at : at+maxEventSize])
		head, length := binary.LittleEndian.Uint64(record[:]), headSize
		later, further := int64(head)>>startShift, int64(binary.LittleEndian.Uint32(record[8:]))
		if head&isWide != 0 {
			later = int64(uint32(later)) | int64(binary.LittleEndian.Uint32(record[headSize:]))<<32
			further |= int64(binary.LittleEndian.Uint32(record[headSize+4:])) << 32
			length += 8
		}
		start, ordinal = start+later, ordinal+further
		event := &events[count]
		event.Start, event.End, event.Ordinal = start, NoTime, ordinal
		event.Name, event.Size, event.Selected = Name(head%(1<<startShift)>>nameShift), 1, uint8(head&selectedMask)
		if head&hasEnd != 0 {
			event.End, length = start+int64(binary.LittleEndian.Uint64(record[length:])), length+8
		}
		if isTree {
			event.Size = int32(len(links))
			links = append(links, link{
				binary.LittleEndian.Uint64(record[length:]), binary.LittleEndian.Uint64(record[length+8:]),
				origin(binary.LittleEndian.Uint32(record[length+16:])),
			})
			length += linkSize
		}
		at += length
	}
	return events[:count], links
}
