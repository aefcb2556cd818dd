package kube

import (
	"cmp"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"

	"tracegate.dev/tracegate/internal/problem"
	"tracegate.dev/tracegate/internal/source"
)

// promptStart is how soon after its container's start a first line shows that
// the log is whole: the kubelet looks for logs to rotate only every 10 s.
const promptStart = 5 * time.Second

// instance is one life of a container.
type instance struct {
	pod, container string
	previous       bool
	// ended is zero while it runs.
	started, ended time.Time
	// forgotten, if set, is when lives began whose logs the kubelet no longer serves.
	forgotten time.Time
}

func (i instance) String() string {
	if i.previous {
		return "pod/" + i.pod + "/" + i.container + " (previous)"
	}
	return "pod/" + i.pod + "/" + i.container
}

// chooseContainer returns the name of the container to read.
func chooseContainer(pod *corev1.Pod, named string) (string, error) {
	if name := cmp.Or(named, pod.Annotations["kubectl.kubernetes.io/default-container"]); name != "" {
		return name, nil
	}
	var names []string
	for _, container := range pod.Spec.Containers {
		names = append(names, container.Name)
	}
	if len(names) == 1 {
		return names[0], nil
	}
	return "", problem.New(problem.InvalidSpec,
		"Pod %s has the containers %s; name one in spec.source.podLogs.container.", pod.Name, strings.Join(names, ", "))
}

// instancesOf returns the lives of a container that have a log, the earlier first.
func instancesOf(pod *corev1.Pod, container string) (lives []instance) {
	statuses := slices.Concat(pod.Status.ContainerStatuses, pod.Status.InitContainerStatuses)
	at := slices.IndexFunc(statuses, func(status corev1.ContainerStatus) bool { return status.Name == container })
	if at < 0 {
		return nil
	}
	status := statuses[at]
	add := func(previous bool, started, ended time.Time) {
		lives = append(lives, instance{pod: pod.Name, container: container, previous: previous, started: started, ended: ended})
	}
	// Without an id the container never ran, or its node has lost it.
	if last := status.LastTerminationState.Terminated; last != nil && last.ContainerID != "" {
		add(true, last.StartedAt.Time, last.FinishedAt.Time)
	}
	if running := status.State.Running; running != nil {
		add(false, running.StartedAt.Time, time.Time{})
	} else if ended := status.State.Terminated; ended != nil && ended.ContainerID != "" {
		add(false, ended.StartedAt.Time, ended.FinishedAt.Time)
	}
	if len(lives) > 0 && int(status.RestartCount) >= len(lives) {
		lives[0].forgotten = pod.CreationTimestamp.Time
	}
	return lives
}

// gaps returns the times for which lines may be missing, given that of the
// first line that is left. The API does not tell a rotated log from a late start.
func (i instance) gaps(firstLine time.Time) (gaps []source.Gap) {
	if !i.forgotten.IsZero() {
		gaps = append(gaps, source.Gap{From: i.forgotten, To: i.started})
	}
	if i.startsLate(firstLine) {
		gaps = append(gaps, source.Gap{From: i.started, To: firstLine})
	}
	if firstLine.IsZero() && i.previous && i.startsLate(i.ended) {
		gaps = append(gaps, source.Gap{From: i.started, To: i.ended}) // it may have crashed just after a rotation
	}
	return gaps
}

func (i instance) startsLate(firstLine time.Time) bool { return firstLine.Sub(i.started) > promptStart }
