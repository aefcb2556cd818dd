package gate_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"testing"
	"time"

	"github.com/google/cel-go/cel"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	lua "github.com/yuin/gopher-lua"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	kstatus "sigs.k8s.io/cli-utils/pkg/kstatus/status"
	"sigs.k8s.io/yaml"

	"tracegate.dev/tracegate/api/v1alpha1"
	"tracegate.dev/tracegate/internal/problem"
	"tracegate.dev/tracegate/internal/status"
	"tracegate.dev/tracegate/internal/testenv"
	"tracegate.dev/tracegate/internal/testenv/apiserver"
)

func asMap(t *testing.T, resource v1alpha1.Resource) map[string]any {
	object, err := runtime.DefaultUnstructuredConverter.ToUnstructured(resource)
	require.NoError(t, err)
	return object
}

func asLua(state *lua.LState, value any) lua.LValue {
	table := state.NewTable()
	switch value := value.(type) {
	case string:
		return lua.LString(value)
	case int64:
		return lua.LNumber(value)
	case float64:
		return lua.LNumber(value)
	case []any:
		for _, item := range value {
			table.Append(asLua(state, item))
		}
	case map[string]any:
		for key, item := range value {
			table.RawSetString(key, asLua(state, item))
		}
	}
	return table
}

// argoHealth runs the shipped script as Argo CD does by default: without the string and math libraries.
func argoHealth(t *testing.T, kind string, object map[string]any) string {
	var patch struct{ Data map[string]string }
	require.NoError(t, yaml.Unmarshal([]byte(readExample(t, "argo-cd/health.yaml")), &patch))
	state := lua.NewState(lua.Options{SkipOpenLibs: true})
	defer state.Close()
	lua.OpenBase(state)
	state.SetGlobal("obj", asLua(state, object))
	require.NoError(t, state.DoString(patch.Data["resource.customizations.health.tracegate.dev_"+kind]))
	health := state.CheckTable(-1)
	assert.NotEmpty(t, lua.LVAsString(health.RawGetString("message")))
	return health.RawGetString("status").String()
}

func TestHealthInArgoCDAndKstatus(t *testing.T) {
	const healthy, progressing, degraded = "Healthy", "Progressing", "Degraded"
	inKstatus := map[string]kstatus.Status{healthy: kstatus.CurrentStatus, progressing: kstatus.InProgressStatus, degraded: kstatus.FailedStatus}
	stage := server.Stage(t)
	for resource, healths := range map[v1alpha1.Resource]map[v1alpha1.Verdict]string{
		stage.Log():           {"": healthy},
		stage.Check("plain"):  {v1alpha1.Pass: healthy, v1alpha1.Pending: progressing, v1alpha1.Fail: degraded},
		stage.Rollout("cart"): {"": healthy, v1alpha1.Pass: healthy, v1alpha1.Pending: healthy, v1alpha1.Fail: healthy},
		stage.Monitor("jobs"): {"": healthy, v1alpha1.Pass: healthy, v1alpha1.Pending: healthy, v1alpha1.Fail: healthy},
	} {
		kind := reflect.TypeOf(resource).Elem().Name()
		expect := func(want, state string) {
			assert.Equal(t, want, argoHealth(t, kind, asMap(t, resource)), "%s %s: %s", kind, resource.GetName(), state)
			result, err := kstatus.Compute(&unstructured.Unstructured{Object: asMap(t, resource)})
			require.NoError(t, err)
			assert.Equal(t, inKstatus[want], result.Status, "%s %s: %s", kind, resource.GetName(), state)
		}
		assert.Equal(t, progressing, argoHealth(t, kind, map[string]any{"metadata": map[string]any{}}), "no status")
		expect(progressing, "just created")
		for verdict, want := range healths {
			stage.Judge(resource, verdict)
			expect(want, string(verdict))
		}
		resource.SetAnnotations(map[string]string{v1alpha1.AnnotationRun: "again"})
		assert.Equal(t, progressing, argoHealth(t, kind, asMap(t, resource)), "a run is asked for")
		resource.SetAnnotations(nil)
		resource.SetGeneration(2)
		expect(progressing, "a new spec")
		status.Stall(resource, problem.New("InvalidSpec", "Correct it."), time.Now())
		expect(degraded, "a bad spec")
	}
}

// fluxHealth returns the first of the shipped expressions that holds, in Flux's order.
func fluxHealth(t *testing.T, check *v1alpha1.ConfidenceCheck) string {
	var staging struct {
		Spec struct{ HealthCheckExprs []map[string]string }
	}
	require.NoError(t, yaml.Unmarshal([]byte(readExample(t, "flux/kustomizations.yaml")), &staging))
	environment, err := cel.NewEnv()
	require.NoError(t, err)
	for _, name := range []string{"inProgress", "failed", "current"} {
		parsed, issues := environment.Parse(staging.Spec.HealthCheckExprs[0][name])
		require.NoError(t, issues.Err())
		program, err := environment.Program(parsed)
		require.NoError(t, err)
		value, _, err := program.Eval(asMap(t, check))
		require.NoError(t, err)
		if value.Value().(bool) {
			return name
		}
	}
	return "inProgress"
}

// fluxRelease returns the annotations that the shipped overlay gives the check once the image has a tag.
func fluxRelease(t *testing.T, tag string) map[string]string {
	root := t.TempDir()
	require.NoError(t, os.CopyFS(root, os.DirFS(testenv.Root("examples/flux"))))
	deployment, err := yaml.Marshal(apiserver.Deployment("checkout"))
	require.NoError(t, err)
	require.NoError(t, os.Mkdir(filepath.Join(root, "base"), 0o700))
	for name, text := range map[string]string{
		"base/deployment.yaml":       string(deployment),
		"base/kustomization.yaml":    "resources: [deployment.yaml]",
		"staging/kustomization.yaml": readExample(t, "flux/staging/kustomization.yaml") + "images: [{name: shop, newTag: " + tag + "}]",
	} {
		require.NoError(t, os.WriteFile(filepath.Join(root, name), []byte(text), 0o600))
	}
	kubectl := filepath.Join(os.Getenv("KUBEBUILDER_ASSETS"), "kubectl")
	output, err := exec.CommandContext(t.Context(), kubectl, "kustomize", filepath.Join(root, "staging"), "--output", root).CombinedOutput()
	require.NoError(t, err, "%s", output)
	text, err := os.ReadFile(filepath.Join(root, "tracegate.dev_v1alpha1_confidencecheck_checkout.yaml"))
	require.NoError(t, err)
	var check v1alpha1.ConfidenceCheck
	require.NoError(t, yaml.UnmarshalStrict(text, &check))
	return check.Annotations
}

func TestFluxWaitsForTheVerdictOnThisRelease(t *testing.T) {
	stage := server.Stage(t)
	check := stage.Rollout("checkout")
	this, next := fluxRelease(t, "v2"), fluxRelease(t, "v3")
	check.Annotations = this
	require.NoError(t, server.Admin.Update(t.Context(), check))
	assert.Equal(t, "inProgress", fluxHealth(t, check), "just created")
	for verdict, want := range map[v1alpha1.Verdict]string{v1alpha1.Pass: "current", v1alpha1.Fail: "failed", v1alpha1.Pending: "inProgress", "": "inProgress"} {
		check.Annotations = this
		stage.Judge(check, verdict)
		assert.Equal(t, want, fluxHealth(t, check), verdict)
		check.Annotations = next
		assert.Equal(t, "inProgress", fluxHealth(t, check), "the last release's %s", verdict)
	}
	check.Annotations = this
	stage.Judge(check, v1alpha1.Pending)
	status.Stall(check, problem.New(problem.MalformedData, "Mend the file."), time.Now())
	assert.Equal(t, "failed", fluxHealth(t, check), "a fault that only the user can fix")
}
