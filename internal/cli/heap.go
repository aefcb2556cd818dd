package cli

import (
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"sync"
)

// spareHeap is how far the heap may grow between collections, however little is in use.
const spareHeap = 32 << 20

var collecting sync.Once

// collectRarely spares a short analysis most collections, and leaves a large one Go's usual pace.
func collectRarely() {
	const leastHeap = 4 << 20 // Go paces a smaller one as if it were this large.
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	debug.SetGCPercent(int(max(100, 100*spareHeap/max(leastHeap, live[0].Value.Uint64()))))
	runtime.AddCleanup(new(*byte), func(struct{}) { collectRarely() }, struct{}{})
}
