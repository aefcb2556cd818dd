package source

import (
	"context"
	"io"
	"sync"
)

// Deferred returns a file that is got when it is first needed, and only once.
// Unless get is told that all of it is needed, it may return a Sparse one.
func Deferred(name string, get func(ctx context.Context, whole bool) (File, error)) File {
	var once sync.Once
	var file File
	var err error
	fetch := func(ctx context.Context, whole bool) error {
		once.Do(func() { file, err = get(ctx, whole) })
		if err == nil && file.Fetch != nil {
			return file.Fetch(ctx, whole)
		}
		return err
	}
	return File{Name: name, Fetch: fetch, Open: func(ctx context.Context) (io.ReadCloser, error) {
		if err := fetch(ctx, false); err != nil {
			return nil, err
		}
		return file.Open(ctx)
	}}
}
