package main

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"strings"
	"sync/atomic"
	"time"

	"github.com/prometheus/common/expfmt"
	"github.com/prometheus/common/model"
	"github.com/prometheus/procfs"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/wait"
)

// operator is the process under measurement.
type operator struct {
	args, env               []string
	program, token, logFile string

	// quit ends the benchmark.
	quit    func()
	process *exec.Cmd
	exited  chan struct{}
	metrics string
	// total is what the process had used by the end of the last step.
	total usage
	// anonymous is the most that was sampled since then. Linux keeps no peak of it.
	anonymous atomic.Uint64
}

// usage is in seconds and bytes. peak is resident memory, anonymous the peak of the part that is not
// the program's file, and heap what the last garbage collection found in use.
type usage struct {
	cpu, peak, anonymous, heap float64
	calls                      map[string]int
}

// adopt takes the arguments and the environment as a kubelet would give them.
func (o *operator) adopt(container corev1.Container) {
	args := strings.Join(container.Args, "\n")
	for _, variable := range container.Env {
		if variable.ValueFrom != nil {
			variable.Value = fmt.Sprint(container.Resources.Limits.Memory().Value())
		}
		o.env = append(o.env, variable.Name+"="+variable.Value)
		args = strings.ReplaceAll(args, "$("+variable.Name+")", variable.Value)
	}
	o.args = strings.Split(args, "\n")
}

// start returns once the operator leads.
func (o *operator) start(ctx context.Context) error {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return err
	}
	o.metrics, o.total = listener.Addr().String(), usage{}
	log, err := os.Create(o.logFile)
	if err := errors.Join(err, listener.Close()); err != nil {
		return err
	}
	process := exec.Command(o.program, append(o.args, "--leader-elect-namespace="+ownNamespace,
		"--metrics-bind-address="+o.metrics, "--gate-bind-address=127.0.0.1:0", "--health-probe-bind-address=127.0.0.1:0")...)
	process.Env, process.Stderr = o.env, log
	if err := process.Start(); err != nil {
		return errors.Join(err, log.Close())
	}
	o.process, o.exited = process, make(chan struct{})
	go func() {
		defer close(o.exited)
		if process.Wait() != nil { // as when a stalled server costs it the lease
			o.quit()
		}
	}()
	o.anonymous.Store(0)
	go o.sample(process.Process.Pid)
	return errors.Join(log.Close(), wait.PollUntilContextTimeout(ctx, 100*time.Millisecond, 5*time.Minute, true, func(context.Context) (bool, error) {
		text, err := os.ReadFile(o.logFile)
		return strings.Count(string(text), "Starting workers") == 3, err
	}))
}

// sample ends with the process.
func (o *operator) sample(pid int) {
	for process, err := procfs.NewProc(pid); err == nil; time.Sleep(25 * time.Millisecond) {
		var status procfs.ProcStatus
		if status, err = process.NewStatus(); status.RssAnon > o.anonymous.Load() {
			o.anonymous.Store(status.RssAnon)
		}
	}
}

func (o *operator) stop() {
	if o.process != nil {
		_ = o.process.Process.Signal(os.Interrupt)
		<-o.exited
		o.process = nil
	}
}

func (o *operator) restart(ctx context.Context) error {
	o.stop()
	return o.start(ctx)
}

func (o *operator) logTail() string {
	text, _ := os.ReadFile(o.logFile)
	return string(text[max(len(text)-2000, 0):])
}

// usage returns what the operator has used since the last call, or since its start.
func (o *operator) usage(ctx context.Context) (usage, error) {
	total, err := o.scrape(ctx)
	if err != nil {
		return usage{}, err
	}
	process, err := procfs.NewProc(o.process.Process.Pid)
	if err != nil {
		return usage{}, err
	}
	stat, statErr := process.Stat()
	status, statusErr := process.NewStatus()
	total.cpu = stat.CPUTime()
	used := usage{cpu: total.cpu - o.total.cpu, peak: float64(status.VmHWM), anonymous: float64(max(o.anonymous.Swap(0), status.RssAnon)), heap: total.heap, calls: map[string]int{}}
	for method, count := range total.calls {
		if count > o.total.calls[method] {
			used.calls[method] = count - o.total.calls[method]
		}
	}
	o.total = total
	const resetPeak = "5"
	return used, errors.Join(statErr, statusErr, os.WriteFile(fmt.Sprintf("/proc/%d/clear_refs", process.PID), []byte(resetPeak), 0))
}

func (o *operator) scrape(ctx context.Context) (usage, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, "https://"+o.metrics+"/metrics", nil)
	if err != nil {
		return usage{}, err
	}
	request.Header.Set("Authorization", "Bearer "+o.token)
	selfSigned := &http.Transport{TLSClientConfig: &tls.Config{InsecureSkipVerify: true}, DisableKeepAlives: true}
	response, err := selfSigned.RoundTrip(request)
	if err != nil {
		return usage{}, err
	}
	parser := expfmt.NewTextParser(model.UTF8Validation)
	families, err := parser.TextToMetricFamilies(response.Body)
	if err := errors.Join(err, response.Body.Close()); err != nil || response.StatusCode != http.StatusOK {
		return usage{}, errors.Join(fmt.Errorf("scraping the metrics: %s", response.Status), err)
	}
	total := usage{heap: families["go_gc_heap_live_bytes"].GetMetric()[0].GetGauge().GetValue(), calls: map[string]int{}}
	for _, series := range families["rest_client_requests_total"].GetMetric() {
		for _, label := range series.GetLabel() {
			if label.GetName() == "method" {
				total.calls[label.GetValue()] += int(series.GetCounter().GetValue())
			}
		}
	}
	return total, nil
}
