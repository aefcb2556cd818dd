package format_test

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/parquet-go/parquet-go"
	"github.com/parquet-go/parquet-go/compress"
	"github.com/parquet-go/parquet-go/compress/brotli"
	"github.com/parquet-go/parquet-go/encoding/thrift"
	parquetformat "github.com/parquet-go/parquet-go/format"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tracegate.dev/tracegate/internal/format"
)

// Brotli's usual window would outweigh a test's pages.
var parquetCodecs = []compress.Codec{&parquet.Snappy, &parquet.Gzip, &brotli.Codec{Quality: 2, LGWin: 16}, &parquet.Zstd, &parquet.Lz4Raw}

type eventRow struct {
	Event string `parquet:"event,plain"`
}

type dictionaryRow struct {
	Event string `parquet:"event,dict"`
}

func parquetOf[Row any](t *testing.T, rows []Row, options ...parquet.WriterOption) []byte {
	t.Helper()
	var written bytes.Buffer
	require.NoError(t, parquet.Write(&written, rows, options...))
	return written.Bytes()
}

// editParquet gives the footer to a function, which returns what is to stand before it.
func editParquet(t *testing.T, file []byte, edit func(footer *parquetformat.FileMetaData, pages []byte) []byte) []byte {
	t.Helper()
	end := len(file) - 8
	start := end - int(binary.LittleEndian.Uint32(file[end:]))
	var footer parquetformat.FileMetaData
	require.NoError(t, thrift.Unmarshal(new(thrift.CompactProtocol), file[start:end], &footer))
	pages := edit(&footer, slices.Clone(file[:start]))
	text, err := thrift.Marshal(new(thrift.CompactProtocol), &footer)
	require.NoError(t, err)
	return slices.Concat(pages, text, binary.LittleEndian.AppendUint32(nil, uint32(len(text))), []byte("PAR1"))
}

// editFirstPage takes a file of one row group, in which only the first column may have a dictionary.
func editFirstPage(t *testing.T, file []byte, edit func(header *parquetformat.PageHeader, body []byte)) []byte {
	t.Helper()
	return editParquet(t, file, func(footer *parquetformat.FileMetaData, pages []byte) []byte {
		var header parquetformat.PageHeader
		rest := bytes.NewBuffer(pages[4:])
		require.NoError(t, thrift.NewDecoder(new(thrift.CompactProtocol).NewReader(rest)).Decode(&header))
		edit(&header, rest.Bytes()[:header.CompressedPageSize])
		header.CRC = 0 // Most writers give none.
		text, err := thrift.Marshal(new(thrift.CompactProtocol), &header)
		require.NoError(t, err)
		edited := slices.Concat(pages[:4], text, rest.Bytes())
		growth, columns := int64(len(edited)-len(pages)), footer.RowGroups[0].Columns
		columns[0].MetaData.TotalCompressedSize += growth
		for i := 1; i < len(columns); i++ {
			columns[i].MetaData.DataPageOffset += growth
		}
		return edited
	})
}

func parquetError(file []byte) error {
	_, _, err := tableRows(bytes.NewReader(file), format.Options{}, "event")
	return err
}

func TestParquetOfEveryCodecAndPageVersion(t *testing.T) {
	type row struct {
		Plain string   `parquet:"plain,plain"`
		Known string   `parquet:"known,dict"`
		Never *string  `parquet:"never,optional"`
		List  []string `parquet:"list,list"`
	}
	var rows []row
	var want []string
	for i := range 1000 {
		rows = append(rows, row{strconv.Itoa(i), strconv.Itoa(i % 3), nil, []string{"a", "b"}})
		want = append(want, fmt.Sprintf("%d|%d||a,b", i, i%3))
	}
	for _, codec := range parquetCodecs {
		for version := 1; version <= 2; version++ {
			file := parquetOf(t, rows, parquet.Compression(codec), parquet.DataPageVersion(version), parquet.PageBufferSize(512), parquet.MaxRowsPerRowGroup(600))
			requireTable(t, string(file), format.Options{}, format.Parquet, "plain known never list", want...)
		}
	}
}

func TestParquetPageThatUnderstatesItsSizeIsRefusedBeforeItIsUnpacked(t *testing.T) {
	const size = 8 << 20
	var plain []eventRow
	var known []dictionaryRow
	for i := range size >> 10 {
		event := fmt.Sprintf("%1024d", i)
		plain, known = append(plain, eventRow{event}), append(known, dictionaryRow{event})
	}
	for _, codec := range parquetCodecs {
		options := []parquet.WriterOption{parquet.Compression(codec), parquet.PageBufferSize(2 * size)}
		for kind, file := range map[string][]byte{
			"first version":  parquetOf(t, plain, append(options, parquet.DataPageVersion(1))...),
			"second version": parquetOf(t, plain, append(options, parquet.DataPageVersion(2))...),
			"dictionary":     parquetOf(t, known, options...),
		} {
			file = editFirstPage(t, file, func(header *parquetformat.PageHeader, _ []byte) { header.UncompressedPageSize = 100 })
			var before, after runtime.MemStats
			runtime.ReadMemStats(&before)
			err := parquetError(file)
			runtime.ReadMemStats(&after)
			require.ErrorContains(t, err, "a page does not unpack to the size in its header", "%v, %s", codec, kind)
			assert.Less(t, after.TotalAlloc-before.TotalAlloc, uint64(size), "%v, %s", codec, kind)
		}
	}
}

func TestParquetPageThatIsDamagedIsRefused(t *testing.T) {
	for _, codec := range parquetCodecs {
		file := parquetOf(t, []eventRow{{strings.Repeat("a", 1000)}}, parquet.Compression(codec), parquet.DataPageVersion(1))
		file = editFirstPage(t, file, func(_ *parquetformat.PageHeader, body []byte) { copy(body, bytes.Repeat([]byte{0xff}, len(body))) })
		require.ErrorContains(t, parquetError(file), "a page does not unpack", codec)
	}
}

func TestParquetColumnStartsAtItsDictionary(t *testing.T) {
	withOffsets := func(data, dictionary int64) []byte {
		return editParquet(t, parquetOf(t, []dictionaryRow{{"open"}}), func(footer *parquetformat.FileMetaData, pages []byte) []byte {
			column := &footer.RowGroups[0].Columns[0].MetaData
			column.DataPageOffset, column.DictionaryPageOffset = data, dictionary
			return pages
		})
	}
	requireTable(t, string(withOffsets(0, 4)), format.Options{}, format.Parquet, "event", "open")
	requireTable(t, string(withOffsets(4, 0)), format.Options{}, format.Parquet, "event", "open")
	require.ErrorContains(t, parquetError(withOffsets(4, -1)), "outside the file")
}

func TestParquetRowGroupsMayDifferInTheirCodec(t *testing.T) {
	joined := editParquet(t, parquetOf(t, []eventRow{{"open"}}), func(footer *parquetformat.FileMetaData, pages []byte) []byte {
		editParquet(t, parquetOf(t, []eventRow{{"close"}}, parquet.Compression(&parquet.Gzip)), func(other *parquetformat.FileMetaData, more []byte) []byte {
			other.RowGroups[0].Columns[0].MetaData.DataPageOffset += int64(len(pages))
			footer.RowGroups, pages = append(footer.RowGroups, other.RowGroups...), append(pages, more...)
			return more
		})
		return pages
	})
	requireTable(t, string(joined), format.Options{}, format.Parquet, "event", "open", "close")
}

func TestParquetPagesThatHardlyShrink(t *testing.T) {
	type row struct {
		Number int64 `parquet:"number,plain"`
	}
	rows, want, random := make([]row, 10_000), make([]string, 10_000), rand.New(rand.NewPCG(1, 1))
	for i := range rows {
		rows[i].Number = random.Int64N(1 << 32)
		want[i] = strconv.FormatInt(rows[i].Number, 10)
	}
	for _, codec := range parquetCodecs {
		// What earlier pages have left in a buffer must not show.
		zeros, _, err := tableRows(bytes.NewReader(parquetOf(t, make([]row, len(rows)))), format.Options{}, "number")
		require.NoError(t, err)
		require.Len(t, zeros, len(rows))
		requireTable(t, string(parquetOf(t, rows, parquet.Compression(codec), parquet.DataPageVersion(1))), format.Options{}, format.Parquet, "number", want...)
	}
}

func TestParquetPageMustMatchItsChecksum(t *testing.T) {
	file := bytes.ReplaceAll(parquetOf(t, []eventRow{{"fail"}}), []byte("fail"), []byte("pass"))
	require.ErrorContains(t, parquetError(file), "checksum")
}

func TestParquetThatHasLostRowsIsRefused(t *testing.T) {
	for _, rows := range []int64{0, 1} {
		file := parquetOf(t, []eventRow{{"open"}, {"close"}, {"open"}, {"fail"}}, parquet.MaxRowsPerRowGroup(2))
		file = editParquet(t, file, func(footer *parquetformat.FileMetaData, pages []byte) []byte {
			footer.RowGroups[1].NumRows = rows
			return pages
		})
		require.ErrorContains(t, parquetError(file), "fewer rows")
	}
}

func TestParquetHalvesAreNumbers(t *testing.T) {
	type row struct {
		Pod  struct{ ID [2]byte }
		Half [2]byte
	}
	rows := make([]row, 1<<16)
	for bits := range rows {
		binary.LittleEndian.PutUint16(rows[bits].Half[:], uint16(bits))
	}
	file := editParquet(t, parquetOf(t, rows), func(footer *parquetformat.FileMetaData, pages []byte) []byte {
		footer.Schema[len(footer.Schema)-1].LogicalType.Value = &parquetformat.Float16Type{}
		return pages
	})
	got, _, err := tableRows(bytes.NewReader(file), format.Options{}, "Pod.ID Half")
	require.NoError(t, err)
	for bits, want := range map[int]string{0: "0", 1: "0.00000006", 0x2e66: "0.1", 0x3c00: "1", 0xc100: "-2.5", 0x7bff: "65504", 0x7c00: "+Inf", 0x7e00: ""} {
		assert.Equal(t, "0000|"+want, got[bits])
	}
	for bits := range 0x7c00 {
		// IEEE 754 gives a half 5 bits of exponent and 10 of fraction.
		exponent, steps := max(1, bits>>10), bits&1023+min(1, bits>>10)<<10
		number, err := strconv.ParseFloat(strings.TrimPrefix(got[bits], "0000|"), 64)
		require.NoError(t, err)
		require.InDelta(t, steps, math.Ldexp(number, 25-exponent), 0.5)
	}
}

func TestParquetMapGivesTheLastValueOfARepeatedKey(t *testing.T) {
	type row struct {
		Labels map[string]string `parquet:"labels"`
	}
	file := parquetOf(t, []row{{map[string]string{"key-1": "first", "key-2": "last", "other": "x"}}}, parquet.DefaultEncoding(&parquet.Plain))
	// No map of Go holds a key twice.
	file = editFirstPage(t, file, func(_ *parquetformat.PageHeader, body []byte) {
		copy(body, bytes.Replace(body, []byte("key-2"), []byte("key-1"), 1))
	})
	requireTable(t, string(file), format.Options{}, format.Parquet, "labels.key-1 labels.key-2 labels.other", "last||x")
}
