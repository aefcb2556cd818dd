// Command operatorbench measures the operator, as a process with the chart's flags and
// environment, against a real API server. It plays the Jobs, which answer at once. It needs Linux's /proc.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/signal"
	"path/filepath"
	"runtime/debug"
	"time"

	"github.com/go-logr/logr"
	"github.com/prometheus/procfs"
	"golang.org/x/sync/errgroup"
	controllerlog "sigs.k8s.io/controller-runtime/pkg/log"

	"tracegate.dev/tracegate/internal/testenv/apiserver"
)

var (
	program   = flag.String("tracegate", "bin/tracegate", "the program to measure")
	count     = flag.Int("count", 1000, "how many checks, and how many sets")
	unrelated = flag.Int("unrelated", 10000, "how many unrelated Pods, how many ConfigMaps and how many ReplicaSets")
	idleTime  = flag.Duration("idle", 20*time.Second, "how long to watch the idle operator")
)

const (
	namespace = "shop"
	rollouts  = 10
	// lanes is how many calls the benchmark makes at once.
	lanes = 8
)

func main() {
	flag.Parse()
	debug.SetGCPercent(800) // real workers would not take their CPU from the API server
	controllerlog.SetLogger(logr.Discard())
	if err := run(); err != nil {
		log.Fatal(err)
	}
}

func run() (err error) {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	server, err := apiserver.Start(ctx)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, server.Stop()) }()
	folder, err := os.MkdirTemp("", "operatorbench")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(folder)) }()
	b := &bench{cluster: &cluster{server.Admin}}
	if b.operator, err = install(ctx, server, folder); err != nil {
		return err
	}
	b.operator.quit = stop
	defer b.operator.stop()
	tasks, ctx := errgroup.WithContext(ctx)
	jobs, endJobs := context.WithCancel(ctx)
	tasks.Go(func() error { return b.workers.serve(jobs, server) })
	tasks.Go(func() error {
		defer endJobs()
		return b.measureAll(ctx)
	})
	return tasks.Wait()
}

type bench struct {
	*cluster
	operator *operator
	workers  workers
}

func (b *bench) measureAll(ctx context.Context) error {
	idle := func(ctx context.Context) error { return pause(ctx, *idleTime) }
	steps := []struct {
		name string
		do   func(context.Context) error
	}{
		{"start, with three logs", inTurn(b.operator.start, b.addLogs)},
		{"first runs of checks", b.firstRuns(checks)},
		{"first runs of sets", b.firstRuns(sets)},
		{"reruns of checks", b.reruns(checks)},
		{"reruns of sets", b.reruns(sets)},
		{"bare Jobs of checks", b.bareRuns(checks)},
		{"bare Jobs of sets", b.bareRuns(sets)},
		{"idle", idle},
		{"restart, then idle", inTurn(b.operator.restart, idle)},
		{"rollouts begin", b.addRollouts},
		{"unrelated objects arrive", b.addUnrelated},
		{"restart beside them", inTurn(b.operator.restart, idle)},
	}
	fmt.Printf("%d checks, %d sets, %d rollouts; %d each of unrelated Pods, ConfigMaps and ReplicaSets\n", *count, *count, rollouts, *unrelated)
	fmt.Printf("%-26s %7s %7s %9s %9s %9s %9s  %s\n", "step", "wall s", "CPU s", "server s", "peak MiB", "anon MiB", "heap MiB", "the operator's calls")
	for _, step := range steps {
		if err := b.measure(ctx, step.name, step.do); err != nil {
			return fmt.Errorf("%s: %w\n%s", step.name, err, b.operator.logTail())
		}
	}
	fmt.Println("Peak is resident memory with the program's code, anon without; heap is in use. Server is the CPU time of the API server and etcd.")
	fmt.Println("PUT renews the lease. Each start has a POST for its election, and a scrape up to two that check the token.")
	return errors.Join(b.describe(ctx, checks), b.describe(ctx, sets))
}

// measure prints a step's row. Its peak includes a scrape of the metrics.
func (b *bench) measure(ctx context.Context, name string, do func(context.Context) error) error {
	start, serverBefore := time.Now(), b.serverCPU()
	if err := do(ctx); err != nil {
		return err
	}
	wall := time.Since(start)
	if err := pause(ctx, time.Second); err != nil { // the last Events and deletions belong to this step
		return err
	}
	used, err := b.operator.usage(ctx)
	if err == nil {
		fmt.Printf("%-26s %7.1f %7.1f %9.1f %9.1f %9.1f %9.1f  %v\n", name, wall.Seconds(), used.cpu, b.serverCPU()-serverBefore,
			used.peak/(1<<20), used.anonymous/(1<<20), used.heap/(1<<20), used.calls)
	}
	return err
}

// serverCPU returns the seconds that the API server and etcd have used.
func (b *bench) serverCPU() (seconds float64) {
	processes, _ := procfs.AllProcs() // a fault of /proc shows in the operator's usage
	for _, process := range processes {
		if stat, err := process.Stat(); err == nil && stat.PPID == os.Getpid() && stat.Comm != filepath.Base(b.operator.program) {
			seconds += stat.CPUTime()
		}
	}
	return seconds
}

// firstRuns lasts from the first creation to the last result.
func (b *bench) firstRuns(of kind) func(context.Context) error {
	return func(ctx context.Context) error {
		return b.awaitRuns(ctx, of.name, *count, func() error {
			return each(*count, func(i int) error { return b.create(ctx, of.manifest, i) })
		})
	}
}

// reruns has a log report new data, so that all its readers run again and keep their results meanwhile.
func (b *bench) reruns(of kind) func(context.Context) error {
	return func(ctx context.Context) error {
		b.workers.grow(of.log)
		return b.awaitRuns(ctx, of.name, *count, func() error { return b.profileAgain(ctx, of.log) })
	}
}

func inTurn(first, second func(context.Context) error) func(context.Context) error {
	return func(ctx context.Context) error {
		if err := first(ctx); err != nil {
			return err
		}
		return second(ctx)
	}
}

func pause(ctx context.Context, length time.Duration) error {
	select {
	case <-ctx.Done():
		return ctx.Err()
	case <-time.After(length):
		return nil
	}
}

func each(count int, do func(int) error) error {
	var calls errgroup.Group
	calls.SetLimit(lanes)
	for i := range count {
		calls.Go(func() error { return do(i) })
	}
	return calls.Wait()
}
