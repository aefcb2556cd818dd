package source

import (
	"context"
	"errors"
	"io"
	"os"
	"sync"
	"sync/atomic"
)

const (
	blockSize = 64 << 10
	// A reader that goes straight on gets a quarter more than it has had. That takes few requests, and wastes little where it stops.
	aheadDivisor, mostAhead = 4, 64 << 20
)

// FetchRange writes a file's bytes, from one offset up to another, to their place in a copy.
type FetchRange func(ctx context.Context, from, to int64, into io.WriterAt) error

// Sparse returns a file of which only what is read gets downloaded, and that once.
func (s *Spool) Sparse(name string, size int64, fetch FetchRange) (File, error) {
	empty, err := s.newFile()
	if err != nil {
		return File{}, err
	}
	f := &sparseFile{spool: s, path: empty.Name(), size: size, fetch: fetch, held: make([]atomic.Bool, blocksFor(size))}
	return File{Name: name, Open: f.open, Fetch: f.fetchAll}, empty.Close()
}

func blocksFor(size int64) int64 { return (size + blockSize - 1) / blockSize }

type sparseFile struct {
	spool *Spool
	path  string
	size  int64
	fetch FetchRange
	// held knows the blocks of the copy, which can be read during a download.
	held  []atomic.Bool
	fault atomic.Pointer[error]

	fetching sync.Mutex
	// The last downloads were of these blocks, one after another.
	runFrom, runTo int64
}

func (f *sparseFile) fetchAll(ctx context.Context, whole bool) error {
	if !whole {
		return nil
	}
	return f.provide(ctx, 0, f.size)
}

// provide downloads what the copy lacks between two offsets.
func (f *sparseFile) provide(ctx context.Context, from, to int64) error {
	for block, end := from/blockSize, blocksFor(to); block < end; block++ {
		if f.held[block].Load() {
			continue
		}
		if err := f.download(ctx, block, end); err != nil {
			return err
		}
	}
	return nil
}

// download gets the missing blocks that start at one, as far as they are wanted or likely to be.
func (f *sparseFile) download(ctx context.Context, first, wanted int64) error {
	f.fetching.Lock()
	defer f.fetching.Unlock()
	if err := f.Fault(); err != nil || f.held[first].Load() {
		return err
	}
	if first != f.runTo {
		f.runFrom = first
	}
	wanted = min(max(wanted, first+min((first-f.runFrom)/aheadDivisor, mostAhead/blockSize)), int64(len(f.held)))
	for f.runTo = first + 1; f.runTo < wanted && !f.held[f.runTo].Load(); {
		f.runTo++
	}
	if err := f.copyRange(ctx, first*blockSize, min(f.runTo*blockSize, f.size)); err != nil {
		f.fault.Store(&err)
		return err
	}
	for block := first; block < f.runTo; block++ {
		f.held[block].Store(true)
	}
	return nil
}

func (f *sparseFile) copyRange(ctx context.Context, from, to int64) error {
	if err := f.spool.grow(to - from); err != nil {
		return err
	}
	file, err := os.OpenFile(f.path, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	return errors.Join(f.fetch(ctx, from, to, file), file.Close())
}

// Fault implements Fallible.
func (f *sparseFile) Fault() error {
	if fault := f.fault.Load(); fault != nil {
		return *fault
	}
	return nil
}

// Fallible is an open file that downloads while it is read. What decodes it may take a failed download for damage.
type Fallible interface {
	// Fault returns why a download has failed, or nil.
	Fault() error
}

func (f *sparseFile) open(ctx context.Context) (io.ReadCloser, error) {
	file, err := os.Open(f.path)
	if err != nil {
		return nil, err
	}
	provided := readerAt(func(into []byte, at int64) (int, error) {
		if err := f.provide(ctx, at, at+int64(len(into))); err != nil {
			return 0, err
		}
		return file.ReadAt(into, at)
	})
	return struct {
		*io.SectionReader
		io.Closer
		Fallible
	}{io.NewSectionReader(provided, 0, f.size), file, f}, nil
}

type readerAt func(into []byte, at int64) (int, error)

func (r readerAt) ReadAt(into []byte, at int64) (int, error) { return r(into, at) }
