//go:build e2e && memory

package e2e

import (
	"bufio"
	"context"
	"flag"
	"fmt"
	"io"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/klauspost/compress/zstd"
	"github.com/prometheus/procfs"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/wait"

	"tracegate.dev/tracegate/api/v1alpha1"
	"tracegate.dev/tracegate/internal/job"
)

var eventCounts = flag.String("events", "100,10000000,100000000", "the sizes of the logs of TestMemory")

const (
	memoryLimit = 512 << 20
	// openTraces are under way at any moment of the log.
	openTraces = 10_000
)

// TestMemory measures workers from outside, through the cgroups of the native driver.
func TestMemory(t *testing.T) {
	for count := range strings.SplitSeq(*eventCounts, ",") {
		t.Run(count, func(t *testing.T) {
			events, err := strconv.Atoi(count)
			require.NoError(t, err)
			n := newNamespace(t)
			traces := n.newVolume().writeEvents("events.csv.zst", events)
			n.apply(manifest("TraceLog", "events", "source: {volume: {claimName: data, paths: [events.csv.zst]}}"))
			n.awaitLongRun("tracelog/events")
			check := &v1alpha1.ConfidenceCheck{}
			n.measure("one", 1)
			n.measure("four", 4)
			n.assertSameAnswer("one", "four", check)
			assert.EqualValues(t, traces, *check.Status.Traces)
		})
	}
}

func (n *namespace) awaitLongRun(resource string) {
	n.kubectl("wait", "--for", "jsonpath={.status.run.finished}", "--timeout", "30m", resource)
}

// writeEvents writes a log in which an event is up to 50 ms out of order, and returns the number of its traces.
func (v volume) writeEvents(name string, events int) (traces int) {
	file, err := os.Create(filepath.Join(v.dir, name))
	require.NoError(v.t, err)
	require.NoError(v.t, file.Chmod(0o644))
	packer, err := zstd.NewWriter(file, zstd.WithEncoderLevel(zstd.SpeedFastest))
	require.NoError(v.t, err)
	log := bufio.NewWriterSize(packer, 1<<20)
	_, _ = io.WriteString(log, "trace_id,event,timestamp\n") // Flush reports all errors

	type trace struct{ id, step, left, lag uint64 }
	random, open := rand.New(rand.NewPCG(5, 6)), make([]trace, min(openTraces, events/10+1))
	for event := range uint64(events) {
		next := &open[random.IntN(len(open))]
		if next.left == 0 {
			traces++
			*next = trace{id: uint64(traces) * 0x9e3779b97f4a7c15, left: 5 + random.Uint64N(11), lag: random.Uint64N(50)}
		}
		row := strconv.AppendUint(log.AvailableBuffer(), next.id, 16)
		row = strconv.AppendUint(append(row, ",step-"...), 2*next.step+random.Uint64N(20)/19, 10)
		row = strconv.AppendUint(append(row, ','), 1_700_000_000_000+event-next.lag, 10)
		_, _ = log.Write(append(row, '\n'))
		next.step, next.left = next.step+1, next.left-1
	}
	require.NoError(v.t, log.Flush())
	require.NoError(v.t, packer.Close())
	require.NoError(v.t, file.Close())
	return traces
}

// usage is the last that was seen of a worker. Own memory is the resident without the program's file,
// at its highest sample. Charged memory includes the page cache.
type usage struct {
	cgroup                                 string
	process                                procfs.Proc
	resident, own, charged, limit, written uint64
	cpu                                    float64
	first, last                            time.Time
}

// measure runs a check whose shards divide the limit on memory, and logs what each of them took.
func (n *namespace) measure(name string, shards int) {
	pods := record[*corev1.Pod](n, &corev1.PodList{})
	n.apply(manifest("ConfidenceCheck", name, "traceLogRef: {name: events}",
		fmt.Sprintf("job: {shards: %d, resources: {limits: {memory: %d}}}", shards, memoryLimit/shards)))
	n.kubectl("wait", "--for", "jsonpath={.status.run.job}", "confidencecheck/"+name)
	ctx, stop := context.WithCancel(n.t.Context())
	defer stop()
	workers, done := map[string]*usage{}, make(chan struct{})
	go func() {
		defer close(done)
		wait.Until(func() { n.sample(name, pods(), workers) }, 5*time.Millisecond, ctx.Done())
	}()
	n.awaitLongRun("confidencecheck/" + name)
	stop()
	<-done
	require.Len(n.t, workers, shards)
	for _, pod := range slices.Sorted(maps.Keys(workers)) {
		used := workers[pod]
		assert.EqualValues(n.t, memoryLimit/shards, used.limit)
		n.t.Logf("%-28s peak %4d MiB resident, %4d MiB its own, %4d MiB charged; %5.1f s, %5.1f s of CPU; %5d MiB written",
			pod, used.resident>>20, used.own>>20, used.charged>>20, used.last.Sub(used.first).Seconds(), used.cpu, used.written>>20)
	}
}

func (n *namespace) sample(owner string, pods []*corev1.Pod, workers map[string]*usage) {
	sought := map[string]*corev1.Pod{}
	for _, pod := range pods {
		if pod.Annotations[job.AnnotationOwner] == owner && workers[pod.Name] == nil {
			sought[pod.Name] = pod
		}
	}
	for name, pod := range sought {
		if worker := findWorker(pod); worker != nil {
			workers[name] = worker
		}
	}
	for _, worker := range workers {
		worker.update()
	}
}

// findWorker returns nil until the Pod's worker runs.
func findWorker(pod *corev1.Pod) *usage {
	cgroups := readText(filepath.Join(clusterDir, "cgroups"))
	_, root, _ := strings.Cut(cgroups, "memory ")
	root, _, _ = strings.Cut(root, "\n")
	lists, _ := filepath.Glob(filepath.Join(root, "kubepods/burstable/pod"+string(pod.UID), "*/cgroup.procs"))
	for _, list := range lists {
		process, err := procfs.NewProc(int(readNumber(list)))
		if err != nil {
			continue
		}
		if arguments, _ := process.CmdLine(); slices.Contains(arguments, "worker") {
			return &usage{cgroup: filepath.Dir(list), process: process, first: time.Now()}
		}
	}
	return nil
}

func (u *usage) update() {
	status, _ := u.process.NewStatus()
	if status.VmHWM == 0 {
		return // it has ended
	}
	traffic, _ := u.process.IO()
	stat, _ := u.process.Stat()
	u.resident, u.written, u.cpu, u.last = status.VmHWM, max(u.written, traffic.WChar), max(u.cpu, stat.CPUTime()), time.Now()
	u.own = max(u.own, status.RssAnon)
	u.charged = max(u.charged, readNumber(filepath.Join(u.cgroup, "memory.max_usage_in_bytes")))
	u.limit = max(u.limit, readNumber(filepath.Join(u.cgroup, "memory.limit_in_bytes")))
}

// readText returns nothing for a file that has gone with its process.
func readText(path string) string {
	text, _ := os.ReadFile(path)
	return string(text)
}

func readNumber(path string) (number uint64) {
	_, _ = fmt.Sscan(readText(path), &number)
	return number
}
