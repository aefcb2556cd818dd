package format

import "sync"

// ordinarySize is the most that every goroutine may hold at once: as a chunk, a window of zstd, or the like.
const ordinarySize = 16 << 20

// Room lets one Reader at a time hold more than an ordinary amount, so that the limits hold on any number of cores.
// Its zero value is ready.
type Room struct {
	mutex sync.Mutex
	// buffer holds the one large chunk.
	buffer []byte
}

// hold says that the reader is about to hold so many bytes. If they are many, it waits for the room, and keeps it until Close.
func (r *Reader) hold(size int) {
	if size > ordinarySize && !r.hasRoom {
		r.room.mutex.Lock()
		r.hasRoom = true
	}
}

// inRoom moves the start of a long record to where there is space for the longest.
func (r *Reader) inRoom(data []byte) []byte {
	size := r.syntax.maxRecord() + ordinarySize // Splitting a document adds brackets.
	if r.hold(size); cap(r.room.buffer) < size {
		r.room.buffer = make([]byte, size)
	}
	return append(r.room.buffer[:0], data...)
}

func (r *Reader) isInRoom(data []byte) bool {
	return r.hasRoom && cap(data) > 0 && cap(r.room.buffer) > 0 && &data[:1][0] == &r.room.buffer[0]
}

func (r *Reader) leaveRoom() {
	if r.hasRoom {
		r.hasRoom = false
		r.room.mutex.Unlock()
	}
}
