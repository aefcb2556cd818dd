//go:build e2e

package e2e

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	corev1client "k8s.io/client-go/kubernetes/typed/core/v1"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"

	"tracegate.dev/tracegate/api/v1alpha1"
	"tracegate.dev/tracegate/internal/problem"
)

func TestWorkerDoesNotReadItsTokenAsData(t *testing.T) {
	t.Parallel()
	n := newNamespace(t)
	require.NoError(t, os.Symlink("/var/run/secrets/kubernetes.io/serviceaccount/token", filepath.Join(n.newVolume().dir, "orders.csv")))
	n.apply(ordersLog())
	log := &v1alpha1.TraceLog{}
	n.awaitReason("orders", log, problem.SourceUnreadable)
	assert.Contains(t, log.Status.Message, "escapes")
}

// Each Pod's token names the Pod, which lets the chart's policy tell the workers from others of their account.
func TestSharedAccountWritesNoResult(t *testing.T) {
	t.Parallel()
	n := newNamespace(t)
	n.newVolume().write("orders.csv", orders(enough))
	n.kubectl("create", "serviceaccount", "shared")
	n.apply(ordersLog("job: {serviceAccountName: shared}"), ordersCheck("job: {serviceAccountName: shared}"))
	n.awaitPass(enough)

	result := n.kubectl("get", "confidencecheck/orders", "-o", "jsonpath={.status.run.configMap}")
	n.apply("apiVersion: v1\nkind: Pod\nmetadata: {name: app}\nspec: " + restricted("restartPolicy: Never, serviceAccountName: shared", "args: [version]"))
	config, err := clientcmd.BuildConfigFromFlags("", os.Getenv("KUBECONFIG"))
	require.NoError(t, err)
	config = rest.AnonymousClientConfig(config)
	config.BearerToken = strings.TrimSpace(n.kubectl("create", "token", "shared", "--bound-object-kind", "Pod", "--bound-object-name", "app"))
	_, err = corev1client.NewForConfigOrDie(config).ConfigMaps(n.name).
		Patch(t.Context(), result, types.MergePatchType, []byte(`{"data": {"key": "value"}}`), metav1.PatchOptions{})
	assert.ErrorContains(t, err, "only the workers of the resource")
}
