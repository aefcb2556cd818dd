// Command scaling times whole commands on each format, source and shape of log: small,
// at a usual size, and at ten times that. It prints how time and memory grow.
package main

import (
	"cmp"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"time"
)

const smallLog = 1000

type bench struct {
	program, data string
	seed          uint64
	runs          int
}

func main() {
	var b bench
	var filter regexp.Regexp
	flag.StringVar(&b.program, "tracegate", "bin/tracegate", "the program to time")
	flag.StringVar(&b.data, "data", os.TempDir(), "the folder that keeps the inputs")
	flag.Uint64Var(&b.seed, "seed", 1, "seed of the inputs")
	flag.IntVar(&b.runs, "runs", 1, "runs of each command, of which the fastest counts")
	flag.TextVar(&filter, "rows", regexp.MustCompile(""), "run only the rows that match this `regexp`")
	verbose := flag.Bool("v", false, "print each command, to profile it")
	flag.Parse()

	fmt.Println("| task | small, ms | events at 1x | 1x: s | CPU s | MiB | 10x: s | CPU s | MiB | MB/CPU s | CPU growth | memory growth |")
	fmt.Println("|---|" + strings.Repeat("--:|", 11))
	failed := false
	for _, task := range tasks {
		if !filter.MatchString(task.name) {
			continue
		}
		small, errSmall := b.measure(task, smallLog)
		usual, errUsual := b.measure(task, task.events)
		large, errLarge := b.measure(task, 10*task.events)
		if err := cmp.Or(errSmall, errUsual, errLarge); err != nil {
			fmt.Printf("| %s | %v |\n", task.name, err)
			failed = true
			continue
		}
		fmt.Printf("| %-22s | %4d | %7d | %s | %s | %5.0f | %4.1f | %4.1f |\n", task.name, small.wall.Milliseconds(), task.events,
			usual, large, float64(large.bytes)/1e6/large.cpu.Seconds(), large.cpu.Seconds()/usual.cpu.Seconds(), large.mebibytes/usual.mebibytes)
		if *verbose {
			log.Println(large.command)
		}
	}
	if failed {
		os.Exit(1)
	}
}

type cost struct {
	command   string
	wall, cpu time.Duration
	mebibytes float64
	// bytes is the size of the input as it is stored or sent.
	bytes int64
}

func (c cost) String() string {
	return fmt.Sprintf("%5.2f | %5.2f | %4.0f", c.wall.Seconds(), c.cpu.Seconds(), c.mebibytes)
}

func (b bench) measure(task task, events int) (best cost, err error) {
	traffic := newTraffic(task.shape, b.seed, events)
	in, err := task.input(b.data, traffic)
	if err != nil {
		return best, err
	}
	defer in.close()
	arguments := slices.Concat(task.command, in.arguments)
	for run := range b.runs {
		next, output, err := b.run(arguments, in.stdin)
		if err != nil {
			return best, err
		}
		if !task.hasRead(traffic, output) {
			return best, fmt.Errorf("%s does not report %d traces", next.command, traffic.traces())
		}
		if next.bytes = in.bytes(); run == 0 || next.wall < best.wall {
			best = next
		}
	}
	return best, nil
}

func (b bench) run(arguments []string, stdin string) (cost, []byte, error) {
	command := exec.Command(b.program, arguments...)
	command.Stdin = strings.NewReader(stdin)
	start := time.Now()
	output, err := command.CombinedOutput()
	wall := time.Since(start)
	// Fail and Pending are answers too.
	if exit, exited := errors.AsType[*exec.ExitError](err); err != nil && (!exited || exit.ExitCode() != 1 && exit.ExitCode() != 3) {
		return cost{}, nil, fmt.Errorf("%s: %w: %.300q", command, err, cmp.Or(string(message.Find(output)), string(output)))
	}
	state := command.ProcessState
	peak := float64(state.SysUsage().(*syscall.Rusage).Maxrss) / 1024 // Linux counts KiB.
	return cost{command: command.String(), wall: wall, cpu: state.UserTime() + state.SystemTime(), mebibytes: peak}, output, nil
}

var message = regexp.MustCompile(`"message": .*`)
