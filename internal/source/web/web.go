// Package web downloads the files of an http source.
package web

import (
	"context"
	"net/http"
	"slices"

	"tracegate.dev/tracegate/api/v1alpha1"
	"tracegate.dev/tracegate/internal/source"
	"tracegate.dev/tracegate/internal/source/access"
)

// Fetch downloads each URL once, and returns the files in the order of their URLs' text, as a volume does.
func Fetch(ctx context.Context, spec v1alpha1.HTTPSource, mounts source.Mounts, spool *source.Spool) ([]source.File, error) {
	addresses := slices.Compact(slices.Sorted(slices.Values(spec.URLs)))
	return source.FetchAll(ctx, addresses, func(ctx context.Context, address string) (file source.File, err error) {
		client, err := access.New(mounts, address, spec.HTTPAccess)
		if err != nil {
			return file, err
		}
		err = client.GetResponse(ctx, "", nil, func(response *http.Response) (err error) {
			file, err = spool.Copy(client.Name, response.Body)
			file.Modified, _ = http.ParseTime(response.Header.Get("Last-Modified")) // zero without one
			return err
		})
		return file, err
	})
}
