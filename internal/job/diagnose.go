package job

import (
	"cmp"
	"strings"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"

	"tracegate.dev/tracegate/api/v1alpha1"
	"tracegate.dev/tracegate/internal/problem"
	"tracegate.dev/tracegate/internal/status"
)

// Finished says whether a Job will run no more.
func Finished(job *batchv1.Job) bool { return ending(job) != nil }

func ending(job *batchv1.Job) *batchv1.JobCondition {
	for i, condition := range job.Status.Conditions {
		switch condition.Type {
		case batchv1.JobComplete, batchv1.JobSuccessCriteriaMet, batchv1.JobFailed, batchv1.JobFailureTarget:
			if condition.Status == corev1.ConditionTrue {
				return &job.Status.Conditions[i]
			}
		}
	}
	return nil
}

func (s Shard) container() corev1.ContainerState {
	if s.Pod != nil {
		for _, container := range s.Pod.Status.ContainerStatuses {
			if container.Name == Container {
				return container.State
			}
		}
	}
	return corev1.ContainerState{}
}

// condition returns the Pod's condition of a type, if it has that status.
func (s Shard) condition(kind corev1.PodConditionType, is corev1.ConditionStatus) *corev1.PodCondition {
	if s.Pod != nil {
		for i, condition := range s.Pod.Status.Conditions {
			if condition.Type == kind && condition.Status == is {
				return &s.Pod.Status.Conditions[i]
			}
		}
	}
	return nil
}

// ending says how a shard of a failed Job has ended, or nil if that is not known yet.
func (s Shard) ending() *problem.Error {
	if s.Pod == nil {
		return Interrupted("its Pod is gone")
	}
	if disruption := s.condition(corev1.DisruptionTarget, corev1.ConditionTrue); disruption != nil {
		return Interrupted(disruption.Message)
	}
	exit := s.container().Terminated
	switch {
	case s.Pod.DeletionTimestamp != nil:
		return Interrupted("its Pod was deleted")
	case s.Pod.Status.Phase == corev1.PodFailed && (exit == nil || s.Pod.Status.Reason != ""):
		return Interrupted(cmp.Or(s.Pod.Status.Message, "its Pod failed"))
	case exit == nil:
		return nil // the news of the Pod's end is on its way
	case exit.Reason == "StartError": // the runtime's own process may have died at the memory limit
		return problem.New(v1alpha1.ReasonWorkerFailed,
			"The worker's container did not start (%s); raise spec.job.resources.limits.memory if it is very low, "+
				"or correct the operator's worker image.", quote(exit.Message))
	}
	return problem.New(v1alpha1.ReasonWorkerFailed,
		"The worker ended with code %d (%s); the run is repeated, and until then kubectl logs %s shows more.",
		exit.ExitCode, quote(cmp.Or(lastLine(exit.Message), exit.Reason)), s.Pod.Name)
}

// Obstacle says what the Pod's own status gives as the cause of its not starting, or nil.
func (s Shard) Obstacle() *problem.Error {
	if waiting := s.container().Waiting; waiting != nil {
		switch waiting.Reason {
		case "ErrImagePull", "ImagePullBackOff", "ErrImageNeverPull", "InvalidImageName", "RegistryUnavailable":
			return problem.New(v1alpha1.ReasonImagePullFailed,
				"The worker image cannot be pulled (%s); correct the operator's worker image or its pull secrets.",
				quote(cmp.Or(waiting.Message, waiting.Reason)))
		case "CreateContainerConfigError", "CreateContainerError":
			return problem.New(v1alpha1.ReasonJobRefused,
				"The node cannot make the worker's container (%s); correct spec.job or the operator's worker image.",
				quote(waiting.Message))
		}
	}
	unscheduled := s.condition(corev1.PodScheduled, corev1.ConditionFalse)
	switch {
	case unscheduled == nil || unscheduled.Reason != corev1.PodReasonUnschedulable:
		return nil
	case strings.Contains(unscheduled.Message, `persistentvolumeclaim "`) && strings.Contains(unscheduled.Message, "not found"):
		return problem.New(problem.SourceNotFound,
			"The claim does not exist (%s); create it, or correct the TraceLog's source.volume.claimName.",
			quote(unscheduled.Message))
	}
	return problem.New(v1alpha1.ReasonUnschedulable,
		"No node can take the worker (%s); make room, bind the claim, or change spec.job.", quote(unscheduled.Message))
}

// ObstacleIn says what the latest of a Job's or Pod's Events gives as the cause of its not starting, or nil.
func ObstacleIn(events []corev1.Event) (obstacle *problem.Error) {
	var latest corev1.Event
	for _, event := range events {
		if event.LastTimestamp.Before(&latest.LastTimestamp) {
			continue
		}
		switch event.Reason {
		case "FailedCreate":
			latest, obstacle = event, Refused(event.Message)
		case "FailedMount", "FailedAttachVolume":
			latest, obstacle = event, problem.New(v1alpha1.ReasonVolumeUnavailable,
				"A volume cannot be mounted (%s); if another node holds it, run there with spec.job.affinity.",
				quote(event.Message))
		case "Pulling", "Pulled": // the volumes are mounted by now
			latest, obstacle = event, nil
		}
	}
	return obstacle
}

// Refused is the problem of an object that the API server would not admit.
func Refused(message string) *problem.Error {
	if strings.Contains(message, "exceeded quota") || strings.Contains(message, "failed quota") {
		return problem.New(v1alpha1.ReasonQuotaExceeded,
			"The namespace's quota does not admit the run (%s); raise the quota, or fit spec.job.resources to it.",
			quote(message))
	}
	return problem.New(v1alpha1.ReasonJobRefused,
		"The cluster refuses the run (%s); correct spec.job, or the policy that refuses it.", quote(message))
}

// Interrupted is the problem of a run that was ended from outside.
func Interrupted(cause string) *problem.Error {
	return problem.New(v1alpha1.ReasonInterrupted, "The run was cut short (%s); wait for it to be repeated.", quote(cause))
}

// quote fits another program's words into a sentence, and leaves room for the remedy.
func quote(text string) string {
	return status.ShortenTo(strings.TrimSuffix(strings.Join(strings.Fields(text), " "), "."), status.MaxMessage/2)
}

func lastLine(text string) string {
	text = strings.TrimSpace(text)
	return text[strings.LastIndexByte(text, '\n')+1:]
}
