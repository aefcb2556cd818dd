package format

import (
	"bytes"
	"io"
	"math"
)

// Extent is the size of a chunk.
type Extent struct{ Bytes, Lines int64 }

// Skip passes over the chunk that Next would return, and gives its offset. Of Parquet it reads nothing.
func (r *Reader) Skip(buffer *[]byte) (offset int64, err error) {
	if p, ok := r.converter.(*parquetFile); ok && r.peeked == nil && len(p.groups) > 0 {
		offset, p.groups = p.groups[0].rowsBefore, p.groups[1:]
		return offset, nil
	}
	chunk, err := r.Next(buffer)
	return chunk.Offset, err
}

// Leap is Skip for a chunk whose extent is known from a Survey of the raw file, and reads nothing.
func (r *Reader) Leap(raw io.ReaderAt, extent Extent) (offset int64) {
	if chunk := r.peeked; chunk != nil {
		r.peeked, r.peekBuffer = nil, nil
		return chunk.Offset
	}
	offset = r.offset
	r.offset, r.line, r.pending = offset+extent.Bytes, r.line+extent.Lines, r.pending[:0]
	r.text = io.NewSectionReader(raw, r.offset, math.MaxInt64-r.offset)
	return offset
}

// Survey returns the extents of the first chunks of a new reader's raw file, if that is plain text. It reads the chunks
// that isOwn names by their number. Of the others it reads only the end, and guesses that a record ends with their last
// line. So an extent is certain once the surveys of all who share the file agree on the Bytes up to it.
func (r *Reader) Survey(raw io.ReaderAt, isOwn func(chunk int) bool) (extents []Extent) {
	if !r.isPlain(raw) {
		return nil
	}
	const guessSize = 16 << 10
	window := make([]byte, chunkSize)
	for offset := r.offset; ; {
		from := chunkSize - guessSize
		if isOwn(len(extents)) {
			from = 0
		}
		if _, err := raw.ReadAt(window[from:], offset+int64(from)); err != nil {
			return extents // Next deals with the file's end, and with its faults.
		}
		length, lines := lastIndex(window[from:], '\n')+1, int64(0)
		if from == 0 {
			length = r.syntax.cut(window)
			lines = countLines(window[:length])
		}
		if length == 0 {
			return extents
		}
		extents, offset = append(extents, Extent{int64(from + length), lines}), offset+int64(from+length)
	}
}

// isPlain says whether a new reader's text is the raw file's bytes as they are.
func (r *Reader) isPlain(raw io.ReaderAt) bool {
	if r.converter != nil || r.IsBinary() || r.ended || len(r.pending) == 0 {
		return false
	}
	head := make([]byte, r.offset+int64(len(r.pending)))
	_, err := raw.ReadAt(head, 0)
	return err == nil && head[0] < byteOrderMarks && bytes.HasSuffix(head, r.pending)
}
