package format

import (
	"bufio"
	"cmp"
	"errors"
	"io"

	"github.com/parquet-go/parquet-go/encoding/thrift"
	parquetformat "github.com/parquet-go/parquet-go/format"

	"tracegate.dev/tracegate/internal/expansion"
)

const (
	// Writers aim at pages of 1 MiB, and DuckDB at up to 100.
	maxPage = 128 << 20
	// valueSize is what a decoded value takes, however small it is stored.
	valueSize = 8
)

// largestPage goes by the headers of a row group's pages, since a page gets as much memory as they ask for.
// It copies what it reads to seen.
func (p *parquetFile) largestPage(group rowGroup, seen io.Writer) (largest int, _ error) {
	line := group.rowsBefore + 1
	for _, column := range p.file.Metadata().RowGroups[group.index].Columns {
		pages := newPageWalker(io.TeeReader(columnBytes(p.data, &column.MetaData), seen))
		for page, err := pages.next(); !errors.Is(err, io.EOF); page, err = pages.next() {
			if err != nil {
				return 0, damaged(line, err)
			}
			values := max(page.DataPageHeader.V.NumValues, page.DataPageHeaderV2.V.NumValues, page.DictionaryPageHeader.V.NumValues)
			size := max(int(page.UncompressedPageSize), int(page.CompressedPageSize), int(values)*valueSize)
			if largest = max(largest, size); size > maxPage {
				return 0, limitAt(line, "a page unpacks to over %d MiB, which is the limit; write smaller pages or row groups", maxPage>>20)
			}
			p.unpacked += int64(page.UncompressedPageSize)
		}
	}
	if err := expansion.Check(p.data.Size(), p.unpacked); err != nil {
		return 0, limitAt(line, "%v", err)
	}
	return largest, nil
}

// columnStart follows parquet-go's rule: at the dictionary, if the footer gives its place.
func columnStart(column *parquetformat.ColumnMetaData) int64 {
	return cmp.Or(column.DictionaryPageOffset, column.DataPageOffset)
}

func columnBytes(file io.ReaderAt, column *parquetformat.ColumnMetaData) io.Reader {
	return io.NewSectionReader(file, columnStart(column), column.TotalCompressedSize)
}

// pageWalker goes through the pages of one column of a row group.
type pageWalker struct {
	buffered *bufio.Reader
	headers  *thrift.Decoder
	// body is what has not been read of the latest page.
	body io.LimitedReader
}

func newPageWalker(column io.Reader) *pageWalker {
	buffered := bufio.NewReader(column)
	return &pageWalker{buffered, thrift.NewDecoder(new(thrift.CompactProtocol).NewReader(buffered)), io.LimitedReader{R: buffered}}
}

// next returns io.EOF only after a whole page.
func (w *pageWalker) next() (*parquetformat.PageHeader, error) {
	if _, err := io.Copy(io.Discard, &w.body); err != nil || w.body.N > 0 {
		return nil, cmp.Or(err, io.ErrUnexpectedEOF)
	}
	if _, err := w.buffered.Peek(1); err != nil {
		return nil, err
	}
	page := &parquetformat.PageHeader{}
	if err := w.headers.Decode(page); err != nil || min(page.CompressedPageSize, page.UncompressedPageSize) < 0 {
		return nil, errors.New("the header of a page is damaged")
	}
	w.body.N = int64(page.CompressedPageSize)
	return page, nil
}
