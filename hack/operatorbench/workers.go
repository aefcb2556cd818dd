package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"strings"
	"sync"
	"testing/fstest"
	"time"

	"golang.org/x/sync/errgroup"
	batchv1 "k8s.io/api/batch/v1"
	"k8s.io/apimachinery/pkg/watch"
	corev1client "k8s.io/client-go/kubernetes/typed/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"tracegate.dev/tracegate/internal/analysis"
	"tracegate.dev/tracegate/internal/job"
	"tracegate.dev/tracegate/internal/testenv/apiserver"
)

// workers answer every Job with the result of a real analysis, which is worked out once for equal requests.
type workers struct {
	api     corev1client.ConfigMapsGetter
	mutex   sync.Mutex
	files   files
	results map[string]func() (*analysis.Result, error)
	// latest holds the last Job of each kind.
	latest sync.Map
}

func (w *workers) serve(ctx context.Context, server *apiserver.Server) (err error) {
	w.files = files{"traces.csv": {Data: traces(2000)}, "today.csv": {Data: jobTable(2, 5000, 4)}}
	w.results = map[string]func() (*analysis.Result, error){}
	if w.api, err = corev1client.NewForConfig(server.As("")); err != nil {
		return err
	}
	answers, running := errgroup.WithContext(ctx)
	changes, err := watchJobs(running, server.Admin, client.HasLabels{job.LabelKind})
	if err != nil {
		return err
	}
	for change := range changes.ResultChan() {
		if change.Type == watch.Added {
			added := change.Object.(*batchv1.Job)
			w.latest.Store(added.Labels[job.LabelKind], added)
			answers.Go(func() error { return w.answer(running, added, func(*job.Order) {}) })
		}
	}
	if err := answers.Wait(); ctx.Err() == nil {
		return errors.Join(errors.New("the watch of Jobs has ended"), err)
	}
	return nil
}

// answer decodes the kept set, which ends the variable, only for a new analysis.
func (w *workers) answer(ctx context.Context, of *batchv1.Job, change func(*job.Order)) error {
	variable := of.Spec.Template.Spec.Containers[0].Env[0].Value
	start, set, _ := strings.Cut(variable, ".")
	order, err := job.DecodeOrder(start)
	if err != nil {
		return err
	}
	change(&order)
	request, _ := json.Marshal(order.Request) // it came from JSON
	result, err := w.analysis(ctx, string(request)+set, variable)()
	return job.Worker{Order: order, Client: w.api}.Answer(ctx, result, err)
}

func (w *workers) analysis(ctx context.Context, key, variable string) func() (*analysis.Result, error) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	if w.results[key] == nil {
		w.results[key] = sync.OnceValues(func() (*analysis.Result, error) {
			order, err := job.DecodeOrder(variable)
			if err != nil {
				return nil, err
			}
			return analysis.Run(ctx, order.Request, analysis.Environment{Mounts: w.files, Now: time.Now()})
		})
	}
	return w.results[key]
}

// grow gives a log more data. No run is under way meanwhile.
func (w *workers) grow(log string) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	w.files[log+".csv"].Data = map[string][]byte{checks.log: traces(2500), sets.log: jobTable(3, 6000, 4)}[log]
	clear(w.results)
}

// files is the volume, as a source.Mounts. The one ConfigMap holds the mined log.
type files fstest.MapFS

func (f files) Volume(string) (fs.FS, error) { return fstest.MapFS(f), nil }
func (files) Secret(string) (fs.FS, error)   { return fstest.MapFS{}, nil }
func (files) ConfigMap(string) (fs.FS, error) {
	return fstest.MapFS{"mined.csv": {Data: jobTable(1, 5000, 3)}}, nil
}

// traces returns so many of each of two versions, which differ in many ways, so that the lists in status fill up.
func traces(count int) []byte {
	random := rand.New(rand.NewPCG(1, 1))
	text := []byte("trace_id,event,version\n")
	for _, version := range []string{"old", "new"} {
		for id := range count {
			route := random.IntN(30)
			events := []string{
				fmt.Sprintf("frontend GET /api/v2/shop/route-%d", route),
				fmt.Sprintf("checkout.Service/%sStep%d", version, route),
				fmt.Sprintf("postgres SELECT shop.table_%d", random.IntN(1+random.IntN(40))),
			}
			for _, event := range events {
				text = fmt.Appendf(text, "%s-%029x,%s,%[1]s\n", version, id, event)
			}
		}
	}
	return text
}

// jobTable has eight columns of so many values each.
func jobTable(seed uint64, rows, values int) []byte {
	random := rand.New(rand.NewPCG(seed, 1))
	columns := strings.Fields("queue priority tasks duration retries cpu_request memory_request exit_reason")
	text := []byte(strings.Join(columns, ",") + "\n")
	cells := make([]string, len(columns))
	for range rows {
		class := random.IntN(values)
		for i, column := range columns {
			value := class
			if random.IntN(5) == 0 {
				value = random.IntN(values)
			}
			cells[i] = fmt.Sprintf("%.3s-level-%c", column, 'a'+value)
		}
		text = append(text, strings.Join(cells, ",")+"\n"...)
	}
	return text
}
