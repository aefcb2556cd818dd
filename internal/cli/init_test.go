package cli

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"tracegate.dev/tracegate/api/v1alpha1"
	"tracegate.dev/tracegate/internal/testenv"
	"tracegate.dev/tracegate/internal/testenv/apiserver"
	"tracegate.dev/tracegate/internal/testenv/docs"
)

func TestInit(t *testing.T) {
	server := useServer(t)
	t.Setenv("KUBECACHEDIR", t.TempDir())
	t.Chdir(t.TempDir())

	t.Run("traces", func(t *testing.T) { testInitOfTraces(t, server) })
	t.Run("table", func(t *testing.T) { testInitOfATable(t, server) })
	t.Run("sizes", func(t *testing.T) { testInitAroundTheSizeLimit(t, server) })
	t.Run("workloads", func(t *testing.T) { testInitOfWorkloads(t, server) })
}

func runKubectl(t *testing.T, stdin string, args ...string) string {
	t.Helper()
	var stderr strings.Builder
	command := exec.CommandContext(t.Context(), filepath.Join(os.Getenv("KUBEBUILDER_ASSETS"), "kubectl"), args...)
	command.Stdin, command.Stderr = strings.NewReader(stdin), &stderr
	out, err := command.Output()
	require.NoError(t, err, stderr.String())
	return string(out)
}

// applyInit pipes init into kubectl apply, and returns what the cluster then holds of it.
func applyInit(t *testing.T, namespace string, args ...string) (stored, hints string) {
	t.Helper()
	got := invoke("", append([]string{"init", "-n", namespace}, args...)...)
	require.Equal(t, exitPass, got.code, got.stderr)
	return runKubectl(t, got.stdout, "apply", "-f", "-", "-o", "json"), got.stderr
}

func testInitOfTraces(t *testing.T, server *apiserver.Server) {
	namespace := server.Stage(t).Namespace
	require.NoError(t, os.WriteFile("packed.csv.gz", testenv.Gzipped("case,step\n1,open\n2,open\n"), 0o600))
	writeTraces(t, "days/1/a.csv", 300)
	require.NoError(t, os.WriteFile("changed.csv", []byte(strings.ReplaceAll(docs.Read(t, writeTraces(t, "old.csv", 600)), "open", "other")), 0o600))
	writeTraces(t, "days/2/a.csv", 300)
	for _, example := range []struct {
		args []string
		want exitCode
	}{
		{[]string{writeTraces(t, "traces.csv", 600)}, exitPass},
		{[]string{writeTraces(t, ".Größe (1)..CSV", 20)}, exitPending},
		{[]string{"days"}, exitPass},
		{[]string{"old.csv", "--baseline", "days"}, exitPass},
		{[]string{"changed.csv", "--baseline", "old.csv"}, exitFail},
		{[]string{"packed.csv.gz", "--trace", "case", "--event", "step"}, exitPending},
	} {
		direct := invoke("", append([]string{"check", "-o", "json"}, example.args...)...)
		require.Equal(t, example.want, direct.code, direct.stderr)
		stored, _ := applyInit(t, namespace, example.args...)
		applied := invoke(stored, "run", "-f", "-", "-o", "json")
		assert.Equal(t, example.want, applied.code, applied.stderr)
		assert.Equal(t, direct.lastCheck(t).Outcome, applied.lastCheck(t).Outcome)
		assert.Equal(t, direct.traces(t), applied.traces(t))
	}
	stored, _ := applyInit(t, namespace, "changed.csv", "--baseline", "old.csv", "--claim", "data")
	assert.Equal(t, exitFail, invoke(stored, "run", "-f", "-", "--volume", "data=.").code)

	require.NoError(t, os.WriteFile("table.csv", []byte(docs.SampleTable()), 0o600))
	assert.Contains(t, invoke("", "init", "table.csv", "--baseline", "old.csv").stderr, "--baseline does not apply to a table")
	assert.Contains(t, invoke("", "init", "old.csv", "--baseline", "table.csv").stderr, "the baseline is a table")
	assert.Contains(t, invoke("", "init", "deployment/a", "--baseline", "old.csv").stderr, "--baseline does not apply to a workload")
}

func testInitOfATable(t *testing.T, server *apiserver.Server) {
	require.NoError(t, os.WriteFile("jobs.csv", []byte(docs.SampleTable()), 0o600))
	args := []string{"jobs.csv", "--label", "status=FINISHED"}
	direct := minedSets(t, invoke("", append([]string{"mine", "-o", "json"}, args...)...))
	stored, _ := applyInit(t, server.Stage(t).Namespace, args...)
	applied := invoke(stored, "run", "-f", "-", "-o", "json")
	require.Equal(t, exitPass, applied.code, applied.stderr)
	var list v1alpha1.InvariantSetList
	require.NoError(t, json.Unmarshal([]byte(applied.stdout), &list))
	set := list.Items[len(list.Items)-1]
	assert.Equal(t, direct[0].Status.Outcome, set.Status.Outcome)
	assert.NotEmpty(t, set.Status.Invariants)
	assert.Equal(t, direct[0].Status.Invariants, set.Status.Invariants)
}

// Random ids do not compress, so these files lie just under and over what kubectl apply can store.
func testInitAroundTheSizeLimit(t *testing.T, server *apiserver.Server) {
	namespace, random := server.Stage(t).Namespace, rand.New(rand.NewPCG(1, 2))
	var text strings.Builder
	text.WriteString("trace_id,event\n")
	grow := func(packedSize int) {
		for packed := testenv.Gzipped(text.String()); len(packed) < packedSize; packed = testenv.Gzipped(text.String()) {
			for range (packedSize-len(packed))/12 + 1 {
				fmt.Fprintf(&text, "%016x,open\n", random.Uint64())
			}
		}
		require.NoError(t, os.WriteFile("big.gz", testenv.Gzipped(text.String()), 0o600))
	}
	grow(187 << 10)
	stored, _ := applyInit(t, namespace, "big.gz")
	assert.Equal(t, exitPass, invoke(stored, "run", "-f", "-").code)

	grow(188 << 10)
	stored, hints := applyInit(t, namespace, "big.gz")
	assert.Contains(t, hints, `PersistentVolumeClaim "big"`)
	assert.NotContains(t, stored, "binaryData")
	assert.Equal(t, exitPass, invoke(stored, "run", "-f", "-", "--volume", "big=.").code)
	assert.Contains(t, invoke(text.String()+strings.ReplaceAll(text.String(), "a", "g")[len("trace_id,event\n"):], "init", "-").stderr, "save the data to a file")
}

const rolloutKind = `
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: rollouts.argoproj.io}
spec:
  group: argoproj.io
  scope: Namespaced
  names: {kind: Rollout, plural: rollouts}
  versions: [{name: v1alpha1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}}]
`

const twoRollouts = `
apiVersion: argoproj.io/v1alpha1
kind: Rollout
metadata: {name: by-reference}
spec: {workloadRef: {kind: Deployment, name: cart}}
---
apiVersion: argoproj.io/v1alpha1
kind: Rollout
metadata: {name: pay}
spec:
  selector: {matchLabels: {app: pay}}
  template:
    metadata: {annotations: {kubectl.kubernetes.io/default-container: shop}}
    spec: {containers: [{name: proxy}, {name: shop}]}
`

func testInitOfWorkloads(t *testing.T, server *apiserver.Server) {
	stage := server.Stage(t)
	stage.Canary("cart")
	runKubectl(t, rolloutKind, "apply", "-f", "-")
	runKubectl(t, "", "wait", "--for=condition=Established", "crd/rollouts.argoproj.io")
	runKubectl(t, twoRollouts, "apply", "-n", stage.Namespace, "-f", "-")
	apply := func(arguments string) (v1alpha1.Source, *v1alpha1.Target) {
		applyInit(t, stage.Namespace, strings.Fields(arguments+" --name made")...)
		log, check, key := &v1alpha1.TraceLog{}, &v1alpha1.ConfidenceCheck{}, client.ObjectKey{Namespace: stage.Namespace, Name: "made"}
		require.NoError(t, server.Admin.Get(t.Context(), key, log))
		require.NoError(t, server.Admin.Get(t.Context(), key, check))
		assert.Equal(t, log.Name, check.Spec.TraceLogRef.Name)
		return log.Spec.Source, check.Spec.Target
	}
	for argument, want := range map[string]struct {
		kind v1alpha1.TargetKind
		apps []string
	}{
		"deployment.apps/cart": {v1alpha1.TargetDeployment, []string{"cart"}},
		"canary/cart":          {v1alpha1.TargetCanary, []string{"cart", "cart-primary"}},
		"rollout/by-reference": {v1alpha1.TargetRollout, []string{"cart"}},
		"rollout/pay":          {v1alpha1.TargetRollout, []string{"pay"}},
	} {
		source, target := apply(argument)
		assert.Equal(t, &v1alpha1.Target{Kind: want.kind, Name: filepath.Base(argument)}, target)
		assert.Equal(t, "shop", source.PodLogs.Container, argument)
		selector, err := metav1.LabelSelectorAsSelector(&source.PodLogs.Selector)
		require.NoError(t, err)
		var chosen []string
		for _, app := range []string{"cart", "cart-primary", "pay"} {
			if selector.Matches(labels.Set{"app": app}) {
				chosen = append(chosen, app)
			}
		}
		assert.Equal(t, want.apps, chosen, argument)
	}
	source, _ := apply("deploy/cart --jaeger http://jaeger.example")
	assert.Equal(t, "cart", source.Jaeger.ServiceName)
	source, _ = apply("deploy/cart --tempo http://tempo.example --service basket")
	assert.Equal(t, "basket", source.Tempo.ServiceName)
	source, _ = apply("deploy/cart --claim traces")
	assert.Equal(t, "traces", source.Volume.ClaimName)

	assertInitRefuses(t, map[string]string{
		"deployment/absent -n " + stage.Namespace:         `no Deployment "absent"`,
		"rollout/pay --container x -n " + stage.Namespace: "name one of proxy, shop",
	})
}

func TestInitRefusesWhatWouldNotWork(t *testing.T) {
	t.Chdir(t.TempDir())
	writeTraces(t, "a.csv", 3)
	require.NoError(t, os.WriteFile("jobs.csv", []byte(docs.SampleTable()), 0o600))
	assertInitRefuses(t, map[string]string{
		"absent.csv":                  "absent.csv",
		"a.csv --event absent":        "absent",
		"a.csv --name Upper":          "metadata.name",
		"a.csv --label a=b":           "--label does not apply to traces",
		"a.csv --container a":         "--container does not apply to files",
		"jobs.csv --label absent=1":   "absent",
		"deployment/cart --service a": "add --jaeger",
		"deployment/cart --label a=b": "--label does not apply to a workload",
	})
}

func assertInitRefuses(t *testing.T, errorsByArguments map[string]string) {
	t.Helper()
	for arguments, want := range errorsByArguments {
		got := invoke("", strings.Fields("init "+arguments)...)
		assert.Equal(t, exitError, got.code, arguments)
		assert.Contains(t, got.stderr, want, arguments)
		assert.Empty(t, got.stdout, arguments)
	}
}

func TestAMissingColumnNamesItsFlag(t *testing.T) {
	t.Chdir(t.TempDir())
	require.NoError(t, os.WriteFile("orders.csv", []byte("Order No;Step\nA1;paid\n"), 0o600))
	assert.Contains(t, invoke("", "check", "orders.csv").stderr, "spec.fields.trace is --trace")
	assert.Contains(t, invoke("", "init", "orders.csv", "--trace", "Order No").stderr, "spec.fields.event is --event")
}
