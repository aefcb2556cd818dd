package s3

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"

	"github.com/minio/minio-go/v7"

	"tracegate.dev/tracegate/internal/shard"
	"tracegate.dev/tracegate/internal/source"
	"tracegate.dev/tracegate/internal/source/access"
)

// smallObject is as quickly downloaded whole as asked for in ranges.
const smallObject = 8 << 20

// part is what an answer says of the bytes in it.
type part struct {
	from, to, size int64
	etag           string
}

// inRanges returns an object that is downloaded as far as it is read. Where the store gives no ranges of it, it is downloaded whole.
func (b *bucket) inRanges(ctx context.Context, key string, spool *source.Spool) (source.File, error) {
	var first part
	err := b.getRange(ctx, key, 0, 1, func(got part, _ io.Reader) error {
		first = got
		return nil
	})
	if err != nil {
		return source.File{}, err
	}
	if first.etag == "" {
		return b.download(ctx, key, spool)
	}
	return spool.Sparse(key, first.size, func(ctx context.Context, from, to int64, into io.WriterAt) error {
		isSame := false
		err := b.getRange(ctx, key, from, to, func(got part, body io.Reader) (err error) {
			if isSame = got == (part{from, to, first.size, first.etag}); isSame {
				_, err = io.CopyN(io.NewOffsetWriter(into, from), body, to-from)
			}
			return err
		})
		answer, isRefused := errors.AsType[*access.StatusError](err)
		if err == nil && !isSame || isRefused && answer.Code == http.StatusRequestedRangeNotSatisfiable {
			return shard.ErrChanged // Parts of two versions must not make one file.
		}
		return err
	})
}

// getRange gives read an empty part unless the answer is a range of the bytes that a download would give.
func (b *bucket) getRange(ctx context.Context, key string, from, to int64, read func(part, io.Reader) error) error {
	var options minio.GetObjectOptions
	options.Set("Range", fmt.Sprintf("bytes=%d-%d", from, to-1))
	options.Set("Accept-Encoding", "identity") // A range of gzip cannot be unpacked.
	return b.retry(ctx, func() error {
		body, info, header, err := b.sdk.GetObject(ctx, b.spec.Bucket, key, options)
		if err != nil {
			return err
		}
		defer body.Close()
		var first, last, size int64
		if _, err := fmt.Sscanf(header.Get("Content-Range"), "bytes %d-%d/%d", &first, &last, &size); err != nil || header.Get("Content-Encoding") != "" {
			return read(part{}, body)
		}
		return read(part{first, last + 1, size, info.ETag}, body)
	})
}
