package cli

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"sync"
)

// spareHeap is how far the heap may grow between collections, however little is in use.
const spareHeap = 32 << 20

var collecting sync.Once

// paceCollector spares a short analysis most collections, and leaves a large one Go's usual pace.
// Shards share the spare heap, and pay for their smaller memory with up to twice the collections.
func paceCollector(shards int) {
	if os.Getenv("GOGC") == "" {
		collecting.Do(func() { keepPacing(max(1, shards)) })
	}
}

func keepPacing(shards int) {
	const leastHeap = 4 << 20 // Go paces a smaller one as if it were this large.
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	debug.SetGCPercent(max(100/min(shards, 2), int(100*spareHeap/max(leastHeap, live[0].Value.Uint64()))/shards))
	runtime.AddCleanup(new(*byte), keepPacing, shards)
}
