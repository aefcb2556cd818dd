package controllers_test

import (
	"os/exec"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/yaml"

	"tracegate.dev/tracegate/controllers"
	"tracegate.dev/tracegate/internal/job"
	"tracegate.dev/tracegate/internal/testenv"
)

// renderChart returns the objects of a release, by kind and name.
func renderChart(t *testing.T, release, namespace, values string) map[string]*unstructured.Unstructured {
	helm, err := exec.Command(testenv.Root("hack/tool.sh"), "helm").Output()
	require.NoError(t, err)
	text, err := exec.Command(strings.TrimSpace(string(helm)), "template", release, testenv.Root("charts/tracegate"),
		"--namespace", namespace, "--set", "image.repository=localhost/tracegate,crds.install=false,rbac.aggregate=false,"+values).CombinedOutput()
	require.NoError(t, err, "%s", text)
	objects := map[string]*unstructured.Unstructured{}
	for document := range strings.SplitSeq(string(text), "\n---\n") {
		object := &unstructured.Unstructured{}
		require.NoError(t, yaml.UnmarshalStrict([]byte(document), &object.Object))
		objects[object.GetKind()+"/"+object.GetName()] = object
	}
	return objects
}

// installation is a release of the chart on the API server, in a namespace of its own.
type installation struct {
	// name is that of its Deployment and ServiceAccount.
	name, namespace string
	objects         map[string]*unstructured.Unstructured
}

func install(t *testing.T, values string) installation {
	namespace := newNamespace(t)
	i := installation{name: "tracegate-" + namespace, namespace: namespace}
	i.objects = renderChart(t, i.name, namespace, values)
	for name, object := range i.objects {
		require.NoError(t, server.Admin.Create(t.Context(), object, client.FieldValidation("Strict")), name)
	}
	return i
}

func (i installation) operator() *rest.Config { return asAccount(i.namespace, i.name) }

func asAccount(namespace, name string) *rest.Config {
	return server.As("system:serviceaccount:" + namespace + ":" + name)
}

// confinedWorld has an operator with the identity, the rights and the policies of a release that serves this namespace alone.
func confinedWorld(t *testing.T) (*world, installation) {
	w := idleWorld(t, patientWithJobs)
	release := install(t, "watchNamespaces={"+w.namespace+"}")
	release.configure(&w.options, "Role")
	w.startAs(release.operator())
	return w, release
}

func (i installation) configure(options *controllers.Options, roleKind string) {
	options.PodLogsRole = job.RoleName(roleKind + "/" + i.name + "-pod-logs")
}

// Nothing enforces the policy here, so this shows only what it asks for.
func TestNetworkPolicyOpensEachPortToItsPeersAlone(t *testing.T) {
	t.Parallel()
	const peers = ",networkPolicy.gate[0].namespaceSelector.matchLabels.to=gate,networkPolicy.metrics[0].namespaceSelector.matchLabels.to=metrics"
	for values, want := range map[string]map[string]string{
		"":    {"health": "anyone"},
		peers: {"health": "anyone", "gate": "gate", "metrics": "metrics"},
	} {
		release := install(t, "networkPolicy.enabled=true,watchNamespaces={"+newNamespace(t)+"}"+values)
		key, policy, deployment := client.ObjectKey{Namespace: release.namespace, Name: release.name}, &networkingv1.NetworkPolicy{}, &appsv1.Deployment{}
		require.NoError(t, server.Admin.Get(t.Context(), key, policy))
		require.NoError(t, server.Admin.Get(t.Context(), key, deployment))
		assert.Equal(t, *deployment.Spec.Selector, policy.Spec.PodSelector)

		ports, got := map[string]corev1.Protocol{}, map[string]string{}
		for _, port := range deployment.Spec.Template.Spec.Containers[0].Ports {
			ports[port.Name] = port.Protocol
		}
		for _, rule := range policy.Spec.Ingress {
			require.Len(t, rule.Ports, 1)
			name := rule.Ports[0].Port.String()
			assert.Equal(t, ports[name], *rule.Ports[0].Protocol, name)
			if got[name] = "anyone"; len(rule.From) > 0 {
				got[name] = rule.From[0].NamespaceSelector.MatchLabels["to"]
			}
		}
		assert.Equal(t, want, got)
	}
}
