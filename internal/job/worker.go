package job

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/wait"
	corev1client "k8s.io/client-go/kubernetes/typed/core/v1"
	"k8s.io/client-go/util/retry"
	"k8s.io/utils/clock"

	"tracegate.dev/tracegate/api/v1alpha1"
	"tracegate.dev/tracegate/internal/analysis"
	"tracegate.dev/tracegate/internal/problem"
	"tracegate.dev/tracegate/internal/shard"
	"tracegate.dev/tracegate/internal/source/kube"
	"tracegate.dev/tracegate/internal/status"
)

const progressPeriod = 5 * time.Second

// saveBackoff lasts about 50 s: enough for a new Role to take effect, or an API server to restart.
var saveBackoff = wait.Backoff{Duration: 100 * time.Millisecond, Factor: 2, Steps: 10}

// Worker is the program inside a Job.
type Worker struct {
	Order Order
	// Shard is the index of this worker among those of the order.
	Shard  int
	Client corev1client.ConfigMapsGetter
	// Cluster is the namespace, for the sources that read it.
	Cluster *kube.Namespace
	// Root is the directory under which the Pod's volumes are mounted.
	Root  string
	Clock clock.WithTicker
}

// Run carries out the order. Shard 0 leaves the result, and any shard a failure. It fails only if it cannot leave an answer.
func (w Worker) Run(ctx context.Context) error {
	result, err := w.analyse(ctx)
	if ctx.Err() != nil {
		return ctx.Err() // a read that was cut short says nothing about the data
	}
	if err == nil && w.Shard != 0 {
		return nil
	}
	return w.Answer(ctx, result, err)
}

// Answer leaves what the analysis has returned in the ConfigMap.
func (w Worker) Answer(ctx context.Context, result *analysis.Result, err error) error {
	var patch *corev1.ConfigMap
	if err == nil {
		patch, err = answer{Run: w.Order.Run, Result: result}.patch()
	}
	if err != nil {
		if patch, err = (answer{Run: w.Order.Run, Problem: asProblem(err)}).patch(); err != nil {
			return err
		}
	}
	w.Order.Key.Sign(patch)
	worthRetrying := func(err error) bool { return ctx.Err() == nil && !apierrors.IsNotFound(err) }
	if err := retry.OnError(saveBackoff, worthRetrying, func() error { return w.save(ctx, patch) }); err != nil {
		return fmt.Errorf("saving the result: %w", err)
	}
	return nil
}

// save empties a ConfigMap that something else has filled, which would refuse the answer of every run to come.
func (w Worker) save(ctx context.Context, answer *corev1.ConfigMap) error {
	err := w.write(ctx, answer)
	if !apierrors.HasStatusCause(err, metav1.CauseTypeTooLong) {
		return err
	}
	empty := []byte(`{"data": null, "binaryData": null}`)
	if _, err := w.configMaps().Patch(ctx, w.Order.ConfigMap, types.MergePatchType, empty, metav1.PatchOptions{}); err != nil {
		return err
	}
	return w.write(ctx, answer)
}

func (w Worker) analyse(ctx context.Context) (*analysis.Result, error) {
	var rows atomic.Int64
	var reporter sync.WaitGroup
	ctx, stop := context.WithCancel(ctx)
	defer reporter.Wait()
	defer stop()
	reporter.Go(func() { w.reportProgress(ctx, &rows) })
	environment := analysis.Environment{Mounts: mounted(w.Root), Cluster: w.Cluster, Now: w.Clock.Now(), Progress: rows.Store}
	if w.Order.Shards == nil {
		return analysis.Run(ctx, w.Order.Request, environment)
	}
	environment.Now = w.Order.Now
	return w.share(ctx, environment)
}

// share does this shard's part. If the summaries are too large to exchange, shard 0 does all.
func (w Worker) share(ctx context.Context, alone analysis.Environment) (*analysis.Result, error) {
	together := alone
	together.Shards = &group{api: w.configMaps(), run: w.Order.Run, key: w.Order.Key, names: w.Order.Shards, index: w.Shard}
	result, err := analysis.Run(ctx, w.Order.Request, together)
	if !errors.Is(err, errOutgrown) {
		return result, err
	}
	slog.WarnContext(ctx, "Shard 0 reads all the data alone", "cause", err)
	if w.Shard != 0 {
		return nil, nil
	}
	return analysis.Run(ctx, w.Order.Request, alone)
}

func (w Worker) reportProgress(ctx context.Context, rows *atomic.Int64) {
	// Each report costs a write of status, so many shards report less often.
	ticker := w.Clock.NewTicker(progressPeriod * time.Duration(max(len(w.Order.Shards)/4, 1)))
	defer ticker.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C():
			_ = w.write(ctx, progressPatch(w.Order.Run, w.Shard, rows.Load())) // the next tick makes up for a lost one
		}
	}
}

func (w Worker) configMaps() corev1client.ConfigMapInterface {
	return w.Client.ConfigMaps(w.Order.Namespace)
}

func (w Worker) write(ctx context.Context, patch *corev1.ConfigMap) error {
	return merge(ctx, w.configMaps(), w.Order.ConfigMap, patch)
}

func merge(ctx context.Context, api corev1client.ConfigMapInterface, name string, patch *corev1.ConfigMap) error {
	body, err := json.Marshal(patch)
	if err != nil {
		return err
	}
	_, err = api.Patch(ctx, name, types.MergePatchType, body, metav1.PatchOptions{})
	return err
}

func asProblem(err error) *problem.Error {
	if cause, ok := errors.AsType[*problem.Error](err); ok {
		return &problem.Error{Reason: cause.Reason, Message: status.Shorten(cause.Message)}
	}
	if errors.Is(err, shard.ErrChanged) {
		return Interrupted(err.Error())
	}
	if errors.Is(err, errTooLarge) {
		return problem.New(problem.LimitExceeded,
			"The result is too large for a ConfigMap; narrow the data with select, or ask for less.")
	}
	return problem.New(v1alpha1.ReasonWorkerFailed,
		"The analysis failed (%s); the run is repeated, so if this persists, try the same files with tracegate run.",
		quote(err.Error()))
}
