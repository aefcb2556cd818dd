package controllers

import (
	"debug/elf"
	"os"
	"syscall"
)

// releaseCode unmaps the pages of the program that the initialisers of the worker's and the CLI's
// packages have touched. Linux maps again those that are used. A failure only leaves them resident.
func releaseCode() {
	program, err := elf.Open("/proc/self/exe")
	if err != nil {
		return
	}
	defer func() { _ = program.Close() }()
	for _, segment := range program.Progs {
		// Only a program at a fixed address lies where its file says, and unchanged by a loader.
		if program.Type == elf.ET_EXEC && segment.Type == elf.PT_LOAD && segment.Flags&elf.PF_W == 0 {
			length := segment.Filesz - segment.Filesz%uint64(os.Getpagesize())
			_, _, _ = syscall.Syscall(syscall.SYS_MADVISE, uintptr(segment.Vaddr), uintptr(length), syscall.MADV_DONTNEED)
		}
	}
}
