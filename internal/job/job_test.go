package job

import (
	"crypto/rand"
	"math"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation"
	"sigs.k8s.io/yaml"

	"tracegate.dev/tracegate/api/v1alpha1"
	"tracegate.dev/tracegate/internal/analysis"
)

func ownerOf(t *testing.T, spec string) (Owner, analysis.Request) {
	log := &v1alpha1.TraceLog{ObjectMeta: metav1.ObjectMeta{Name: "orders", UID: "1"}}
	log.Status.Run = &v1alpha1.RunStatus{Number: 1, ID: "run"}
	require.NoError(t, yaml.UnmarshalStrict([]byte(spec), &log.Spec))
	request, err := analysis.NewRequest(log, nil)
	require.NoError(t, err)
	return Owner{Resource: log, Kind: "TraceLog"}, request
}

func podOf(t *testing.T, spec string) corev1.PodSpec {
	owner, request := ownerOf(t, spec)
	job, err := owner.Job(request, Settings{Image: "image", PullSecrets: []string{"registry"}})
	require.NoError(t, err)
	return job.Spec.Template.Spec
}

func TestNamesAreValidAndDistinct(t *testing.T) {
	for _, name := range []string{"a", strings.Repeat("a", 253), strings.Repeat("a", 39) + ".b"} {
		one := Owner{Resource: &v1alpha1.TraceLog{ObjectMeta: metav1.ObjectMeta{Name: name, UID: "1"}}}
		namesake := Owner{Resource: &v1alpha1.TraceLog{ObjectMeta: metav1.ObjectMeta{Name: name, UID: "2"}}}
		assert.Empty(t, validation.IsDNS1123Label(one.JobName(math.MaxUint32)))
		assert.NotEqual(t, one.Name(), namesake.Name())
	}
}

func TestResources(t *testing.T) {
	for given, want := range map[string]string{
		"{}":                                   "100m 128Mi 1Gi 858993440",
		"{limits: {memory: 4Gi}}":              "100m 128Mi 4Gi 3435973760",
		"{limits: {memory: 100M, cpu: 50m}}":   "50m 100M 100M 80000000",
		"{requests: {memory: 2G, cpu: 2500m}}": "2500m 2G 2G 1600000000",
	} {
		worker := podOf(t, "job: {resources: "+given+"}").Containers[0]
		requests, limits := worker.Resources.Requests, worker.Resources.Limits
		got := []string{requests.Cpu().String(), requests.Memory().String(), limits.Memory().String(), worker.Env[1].Value}
		assert.Equal(t, want, strings.Join(got, " "), given)
	}
}

func TestUsersDataIsNeverChanged(t *testing.T) {
	pod := podOf(t, "source: {volume: {claimName: ../odd}, configMap: {name: data}}")
	assert.Nil(t, pod.SecurityContext.FSGroup)
	require.Len(t, pod.Volumes, 3)
	assert.True(t, pod.Volumes[1].PersistentVolumeClaim.ReadOnly)
	assert.True(t, *pod.Volumes[2].ConfigMap.Optional)
	for _, mount := range pod.Containers[0].VolumeMounts {
		assert.Equal(t, mount.MountPath != "/tmp", mount.ReadOnly)
		assert.NotContains(t, mount.MountPath, "..")
	}
	assert.Equal(t, "registry", pod.ImagePullSecrets[0].Name)
}

func TestSpecTooLargeForAnOrder(t *testing.T) {
	owner, request := ownerOf(t, "{}")
	var spec v1alpha1.TraceLogSpec
	for range 10_000 {
		spec.Ignore = append(spec.Ignore, rand.Text())
	}
	request.Logs["orders"] = spec
	_, err := owner.Job(request, Settings{})
	assert.ErrorContains(t, err, "shorten their lists")
}
