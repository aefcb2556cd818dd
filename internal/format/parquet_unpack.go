package format

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"math"
	"slices"

	"github.com/andybalholm/brotli"
	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/snappy"
	"github.com/klauspost/compress/zstd"
	"github.com/parquet-go/parquet-go"
	"github.com/parquet-go/parquet-go/encoding/thrift"
	parquetformat "github.com/parquet-go/parquet-go/format"
	"github.com/pierrec/lz4/v4"
)

// The library decodes pages, but does not get to unpack them. Its codecs grow their buffers until a page fits,
// which a damaged one never may, and it takes an old buffer for a page of LZ4 that has shrunk little.

var errUnderstated = errors.New("a page does not unpack to the size in its header")

// plainColumns returns columns like those of a file, but without compression or end, for reading any of its row groups.
func plainColumns(stored *parquetformat.FileMetaData) ([]parquet.ColumnChunk, error) {
	group := parquetformat.RowGroup{NumRows: 1}
	for _, column := range stored.RowGroups[0].Columns {
		group.Columns = append(group.Columns, parquetformat.ColumnChunk{
			MetaData: parquetformat.ColumnMetaData{Type: column.MetaData.Type, TotalCompressedSize: math.MaxInt64},
		})
	}
	footer, err := thrift.Marshal(new(thrift.CompactProtocol), &parquetformat.FileMetaData{Schema: stored.Schema, RowGroups: []parquetformat.RowGroup{group}})
	if err != nil {
		return nil, err
	}
	text := slices.Concat([]byte(parquetMagic), footer, binary.LittleEndian.AppendUint32(nil, uint32(len(footer))), []byte(parquetMagic))
	file, err := parquet.OpenFile(bytes.NewReader(text), int64(len(text)))
	if err != nil {
		return nil, err
	}
	return file.RowGroups()[0].ColumnChunks(), nil
}

// unpackedColumn is one of the plain columns, with the pages of a stored one. They must be read once and in order.
type unpackedColumn struct {
	parquet.ColumnChunk
	stored *pageWalker
	codec  parquetformat.CompressionCodec
	// header and body are what is left of the latest page, and at is the number of bytes before them.
	header, body []byte
	at           int64
	err          error
	unpacked     pageBuffer
}

// pageBuffer serves one page after another.
type pageBuffer []byte

func (b *pageBuffer) take(size int) []byte {
	const keptSize = 2 << 20 // A larger one would be held for as long as the library holds its copy.
	if size > keptSize {
		return make([]byte, size)
	}
	*b = slices.Grow((*b)[:0], size)
	return (*b)[:size:size]
}

func (c *unpackedColumn) Pages() parquet.Pages {
	return c.ColumnChunk.(*parquet.FileColumnChunk).PagesFrom(c)
}

func (c *unpackedColumn) ReadAt(into []byte, at int64) (n int, _ error) {
	if at != c.at {
		return 0, errors.New("a column lacks its dictionary") // The library goes back only to look for it.
	}
	for n < len(into) && c.err == nil {
		if len(c.header)+len(c.body) == 0 {
			c.header, c.body, c.err = c.nextPage()
		}
		n += drain(into[n:], &c.header)
		n += drain(into[n:], &c.body)
	}
	c.at += int64(n)
	return n, c.err
}

// drain lets go of a buffer as soon as all of it is copied.
func drain(into []byte, from *[]byte) int {
	n := copy(into, *from)
	if *from = (*from)[n:]; len(*from) == 0 {
		*from = nil
	}
	return n
}

func (c *unpackedColumn) nextPage() (header, body []byte, _ error) {
	page, err := c.stored.next()
	if err != nil {
		return nil, nil, err
	}
	body = make([]byte, page.CompressedPageSize)
	if _, err := io.ReadFull(&c.stored.body, body); err != nil {
		return nil, nil, fmt.Errorf("a page breaks off: %v", err) //nolint:errorlint // No EOF may pass for the column's end.
	}
	if page.CRC != 0 && uint32(page.CRC) != crc32.ChecksumIEEE(body) {
		return nil, nil, errors.New("a page does not match its checksum")
	}
	if body, err = c.unpackPage(page, body); err != nil {
		return nil, nil, err
	}
	page.CompressedPageSize, page.CRC = int32(len(body)), 0
	header, err = thrift.Marshal(new(thrift.CompactProtocol), page)
	return header, body, err
}

func (c *unpackedColumn) unpackPage(page *parquetformat.PageHeader, body []byte) ([]byte, error) {
	levels, second := 0, &page.DataPageHeaderV2.V
	if page.Type == parquetformat.DataPageV2 { // Its levels come first, and are never packed.
		levels = int(second.RepetitionLevelsByteLength) + int(second.DefinitionLevelsByteLength)
	}
	if c.codec == parquetformat.Uncompressed || second.IsCompressed.Valid && !second.IsCompressed.V || levels == len(body) {
		return body, nil
	}
	unpack, isKnown := unpackers[c.codec]
	if !isKnown {
		return nil, fmt.Errorf("the compression %v is not supported", c.codec)
	}
	if levels < 0 || levels > min(len(body), int(page.UncompressedPageSize)) {
		return nil, errUnderstated
	}
	// A spare byte shows a page that goes on.
	unpacked := c.unpacked.take(int(page.UncompressedPageSize) + 1)
	copy(unpacked, body[:levels])
	size, err := unpack(body[levels:], unpacked[levels:])
	if err != nil || levels+size >= len(unpacked) {
		return nil, errUnderstated
	}
	return unpacked[:levels+size], nil
}

// unpackers return the size of a page, and write no more of it than fits.
var unpackers = map[parquetformat.CompressionCodec]func(packed, into []byte) (int, error){
	parquetformat.Lz4Raw: lz4.UncompressBlock,
	parquetformat.Snappy: func(packed, into []byte) (int, error) {
		size, err := snappy.DecodedLen(packed)
		if err == nil && size <= len(into) {
			_, err = snappy.Decode(into, packed)
		}
		return size, err
	},
	parquetformat.Zstd: func(packed, into []byte) (int, error) {
		page, err := zstdWithinCapacity.DecodeAll(packed, into[:0])
		return copy(into, page), err // It does not promise to keep the buffer.
	},
	parquetformat.Gzip: func(packed, into []byte) (int, error) {
		stream, err := gzip.NewReader(bytes.NewReader(packed))
		if err != nil {
			return 0, err
		}
		return fill(into, stream)
	},
	parquetformat.Brotli: func(packed, into []byte) (int, error) { return fill(into, brotli.NewReader(bytes.NewReader(packed))) },
}

// NewReader fails only on a bad option.
var zstdWithinCapacity, _ = zstd.NewReader(nil, zstd.WithDecodeAllCapLimit(true))

// fill is not io.ReadFull, which has one error for a short stream and a broken one.
func fill(into []byte, stream io.Reader) (size int, _ error) {
	for size < len(into) {
		n, err := stream.Read(into[size:])
		if size += n; errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return 0, err
		}
	}
	return size, nil
}
