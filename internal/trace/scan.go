package trace

import (
	"context"
	"errors"
	"fmt"
	"io"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/zeebo/xxh3"

	"tracegate.dev/tracegate/internal/format"
	"tracegate.dev/tracegate/internal/problem"
	"tracegate.dev/tracegate/internal/shard"
)

// A row's ordinal is its place in the log: its file, then its place in that.
const (
	maxFiles      = 1 << 20
	ordinalsAFile = 1 << 43
)

// Past this many goroutines, reading one file is bound by its cutting, and buffers only add up.
const maxWorkers = 12

func workers() int { return min(runtime.GOMAXPROCS(0), maxWorkers) }

// rowConsumer takes the rows that one goroutine decodes.
type rowConsumer interface {
	// startFile says which file the next rows are from.
	startFile(file *openFile)
	// addRows may drop rows, and fails with the rowError of the first that is faulty.
	addRows(rows *format.Batch) error
}

// scan reads all files. Goroutines take a file each while any are left, and
// then help with those still open. Each reads a chunk and then decodes it.
type scan struct {
	log       *Log
	columnsOf func(*layout) ([]string, error)
	share     share
	outline   atomic.Int64
	room      format.Room

	mutex    sync.Mutex
	nextFile int
	open     []*sharedFile
	stats    Stats
	digest   uint64
	err      error
	errAt    int64 // ordinal
}

type sharedFile struct {
	sync.Mutex
	*openFile     // nil until the goroutine that took it has opened it
	place     int // among the files
	done      bool
	chunks    int // passed so far, where shards take turns
	// decoding counts the chunks that goroutines are at. The file stays open for them.
	decoding sync.WaitGroup
	// isLarge says that the last chunk must be decoded before another is read.
	isLarge bool
}

func (l *Log) scan(ctx context.Context, split split, columnsOf func(*layout) ([]string, error), consumers []rowConsumer) (*Stats, error) {
	s := &scan{log: l, columnsOf: columnsOf, share: share{shard.PartOf(l.options.Shards), split}}
	if err := s.prepareShare(ctx); err != nil {
		return &s.stats, err
	}
	var group sync.WaitGroup
	for _, consumer := range consumers {
		group.Go(func() {
			var buffer []byte
			var decoder format.Decoder
			for file := s.take(ctx); file != nil; file = s.take(ctx) {
				s.read(ctx, file, consumer, &decoder, &buffer)
			}
		})
	}
	group.Wait()
	if err := s.pool(ctx); err != nil {
		return &s.stats, err
	}
	s.stats.Digest = fmt.Sprintf("%016x", s.digest)
	return new(s.stats), s.checkMatched() // A copy, so that the room's memory is let go.
}

// checkMatched refuses a pattern that fits no line. A live log may just have none yet.
func (s *scan) checkMatched() error {
	lines := s.stats.Skipped[SkippedUnmatched]
	if lines == 0 || s.stats.Rows > 0 {
		return nil
	}
	reason := problem.MalformedData
	if s.log.options.Live {
		reason = problem.NoData
	}
	return problem.New(reason, "No line of %s matches spec.pattern (%d were tried); correct the pattern.", s.log.file, lines)
}

// take returns a file that may have chunks left, or nil.
func (s *scan) take(ctx context.Context) *sharedFile {
	s.mutex.Lock()
	for s.nextFile < len(s.log.files) && !s.share.opens(s.nextFile) {
		s.nextFile++
	}
	if s.err != nil || s.nextFile == len(s.log.files) {
		defer s.mutex.Unlock()
		if s.err != nil || len(s.open) == 0 {
			return nil
		}
		s.open = append(s.open[1:], s.open[0]) // Helpers spread over the files.
		return s.open[len(s.open)-1]
	}
	index, file := s.nextFile, &sharedFile{place: s.nextFile}
	file.Lock()
	defer file.Unlock()
	s.nextFile, s.open = index+1, append(s.open, file)
	s.mutex.Unlock()

	var err error
	if file.openFile, err = s.log.openFile(ctx, index, &s.room); err == nil {
		err = s.prepare(file.openFile)
	}
	if err != nil {
		s.finish(file, int64(index)*ordinalsAFile, err)
	}
	return file
}

func (s *scan) prepare(file *openFile) (err error) {
	if file.layout, err = s.log.layoutOf(file); err != nil {
		return err
	}
	file.columns, err = s.columnsOf(&file.layout)
	return err
}

func (s *scan) read(ctx context.Context, file *sharedFile, consumer rowConsumer, decoder *format.Decoder, buffer *[]byte) {
	var constants [][]byte
	for started := false; ; started = true {
		chunk, ok := s.next(ctx, file, buffer)
		if !ok {
			return
		}
		if !started {
			decoder.Start(file.reader, file.columns)
			constants = file.constantValues()
			consumer.startFile(file.openFile)
		}
		// No row is shorter than a byte, so ordinals of different chunks never meet.
		first := int64(file.index)*ordinalsAFile + chunk.Offset
		ordinal := first
		err := decoder.Decode(chunk, func(rows *format.Batch) error {
			fillIn(rows, constants)
			for row := range rows.Ordinals[:rows.Len] {
				rows.Ordinals[row] = ordinal + 1 + int64(row)
			}
			ordinal += int64(rows.Len)
			return consumer.addRows(rows)
		})
		if faulty, ok := errors.AsType[faultyRowError](err); ok {
			s.fail(faulty.ordinal, file.explain(faulty.error))
		} else if err != nil {
			s.fail(ordinal+1, file.explain(err))
		}
		s.count(ordinal-first, decoder.Unmatched(), xxh3.HashSeed(chunk.Data, uint64(first)))
		file.decoding.Done()
		runtime.Gosched() // While a collection waits for a core, it slows down all of them.
	}
}

func (s *scan) next(ctx context.Context, file *sharedFile, buffer *[]byte) (chunk format.Chunk, ok bool) {
	file.Lock()
	defer file.Unlock()
	if file.done {
		return chunk, false
	}
	if file.isLarge {
		file.decoding.Wait()
	}
	err := ctx.Err()
	if err == nil && s.failedBy(file.index) {
		err = io.EOF
	}
	if err == nil {
		if chunk, err = s.nextOwn(file, buffer); err == nil {
			file.isLarge = chunk.Large
			file.decoding.Add(1)
			return chunk, true
		}
	}
	if !errors.Is(err, io.EOF) {
		err = file.explain(err)
	}
	s.finish(file, int64(file.index+1)*ordinalsAFile-1, err)
	return chunk, false
}

// finish closes a file that the caller has locked, for whatever reason it ends.
func (s *scan) finish(file *sharedFile, ordinal int64, reason error) {
	if file.done = true; file.openFile != nil {
		file.decoding.Wait()
		file.close()
	}
	if !errors.Is(reason, io.EOF) && !errors.Is(reason, format.ErrEmpty) {
		s.fail(ordinal, reason)
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.open = slices.DeleteFunc(s.open, func(other *sharedFile) bool { return other == file })
	if !s.share.counts(file.place) {
		return
	}
	if file.openFile == nil {
		s.stats.skip(SkippedEmptyFile, 1)
		return
	}
	s.stats.Files++
	s.stats.skip(SkippedUnfinishedJob, file.reader.Unfinished)
	if file.reader.Cut {
		s.stats.skip(SkippedCutRecord, 1)
	}
	s.digest += xxh3.HashString(strings.Join(file.layout.Columns, "\n"))
}

// fail keeps the earliest of the faults that goroutines meet.
func (s *scan) fail(ordinal int64, err error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.err == nil || ordinal < s.errAt {
		s.err, s.errAt = err, ordinal
	}
}

// failedBy leaves out the faults of later files, since this one may hold an earlier.
func (s *scan) failedBy(file int) bool {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return s.err != nil && s.errAt/ordinalsAFile <= int64(file)
}

func (s *scan) count(rows, unmatched int64, hash uint64) {
	s.mutex.Lock()
	s.stats.Rows += rows
	s.stats.skip(SkippedUnmatched, unmatched)
	s.digest += hash
	rows = s.stats.Rows
	s.mutex.Unlock()
	if progress := s.log.options.Progress; progress != nil {
		progress(rows)
	}
}
