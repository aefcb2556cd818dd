package kube

import (
	"context"
	"slices"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/types"
)

// Turnover is a moment until which a workload may have lost a Pod, and with it a log.
type Turnover struct {
	// Pod is one like the lost one. A selection that keeps it may have kept that too.
	Pod  string
	Time time.Time
	// Sign says what has happened, such as "Pod a was created".
	Sign string
}

// replicas holds the selected Pods that a controller keeps running, by its UID. Those of a Job come and go by design.
type replicas map[types.UID][]Turnover

// add notes a Pod's creation, since it may have taken the place of another.
func (r replicas) add(pod *corev1.Pod) {
	if owner := controllerOf(pod); slices.Contains([]string{"ReplicaSet", "StatefulSet", "DaemonSet", "ReplicationController"}, owner.Kind) {
		r[owner.UID] = append(r[owner.UID], Turnover{pod.Name, pod.CreationTimestamp.Time, "Pod " + pod.Name + " was created"})
	}
}

// turnovers adds what the controllers show: a Pod that goes without a successor changes only their counts.
func (n *Namespace) turnovers(ctx context.Context, spec metav1.LabelSelector, pods replicas) (found []Turnover, err error) {
	selector, err := metav1.LabelSelectorAsSelector(&spec)
	if err != nil {
		return nil, err
	}
	note := func(kind string, owner metav1.Object, template *corev1.PodTemplateSpec) {
		like := pods[owner.GetUID()]
		if len(like) == 0 && template != nil && selector.Matches(labels.Set(template.Labels)) {
			like = []Turnover{{Pod: owner.GetName() + "-00000"}} // none is left, and this has the form of their names
		}
		for _, pod := range like {
			found = append(found, Turnover{pod.Pod, statusChanged(owner), "the Pods of " + kind + " " + owner.GetName() + " changed"})
		}
	}
	all := metav1.LabelSelector{}
	lists := []func() error{
		func() error {
			return each(ctx, n.apps.ReplicaSets(n.name).List, all, func(o *appsv1.ReplicaSet) { note("ReplicaSet", o, &o.Spec.Template) })
		},
		func() error {
			return each(ctx, n.apps.StatefulSets(n.name).List, all, func(o *appsv1.StatefulSet) { note("StatefulSet", o, &o.Spec.Template) })
		},
		func() error {
			return each(ctx, n.apps.DaemonSets(n.name).List, all, func(o *appsv1.DaemonSet) { note("DaemonSet", o, &o.Spec.Template) })
		},
		func() error {
			return each(ctx, n.controllers.List, all, func(o *corev1.ReplicationController) { note("ReplicationController", o, o.Spec.Template) })
		},
	}
	for _, list := range lists {
		if err := list(); err != nil {
			return nil, err
		}
	}
	for _, created := range pods {
		found = append(found, created...)
	}
	return found, nil
}

// statusChanged goes by the API server's record of each writer's last change. Unlike an Event, that is never dropped.
func statusChanged(object metav1.Object) (last time.Time) {
	for _, entry := range object.GetManagedFields() {
		if entry.Subresource == "status" {
			last = later(last, timeOf(entry.Time))
		}
	}
	return last
}
