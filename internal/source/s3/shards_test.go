package s3_test

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"path"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"tracegate.dev/tracegate/api/v1alpha1"
	"tracegate.dev/tracegate/internal/analysis"
	"tracegate.dev/tracegate/internal/shard"
	"tracegate.dev/tracegate/internal/shard/shardtest"
)

func TestAShardDownloadsOnlyItsObjects(t *testing.T) {
	const objects, shards = 20, 4
	// Every shard looks at the first object, and needs all those that may hold rows of its traces.
	for header, want := range map[string]int64{"queue,memory": objects + shards - 1, "trace,event": objects * shards} {
		var downloads atomic.Int64
		server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if !r.URL.Query().Has("list-type") {
				downloads.Add(1)
				w.Header().Set("Last-Modified", time.Now().UTC().Format(http.TimeFormat))
				fmt.Fprintf(w, "%s\nq%s,4\n", header, path.Base(r.URL.Path)[:1])
				return
			}
			fmt.Fprint(w, "<ListBucketResult>")
			for key := range objects {
				fmt.Fprintf(w, "<Contents><Key>%d</Key><Size>9</Size></Contents>", key)
			}
			fmt.Fprint(w, "</ListBucketResult>")
		}))
		t.Cleanup(server.Close)
		request := analysis.Request{Profile: "log", Logs: map[string]v1alpha1.TraceLogSpec{
			"log": {Source: v1alpha1.Source{S3: &v1alpha1.S3Source{Endpoint: server.URL, Region: "test", Bucket: "traces"}}},
		}}
		require.Contains(t, shardtest.Run(func(ctx context.Context, group shard.Group) (any, error) {
			return analysis.Run(ctx, request, analysis.Environment{Shards: group})
		}).RequireSame(t, shards), `"rows": 20`)
		require.Equal(t, objects+want, downloads.Load(), header)
	}
}
