package format

import (
	"bytes"
	"crypto/rand"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"os"
	"regexp"
	"slices"

	"github.com/parquet-go/parquet-go"
	parquetformat "github.com/parquet-go/parquet-go/format"
	"github.com/zeebo/xxh3"
)

const (
	parquetMagic = "PAR1"
	maxFooter    = 64 << 20
	// footerGrowth is about how much larger a footer is once it is decoded.
	footerGrowth = 8
	maxCopy      = 128 << 30
)

// Thrift follows the magic, and starts with a control character.
var startsAsParquet = regexp.MustCompile(`^PAR1[\x00-\x08\x0e-\x1f]`)

// parquetFile converts Parquet. A chunk stands for a row group: its lines are the rows, and its data a hash of them.
type parquetFile struct {
	reader *Reader
	data   *io.SectionReader
	file   *parquet.File
	// leaves describes the columns of values, and plain decodes them, both by their indexes.
	leaves []parquetformat.SchemaElement
	plain  []parquet.ColumnChunk
	// starts says where each row group is, by the number of rows before it.
	starts map[int64]rowGroup
	groups []rowGroup // not yet handed out
	// unpacked is the size of the pages of the others.
	unpacked int64
}

type rowGroup struct {
	index      int
	rowsBefore int64
}

func (r *Reader) openParquet(raw io.Reader, head []byte) (err error) {
	defer refuseDamage(&err, 1)
	if !bytes.HasPrefix(head, []byte(parquetMagic)) {
		return errorAt(1, "the file is not Parquet; correct spec.format")
	}
	p := &parquetFile{reader: r, starts: map[int64]rowGroup{}}
	if p.data, err = r.randomAccess(raw, head); err != nil {
		return err
	}
	if err := p.checkFooter(r.live); err != nil {
		return err
	}
	if p.file, err = parquet.OpenFile(p.data, p.data.Size(), parquet.SkipMagicBytes(true), parquet.SkipPageIndex(true), parquet.SkipBloomFilters(true)); err != nil {
		return damaged(1, err)
	}
	r.converter = p
	if err := p.findGroups(); err != nil {
		return err
	}
	p.leaves = slices.DeleteFunc(slices.Clone(p.file.Metadata().Schema), func(node parquetformat.SchemaElement) bool { return !node.Type.Valid })
	if p.plain, err = plainColumns(p.file.Metadata()); err != nil {
		return damaged(1, err)
	}
	return nil
}

// randomAccess copies a stream to a temporary file, since Parquet is read from its end.
func (r *Reader) randomAccess(raw io.Reader, head []byte) (*io.SectionReader, error) {
	if file, ok := raw.(interface {
		io.ReaderAt
		io.Seeker
	}); ok {
		magic := make([]byte, len(parquetMagic))
		if _, err := file.ReadAt(magic, 0); err == nil && string(magic) == parquetMagic {
			size, err := file.Seek(0, io.SeekEnd)
			return io.NewSectionReader(file, 0, size), err
		}
	}
	copied, size, err := Spool(r.whole(head))
	r.spool = copied
	if r.live && errors.Is(err, io.ErrUnexpectedEOF) {
		return nil, ErrEmpty
	}
	return io.NewSectionReader(copied, 0, size), explainRead(1, err)
}

// Spool copies a stream to a file without a name, which is gone once it is closed or the program ends.
func Spool(stream io.Reader) (file *os.File, size int64, err error) {
	// Windows removes an open file only if a Root has opened it.
	folder, err := os.OpenRoot(os.TempDir())
	if err != nil {
		return nil, 0, err
	}
	defer folder.Close()
	name := "tracegate-" + rand.Text()
	if file, err = folder.OpenFile(name, os.O_RDWR|os.O_CREATE|os.O_EXCL, 0o600); err != nil {
		return nil, 0, err
	}
	if err = folder.Remove(name); err == nil {
		size, err = io.Copy(file, io.LimitReader(stream, maxCopy+1))
	}
	if size > maxCopy {
		err = limitAt(1, "the stream holds over %d GiB, which is the limit; save it as a plain file", maxCopy>>30)
	}
	if err != nil {
		return nil, 0, errors.Join(err, file.Close())
	}
	return file, size, nil
}

func (p *parquetFile) checkFooter(live bool) error {
	var tail [8]byte
	size := p.data.Size()
	if _, err := p.data.ReadAt(tail[:], max(0, size-8)); err != nil && !errors.Is(err, io.EOF) {
		return err
	}
	length := int64(binary.LittleEndian.Uint32(tail[:])) + 8
	switch whole := string(tail[4:]) == parquetMagic; {
	case !whole && live:
		return ErrEmpty // None of its rows can be read until the writer closes it.
	case !whole || length > size:
		return errorAt(1, "the Parquet file has no whole footer; let its writer close it, or copy it again")
	case length > maxFooter:
		return limitAt(1, "the Parquet footer is over %d MiB, which is the limit; write fewer row groups to a file", maxFooter>>20)
	}
	p.reader.hold(int(length) * footerGrowth)
	return nil
}

func (p *parquetFile) findGroups() error {
	var rows int64
	for index, stored := range p.file.Metadata().RowGroups {
		if stored.NumRows <= 0 {
			continue
		}
		group := rowGroup{index: index, rowsBefore: rows}
		for _, column := range stored.Columns {
			from, size := columnStart(&column.MetaData), column.MetaData.TotalCompressedSize
			if from < 0 || size < 0 || size > p.data.Size()-from {
				return damaged(rows+1, "a row group lies outside the file")
			}
		}
		p.groups, p.starts[rows] = append(p.groups, group), group
		rows += stored.NumRows
	}
	if rows < p.file.NumRows() {
		return damaged(rows+1, "the row groups hold fewer rows than the file says it has")
	}
	if rows == 0 {
		return ErrEmpty
	}
	return nil
}

func (p *parquetFile) next(*[]byte) (_ Chunk, err error) {
	if len(p.groups) == 0 {
		return Chunk{}, io.EOF
	}
	group, hash := p.groups[0], xxh3.New()
	p.groups = p.groups[1:]
	defer refuseDamage(&err, group.rowsBefore+1)
	page, err := p.largestPage(group, hash)
	p.reader.hold(page)
	return Chunk{Data: hash.Sum(nil), Offset: group.rowsBefore, Line: group.rowsBefore + 1, Large: page > ordinarySize}, err
}

func damaged(line int64, cause any) error {
	return errorAt(line, "the Parquet data cannot be read (%.100q); write or copy the file again", fmt.Sprint(cause))
}

// refuseDamage is deferred around the library, which panics on some damaged files.
func refuseDamage(err *error, line int64) {
	if cause := recover(); cause != nil {
		*err = damaged(line, cause)
	}
}
