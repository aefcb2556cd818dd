package target

import (
	"context"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"tracegate.dev/tracegate/api/v1alpha1"
)

// InspectPods notes in the attempt what a look cannot see in traces: how often the new pods have restarted.
func InspectPods(ctx context.Context, reader client.Reader, check *v1alpha1.ConfidenceCheck) error {
	attempt := check.Status.Attempt
	pods, err := cluster{reader, check}.pods(ctx, attempt, check.Status.Revision)
	var restarts int32
	for _, pod := range pods {
		if attempt.PodsSeen.Before(&pod.CreationTimestamp) || attempt.PodsSeen.IsZero() {
			attempt.PodsSeen = pod.CreationTimestamp
		}
		for _, container := range lastingContainers(&pod) {
			// Pods may outlive an attempt. The API gives these times in whole seconds.
			last := container.LastTerminationState.Terminated
			if last == nil || last.FinishedAt.Unix() >= attempt.Start.Unix() {
				restarts += container.RestartCount
			}
		}
	}
	attempt.Restarts = max(attempt.Restarts, restarts) // deleting the pod does not undo them
	return err
}

// lastingContainers includes the sidecars, which Kubernetes lists among the init containers.
func lastingContainers(pod *corev1.Pod) []corev1.ContainerStatus {
	sidecars := slices.DeleteFunc(slices.Clone(pod.Status.InitContainerStatuses), func(status corev1.ContainerStatus) bool {
		return !slices.ContainsFunc(pod.Spec.InitContainers, func(spec corev1.Container) bool {
			return spec.Name == status.Name && spec.RestartPolicy != nil && *spec.RestartPolicy == corev1.ContainerRestartPolicyAlways
		})
	})
	return slices.Concat(pod.Status.ContainerStatuses, sidecars)
}

// pods lists the new ones.
func (c cluster) pods(ctx context.Context, attempt *v1alpha1.Attempt, revision string) ([]corev1.Pod, error) {
	label := appsv1.DefaultDeploymentUniqueLabelKey
	if c.check.Spec.Target.Kind == v1alpha1.TargetRollout {
		label = labelRolloutHash
	}
	var pods corev1.PodList
	err := c.reader.List(ctx, &pods, client.InNamespace(c.check.Namespace), client.MatchingLabels{label: revision})
	return slices.DeleteFunc(pods.Items, func(pod corev1.Pod) bool { return pod.GenerateName != attempt.ReplicaSet+"-" }), err
}
