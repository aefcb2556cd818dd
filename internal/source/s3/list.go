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

type object struct {
	key      string
	size     int64
	modified time.Time
}

// list returns the objects to read, in order of key.
func (b *bucket) list(ctx context.Context, query source.Query) ([]object, error) {
	if !doublestar.ValidatePattern(b.spec.Match) {
		return nil, problem.New(problem.InvalidSpec, "The match %q is not a valid pattern; close its brackets.", b.spec.Match)
	}
	parts := partitions(b.spec.Partition, query)
	var listed atomic.Int64
	found, err := source.FetchAll(ctx, parts, func(ctx context.Context, part string) (objects []object, err error) {
		err = b.retry(ctx, func() (err error) {
			objects, err = b.listPartition(ctx, part, query.From, &listed)
			return err
		})
		return objects, err
	})
	if err != nil {
		return nil, err
	}
	objects := slices.Concat(found...)
	if len(objects) == 0 {
		return nil, b.empty(query, parts)
	}
	slices.SortFunc(objects, func(a, b object) int { return strings.Compare(a.key, b.key) })
	return slices.CompactFunc(objects, func(a, b object) bool { return a.key == b.key }), nil
}

func (b *bucket) listPartition(ctx context.Context, part string, from time.Time, listed *atomic.Int64) (objects []object, err error) {
	options := minio.ListObjectsOptions{Prefix: b.folder + part, Recursive: true}
	for entry := range b.sdk.ListObjectsIter(ctx, b.spec.Bucket, options) {
		// It holds no event after this moment.
		written := entry.LastModified.Add(slack)
		switch {
		case entry.Err != nil:
			listed.Add(-int64(len(objects))) // another try counts them again
			return nil, entry.Err
		case entry.Size == 0 || !b.isData(entry.Key):
		case entry.LastModified.IsZero():
			objects = append(objects, object{entry.Key, entry.Size, entry.LastModified})
		case written.Before(from):
		case listed.Add(1) > maxListed:
			return nil, problem.New(problem.LimitExceeded, "%s holds over %d objects; narrow prefix, or set a shorter window.", b.client.Name, maxListed)
		default:
			objects = append(objects, object{entry.Key, entry.Size, entry.LastModified})
		}
	}
	return objects, ctx.Err() // the SDK ends a cancelled listing as if it were whole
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
