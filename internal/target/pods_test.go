package target

import (
	"testing"

	"github.com/stretchr/testify/assert"
	corev1 "k8s.io/api/core/v1"
)

func TestRestartsOfSidecarsCountAndThoseOfInitContainersDoNot(t *testing.T) {
	pod := &corev1.Pod{
		Spec: corev1.PodSpec{InitContainers: []corev1.Container{{Name: "migrate"}, {Name: "proxy", RestartPolicy: new(corev1.ContainerRestartPolicyAlways)}}},
		Status: corev1.PodStatus{
			ContainerStatuses:     []corev1.ContainerStatus{{Name: "app"}},
			InitContainerStatuses: []corev1.ContainerStatus{{Name: "migrate"}, {Name: "proxy"}},
		},
	}
	assert.Equal(t, []corev1.ContainerStatus{{Name: "app"}, {Name: "proxy"}}, lastingContainers(pod))
}
