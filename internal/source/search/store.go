package search

import (
	"cmp"
	"context"
	"io"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/zeebo/xxh3"

	"tracegate.dev/tracegate/internal/problem"
	"tracegate.dev/tracegate/internal/source"
)

const maxRecords = 2_000_000

// CheckCount refuses more traces than a run keeps track of.
func CheckCount(traces int) error {
	if traces > maxRecords {
		return problem.New(problem.LimitExceeded, "The source finds over %d traces; name a service, or shorten the window.", maxRecords)
	}
	return nil
}

// Origin is who wrote some records. Each has a file of its own.
type Origin struct {
	// Name follows the source's in that of the file.
	Name    string
	Columns map[string]string
}

// Record is some whole lines. Of those with one origin and ID, the one of the greatest Size is kept.
type Record struct {
	Origin Origin
	ID     string
	Time   int64
	// Last is when the last part of it starts.
	Last int64
	Size int
	Data []byte
}

// Store takes records in any order, from any goroutine.
type Store struct {
	mutex   sync.Mutex
	file    io.Writer
	written int64
	count   int
	origins map[string]origin
}

type origin struct {
	columns map[string]string
	places  map[string]place
}

type place struct {
	id                         string
	size                       int
	time, last, offset, length int64
	hash                       uint64
}

// Add keeps a record, unless it has as good a copy.
func (s *Store) Add(record Record) error {
	hash := xxh3.Hash(record.Data)
	s.mutex.Lock()
	defer s.mutex.Unlock()
	places := s.origins[record.Origin.Name].places
	if places == nil {
		places = map[string]place{}
		s.origins[record.Origin.Name] = origin{record.Origin.Columns, places}
	}
	if known, isKnown := places[record.ID]; !isKnown {
		s.count++
	} else if known.size >= record.Size {
		return nil
	}
	places[record.ID] = place{
		id: record.ID, size: record.Size, hash: hash,
		time: record.Time, last: record.Last, offset: s.written, length: int64(len(record.Data)),
	}
	s.written += int64(len(record.Data))
	_, err := s.file.Write(record.Data)
	return cmp.Or(err, CheckCount(s.count))
}

// Collect returns the records that fetch adds, in order of time whatever order they came in.
func Collect(spool *source.Spool, name string, fetch func(*Store) error) (files []source.File, err error) {
	store := &Store{origins: map[string]origin{}}
	unordered, err := spool.Add(name, func(file io.Writer) error {
		store.file = file
		return fetch(store)
	})
	if err != nil {
		return nil, err
	}
	for _, from := range slices.Sorted(maps.Keys(store.origins)) {
		places := slices.SortedFunc(maps.Values(store.origins[from].places), func(a, b place) int {
			return cmp.Or(cmp.Compare(a.time, b.time), strings.Compare(a.id, b.id))
		})
		files = append(files, source.File{Name: name + from, Constants: store.origins[from].columns, Open: func(ctx context.Context) (io.ReadCloser, error) {
			file, err := unordered.Open(ctx)
			if err != nil {
				return nil, err
			}
			return &orderedFile{Closer: file, from: file.(io.ReaderAt), left: places}, nil
		}})
	}
	return files, nil
}

type orderedFile struct {
	io.Closer
	from io.ReaderAt
	left []place
	done int64 // of left[0]
}

func (f *orderedFile) Read(into []byte) (int, error) {
	if len(f.left) == 0 {
		return 0, io.EOF
	}
	next := f.left[0]
	n, err := f.from.ReadAt(into[:min(int64(len(into)), next.length-f.done)], next.offset+f.done)
	if f.done += int64(n); f.done == next.length {
		f.left, f.done = f.left[1:], 0
	}
	return n, err
}
