// Command limits runs tracegate on inputs just within and past each limit, and prints its time and memory.
// It fails if an answer is wrong, or needs more memory than a Job has by default.
package main

import (
	"bufio"
	"cmp"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"time"

	"tracegate.dev/tracegate/internal/job"
	"tracegate.dev/tracegate/internal/problem"
)

const jobMemory = 1 << 30

// A Job has no limit on CPU, so on a large node it has this many goroutines.
var jobEnvironment = []string{fmt.Sprint("GOMEMLIMIT=", job.HeapLimit(jobMemory)), "GOMAXPROCS=12"}

func main() {
	var filter regexp.Regexp
	program := flag.String("tracegate", "bin/tracegate", "the program to run")
	flag.TextVar(&filter, "rows", regexp.MustCompile(""), "run only the rows that match this `regexp`")
	flag.Parse()

	fmt.Println("| input | s | CPU s | MiB |\n|---|--:|--:|--:|")
	failed := false
	for _, c := range cases {
		if !filter.MatchString(c.name) {
			continue
		}
		if err := c.try(*program); err != nil {
			fmt.Printf("| %s | FAILED: %v |\n", c.name, err)
			failed = true
		}
	}
	if failed {
		os.Exit(1)
	}
}

// limitCase is an input and what must come of it.
type limitCase struct {
	name  string
	write writer
	// want is a part of the output: of the refusal, if the name starts with "past".
	want string
	// command is check unless set, and copies is the number of files, if there are several.
	command []string
	copies  int
}

func (c limitCase) try(program string) error {
	folder, err := os.MkdirTemp("", "tracegate-limits-")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(folder) }() // It is scratch.
	if err := c.save(folder); err != nil {
		return err
	}
	if c.command == nil {
		c.command = []string{"check"}
	}
	command := exec.Command(program, slices.Concat(c.command, []string{folder, "-o", "json"})...)
	command.Env = append(os.Environ(), jobEnvironment...)
	start := time.Now()
	output, err := command.CombinedOutput()
	state := command.ProcessState
	if state == nil {
		return err
	}
	peak := state.SysUsage().(*syscall.Rusage).Maxrss << 10 // Linux counts KiB.
	fmt.Printf("| %s | %.1f | %.1f | %d |\n", c.name, time.Since(start).Seconds(), (state.UserTime() + state.SystemTime()).Seconds(), peak>>20)
	if peak > jobMemory {
		return errors.New("it takes more memory than a Job has")
	}
	return c.judge(string(output), state.ExitCode())
}

var message = regexp.MustCompile(`"message": .*`)

func (c limitCase) judge(output string, code int) error {
	const exitError = 2
	isPast := strings.HasPrefix(c.name, "past")
	if isPast != (code == exitError) || isPast != strings.Contains(output, problem.LimitExceeded) || !strings.Contains(output, c.want) {
		return fmt.Errorf("exit code %d and %.300s, where %q belongs", code, cmp.Or(message.FindString(output), output), c.want)
	}
	return nil
}

func (c limitCase) save(folder string) error {
	first := filepath.Join(folder, "input")
	file, err := os.Create(first)
	if err != nil {
		return err
	}
	buffered := bufio.NewWriterSize(file, 1<<20)
	err = errors.Join(c.write(buffered), buffered.Flush(), file.Close())
	for number := 1; number < c.copies && err == nil; number++ {
		err = os.Link(first, fmt.Sprint(first, number))
	}
	return err
}
