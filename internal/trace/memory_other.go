//go:build !unix

package trace

func reserveMemory(size int) ([]byte, error) { return make([]byte, size), nil }

func releaseMemory([]byte) {}
