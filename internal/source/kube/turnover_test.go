package kube_test

import (
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	appsv1 "k8s.io/api/apps/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/yaml"

	"tracegate.dev/tracegate/internal/source/kube"
	"tracegate.dev/tracegate/internal/testenv"
	"tracegate.dev/tracegate/internal/testenv/apiserver"
)

var server *apiserver.Server

func TestMain(m *testing.M) { apiserver.Main(m, &server) }

// grantPodLogs gives a user the chart's role for readers of logs.
func grantPodLogs(t *testing.T, namespace, user string) {
	t.Helper()
	install, err := os.ReadFile(testenv.Root("config/manager/operator.yaml"))
	require.NoError(t, err)
	documents := strings.Split(string(install), "\n---\n")
	at := slices.IndexFunc(documents, func(document string) bool { return strings.Contains(document, "pods/log") })
	role := &rbacv1.ClusterRole{}
	require.NoError(t, yaml.Unmarshal([]byte(documents[at]), role))
	require.NoError(t, server.Admin.Create(t.Context(), role))
	require.NoError(t, server.Admin.Create(t.Context(), &rbacv1.RoleBinding{
		ObjectMeta: metav1.ObjectMeta{Name: user, Namespace: namespace},
		Subjects:   []rbacv1.Subject{{Kind: rbacv1.UserKind, Name: user}}, RoleRef: rbacv1.RoleRef{Kind: "ClusterRole", Name: role.Name},
	}))
}

func TestTheServerDatesAChangeOfAControllersCount(t *testing.T) {
	namespace, spec := server.Namespace(t, nil), apiserver.Deployment("shop").Spec
	n, err := kube.Connect(server.As("worker"), namespace)
	require.NoError(t, err)
	grantPodLogs(t, namespace, "worker")
	set := &appsv1.ReplicaSet{
		ObjectMeta: metav1.ObjectMeta{Name: "shop", Namespace: namespace}, Spec: appsv1.ReplicaSetSpec{Selector: spec.Selector, Template: spec.Template},
	}
	require.NoError(t, server.Admin.Create(t.Context(), set))
	count := func(pods int32) {
		set.Status.Replicas = pods
		require.NoError(t, server.Admin.Status().Update(t.Context(), set))
	}
	turnovers := func(selector metav1.LabelSelector, pods kube.Replicas) []kube.Turnover {
		found, err := kube.Turnovers(n, t.Context(), selector, pods)
		require.NoError(t, err)
		return found
	}
	count(2)
	require.Eventually(t, func() bool { // The server learns of rights a moment later.
		_, err := kube.Turnovers(n, t.Context(), *spec.Selector, nil)
		return err == nil
	}, time.Minute, 20*time.Millisecond)
	grown := turnovers(*spec.Selector, nil)[0].Time
	time.Sleep(time.Until(grown.Add(time.Second))) // The server keeps whole seconds.

	set.Annotations = map[string]string{"note": "no change of Pods"}
	require.NoError(t, server.Admin.Update(t.Context(), set))
	assert.Equal(t, grown, turnovers(*spec.Selector, nil)[0].Time)

	count(1)
	shrunk := turnovers(*spec.Selector, kube.Replicas{set.UID: {{Pod: "shop-left"}}})[0]
	assert.Equal(t, "shop-left", shrunk.Pod)
	assert.True(t, shrunk.Time.After(grown))
	assert.Empty(t, turnovers(metav1.LabelSelector{MatchLabels: map[string]string{"of": "another"}}, nil))
}
