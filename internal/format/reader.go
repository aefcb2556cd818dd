package format

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"io"
	"os"
	"slices"

	"github.com/klauspost/compress/zstd"

	"tracegate.dev/tracegate/internal/expansion"
)

const (
	// In a chunk this large most traces lie whole, and so need no merging later.
	chunkSize = 4 << 20
	headSize  = 64 << 10

	maxLine     = 16 << 20
	maxDocument = 256 << 20 // a record of JSON or protobuf
)

// ErrEmpty says that a file holds nothing but white space, or an empty JSON list.
var ErrEmpty = errors.New("the file is empty")

// Reader cuts one file into chunks. It is for one goroutine at a time.
type Reader struct {
	Format Name
	// Cut says that a live file ended in the middle of a record.
	Cut bool
	// Unfinished counts the jobs that were left out because they had not ended.
	Unfinished int64

	syntax       syntax
	converter    converter // in place of a syntax
	spool        *os.File
	live         bool
	text         io.Reader
	ended        bool
	pending      []byte // read, and not yet handed out
	peeked       *Chunk
	peekBuffer   []byte
	offset, line int64
	room         *Room
	hasRoom      bool
	above        []byte // the last lines of the chunk before
}

// NewReader reads the start of a file, and works out its format and header.
func NewReader(raw io.Reader, options Options) (*Reader, error) {
	r := &Reader{Format: options.Format, live: options.Live, line: 1, room: cmp.Or(options.Room, new(Room))}
	err := r.start(raw, options)
	if err != nil {
		r.Close()
		return nil, err
	}
	return r, nil
}

func (r *Reader) start(raw io.Reader, options Options) error {
	buffered := bufio.NewReader(raw)
	// A writer that buffers leaves half a line for as long as it is idle, so only packed files must be whole then.
	if magic, err := buffered.Peek(len(zstdMagic)); err != nil && !errors.Is(err, io.EOF) {
		return err
	} else if options.Idle && (isCompressed(magic) || string(magic) == parquetMagic) {
		r.live = false
	}
	r.text = asText(withoutPrefixes(decompress(buffered, r.hold), r.hold))
	head, err := r.fill(nil, headSize, 0)
	if err != nil {
		return err
	}
	if r.ended && (len(bytes.TrimSpace(head)) == 0 || emptyList.Match(head)) {
		return ErrEmpty
	}
	if r.Format == Parquet || (r.Format == Auto || r.Format == "") && startsAsParquet.Match(head) {
		r.Format = Parquet
		return r.openParquet(raw, head)
	}
	if bytes.IndexByte(head, '\n') < 0 && bytes.IndexByte(head[:len(head)-1], '\r') >= 0 {
		replaceReturns(head)
		r.text = returnsAsNewlines{r.text}
	}
	if options.Pattern != nil {
		r.Format = Text
	}
	if r.Format == Auto || r.Format == "" {
		r.Format = detectTable(head, options.Columns)
	}
	if r.Format == Auto {
		r.Format = detect(head)
	}
	r.pending = head
	return r.chooseSyntax(head, options)
}

func (r *Reader) chooseSyntax(head []byte, options Options) error {
	switch r.Format {
	case Text:
		return r.chooseText(head, options.Pattern)
	case JSONLines:
		r.syntax = jsonRecords{newJSONFraming(head)}
	case OTLP, Jaeger, Zipkin:
		r.syntax = spanSyntax(r.Format, head)
	case Sequences:
		r.syntax = sequences{options.File}
	case XES:
		r.converter = newXES(r, head, options.File)
	case Slurm:
		jobs, err := newSlurm(r, head, options.Columns)
		r.converter = jobs
		return err
	default:
		table, err := findTable(head, r.ended, options)
		if err != nil {
			return err
		}
		r.syntax, r.pending = table, head[table.bodyOffset:]
		r.advance(head[:table.bodyOffset])
	}
	return nil
}

// HasHeader says whether Columns is complete. Otherwise later records may have more.
func (r *Reader) HasHeader() bool {
	if file, ok := r.converter.(*parquetFile); ok {
		return !file.hasMaps()
	}
	return r.Format == CSV || r.Format == Sequences || r.Format == Slurm || r.hasPattern()
}

// Close frees what the reader holds. It leaves the raw file open.
func (r *Reader) Close() {
	if r == nil {
		return
	}
	if r.leaveRoom(); r.spool != nil {
		_ = r.spool.Close() // It was only a copy.
	}
}

func (r *Reader) rows() rows {
	if r.converter != nil {
		return r.converter
	}
	return r.syntax
}

// IsBinary says whether the numbers of records stand for lines.
func (r *Reader) IsBinary() bool {
	_, binary := r.syntax.(binarySyntax)
	return binary || r.Format == Parquet
}

// HasSemicolons says whether semicolons separate the columns.
func (r *Reader) HasSemicolons() bool {
	csv, ok := r.syntax.(*table)
	return ok && csv.separator == ';'
}

// Columns lists the columns. Call it before Next.
func (r *Reader) Columns() ([]Column, error) {
	return r.rows().columns(func() (Chunk, error) {
		chunk, err := r.Next(&r.peekBuffer)
		if errors.Is(err, io.EOF) {
			return Chunk{}, nil
		}
		r.peeked = &chunk
		return chunk, err
	})
}

// Next returns the next chunk, usually in the given buffer, or io.EOF.
func (r *Reader) Next(buffer *[]byte) (Chunk, error) {
	if chunk := r.peeked; chunk != nil {
		if cap(r.peekBuffer) > cap(*buffer) {
			*buffer = r.peekBuffer
		}
		r.peeked, r.peekBuffer = nil, nil
		return *chunk, nil
	}
	if r.converter != nil {
		return r.converter.next(buffer)
	}
	data, length, err := r.fillWithRecords((*buffer)[:0])
	if err == nil {
		err = r.checkLastLine(data[:length])
	}
	if err != nil {
		return Chunk{}, err
	}
	isLarge := r.isInRoom(data)
	if r.pending = append(r.pending[:0], data[length:]...); !isLarge {
		*buffer = data
	}
	if r.ended {
		r.pending = nil
	}
	if length == 0 {
		return Chunk{}, io.EOF
	}
	chunk := Chunk{Data: data[:length], Offset: r.offset, Line: r.line, Last: r.ended, Large: isLarge}
	r.advance(chunk.Data)
	return chunk, nil
}

// fillWithRecords reads until data, which is empty, starts with at least one whole record, and returns their length.
func (r *Reader) fillWithRecords(data []byte) (filled []byte, length int, err error) {
	for size, unread := max(chunkSize, len(r.pending)), r.pending; ; size, unread = 2*size, nil {
		size = min(size, r.syntax.maxRecord())
		if size > ordinarySize && !r.isInRoom(data) {
			data = r.inRoom(data)
		}
		if data, err = r.fill(append(slices.Grow(data, len(unread)+len(stretch{})), unread...), size, len(stretch{})); err != nil {
			return nil, 0, err
		}
		if r.ended && !r.live {
			return data, len(data), nil
		}
		length = r.syntax.cut(data)
		// A live file may break off later in the record, and then no part of it counts.
		if long, ok := r.syntax.(divisible); ok && length == 0 && !r.live {
			data, length = long.split(data)
		}
		switch tail := data[length:]; {
		case r.ended && (len(tail) == 0 || !r.IsBinary() && len(bytes.TrimSpace(tail)) == 0 || r.syntax.isWhole(tail)):
			return data, len(data), nil
		case r.ended:
			r.Cut = true
			return data, length, nil
		case length > 0:
			return data, length, nil
		case size >= r.syntax.maxRecord():
			return nil, 0, limitAt(r.line, "the record is longer than the limit of %d MiB; close its quotes, or write one record a line", size>>20)
		}
	}
}

// fill reads until data has the given size, and leaves it some spare capacity. Unlike
// io.ReadFull it tells the end of a file from a compressed stream that breaks off.
func (r *Reader) fill(data []byte, size, spare int) ([]byte, error) {
	for !r.ended && len(data) < size {
		if len(data)+spare >= cap(data) {
			data = append(make([]byte, 0, min(size, max(4096, 8*len(data)))+spare), data...)
		}
		n, err := r.text.Read(data[len(data):min(size, cap(data)-spare)])
		data = data[:len(data)+n]
		switch {
		case errors.Is(err, io.EOF):
			r.ended = true
		case r.live && (errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, errCutMessage)):
			r.ended, r.Cut = true, true
		case err != nil:
			return nil, explainRead(r.line+countLines(data), err)
		}
	}
	return data, nil
}

// explainRead tells the faults of a file from the failures to read it.
func explainRead(line int64, err error) error {
	switch {
	case errors.Is(err, io.ErrUnexpectedEOF):
		return errorAt(line, "the file breaks off in the middle of its compressed data; copy it again")
	case errors.Is(err, errCutMessage):
		return errorAt(line, "%v", err)
	case errors.Is(err, expansion.ErrTooLarge), errors.Is(err, errLongMessage):
		return limitAt(line, "%v", err)
	case errors.Is(err, zstd.ErrWindowSizeExceeded), errors.Is(err, zstd.ErrDecoderSizeExceeded):
		return limitAt(line, "zstd needs a window of over %d MiB, which is the limit; compress it without --long", maxWindow>>20)
	}
	return err
}

func (r *Reader) advance(data []byte) {
	r.offset += int64(len(data))
	if binary, ok := r.syntax.(binarySyntax); ok {
		r.line += binary.countRecords(data)
	} else {
		r.line += countLines(data)
	}
}
