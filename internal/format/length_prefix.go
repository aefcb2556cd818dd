package format

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"

	"github.com/klauspost/compress/zstd"

	"tracegate.dev/tracegate/internal/expansion"
)

const (
	prefixSize = 4
	maxMessage = 64 << 20
)

var (
	errCutMessage  = errors.New("the file breaks off in the middle of a message; copy it again, or set spec.settle if it is still being written")
	errLongMessage = fmt.Errorf("a message is longer than the limit of %d MiB; export smaller batches", maxMessage>>20)
)

// withoutPrefixes undoes the framing of the collector's file exporter, if data has it: a big-endian
// length before each message, which may be compressed by itself. What is left is JSON, a message a
// line, or protobuf, where messages in a row read as one.
func withoutPrefixes(data io.Reader, hold func(size int)) io.Reader {
	buffered := bufio.NewReader(data)
	start, err := buffered.Peek(prefixSize + 1)
	switch {
	case len(start) == 0:
		return failing{err}
	case start[0] >= '\t', len(start) > prefixSize && !bytes.ContainsAny(start[prefixSize:], "\n{\x28"): // No text starts below a tab.
		return buffered
	default:
		return &prefixedMessages{framed: buffered, hold: hold}
	}
}

// prefixedMessages yields whole messages only.
type prefixedMessages struct {
	framed           io.Reader
	zstd             *zstd.Decoder
	stored           bytes.Buffer
	unpacked, unread []byte
	count            int
	hold             func(size int)
	// These are of all messages so far.
	storedSize, unpackedSize int64
}

func (p *prefixedMessages) Read(buffer []byte) (n int, err error) {
	for len(p.unread) == 0 {
		if p.unread, err = p.next(); errors.Is(err, io.ErrUnexpectedEOF) {
			return 0, errCutMessage
		} else if err != nil {
			return 0, err
		}
	}
	n = copy(buffer, p.unread)
	p.unread = p.unread[n:]
	return n, nil
}

func (p *prefixedMessages) next() (message []byte, err error) {
	var prefix [prefixSize]byte
	if _, err := io.ReadFull(p.framed, prefix[:]); err != nil {
		return nil, err
	}
	p.count++
	length := int64(binary.BigEndian.Uint32(prefix[:]))
	if length > maxMessage {
		return nil, errLongMessage
	}
	p.hold(int(length))
	p.stored.Reset()
	if _, err := io.CopyN(&p.stored, p.framed, length); errors.Is(err, io.EOF) {
		return nil, io.ErrUnexpectedEOF
	} else if err != nil {
		return nil, err
	}
	if message = p.stored.Bytes(); bytes.HasPrefix(message, zstdMagic) {
		if message, err = p.unpack(message); errors.Is(err, zstd.ErrDecoderSizeExceeded) {
			return nil, errLongMessage
		} else if err != nil {
			// Not wrapped: the message is whole, so an early end within it is damage and no cut.
			return nil, fmt.Errorf("message %d does not unpack: %s", p.count, err.Error())
		}
	}
	p.hold(len(message))
	p.storedSize, p.unpackedSize = p.storedSize+length, p.unpackedSize+int64(len(message))
	if bytes.HasPrefix(message, []byte("{")) {
		message = append(message, '\n')
	}
	return message, expansion.Check(p.storedSize, p.unpackedSize)
}

func (p *prefixedMessages) unpack(packed []byte) (message []byte, err error) {
	if p.zstd == nil {
		if p.zstd, err = zstd.NewReader(nil, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxMemory(maxMessage)); err != nil {
			return nil, err
		}
	}
	p.unpacked, err = p.zstd.DecodeAll(packed, p.unpacked[:0])
	return p.unpacked, err
}
