package main

import (
	"errors"
	"io"
	"strconv"
	"strings"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"
	"github.com/parquet-go/parquet-go"
	"github.com/parquet-go/parquet-go/encoding/thrift"
	parquetformat "github.com/parquet-go/parquet-go/format"
	"google.golang.org/protobuf/encoding/protowire"
)

// writer makes an input without holding it: Linux counts a parent's memory towards the peak of its child.
type writer func(io.Writer) error

func text(text string) writer {
	return func(to io.Writer) error {
		_, err := io.WriteString(to, text)
		return err
	}
}

func join(parts ...writer) writer {
	return each(len(parts), func(i int) writer { return parts[i] })
}

func each(count int, part func(i int) writer) writer {
	return func(to io.Writer) (err error) {
		for i := 0; i < count && err == nil; i++ {
			err = part(i)(to)
		}
		return err
	}
}

func repeat(count int, part string) writer {
	const atOnce = 1 << 10
	many := text(strings.Repeat(part, atOnce))
	return join(each(count/atOnce, func(int) writer { return many }), text(strings.Repeat(part, count%atOnce)))
}

// numbered puts each line's number for every # in it.
func numbered(count int, line string) writer {
	return each(count, func(i int) writer { return text(strings.ReplaceAll(line, "#", strconv.Itoa(i+1))) })
}

func gzipped(content writer) writer {
	return func(to io.Writer) error {
		packer := gzip.NewWriter(to)
		return errors.Join(content(packer), packer.Close())
	}
}

// inZstd writes a frame that asks for a window of 2^windowLog bytes. It uses less, which spares the writer that memory.
func inZstd(windowLog byte, content writer) writer {
	const windowAt, leastLog = 5, 10
	return func(to io.Writer) error {
		var packed strings.Builder
		packer, err := zstd.NewWriter(&packed, zstd.WithWindowSize(1<<20), zstd.WithEncoderLevel(zstd.SpeedFastest))
		if err != nil {
			return err
		}
		err = errors.Join(content(packer), packer.Close())
		frame := []byte(packed.String())
		frame[windowAt] = (windowLog - leastLog) << 3
		return errors.Join(err, text(string(frame))(to))
	}
}

// protobufRecord is the start of the spans of one resource, which take so many bytes.
func protobufRecord(size int) writer {
	return text(string(protowire.AppendVarint([]byte{'\n'}, uint64(size))) + "\n\x00\x12")
}

// parquetOfPage writes a file whose first page says that it unpacks to a size.
func parquetOfPage(size int32) writer {
	type row struct{ Trace, Event string }
	return func(to io.Writer) error {
		var file strings.Builder
		err := parquet.Write(&file, []row{{strings.Repeat("t", 100), "open"}})
		header, headerErr := thrift.Marshal(new(thrift.CompactProtocol), &parquetformat.PageHeader{UncompressedPageSize: size})
		const magic = len("PAR1")
		return errors.Join(err, headerErr, text(file.String()[:magic]+string(header)+file.String()[magic+len(header):])(to))
	}
}
