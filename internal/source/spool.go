package source

import (
	"context"
	"errors"
	"io"
	"os"
	"sync"
	"sync/atomic"

	"tracegate.dev/tracegate/internal/problem"
)

const maxSpooled = 128 << 30

// Spool keeps fetched data in temporary files, so that each reading of a run sees
// the same bytes. Its zero value is ready, and goroutines may share it.
type Spool struct {
	create sync.Once
	folder string
	err    error
	size   atomic.Int64
}

// Add returns a file with what write writes. If that fails, nothing is kept.
func (s *Spool) Add(name string, write func(io.Writer) error) (File, error) {
	file, err := s.newFile()
	if err != nil {
		return File{}, err
	}
	path, counted := file.Name(), &spoolWriter{file: file, spool: s}
	if err := errors.Join(write(counted), file.Close()); err != nil {
		s.size.Add(-counted.size)
		return File{}, errors.Join(err, os.Remove(path))
	}
	return File{Name: name, Open: func(context.Context) (io.ReadCloser, error) { return os.Open(path) }}, nil
}

func (s *Spool) newFile() (*os.File, error) {
	s.create.Do(func() { s.folder, s.err = os.MkdirTemp("", "tracegate-spool-") })
	if s.err != nil {
		return nil, s.err
	}
	return os.CreateTemp(s.folder, "")
}

// grow counts bytes against the limit.
func (s *Spool) grow(size int64) error {
	if s.size.Add(size) > maxSpooled {
		return problem.New(problem.LimitExceeded, "The source holds over %d GiB; narrow it, or shorten the window.", maxSpooled>>30)
	}
	return nil
}

// Copy returns a file with all that a reader holds.
func (s *Spool) Copy(name string, from io.Reader) (File, error) {
	return s.Add(name, func(to io.Writer) error {
		_, err := io.Copy(to, from)
		return err
	})
}

// Close removes the files.
func (s *Spool) Close() error { return os.RemoveAll(s.folder) }

type spoolWriter struct {
	file  *os.File
	size  int64
	spool *Spool
}

func (w *spoolWriter) Write(data []byte) (int, error) {
	w.size += int64(len(data))
	if err := w.spool.grow(int64(len(data))); err != nil {
		return 0, err
	}
	return w.file.Write(data)
}
