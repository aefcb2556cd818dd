//go:build servers

package s3_test

import (
	"bytes"
	"compress/gzip"
	"context"
	"fmt"
	"maps"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/klauspost/compress/zstd"
	"github.com/minio/minio-go/v7"
	"github.com/minio/minio-go/v7/pkg/credentials"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tracegate.dev/tracegate/api/v1alpha1"
	"tracegate.dev/tracegate/internal/analysis"
	"tracegate.dev/tracegate/internal/problem"
	"tracegate.dev/tracegate/internal/shard"
	"tracegate.dev/tracegate/internal/shard/shardtest"
	"tracegate.dev/tracegate/internal/source"
	"tracegate.dev/tracegate/internal/source/s3"
	"tracegate.dev/tracegate/internal/source/sourcetest"
	"tracegate.dev/tracegate/internal/testenv"
)

const (
	bucket, keyID, key = "traces", "test-id", "test-key"
	pageSize           = 1000
)

var secret = sourcetest.Mounts{"AWS_ACCESS_KEY_ID": keyID, "AWS_SECRET_ACCESS_KEY": key + "\n"}

type store struct{ *minio.Client }

// freePorts returns a flag with a port of its own for each name.
func freePorts(t *testing.T, names ...string) (flags []string) {
	for _, name := range names {
		listener, err := net.Listen("tcp", "127.0.0.1:0")
		require.NoError(t, err)
		defer listener.Close()
		flags = append(flags, "-"+name+"="+strconv.Itoa(listener.Addr().(*net.TCPAddr).Port))
	}
	return flags
}

func startSeaweedFS(t *testing.T) store {
	program, err := exec.Command(testenv.Root("hack/tool.sh"), "weed").Output()
	require.NoError(t, err)
	folder := t.TempDir()
	identities := fmt.Sprintf(`{"identities": [{"name": "test", "credentials": [{"accessKey": %q, "secretKey": %q}], "actions": ["Admin"]}]}`, keyID, key)
	require.NoError(t, os.WriteFile(filepath.Join(folder, "s3.json"), []byte(identities), 0o600))
	ports := freePorts(t, "s3.port", "s3.port.grpc", "master.port", "master.port.grpc", "volume.port", "volume.port.grpc", "filer.port", "filer.port.grpc")
	server := exec.CommandContext(t.Context(), strings.TrimSpace(string(program)), append([]string{
		"-logtostderr", "server", "-dir=" + folder, "-ip=127.0.0.1", "-ip.bind=127.0.0.1", "-master.telemetry=false", "-master.peers=none",
		"-master.volumeSizeLimitMB=64", "-volume.max=20", "-volume.minFreeSpace=0", "-filer.localSocket=filer.sock",
		"-filer.saveToFilerLimit=4096",
		"-s3", "-s3.config=s3.json", "-s3.port.iceberg=0", "-s3.localSocket=s3.sock",
	}, ports...)...)
	var output bytes.Buffer
	server.Dir, server.Env, server.Stderr = folder, []string{"HOME=" + folder, "TMPDIR=" + folder}, &output
	require.NoError(t, server.Start())
	t.Cleanup(func() {
		_ = server.Wait()            // the test's end has killed it
		for _, flag := range ports { // it leaves a socket for each gRPC port, always in /tmp
			if part, port, isGRPC := strings.Cut(flag[1:], ".port.grpc="); isGRPC {
				_ = os.Remove("/tmp/seaweedfs-" + part + "-grpc-" + port + ".sock")
			}
		}
		if t.Failed() {
			t.Log(output.String()[max(0, output.Len()-2000):])
		}
	})
	client, err := minio.New("127.0.0.1:"+strings.TrimPrefix(ports[0], "-s3.port="), &minio.Options{Creds: credentials.NewStaticV4(keyID, key, "")})
	require.NoError(t, err)
	require.Eventually(t, func() bool { return client.MakeBucket(t.Context(), bucket, minio.MakeBucketOptions{}) == nil }, time.Minute, 100*time.Millisecond)
	return store{client}
}

// put stores objects as the collector does, with a Content-Encoding where they are compressed.
func (s store) put(t *testing.T, objects map[string]string) {
	_, err := source.FetchAll(t.Context(), slices.Sorted(maps.Keys(objects)), func(ctx context.Context, name string) (minio.UploadInfo, error) {
		encoding := map[string]string{".gz": "gzip", ".zst": "zstd"}[filepath.Ext(name)]
		return s.PutObject(ctx, bucket, name, strings.NewReader(objects[name]), int64(len(objects[name])),
			minio.PutObjectOptions{ContentEncoding: encoding, DisableContentSha256: true})
	})
	require.NoError(t, err)
}

func (s store) spec(prefix string) *v1alpha1.S3Source {
	return &v1alpha1.S3Source{
		Endpoint: s.EndpointURL().String(), Bucket: bucket, Prefix: prefix, Access: v1alpha1.Access{SecretRef: &v1alpha1.SecretRef{Name: "keys"}},
	}
}

// batch holds one trace's child span and the next one's root, so that a lost object shows.
func batch(number, of int) string {
	span := func(trace, id int, parent, name string) string {
		return fmt.Sprintf(`{"traceId":"%032x","spanId":"%016x","parentSpanId":%q,"name":%q,"startTimeUnixNano":"%d","endTimeUnixNano":"%d"}`,
			trace+1, id, parent, name, 1700000000e9+trace*1e6+id, 1700000000e9+trace*1e6+100-id)
	}
	return `{"resourceSpans":[{"resource":{"attributes":[{"key":"service.name","value":{"stringValue":"shop"}}]},"scopeSpans":[{"spans":[` +
		span(number, 2, "0000000000000001", "step "+strconv.Itoa(number%7)) + "," + span((number+1)%of, 1, "", "order") + "]}]}]}\n"
}

func batches(t *testing.T, prefix string, count int) sourcetest.Mounts {
	objects := sourcetest.Mounts{}
	for number := range count {
		name, text := fmt.Sprintf("%s/minute=%02d/traces_%d.json", prefix, number%12, number), batch(number, count)
		switch number {
		case 1:
			var packed bytes.Buffer
			writer := gzip.NewWriter(&packed)
			fmt.Fprint(writer, text)
			require.NoError(t, writer.Close())
			name, text = name+".gz", packed.String()
		case 2:
			name, text = name+".zst", string(zstd.EncodeTo(nil, []byte(text)))
		case 3:
			name += " +%ü"
		}
		objects[name] = text
	}
	return objects
}

func analyse(t *testing.T, request analysis.Request, from v1alpha1.Source, mounts source.Mounts) *analysis.Result {
	request.Logs = map[string]v1alpha1.TraceLogSpec{"log": {Source: from}}
	result, err := analysis.Run(t.Context(), request, analysis.Environment{Mounts: mounts, Now: time.Now()})
	require.NoError(t, err)
	return result
}

func TestSeaweedFS(t *testing.T) {
	store := startSeaweedFS(t)
	profile := analysis.Request{Profile: "log"}
	volume := v1alpha1.Source{Volume: &v1alpha1.VolumeSource{Paths: []string{"."}}}

	t.Run("a check is as on a volume", func(t *testing.T) {
		objects, remote := batches(t, "few", 50), v1alpha1.Source{S3: store.spec("/few/")}
		store.put(t, objects)
		store.put(t, map[string]string{"few/.upload": "no data", "few/_SUCCESS": ""})
		check := analysis.Request{Check: &v1alpha1.ConfidenceCheckSpec{TraceLogRef: v1alpha1.TraceLogRef{Name: "log"}, K: 2, MaxNovelty: 0.2}}
		before := analyse(t, check, remote, secret)
		assert.EqualValues(t, 50, *before.Evidence.Traces)
		assert.Equal(t, analyse(t, check, volume, objects), before)

		store.put(t, map[string]string{"few/new.json": batch(60, 100)})
		assert.NotEqual(t, before.Digests, analyse(t, check, remote, secret).Digests)
	})

	t.Run("over ten pages", func(t *testing.T) {
		const count = 10*pageSize + 1
		objects := batches(t, "many", count)
		store.put(t, objects)
		store.put(t, map[string]string{"many-more/a": "of another folder"})
		got := analyse(t, profile, v1alpha1.Source{S3: store.spec("many")}, secret)
		assert.EqualValues(t, count, got.Profile.Files)
		assert.EqualValues(t, 2*count, got.Profile.Events)
		assert.Equal(t, analyse(t, profile, volume, objects), got)
	})

	t.Run("shards read a table in ranges", func(t *testing.T) {
		table := longTable(longRows / 3)
		text := asCSV("queue,note", table)
		store.put(t, map[string]string{"large/a.csv": string(text), "large/b.csv.gz": string(gzipped(t, text)), "large/c.parquet": string(asParquet(t, table))})
		request := analysis.Request{Profile: "log", Logs: map[string]v1alpha1.TraceLogSpec{"log": {Source: v1alpha1.Source{S3: store.spec("large")}}}}
		require.Contains(t, shardtest.Run(func(ctx context.Context, group shard.Group) (any, error) {
			return analysis.Run(ctx, request, analysis.Environment{Mounts: secret, Shards: group})
		}).RequireSame(t, 4), fmt.Sprintf(`"rows": %d`, 3*len(table)))
	})

	t.Run("a window reads its own hours", func(t *testing.T) { testWindow(t, store) })

	t.Run("refusing or empty", func(t *testing.T) {
		fetch := func(spec *v1alpha1.S3Source, keys sourcetest.Mounts) error {
			_, err := s3.Fetch(t.Context(), *spec, source.Query{}, keys, sourcetest.Spool(t))
			return err
		}
		spec := store.spec("none")
		sourcetest.RequireProblem(t, fetch(spec, secret), problem.SourceEmpty, "has no object")
		wrong := sourcetest.Mounts{"AWS_ACCESS_KEY_ID": keyID, "AWS_SECRET_ACCESS_KEY": "wrong"}
		sourcetest.RequireProblem(t, fetch(spec, wrong), problem.SourceRefused, "SignatureDoesNotMatch")
		spec.Bucket = "other"
		sourcetest.RequireProblem(t, fetch(spec, secret), problem.SourceEmpty, "NoSuchBucket")
		spec.Bucket, spec.SecretRef = bucket, nil
		sourcetest.RequireProblem(t, fetch(spec, nil), problem.SourceRefused, "AccessDenied")
	})
}

func testWindow(t *testing.T, store store) {
	now, spec := time.Now(), store.spec("otel")
	spec.Partition, spec.Match = "year=%Y/month=%m/day=%d/hour=%H/minute=%M", "traces_*"
	folder := func(ago time.Duration, zone int) string {
		return "otel/" + now.Add(-ago).In(time.FixedZone("", zone*3600)).Format("year=2006/month=01/day=02/hour=15/minute=04/")
	}
	store.put(t, map[string]string{
		folder(0, 14) + "traces_1": "east", folder(0, 0) + "logs_1": "logs", folder(time.Hour, -12) + "traces_2": "west", folder(15*time.Hour, 0) + "traces_3": "old",
	})
	fetch := func(from, to time.Duration) ([]source.File, error) {
		return s3.Fetch(t.Context(), *spec, source.Query{From: now.Add(from), To: now.Add(to)}, secret, sourcetest.Spool(t))
	}
	files, err := fetch(-time.Hour, 0)
	require.NoError(t, err)
	require.Equal(t, []string{"west", "east"}, sourcetest.Read(t, files))
	assert.WithinDuration(t, now, files[0].Modified, time.Minute)

	_, err = fetch(time.Hour, 2*time.Hour)
	sourcetest.RequireProblem(t, err, problem.SourceEmpty, "in the folders from")

	spec.Partition = ""
	_, err = fetch(time.Hour, 2*time.Hour)
	sourcetest.RequireProblem(t, err, problem.SourceEmpty, "written during the window")
}
