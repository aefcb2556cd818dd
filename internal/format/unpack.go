package format

import (
	"bufio"
	"bytes"
	"errors"
	"io"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"tracegate.dev/tracegate/internal/expansion"
)

var (
	gzipMagic = []byte{0x1f, 0x8b}
	zstdMagic = []byte{0x28, 0xb5, 0x2f, 0xfd}
)

// maxWindow is the most that the zstd command accepts unasked.
const maxWindow = 128 << 20

// isZstd also knows a skippable frame, with which pzstd starts.
func isZstd(start []byte) bool {
	return bytes.HasPrefix(start, zstdMagic) || len(start) >= 4 && start[0]&0xf0 == 0x50 && string(start[1:4]) == "\x2a\x4d\x18"
}

func isCompressed(start []byte) bool {
	return bytes.HasPrefix(start, gzipMagic) || isZstd(start)
}

// decompress undoes gzip or zstd. With a concurrency of one, neither holds anything to close.
func decompress(raw io.Reader, hold func(size int)) io.Reader {
	buffered := bufio.NewReader(raw)
	start, err := buffered.Peek(zstd.HeaderMaxSize)
	switch {
	case err != nil && !errors.Is(err, io.EOF):
		return failing{err}
	case bytes.HasPrefix(start, gzipMagic):
		return expansion.NewReader(buffered, gzip.NewReader)
	case isZstd(start):
		var header zstd.Header
		_ = header.Decode(start) // The decoder reports a bad one.
		if header.SingleSegment {
			header.WindowSize = header.FrameContentSize
		}
		hold(int(min(header.WindowSize, maxWindow)))
		return expansion.NewReader(buffered, func(packed io.Reader) (*zstd.Decoder, error) {
			return zstd.NewReader(packed, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(maxWindow))
		})
	default:
		return buffered
	}
}

// Compress copies data with gzip, unless it is compressed already: readers undo one layer only.
// It returns what to add to the file's name.
func Compress(into io.Writer, data io.Reader) (suffix string, err error) {
	buffered := bufio.NewReader(data)
	magic, err := buffered.Peek(len(zstdMagic))
	if err != nil && !errors.Is(err, io.EOF) {
		return "", err
	}
	if isCompressed(magic) {
		_, err = io.Copy(into, buffered)
		return "", err
	}
	packer, _ := gzip.NewWriterLevel(into, gzip.BestCompression) // The level is valid.
	if _, err := io.Copy(packer, buffered); err != nil {
		return "", err
	}
	return ".gz", packer.Close()
}

// No byte-order mark starts below this.
const byteOrderMarks = 0xef

// asText honours a byte-order mark. Files that cannot start with one skip the copying that this takes.
func asText(data io.Reader) io.Reader {
	buffered := bufio.NewReader(data)
	if first, err := buffered.Peek(1); err != nil {
		return failing{err}
	} else if first[0] < byteOrderMarks {
		return buffered
	}
	return transform.NewReader(buffered, unicode.BOMOverride(transform.Nop))
}

type failing struct{ err error }

func (f failing) Read([]byte) (int, error) { return 0, f.err }

// returnsAsNewlines reads a file whose lines end in a bare carriage return.
type returnsAsNewlines struct{ io.Reader }

func (r returnsAsNewlines) Read(buffer []byte) (int, error) {
	n, err := r.Reader.Read(buffer)
	replaceReturns(buffer[:n])
	return n, err
}

func replaceReturns(data []byte) {
	for i, c := range data {
		if c == '\r' {
			data[i] = '\n'
		}
	}
}
