package gate_test

import (
	"context"
	"fmt"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"tracegate.dev/tracegate/api/v1alpha1"
	"tracegate.dev/tracegate/internal/gate"
	"tracegate.dev/tracegate/internal/testenv/apiserver"
)

func TestCodesOfEachVerdict(t *testing.T) {
	w := newWorld(t)
	for _, resource := range []v1alpha1.Resource{w.Check("cart"), w.Monitor("cart")} {
		for verdict, codes := range map[v1alpha1.Verdict][3]int{
			v1alpha1.Pass: {200, 200, 409}, v1alpha1.Fail: {200, 409, 200}, v1alpha1.Pending: {200, 409, 409}, "": {200, 409, 409},
		} {
			w.judge(resource, verdict)
			if verdict == "" {
				verdict = v1alpha1.Pending
			}
			for i, suffix := range []string{"", "/pass", "/fail"} {
				code, reply := w.send([]string{"GET", "POST"}[i%2], path(resource)+suffix, "")
				assert.Equal(t, codes[i], code, "%s on %s", verdict, suffix)
				assert.Equal(t, gate.Reply{Verdict: verdict, Reason: "Judged"}, reply)
			}
		}
	}
}

func TestEveryOtherRequestGetsJSONAndNoPass(t *testing.T) {
	w := newWorld(t)
	check := w.Check("cart")
	w.judge(check, v1alpha1.Pass)
	good, kinds := path(check), "/v1/"+w.Namespace+"/confidencechecks/"
	for request, want := range map[string]int{
		"GET /": 404, "GET /healthz": 404, "OPTIONS *": 404, "GET " + good + "/": 404, "GET " + good + "/pass/": 404,
		"GET /" + good: 404, "GET /v1/.." + good: 404, "GET " + good + "/Pass": 404, "POST " + kinds + "/pass": 404,
		"GET /v1/" + w.Namespace + "/tracelogs/log": 404, "PUT " + good: 405, "DELETE " + good: 405, "OPTIONS " + good: 405,
		"GET " + kinds + "absent": 200, "GET " + kinds + "absent/pass": 409, "GET " + kinds + "absent/fail": 409,
		"GET " + kinds + "cart%2Fpass": 200, "GET " + good + "?revision=": 200, "GET " + good + "/pass?revison=a": 409,
		"GET " + good + "?revision=a;b": 200, "GET " + good + "?revision=a": 200,
	} {
		method, target, _ := strings.Cut(request, " ")
		code, reply := w.send(method, target, "")
		assert.Equal(t, want, code, request)
		assert.Equal(t, v1alpha1.Pending, reply.Verdict, request)
		assert.Empty(t, reply.Revision, request)
	}
	code, _ := w.send("POST", good+"/pass", strings.Repeat(" ", 17<<10))
	assert.Equal(t, http.StatusRequestEntityTooLarge, code)
	assert.Zero(t, w.calls.Load(), "none of these is worth a read")
}

// No operator runs here and the cache is frozen, so only the uncached reads can tell.
func TestStaleVerdictIsPending(t *testing.T) {
	for name, change := range apiserver.Changes {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			for _, verdict := range []v1alpha1.Verdict{v1alpha1.Pass, v1alpha1.Fail} {
				w := newWorld(t)
				check := w.Rollout("cart")
				w.judge(check, verdict)
				require.Equal(t, gate.Reply{Verdict: verdict, Reason: "Judged", Revision: check.Status.Revision}, w.ask(check))
				change(w.Stage, check)
				assert.Equal(t, v1alpha1.Pending, w.ask(check).Verdict)
			}
		})
	}
}

func TestRevisionIsTheEvidences(t *testing.T) {
	w := newWorld(t)
	check := w.Rollout("cart")
	w.judge(check, v1alpha1.Pass)
	require.NotEmpty(t, check.Status.Revision)
	_, reply := w.send("GET", path(check)+"?revision=next", "")
	assert.Equal(t, gate.Reply{Verdict: v1alpha1.Pending, Reason: "OtherRevision", Revision: check.Status.Revision}, reply)
}

func TestStaleMonitorIsPending(t *testing.T) {
	w := newWorld(t)
	set := w.Monitor("jobs")
	w.judge(set, v1alpha1.Pass)
	set.Status.Run.ResultTime = metav1.NewMicroTime(time.Now().Add(-29 * time.Minute))
	require.NoError(t, server.Admin.Status().Update(t.Context(), set))
	assert.Equal(t, v1alpha1.Pass, w.ask(set).Verdict)
	set.Status.Run.ResultTime = metav1.NewMicroTime(time.Now().Add(-31 * time.Minute))
	require.NoError(t, server.Admin.Status().Update(t.Context(), set))
	assert.Equal(t, gate.Reply{Verdict: v1alpha1.Pending, Reason: "Overdue"}, w.ask(set))

	w.judge(set, v1alpha1.Pass)
	w.Patch(set, `{"metadata": {"annotations": {"tracegate.dev/remine": "now"}}}`)
	assert.Equal(t, gate.Reply{Verdict: v1alpha1.Pending, Reason: "Outdated"}, w.ask(set))
}

func TestErrorOfAnyReadIsPending(t *testing.T) {
	w := newWorld(t)
	check := w.Rollout("cart")
	w.judge(check, v1alpha1.Pass)
	for _, plural := range []string{"confidencechecks", "tracelogs", "deployments"} {
		w.broken.Store(&plural)
		assert.Equal(t, gate.Reply{Verdict: v1alpha1.Pending, Reason: "Unavailable"}, w.ask(check), plural)
	}
	w.broken.Store(nil)
	assert.Equal(t, v1alpha1.Pass, w.ask(check).Verdict)
}

func TestFloodDoesNotReachTheAPIServer(t *testing.T) {
	w := newWorld(t)
	flooded, other := w.Rollout("flooded"), w.Rollout("other")
	w.judge(flooded, v1alpha1.Pass)
	w.judge(other, v1alpha1.Fail)
	require.Equal(t, v1alpha1.Pass, w.ask(flooded).Verdict)
	w.calls.Store(0)
	w.ask(flooded)
	callsPerRead := w.calls.Swap(0)

	const callers, each, others = 200, 10, 5
	var flood sync.WaitGroup
	var passes atomic.Int64
	start := time.Now()
	for caller := range callers {
		flood.Go(func() {
			for range each {
				w.send("GET", fmt.Sprint(path(flooded), caller), "")
				if w.ask(flooded).Verdict == v1alpha1.Pass {
					passes.Add(1)
				}
			}
		})
	}
	for range others {
		assert.Equal(t, v1alpha1.Fail, w.ask(other).Verdict)
	}
	flood.Wait()
	took := time.Since(start)
	t.Logf("%d requests in %s made %d API calls, %d to a read", 2*callers*each+others, took, w.calls.Load(), callsPerRead)
	assert.EqualValues(t, callers*each, passes.Load())
	assert.LessOrEqual(t, w.calls.Load(), callsPerRead*(others+1+int64(10*took.Seconds())))
}

func TestStandbyServesAndDrains(t *testing.T) {
	stage := server.Stage(t)
	check := stage.Rollout("cart")
	stage.Judge(check, v1alpha1.Pass)
	arrived, release := make(chan struct{}), make(chan struct{})
	var hold atomic.Bool
	ctx, stop := context.WithCancel(t.Context())
	w := &world{Stage: stage, t: t}
	w.url = startStandby(ctx, t, stage.Namespace, func(request *http.Request) error {
		if strings.HasSuffix(request.URL.Path, "/cart") && hold.CompareAndSwap(true, false) {
			close(arrived)
			<-release
		}
		return nil
	})
	require.Equal(t, v1alpha1.Pass, w.ask(check).Verdict, "a ready replica answers")

	hold.Store(true)
	go func() {
		<-arrived
		stop()
		assert.Eventually(t, func() bool { return !answersOK(w.url + "/v1/a/invariantsets/b") }, 4*time.Second, 10*time.Millisecond)
		close(release)
	}()
	assert.Equal(t, v1alpha1.Pass, w.ask(check).Verdict, "an open request outlives the listener")

	unchanged := check.DeepCopy()
	require.NoError(t, server.Admin.Get(t.Context(), client.ObjectKeyFromObject(check), unchanged))
	assert.Equal(t, check.ResourceVersion, unchanged.ResourceVersion, "it never led")
}
