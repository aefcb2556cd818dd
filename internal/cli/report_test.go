package cli

import (
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	corev1client "k8s.io/client-go/kubernetes/typed/core/v1"
	clocktesting "k8s.io/utils/clock/testing"

	"tracegate.dev/tracegate/api/v1alpha1"
	"tracegate.dev/tracegate/internal/analysis"
	"tracegate.dev/tracegate/internal/job"
	"tracegate.dev/tracegate/internal/status"
	"tracegate.dev/tracegate/internal/testenv/apiserver"
)

func TestReportOfACluster(t *testing.T) {
	server := useServer(t)
	t.Chdir(t.TempDir())

	log := v1alpha1.TraceLogRef{Name: "log"}
	for _, resource := range []v1alpha1.Resource{
		&v1alpha1.ConfidenceCheck{Spec: v1alpha1.ConfidenceCheckSpec{TraceLogRef: log}},
		&v1alpha1.InvariantSet{Spec: v1alpha1.InvariantSetSpec{TraceLogRef: log}},
	} {
		t.Run(v1alpha1.KindOf(resource), func(t *testing.T) { testReportOfAStoredResult(t, server, resource) })
	}
	for name, change := range apiserver.Changes {
		t.Run(name, func(t *testing.T) {
			stage := server.Stage(t)
			outcome := func() string {
				invoke("", "report", "ccheck/cart", "-n", stage.Namespace, "--report", "r.xml")
				return readJUnit(t, "r.xml")[0].outcome()
			}
			check := stage.Rollout("cart")
			stage.Judge(check, v1alpha1.Pass)
			require.Equal(t, "system-out", outcome())
			change(stage, check)
			assert.Contains(t, []string{"failure", "error"}, outcome())
		})
	}
}

func testReportOfAStoredResult(t *testing.T, server *apiserver.Server, resource v1alpha1.Resource) {
	ctx, root, stage := t.Context(), t.TempDir(), server.Stage(t)
	resource.SetNamespace(stage.Namespace)
	resource.SetName("cart")
	require.NoError(t, server.Admin.Create(ctx, resource))
	require.NoError(t, server.Admin.Create(ctx, &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Namespace: stage.Namespace, Name: "cart"}}))
	ask := func() invocation {
		got := invoke("", "report", v1alpha1.KindOf(resource)+"/cart", "-n", stage.Namespace)
		require.Equal(t, exitPass, got.code, got.stderr)
		return got
	}
	assert.Contains(t, ask().stderr, "no result yet")

	clock := clocktesting.NewFakeClock(time.Now()) // A set records when it was mined, and two runs must give the same.
	work := func(traces int) {
		writeTraces(t, filepath.Join(root, "data", "claim-"+job.Hash("traces"), "a.csv"), traces)
		request, err := analysis.NewRequest(resource, func(string) *v1alpha1.TraceLog {
			return &v1alpha1.TraceLog{Spec: v1alpha1.TraceLogSpec{Source: v1alpha1.Source{Volume: &v1alpha1.VolumeSource{ClaimName: "traces", Paths: []string{"a.csv"}}}}}
		})
		require.NoError(t, err)
		order := job.Order{Run: "1", Namespace: stage.Namespace, ConfigMap: "cart", Request: request}
		require.NoError(t, job.Worker{Order: order, Client: corev1client.NewForConfigOrDie(server.As("")), Root: root, Clock: clock}.Run(ctx))
	}
	work(1000)
	stage.Judge(resource, v1alpha1.Pending)
	resource.CommonStatus().Run.ConfigMap = "cart"
	require.NoError(t, server.Admin.Status().Update(ctx, resource))
	assert.Contains(t, ask().stderr, "of another run", "the operator has not read the result yet")

	connected, err := (&clusterFlags{namespace: stage.Namespace}).connect()
	require.NoError(t, err)
	result, err := connected.lastResult(ctx, resource)
	require.NoError(t, err)
	resource.CommonStatus().Run.Digests = result.Digests
	status.Report(resource, result, time.Now())
	require.NoError(t, server.Admin.Status().Update(ctx, resource))
	got := ask()
	assert.Empty(t, got.stderr)
	assert.Contains(t, got.stdout, result.Message)
	assert.Regexp(t, `Wrote [a-z]+-cart\.html`, got.stdout)

	work(1001)
	assert.Contains(t, ask().stderr, "of another run", "newer data")
	work(1000)
	require.Empty(t, ask().stderr)
	stage.Patch(resource, `{"spec": {"select": [{"key": "version", "operator": "In", "values": ["v1"]}]}}`)
	got = ask()
	assert.Contains(t, got.stdout, "Pending (Outdated)")
	assert.Contains(t, got.stderr, "only the status")
}
