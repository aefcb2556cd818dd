//go:build unix

package trace

import "syscall"

// reserveMemory returns memory outside Go's heap. On the heap it would set off
// collections that free nothing, and let as much garbage pile up beside it.
func reserveMemory(size int) ([]byte, error) {
	return syscall.Mmap(-1, 0, size, syscall.PROT_READ|syscall.PROT_WRITE, syscall.MAP_PRIVATE|syscall.MAP_ANON)
}

func releaseMemory(memory []byte) { _ = syscall.Munmap(memory) } // It fails only for memory that is not mapped.
