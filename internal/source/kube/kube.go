// Package kube reads data that the Kubernetes API holds: the logs of Pods, and finished Jobs and Pods.
package kube

import (
	"context"
	"errors"
	"fmt"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	appsv1client "k8s.io/client-go/kubernetes/typed/apps/v1"
	batchv1client "k8s.io/client-go/kubernetes/typed/batch/v1"
	corev1client "k8s.io/client-go/kubernetes/typed/core/v1"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/pager"

	"tracegate.dev/tracegate/internal/problem"
)

const requestTimeout = 2 * time.Minute

// Namespace is the part of a cluster that a run may read.
type Namespace struct {
	name string
	pods corev1client.PodInterface
	jobs batchv1client.JobInterface

	apps        appsv1client.AppsV1Interface
	controllers corev1client.ReplicationControllerInterface
}

// Connect sends no request yet.
func Connect(config *rest.Config, namespace string) (*Namespace, error) {
	config = rest.CopyConfig(config)
	config.QPS = -1 // parallelLogs bounds the load
	core, coreErr := corev1client.NewForConfig(config)
	batch, batchErr := batchv1client.NewForConfig(config)
	apps, appsErr := appsv1client.NewForConfig(config)
	if err := errors.Join(coreErr, batchErr, appsErr); err != nil {
		return nil, err
	}
	return &Namespace{
		name: namespace, pods: core.Pods(namespace), jobs: batch.Jobs(namespace), apps: apps, controllers: core.ReplicationControllers(namespace),
	}, nil
}

// each lists in pages, and visits the objects that are not tracegate's own.
func each[Item metav1.Object, List runtime.Object](
	ctx context.Context, list func(context.Context, metav1.ListOptions) (List, error), selector metav1.LabelSelector, visit func(Item),
) error {
	labels, err := metav1.LabelSelectorAsSelector(&selector)
	if err != nil {
		return problem.New(problem.InvalidSpec, "The selector in spec.source is not valid (%v); correct it.", err)
	}
	pages := pager.New(func(ctx context.Context, options metav1.ListOptions) (runtime.Object, error) {
		ctx, cancel := context.WithTimeout(ctx, requestTimeout)
		defer cancel()
		return list(ctx, options)
	})
	pages.PageBufferSize = 1
	err = pages.EachListItem(ctx, metav1.ListOptions{LabelSelector: labels.String()}, func(object runtime.Object) error {
		if item := object.(Item); !isOwn(item) {
			visit(item)
		}
		return nil
	})
	return explain(err, "list the namespace's workloads")
}

// isOwn knows the workers and the operator.
func isOwn(object metav1.Object) bool {
	labels := object.GetLabels()
	return labels["app.kubernetes.io/managed-by"] == "tracegate" || labels["app.kubernetes.io/name"] == "tracegate"
}

func explain(err error, action string) error {
	if _, explained := errors.AsType[*problem.Error](err); explained || err == nil {
		return err
	}
	switch {
	case errors.Is(err, context.DeadlineExceeded):
		return problem.New(problem.SourceTimedOut, "Kubernetes took over %s to %s; if this lasts, check the API server and the node.", requestTimeout, action)
	case apierrors.IsForbidden(err) || apierrors.IsUnauthorized(err):
		return problem.New(problem.SourceRefused, "Kubernetes refuses to %s (%v); if this lasts, grant that right.", action, err)
	}
	return problem.New(problem.SourceUnavailable, "Kubernetes failed to %s (%v); if this lasts, check the API server and the node.", action, err)
}

func (n *Namespace) String() string { return fmt.Sprintf("namespace %q", n.name) }
