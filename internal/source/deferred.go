package source

import (
	"context"
	"io"
	"sync"
)

// Deferred returns a file that is downloaded when it is first needed, and only once.
func Deferred(name string, download func(context.Context) (File, error)) File {
	var once sync.Once
	var file File
	var err error
	fetch := func(ctx context.Context) error {
		once.Do(func() { file, err = download(ctx) })
		return err
	}
	return File{Name: name, Fetch: fetch, Open: func(ctx context.Context) (io.ReadCloser, error) {
		if err := fetch(ctx); err != nil {
			return nil, err
		}
		return file.Open(ctx)
	}}
}
