package source

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/bmatcuk/doublestar/v4"

	"tracegate.dev/tracegate/internal/problem"
)

// File is one stream of bytes. It can be opened more than once.
type File struct {
	Name string
	Open func(ctx context.Context) (io.ReadCloser, error)
	// Fetch, if set, downloads now what Open would, or else the whole file.
	Fetch func(ctx context.Context, whole bool) error
	// Constants are values, by column, for the rows that have none of their own.
	Constants map[string]string
	// Modified is when data was last written to it, or zero if the source does not tell.
	Modified time.Time
	// Traces is set for the one file of a query for whole traces.
	Traces *Traces
}

// Traces describes a file of OTLP with a whole trace a line. Each shard has such a file, and no trace is in two.
type Traces struct {
	// Count and Digest are those of all shards' traces.
	Count  int
	Digest uint64
	// Head is the size of this file's share of the earliest of them, which tell the columns.
	Head int64
}

// Find returns the files that the paths name, each once and ordered by name.
// A path is a file, a folder or a glob pattern. where names the place in messages.
func Find(files fs.FS, where string, paths []string) ([]File, error) {
	var names []string
	for _, pattern := range paths {
		matches, err := expand(files, path.Clean(pattern))
		switch {
		case errors.Is(err, doublestar.ErrBadPattern):
			return nil, problem.New(problem.InvalidSpec, "The path %q is not a valid pattern; close its brackets.", pattern)
		case err != nil:
			return nil, problem.New(problem.SourceUnreadable,
				"Cannot list %q in %s (%v); keep links inside it, and let the worker's user read it.", pattern, where, err)
		case len(matches) == 0:
			return nil, problem.New(problem.SourceNotFound,
				"No file matches %q in %s; put the data there, or correct spec.source.", pattern, where)
		}
		names = append(names, matches...)
	}
	slices.Sort(names)
	var found []File
	for _, name := range slices.Compact(names) {
		file := File{Name: name, Open: func(context.Context) (io.ReadCloser, error) { return files.Open(name) }}
		// Open reports a file that cannot be read. An empty one, as a rotation leaves it, is no sign of life.
		if info, err := fs.Stat(files, name); err == nil && info.Size() > 0 {
			file.Modified = info.ModTime()
		}
		found = append(found, file)
	}
	return found, nil
}

func expand(files fs.FS, pattern string) ([]string, error) {
	tops := []string{pattern}
	if _, err := fs.Stat(files, pattern); errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENAMETOOLONG) {
		if tops, err = doublestar.Glob(visible{files}, pattern, doublestar.WithFailOnIOErrors()); err != nil {
			return nil, err
		}
	}
	var names []string
	for _, top := range tops {
		err := fs.WalkDir(visible{files}, top, func(name string, entry fs.DirEntry, err error) error {
			if err == nil && !entry.IsDir() {
				names = append(names, name)
			}
			return err
		})
		if err != nil {
			return nil, err
		}
	}
	return names, nil
}

// visible lists a folder without what is not data: hidden files, such as
// half-written uploads and the kubelet's ..data, and lost+found.
type visible struct{ fs.FS }

func (v visible) Stat(name string) (fs.FileInfo, error) { return fs.Stat(v.FS, name) }

func (v visible) ReadDir(name string) ([]fs.DirEntry, error) {
	entries, err := fs.ReadDir(v.FS, name)
	return slices.DeleteFunc(entries, func(entry fs.DirEntry) bool {
		return strings.HasPrefix(entry.Name(), ".") || entry.Name() == "lost+found"
	}), err
}
