package format

import (
	"bufio"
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

// largestPage goes by the headers of a row group's pages, since the library allocates what they ask for.
// It copies what it reads to seen.
func (p *parquetFile) largestPage(group rowGroup, seen io.Writer) (largest int, _ error) {
	line, buffered := group.rowsBefore+1, bufio.NewReaderSize(nil, headSize)
	for _, column := range p.file.Metadata().RowGroups[group.index].Columns {
		buffered.Reset(io.TeeReader(io.NewSectionReader(p.data, columnStart(&column.MetaData), column.MetaData.TotalCompressedSize), seen))
		headers := thrift.NewDecoder(new(thrift.CompactProtocol).NewReader(buffered))
		for _, err := buffered.Peek(1); !errors.Is(err, io.EOF); _, err = buffered.Peek(1) {
			var page parquetformat.PageHeader
			if err = headers.Decode(&page); err == nil {
				_, err = buffered.Discard(int(page.CompressedPageSize))
			}
			if err != nil {
				return 0, damaged(line, err)
			}
			values := max(page.DataPageHeader.V.NumValues, page.DataPageHeaderV2.V.NumValues, page.DictionaryPageHeader.V.NumValues)
			size := max(int(page.UncompressedPageSize), int(page.CompressedPageSize), int(values)*valueSize)
			if largest = max(largest, size); size > maxPage {
				return 0, limitAt(line, "a page unpacks to over %d MiB, which is the limit; write smaller pages or row groups", maxPage>>20)
			}
			p.unpacked += int64(max(0, page.UncompressedPageSize))
		}
	}
	if err := expansion.Check(p.data.Size(), p.unpacked); err != nil {
		return 0, limitAt(line, "%v", err)
	}
	return largest, nil
}

func columnStart(column *parquetformat.ColumnMetaData) int64 {
	if column.DictionaryPageOffset > 0 {
		return min(column.DataPageOffset, column.DictionaryPageOffset)
	}
	return column.DataPageOffset
}
