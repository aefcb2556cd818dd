// Package s3 downloads the objects of an s3 source.
package s3

import (
	"cmp"
	"context"
	"errors"
	"net/url"
	"strings"
	"sync/atomic"

	"github.com/minio/minio-go/v7"

	"tracegate.dev/tracegate/api/v1alpha1"
	"tracegate.dev/tracegate/internal/problem"
	"tracegate.dev/tracegate/internal/source"
	"tracegate.dev/tracegate/internal/source/access"
)

const amazon = "https://s3.amazonaws.com"

// bucket is a source's bucket, ready for requests.
type bucket struct {
	spec v1alpha1.S3Source
	// folder is the prefix, empty or with a slash at its end.
	folder string
	client *access.Client
	sdk    *minio.Core
	// region is the one that the store has named in a refusal.
	region atomic.Pointer[string]
}

// Fetch downloads the objects that may hold events of the query's period, and returns them ordered by key.
// A shard downloads none until it needs them, and of a large one only what it reads.
func Fetch(ctx context.Context, spec v1alpha1.S3Source, query source.Query, mounts source.Mounts, spool *source.Spool) ([]source.File, error) {
	bucket, err := connect(spec, mounts)
	if err != nil {
		return nil, err
	}
	objects, err := bucket.list(ctx, query)
	// Credentials that may not ask for the bucket's location leave the SDK to guess us-east-1.
	if region := bucket.region.Load(); err != nil && region != nil && spec.Region == "" {
		spec.Region = *region
		return Fetch(ctx, spec, query, mounts, spool)
	}
	if err != nil {
		return nil, err
	}
	return source.FetchAll(ctx, objects, func(ctx context.Context, listed object) (source.File, error) {
		file := source.Deferred(listed.key, func(ctx context.Context, whole bool) (source.File, error) {
			if whole || listed.size <= smallObject {
				return bucket.download(ctx, listed.key, spool)
			}
			return bucket.inRanges(ctx, listed.key, spool)
		})
		if file.Modified = listed.modified; query.Shards != nil {
			return file, nil
		}
		return file, file.Fetch(ctx, true)
	})
}

func (b *bucket) download(ctx context.Context, key string, spool *source.Spool) (file source.File, err error) {
	err = b.retry(ctx, func() error {
		body, _, _, err := b.sdk.GetObject(ctx, b.spec.Bucket, key, minio.GetObjectOptions{})
		if err != nil {
			return err
		}
		defer body.Close()
		file, err = spool.Copy(key, body)
		return err
	})
	return file, err
}

func connect(spec v1alpha1.S3Source, mounts source.Mounts) (*bucket, error) {
	address := strings.TrimSpace(cmp.Or(spec.Endpoint, amazon))
	endpoint, err := url.Parse(address)
	if err != nil || endpoint.User != nil || endpoint.RawQuery != "" || strings.Trim(endpoint.Path, "/") != "" {
		return nil, problem.New(problem.InvalidSpec,
			"The s3 endpoint is more than a server's address; write it as https://HOST:PORT, and the rest in bucket, prefix and secretRef.")
	}
	b := &bucket{spec: spec, folder: strings.TrimPrefix(strings.Trim(spec.Prefix, "/")+"/", "/")}
	b.client, err = access.New(mounts, address, v1alpha1.HTTPAccess{Access: v1alpha1.Access{CA: spec.CA, Timeout: spec.Timeout}})
	if err != nil {
		return nil, err
	}
	b.client.Name = "s3://" + spec.Bucket + "/" + b.folder + " at " + endpoint.Host
	keys, err := b.keys(mounts)
	if err != nil {
		return nil, err
	}
	b.sdk, err = minio.NewCore(endpoint.Host, &minio.Options{
		Creds: keys, Secure: endpoint.Scheme == "https", Region: spec.Region, Transport: b.client.Transport(), MaxRetries: 1,
	})
	if err != nil {
		return nil, problem.New(problem.InvalidSpec, "The s3 endpoint is not valid (%s); correct it.", b.client.Quote(err.Error()))
	}
	return b, nil
}

// retry has the store's refusals repeated and explained like any server's.
func (b *bucket) retry(ctx context.Context, try func() error) error {
	err := b.client.Retry(ctx, func() error {
		err := try()
		if answer, ok := errors.AsType[minio.ErrorResponse](err); ok && answer.StatusCode != 0 {
			if answer.Region != "" {
				b.region.Store(&answer.Region)
			}
			return &access.StatusError{Code: answer.StatusCode, Body: answer.Code + ": " + answer.Error()}
		}
		return err
	})
	if _, isExplained := errors.AsType[*problem.Error](err); err == nil || isExplained || ctx.Err() != nil {
		return err
	}
	return problem.New(problem.SourceUnreadable, "Cannot read %s (%s); check that the endpoint speaks S3.", b.client.Name, b.client.Quote(err.Error()))
}
