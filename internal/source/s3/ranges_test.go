package s3_test

import (
	"bytes"
	"compress/gzip"
	"context"
	"encoding/hex"
	"fmt"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"sync/atomic"
	"testing"
	"time"

	"github.com/parquet-go/parquet-go"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"tracegate.dev/tracegate/api/v1alpha1"
	"tracegate.dev/tracegate/internal/analysis"
	"tracegate.dev/tracegate/internal/problem"
	"tracegate.dev/tracegate/internal/shard"
	"tracegate.dev/tracegate/internal/shard/shardtest"
	"tracegate.dev/tracegate/internal/source/sourcetest"
)

const longRows = 16_000

type longRow struct{ Queue, Note string }

// longTable has rows of 4,000 bytes, which gzip only halves.
func longTable(rows int) (table []longRow) {
	random, note := rand.NewChaCha8([32]byte{}), make([]byte, 2000)
	for row := range rows {
		_, _ = random.Read(note) // It never fails.
		table = append(table, longRow{fmt.Sprint("q", row%7), hex.EncodeToString(note)})
	}
	return table
}

func asCSV(header string, table []longRow) []byte {
	text := []byte(header + "\n")
	for _, row := range table {
		text = fmt.Appendf(text, "%s,%s\n", row.Queue, row.Note)
	}
	return text
}

func asParquet(t *testing.T, table []longRow) []byte {
	var file bytes.Buffer
	require.NoError(t, parquet.Write(&file, table, parquet.MaxRowsPerRowGroup(500)))
	return file.Bytes()
}

func gzipped(t *testing.T, text []byte) []byte {
	var packed bytes.Buffer
	writer, err := gzip.NewWriterLevel(&packed, gzip.HuffmanOnly)
	require.NoError(t, err)
	_, _ = writer.Write(text) // Close reports it.
	require.NoError(t, writer.Close())
	return packed.Bytes()
}

// objectStore holds one object. Its prepare sees each download first, and says whether to go on with it.
type objectStore struct {
	object  []byte
	prepare func(w http.ResponseWriter, r *http.Request) bool
	sent    atomic.Int64
}

func (s *objectStore) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if r.URL.Query().Has("list-type") {
		fmt.Fprintf(w, "<ListBucketResult><Contents><Key>a</Key><Size>%d</Size></Contents></ListBucketResult>", len(s.object))
		return
	}
	w.Header().Set("ETag", `"first"`)
	if s.prepare == nil || s.prepare(w, r) {
		http.ServeContent(sourcetest.Counted(w, &s.sent), r, "", time.Now(), bytes.NewReader(s.object))
	}
}

func (s *objectStore) profile(t *testing.T, settle *metav1.Duration) shardtest.Run {
	server := httptest.NewServer(s)
	t.Cleanup(server.Close)
	request := analysis.Request{Profile: "log", Logs: map[string]v1alpha1.TraceLogSpec{
		"log": {Source: v1alpha1.Source{S3: &v1alpha1.S3Source{Endpoint: server.URL, Region: "test", Bucket: "traces"}}, Settle: settle},
	}}
	return func(ctx context.Context, group shard.Group) (any, error) {
		return analysis.Run(ctx, request, analysis.Environment{Shards: group, Now: time.Now()})
	}
}

func TestAShardDownloadsOnlyItsPartOfALargeTable(t *testing.T) {
	const shards = 4
	table := longTable(longRows)
	text, short := asCSV("queue,note", table), asCSV("queue,note", table[:longRows/3])
	ignoreRanges := func(_ http.ResponseWriter, r *http.Request) bool { r.Header.Del("Range"); return true }
	encode := func(w http.ResponseWriter, _ *http.Request) bool {
		w.Header().Set("Content-Encoding", "gzip")
		return true
	}
	for name, c := range map[string]struct {
		store *objectStore
		// least and most bound the share of the object that is sent to a shard.
		least, most float64
	}{
		"CSV":                  {&objectStore{object: text}, 0.25, 0.32},
		"Parquet":              {&objectStore{object: asParquet(t, table)}, 0.25, 0.35},
		"gzip":                 {&objectStore{object: gzipped(t, short)}, 1, 1.01},
		"traces":               {&objectStore{object: asCSV("event,trace", table[:longRows/3])}, 1, 1.01},
		"a Content-Encoding":   {&objectStore{object: gzipped(t, short), prepare: encode}, 1, 1.01},
		"a store of no ranges": {&objectStore{object: short, prepare: ignoreRanges}, 1, 2},
	} {
		t.Run(name, func(t *testing.T) {
			run := c.store.profile(t, nil)
			want := run.RequireSame(t)
			require.Contains(t, want, "Profiled")
			c.store.sent.Store(0)
			run.RequireAnswer(t, want, shards)
			share := float64(c.store.sent.Load()) / shards / float64(len(c.store.object))
			assert.GreaterOrEqual(t, share, c.least)
			assert.LessOrEqual(t, share, c.most)
		})
	}
}

func TestAnObjectThatFailsOrChangesBetweenRangesGivesNoAnswer(t *testing.T) {
	table := longTable(longRows / 3)
	text := asCSV("queue,note", table)
	for name, object := range map[string][]byte{"CSV": text, "Parquet": asParquet(t, table), "gzip": gzipped(t, text)} {
		// failure does something to each request that starts in the object's middle. The log is live, so a short file would do.
		failure := func(t *testing.T, do func(http.ResponseWriter, *http.Request) (goOn bool)) error {
			run := (&objectStore{object: object, prepare: func(w http.ResponseWriter, r *http.Request) bool {
				var from int
				_, err := fmt.Sscanf(r.Header.Get("Range"), "bytes=%d", &from)
				return err != nil || from < len(object)/4 || from > 3*len(object)/4 || do(w, r)
			}}).profile(t, &metav1.Duration{Duration: time.Second})
			return shardtest.NewLocal(2).Run(t.Context(), func(ctx context.Context, group shard.Group) error {
				_, err := run(ctx, group)
				return err
			})
		}
		refusal := func(code int) func(http.ResponseWriter, *http.Request) bool {
			return func(w http.ResponseWriter, _ *http.Request) bool { w.WriteHeader(code); return false }
		}
		hangUp := func(http.ResponseWriter, *http.Request) bool { panic(http.ErrAbortHandler) }
		replace := func(w http.ResponseWriter, _ *http.Request) bool { w.Header().Set("ETag", `"second"`); return true }
		// Its answer is whole for HTTP, and shorter than its range.
		endEarly := func(w http.ResponseWriter, r *http.Request) bool {
			w.Header().Set("Content-Range", fmt.Sprintf("bytes %s/%d", r.Header.Get("Range")[len("bytes="):], len(object)))
			w.Header().Set("Last-Modified", time.Now().UTC().Format(http.TimeFormat))
			w.WriteHeader(http.StatusPartialContent)
			fmt.Fprint(w, "q1,a\n")
			return false
		}
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			sourcetest.RequireProblem(t, failure(t, refusal(http.StatusForbidden)), problem.SourceRefused, "403")
			sourcetest.RequireProblem(t, failure(t, hangUp), problem.SourceUnavailable, "s3://traces/")
			sourcetest.RequireProblem(t, failure(t, endEarly), problem.SourceUnreadable, "EOF")
			assert.ErrorIs(t, failure(t, refusal(http.StatusRequestedRangeNotSatisfiable)), shard.ErrChanged)
			assert.ErrorIs(t, failure(t, replace), shard.ErrChanged)
		})
	}
}
