// Package trace turns rows into traces, and into the rows of a table.
//
// Reading has two phases. The first decodes files in parallel, and files each
// event under its trace in a compact store that spills to disk. The second
// hands out whole traces. So rows may come in any order, in bounded memory.
package trace

import (
	"context"
	"errors"
	"io"
	"slices"
	"time"

	"tracegate.dev/tracegate/internal/format"
	"tracegate.dev/tracegate/internal/problem"
	"tracegate.dev/tracegate/internal/shard"
	"tracegate.dev/tracegate/internal/source"
)

// Shape says what a log's rows make up.
type Shape string

// The shapes.
const (
	Flat  Shape = "Flat"
	Spans Shape = "Spans"
	Table Shape = "Table"
)

// Options say how to read a log.
type Options struct {
	Format format.Name
	// Pattern, if set, splits lines of text into columns.
	Pattern *format.Pattern
	// Fields are those that the user has set.
	Fields Fields
	// Columns names those of files without a header.
	Columns []string
	// Ignore lists patterns of events to leave out. Nil means the default of the shape.
	Ignore []string
	// Live says that files may still be growing.
	Live bool
	// From and To, where set, leave out every trace with an event before or after them.
	From, To time.Time
	// Now, where set, is the present, against which times without a zone are checked.
	Now time.Time
	// Gaps leave out every trace with an event in one of them.
	Gaps []source.Gap
	// Warmup, if it has a length, is what Traces.IsCold goes by.
	Warmup Warmup
	// Progress, if set, is told the number of rows read so far, from any goroutine.
	Progress func(rows int64)
	// Shards, if set, each get a part of the traces or rows, and the Stats and Names of the whole log.
	// All of them must make the same calls in the same order.
	Shards shard.Group
}

// Log is a set of files, the first of which has been looked at.
type Log struct {
	Format format.Name
	layout

	files   []source.File
	options Options
	// extents holds, by file, the chunks that a shard can pass over unread.
	extents [][]format.Extent
}

// Open looks at the first file that is not empty.
func Open(ctx context.Context, files []source.File, options Options) (*Log, error) {
	if len(files) > maxFiles {
		return nil, problem.New(problem.LimitExceeded,
			"The source has %d files, over the limit of %d; narrow it.", len(files), maxFiles)
	}
	files, err := agreeOnFiles(ctx, options.Shards, files)
	if err != nil {
		return nil, err
	}
	log := &Log{files: files, options: options}
	if log.found() != nil {
		return log, log.openFound(ctx)
	}
	for index := range files {
		file, err := log.openFile(ctx, index, nil)
		if errors.Is(err, format.ErrEmpty) {
			continue
		} else if err != nil {
			return nil, err
		}
		log.Format = file.reader.Format
		log.layout, err = newLayout(file, options.Fields)
		file.close()
		return log, err
	}
	if len(files) == 1 {
		return nil, problem.New(problem.NoData, "The file %s is empty; put the data there, or correct spec.source.", files[0].Name)
	}
	return nil, problem.New(problem.NoData, "The source holds no data; put the data there, or correct spec.source.")
}

// Modified returns when the newest file was written, or zero if the source does not tell.
func (l *Log) Modified() time.Time {
	return slices.MaxFunc(l.files, func(a, b source.File) int { return a.Modified.Compare(b.Modified) }).Modified
}

// openFile is a file that is being read.
type openFile struct {
	index  int
	name   string
	raw    io.Closer
	reader *format.Reader
	layout layout
	// columns are those that its decoders yield.
	columns   []string
	constants map[string]string
	// closed is when a file of a live log was last written, if its writer is taken to be done.
	closed time.Time
}

// closedAfter is how long, beyond settling, a writer may leave a compressed stream unfinished.
const closedAfter = 10 * time.Minute

// isClosed knows the files of a live log that have long been idle. What one from before the window has lost would not count.
func (l *Log) isClosed(file source.File) bool {
	return l.options.Live && file.Modified.After(l.options.From) && file.Modified.Before(l.options.To.Add(-closedAfter))
}

func (l *Log) openFile(ctx context.Context, index int, room *format.Room) (*openFile, error) {
	file := &openFile{index: index, name: l.files[index].Name, constants: l.files[index].Constants}
	raw, err := l.files[index].Open(ctx)
	if err != nil {
		return nil, file.explain(err)
	}
	if file.raw = raw; l.isClosed(l.files[index]) {
		file.closed = l.files[index].Modified
	}
	file.reader, err = format.NewReader(raw, format.Options{
		Format: l.options.Format, Live: l.options.Live, Idle: !file.closed.IsZero(), IsColumn: l.isKnownColumn, Room: room,
		File: file.name, Columns: l.options.Columns, Pattern: l.options.Pattern,
	})
	if err != nil {
		file.close()
		return nil, file.explain(err)
	}
	return file, nil
}

func (l *Log) isKnownColumn(name string) bool {
	key := format.Key(name)
	return key != "" && (isUsualName(key) ||
		slices.ContainsFunc(l.options.Fields.columns(), func(set string) bool { return format.Key(set) == key }))
}

// A failure to close a file that was only read loses nothing.
func (f *openFile) close() {
	f.reader.Close()
	_ = f.raw.Close()
}

// Since returns the same files, to be read again without what begins before a moment.
func (l *Log) Since(from time.Time) *Log {
	later := *l
	later.options.From, later.options.Progress = from, nil
	return &later
}
