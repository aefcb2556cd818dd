package s3

import (
	"cmp"
	"context"
	"path"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/bmatcuk/doublestar/v4"
	"github.com/minio/minio-go/v7"

	"tracegate.dev/tracegate/internal/problem"
	"tracegate.dev/tracegate/internal/source"
)

const maxListed = 1 << 20

// list returns the keys to read, in order.
func (b *bucket) list(ctx context.Context, query source.Query) ([]string, error) {
	if !doublestar.ValidatePattern(b.spec.Match) {
		return nil, problem.New(problem.InvalidSpec, "The match %q is not a valid pattern; close its brackets.", b.spec.Match)
	}
	parts := partitions(b.spec.Partition, query)
	var listed atomic.Int64
	found, err := source.FetchAll(ctx, parts, func(ctx context.Context, part string) (keys []string, err error) {
		err = b.retry(ctx, func() (err error) {
			keys, err = b.listPartition(ctx, part, query.From, &listed)
			return err
		})
		return keys, err
	})
	if err != nil {
		return nil, err
	}
	keys := slices.Concat(found...)
	if len(keys) == 0 {
		return nil, b.empty(query, parts)
	}
	slices.Sort(keys)
	return slices.Compact(keys), nil
}

func (b *bucket) listPartition(ctx context.Context, part string, from time.Time, listed *atomic.Int64) (keys []string, err error) {
	options := minio.ListObjectsOptions{Prefix: b.folder + part, Recursive: true}
	for object := range b.sdk.ListObjectsIter(ctx, b.spec.Bucket, options) {
		// It holds no event after this moment.
		written := object.LastModified.Add(slack)
		switch {
		case object.Err != nil:
			listed.Add(-int64(len(keys))) // another try counts them again
			return nil, object.Err
		case object.Size == 0 || !b.isData(object.Key):
		case object.LastModified.IsZero():
			keys = append(keys, object.Key)
		case written.Before(from):
		case listed.Add(1) > maxListed:
			return nil, problem.New(problem.LimitExceeded, "%s holds over %d objects; narrow prefix, or set a shorter window.", b.client.Name, maxListed)
		default:
			keys = append(keys, object.Key)
		}
	}
	return keys, ctx.Err() // the SDK ends a cancelled listing as if it were whole
}

// isData passes over folders and hidden files, as a volume does, and over what match leaves out.
func (b *bucket) isData(key string) bool {
	isHidden := strings.Contains("/"+strings.TrimPrefix(key, b.folder), "/.")
	return !isHidden && !strings.HasSuffix(key, "/") && doublestar.MatchUnvalidated(cmp.Or(b.spec.Match, "*"), path.Base(key))
}

func (b *bucket) empty(query source.Query, parts []string) error {
	switch last := parts[len(parts)-1]; {
	case last != "":
		return problem.New(problem.SourceEmpty,
			"%s has no object written during the window in the folders from %q to %q; check that data arrives, or correct prefix, match or partition.",
			b.client.Name, parts[0], last)
	case !query.From.IsZero():
		return problem.New(problem.SourceEmpty,
			"%s has no object written during the window; check that data arrives, or correct prefix or match.", b.client.Name)
	}
	return problem.New(problem.SourceEmpty, "%s has no object; put the data there, or correct prefix (a folder) or match.", b.client.Name)
}
