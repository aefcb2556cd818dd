package trace

import (
	"fmt"
	"os"
	"runtime/debug"
	"slices"
	"sync"

	"github.com/zeebo/xxh3"

	"tracegate.dev/tracegate/internal/problem"
)

const (
	// A partition holds whole traces, and is all that a goroutine has in memory in the second phase.
	partitions = 256
	blockSize  = 16 << 10
	// firstBlockSize is all that a small log needs of each.
	firstBlockSize = 1 << 10
	// maxPartition bounds that memory, and with it the spill file.
	maxPartition = 256 << 20
)

// memoryBudget is the size of the blocks that stay in memory, in all shards together. The rest go to disk.
var memoryBudget = 64 << 20

// store keeps fragments by the hash of their trace's id.
type store struct {
	mutex      sync.Mutex
	partitions [partitions]partition
	inMemory   int
	shards     int // that share the budget
	spill      *os.File
	spilled    int64
}

type partition struct {
	blocks  [][]byte
	extents []extent // of the spill file
	size    int
}

type extent struct {
	offset int64
	length int
}

// put takes a block, and says whether it has kept the block's memory.
func (s *store) put(index int, block []byte) (kept bool, err error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	part := &s.partitions[index]
	if part.size += len(block); part.size > maxPartition {
		return false, s.fullError()
	}
	if s.inMemory*max(1, s.shards) < memoryBudget {
		s.inMemory += cap(block)
		part.blocks = append(part.blocks, block)
		return true, nil
	}
	if s.spill == nil {
		if s.spill, err = os.CreateTemp("", "tracegate-spill-"); err != nil {
			return false, spillError(err)
		}
	}
	if _, err := s.spill.Write(block); err != nil {
		return false, spillError(err)
	}
	part.extents = append(part.extents, extent{s.spilled, len(block)})
	s.spilled += int64(len(block))
	return false, nil
}

// sizes returns those of the smallest and the largest partition.
func (s *store) sizes() (smallest, largest int) {
	smallest = s.partitions[0].size
	for i := range s.partitions {
		smallest, largest = min(smallest, s.partitions[i].size), max(largest, s.partitions[i].size)
	}
	return smallest, largest
}

func (s *store) fullError() error {
	if smallest, largest := s.sizes(); smallest < largest/2 {
		return problem.New(problem.LimitExceeded,
			"A few traces have over %d MiB of events, which is the limit; check spec.fields.trace.", maxPartition>>20)
	}
	return problem.New(problem.LimitExceeded,
		"The log's events need over %d GiB of temporary disk, which is the limit; set spec.job.shards, or read less of the log.", partitions*maxPartition>>30)
}

// affordable returns how many goroutines can hold a partition each in half of the memory that the program may use.
func (s *store) affordable(rows int64) int {
	const growth = 16 // of a long trace, once it is decoded and visited. Only such traces make partitions uneven.
	smallest, largest := s.sizes()
	// A visitor keeps a count for each sequence, and any row may add one, up to their limit.
	const countSize, mostCounts = 32, 128 << 20
	each := int64(2*largest+growth*(largest-smallest)+1) + min(rows*countSize, mostCounts)
	return int(max(1, min(debug.SetMemoryLimit(-1)/2/each, int64(workers()))))
}

func spillError(err error) error {
	return problem.New(problem.LimitExceeded, "The log needs temporary disk space (%v); free some, or read less of the log.", err)
}

// load returns the fragments of a partition, in the buffer if that is large enough.
func (s *store) load(index int, buffer []byte) ([]byte, error) {
	part := &s.partitions[index]
	data := slices.Grow(buffer[:0], part.size+maxEventSize) // Any record is read as if it were the longest.
	// Copying lets the processor fetch ahead, which hopping from fragment to fragment does not.
	for _, block := range part.blocks {
		data = append(data, block...)
	}
	for _, stored := range part.extents {
		data = data[:len(data)+stored.length]
		if _, err := s.spill.ReadAt(data[len(data)-stored.length:], stored.offset); err != nil {
			return nil, fmt.Errorf("reading back spilled events: %w", err)
		}
	}
	return data, nil
}

// The file is scratch, so nothing is lost if these fail.
func (s *store) close() {
	if s.spill != nil {
		_ = s.spill.Close()
		_ = os.Remove(s.spill.Name())
	}
	s.partitions, s.spill = [partitions]partition{}, nil
}

// storeWriter fills blocks, for one goroutine.
type storeWriter struct {
	store  *store
	blocks [partitions][]byte
}

// reserve returns the block to which so many bytes of a trace are to be appended.
func (w *storeWriter) reserve(id []byte, size int) (*[]byte, error) {
	index := int(xxh3.Hash(id) >> 32 % partitions)
	block := &w.blocks[index]
	if len(*block) == 0 || len(*block)+size <= blockSize {
		if cap(*block) < blockSize && len(*block)+size > firstBlockSize { // Growing step by step would leave much garbage.
			*block = append(make([]byte, 0, blockSize), *block...)
		}
		return block, nil
	}
	kept, err := w.store.put(index, *block)
	if *block = (*block)[:0]; kept {
		*block = make([]byte, 0, blockSize)
	}
	return block, err
}

func (w *storeWriter) flush() error {
	for index, block := range w.blocks {
		if len(block) > 0 {
			if _, err := w.store.put(index, block); err != nil {
				return err
			}
		}
	}
	return nil
}
