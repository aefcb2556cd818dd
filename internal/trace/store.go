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
	// maxPartition bounds that memory, and with it the spill file.
	maxPartition = 256 << 20
	// Each goroutine fills a block for each partition. The smallest is all that a small log needs.
	smallestBlock, usualBlock, largestBlock = 2 << 10, 8 << 10, 32 << 10
	// Blocks grow with a log that has so many, or their extents would take much memory.
	manyBlocks = 1 << 19
)

// memoryBudget is the most that stays in memory of a log, in all shards together. The rest goes to disk.
var memoryBudget int64 = 64 << 20

// store keeps fragments by the hash of their trace's id.
type store struct {
	// Blocks lie one after another: in the memory as far as they fit, and then in the spill file.
	memory []byte

	mutex      sync.Mutex
	partitions [partitions]partition
	spill      *os.File
	// size is that of all blocks, and inMemory that of those before the spill file.
	size, inMemory int64
}

type partition struct {
	extents []extent
	size    int
}

type extent struct{ from, to int64 }

// newStore takes one shard's share of the memory. Close the store when done.
func newStore(shards int) (*store, error) {
	// On Linux, Go's limit does not count this memory. That of two logs fits in what a Job has beyond that limit.
	memory, err := reserveMemory(int(max(1, min(memoryBudget, debug.SetMemoryLimit(-1)/16)/int64(shards))))
	if err != nil {
		return nil, fmt.Errorf("reserving memory for events: %w", err)
	}
	return &store{memory: memory}, nil
}

func (s *store) isInMemory(e extent) bool { return e.to <= int64(len(s.memory)) }

// put keeps a copy of a block.
func (s *store) put(index int, block []byte) (at extent, err error) {
	if at, err = s.assign(index, len(block)); err != nil {
		return at, err
	}
	if s.isInMemory(at) {
		copy(s.memory[at.from:], block)
	} else if _, err := s.spill.WriteAt(block, at.from-s.inMemory); err != nil {
		return at, spillError(err)
	}
	return at, nil
}

// assign finds room for a block.
func (s *store) assign(index, size int) (at extent, err error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	part := &s.partitions[index]
	if part.size += size; part.size > maxPartition {
		return at, s.fullError()
	}
	at = extent{s.size, s.size + int64(size)}
	if !s.isInMemory(at) && s.spill == nil {
		s.inMemory = s.size
		if s.spill, err = os.CreateTemp("", "tracegate-spill-"); err != nil {
			return at, spillError(err)
		}
	}
	part.extents, s.size = append(part.extents, at), at.to
	return at, nil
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

// affordable returns how many goroutines can hold a partition each in just over half of the memory that the program may use.
func (s *store) affordable(rows int64) int {
	const growth = 24 // of a long trace, once it is decoded and visited. Only such traces make partitions uneven.
	smallest, largest := s.sizes()
	// A visitor keeps a count for each sequence, and any row may add one, up to their limit.
	const countSize, mostCounts = 32, 128 << 20
	each := int64(2*largest+growth*(largest-smallest)+1) + min(rows*countSize, mostCounts)
	return int(max(1, min(debug.SetMemoryLimit(-1)/15*8/each, int64(workers()))))
}

func spillError(err error) error {
	return problem.New(problem.LimitExceeded, "The log needs temporary disk space (%v); free some, or read less of the log.", err)
}

// load returns the fragments of a partition, in the buffer if that is large enough.
func (s *store) load(index int, buffer []byte) ([]byte, error) {
	part := &s.partitions[index]
	data := slices.Grow(buffer[:0], part.size+maxEventSize) // Any record is read as if it were the longest.
	// Copying lets the processor fetch ahead, which hopping from fragment to fragment does not.
	for _, stored := range part.extents {
		block := data[len(data):][:stored.to-stored.from]
		if data = data[:len(data)+len(block)]; s.isInMemory(stored) {
			copy(block, s.memory[stored.from:])
		} else if _, err := s.spill.ReadAt(block, stored.from-s.inMemory); err != nil {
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
	go releaseMemory(s.memory) // It takes milliseconds, which the rest of the run need not wait for.
	s.partitions, s.memory, s.spill = [partitions]partition{}, nil, nil
}

// storeWriter fills blocks, for one goroutine.
type storeWriter struct {
	store     *store
	blockSize int
	blocks    [partitions][]byte
}

func (s *store) newWriter(shards int) *storeWriter {
	return &storeWriter{store: s, blockSize: max(smallestBlock, usualBlock/shards)}
}

// reserve returns the block to which so many bytes of a trace are to be appended.
func (w *storeWriter) reserve(id []byte, size int) (_ *[]byte, err error) {
	index := int(xxh3.Hash(id) >> 32 % partitions)
	block := &w.blocks[index]
	switch needed := len(*block) + size; {
	case needed > w.blockSize && len(*block) > 0:
		var at extent
		if at, err = w.store.put(index, *block); at.to/manyBlocks > int64(w.blockSize) {
			w.blockSize = min(2*w.blockSize, largestBlock)
		}
		*block = (*block)[:0]
	case needed <= cap(*block):
	case needed <= smallestBlock:
		*block = append(make([]byte, 0, smallestBlock), *block...)
	default: // Growing step by step would leave much garbage.
		*block = append(make([]byte, 0, max(needed, w.blockSize)), *block...)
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
