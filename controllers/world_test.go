package controllers_test

import (
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/rest"
	kstatus "sigs.k8s.io/cli-utils/pkg/kstatus/status"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/yaml"

	"tracegate.dev/tracegate/api/v1alpha1"
	"tracegate.dev/tracegate/controllers"
	"tracegate.dev/tracegate/internal/job"
	"tracegate.dev/tracegate/internal/testenv/apiserver"
)

var server *apiserver.Server

func TestMain(m *testing.M) { apiserver.Main(m, &server) }

const (
	// patience only ends a test that has failed.
	patience = time.Minute
	poll     = 20 * time.Millisecond
	// aWhile is how long a test watches for something that must not happen.
	aWhile = 250 * time.Millisecond
	// enough identical traces pass a default check.
	enough = 1000
)

// skippingClock runs like a real one, and can jump ahead.
type skippingClock struct{ ahead atomic.Int64 }

func (c *skippingClock) Now() time.Time                  { return time.Now().Add(time.Duration(c.ahead.Load())) }
func (c *skippingClock) Since(t time.Time) time.Duration { return c.Now().Sub(t) }

// world is one test's namespace, with an operator of its own and a claim named data.
type world struct {
	*testing.T
	namespace string
	data      string
	options   controllers.Options
	clock     skippingClock
	network   network
	stop      func()
}

func newWorld(t *testing.T, changes ...func(*controllers.Options)) *world {
	w := idleWorld(t, changes...)
	w.start()
	return w
}

// idleWorld has no operator yet.
func idleWorld(t *testing.T, changes ...func(*controllers.Options)) *world {
	t.Parallel()
	w := &world{T: t, namespace: newNamespace(t), data: t.TempDir()}
	w.options = controllers.Options{
		Worker: job.Settings{Image: "localhost/tracegate:1"}, MaxJobs: 10, StartTimeout: 5 * time.Minute,
		Namespaces: []string{w.namespace}, Clock: &w.clock,
	}
	for _, change := range changes {
		change(&w.options)
	}
	w.write(orders(enough))
	return w
}

func newNamespace(t *testing.T) string {
	return server.Namespace(t, map[string]string{"pod-security.kubernetes.io/enforce": "restricted"})
}

func (w *world) start() { w.startAs(server.As(apiserver.Operator)) }

func (w *world) startAs(config *rest.Config) {
	config.Wrap(w.network.wrap)
	manager, err := controllers.NewManager(w.Context(), config, w.options)
	require.NoError(w, err)
	w.stop = apiserver.Background(w.Context(), w, manager.Start)
}

func (w *world) restart() {
	w.stop()
	w.start()
}

func orders(traces int) string {
	var text strings.Builder
	text.WriteString("trace_id,event\n")
	for id := range traces {
		fmt.Fprintf(&text, "order-%[1]d,open\norder-%[1]d,pay\n", id)
	}
	return text.String()
}

func (w *world) write(content string) {
	require.NoError(w, os.WriteFile(filepath.Join(w.data, "orders.csv"), []byte(content), 0o644))
}

// manifest returns a resource whose spec is given as "field: value" pairs.
func manifest(t *testing.T, namespace, kind, name string, spec ...string) *unstructured.Unstructured {
	object := &unstructured.Unstructured{}
	require.NoError(t, yaml.Unmarshal(fmt.Appendf(nil,
		"{apiVersion: tracegate.dev/v1alpha1, kind: %s, metadata: {namespace: %s, name: %s}, spec: {%s}}",
		kind, namespace, name, strings.Join(spec, ", ")), object))
	return object
}

const (
	ordersSource = "source: {volume: {claimName: data, paths: [orders.csv]}}"
	ordersRef    = "traceLogRef: {name: orders}"
)

func create[T v1alpha1.Resource](w *world, resource T, name string, spec ...string) T {
	object := manifest(w.T, w.namespace, reflect.TypeOf(resource).Elem().Name(), name, spec...)
	require.NoError(w, server.Admin.Create(w.Context(), object))
	require.NoError(w, runtime.DefaultUnstructuredConverter.FromUnstructured(object.Object, resource))
	return resource
}

func (w *world) log(spec ...string) *v1alpha1.TraceLog {
	return create(w, &v1alpha1.TraceLog{}, "orders", append(spec, ordersSource)...)
}

func (w *world) check(spec ...string) *v1alpha1.ConfidenceCheck {
	return create(w, &v1alpha1.ConfidenceCheck{}, "orders", append(spec, ordersRef)...)
}

// passed returns a profiled log, and a check that has passed on it in its first run.
func (w *world) passed(checkSpec ...string) (*v1alpha1.TraceLog, *v1alpha1.ConfidenceCheck) {
	log := w.profiled()
	check := w.check(checkSpec...)
	w.work(check, 1)
	w.expect(check, v1alpha1.Pass, v1alpha1.ReasonEnoughTraces, kstatus.CurrentStatus)
	return log, check
}

func (w *world) profiled() *v1alpha1.TraceLog {
	log := w.log()
	w.work(log, 1)
	w.expect(log, "", v1alpha1.ReasonProfiled, kstatus.CurrentStatus)
	return log
}

func (w *world) patch(object client.Object, change string) {
	body, err := yaml.YAMLToJSON([]byte(change))
	require.NoError(w, err)
	require.NoError(w, server.Admin.Patch(w.Context(), object, client.RawPatch(types.MergePatchType, body)))
}

func (w *world) rerun(resource v1alpha1.Resource, trigger string) {
	w.patch(resource, "metadata: {annotations: {tracegate.dev/run: "+trigger+"}}")
}

// skip moves the clock on. Timers know nothing of that, so a label wakes the resource.
func (w *world) skip(resource v1alpha1.Resource, by time.Duration) {
	w.patch(resource, fmt.Sprintf("metadata: {labels: {woken: at-%d}}", w.clock.ahead.Add(int64(by))))
}

func (w *world) get(name string, object client.Object) error {
	return server.Admin.Get(w.Context(), client.ObjectKey{Namespace: w.namespace, Name: name}, object)
}

// until reads a resource until done says so.
func (w *world) until(resource v1alpha1.Resource, done func(*v1alpha1.CommonStatus) bool) {
	w.Helper()
	for deadline := time.Now().Add(patience); ; time.Sleep(poll) {
		require.NoError(w, w.get(resource.GetName(), resource))
		status := resource.CommonStatus()
		if status.ObservedGeneration == resource.GetGeneration() && done(status) {
			return
		}
		require.True(w, time.Now().Before(deadline), "status stays %+v, run %+v", status.Outcome, status.Run)
	}
}

// expect waits for a reason and for what GitOps tools make of it, and checks the verdict.
func (w *world) expect(resource v1alpha1.Resource, verdict v1alpha1.Verdict, reason string, health kstatus.Status) {
	w.Helper()
	w.until(resource, func(status *v1alpha1.CommonStatus) bool {
		return status.Reason == reason && w.health(resource) == health
	})
	status := resource.CommonStatus()
	require.Equal(w, verdict, status.Verdict)
	assert.Equal(w, verdict == v1alpha1.Pass, meta.IsStatusConditionTrue(status.Conditions, v1alpha1.ConditionPassed))
	assert.Equal(w, verdict == v1alpha1.Fail, meta.IsStatusConditionFalse(status.Conditions, v1alpha1.ConditionPassed))
}

func (w *world) health(resource v1alpha1.Resource) kstatus.Status {
	object, err := runtime.DefaultUnstructuredConverter.ToUnstructured(resource)
	require.NoError(w, err)
	result, err := kstatus.Compute(&unstructured.Unstructured{Object: object})
	require.NoError(w, err)
	return result.Status
}

// ended waits until a run has ended.
func (w *world) ended(resource v1alpha1.Resource, number int64) {
	w.Helper()
	w.until(resource, func(status *v1alpha1.CommonStatus) bool { return status.Run.Finished >= number })
}

// staysAt asserts that the resource starts no run after this one.
func (w *world) staysAt(resource v1alpha1.Resource, number int64) {
	w.Helper()
	time.Sleep(aWhile)
	require.NoError(w, w.get(resource.GetName(), resource))
	require.Equal(w, number, resource.CommonStatus().Run.Number)
}
