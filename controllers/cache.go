package controllers

import (
	"context"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"tracegate.dev/tracegate/internal/job"
)

// The indexes of the cache.
const (
	byController = "controller"
	byTraceLog   = "traceLog"
	byReference  = "reference"
)

// madeByOperator lists the kinds of which the cache holds only the operator's own.
func madeByOperator() []client.Object {
	return []client.Object{
		&batchv1.Job{}, &corev1.Pod{}, &corev1.ConfigMap{}, &corev1.ServiceAccount{}, &rbacv1.Role{}, &rbacv1.RoleBinding{},
	}
}

func cacheOptions(namespaces []string) cache.Options {
	options := cache.Options{
		DefaultTransform:            strip,
		ReaderFailOnMissingInformer: true,
		ByObject:                    map[client.Object]cache.ByObject{},
	}
	for _, object := range madeByOperator() {
		options.ByObject[object] = cache.ByObject{Label: labels.SelectorFromSet(labels.Set{job.LabelManagedBy: job.ManagedBy})}
	}
	if len(namespaces) > 0 {
		options.DefaultNamespaces = map[string]cache.Config{}
		for _, namespace := range namespaces {
			options.DefaultNamespaces[namespace] = cache.Config{}
		}
	}
	return options
}

// strip drops what the operator never reads from its cache.
func strip(object any) (any, error) {
	if object, ok := object.(metav1.Object); ok {
		object.SetManagedFields(nil)
	}
	switch object := object.(type) {
	case *batchv1.Job:
		object.Spec = batchv1.JobSpec{}
	case *corev1.Pod:
		object.Spec = corev1.PodSpec{}
	case *corev1.ConfigMap:
		object.Data, object.BinaryData = nil, nil
	}
	return object, nil
}

func prepareCache(ctx context.Context, informers cache.Informers) error {
	for _, object := range madeByOperator() {
		if _, err := informers.GetInformer(ctx, object); err != nil {
			return err
		}
	}
	for _, object := range []client.Object{&batchv1.Job{}, &corev1.Pod{}} {
		if err := informers.IndexField(ctx, object, byController, controllerUID); err != nil {
			return err
		}
	}
	return nil
}

func controllerUID(object client.Object) []string {
	if owner := metav1.GetControllerOfNoCopy(object); owner != nil {
		return []string{string(owner.UID)}
	}
	return nil
}

func controlledBy(owner metav1.Object) []client.ListOption {
	return []client.ListOption{
		client.InNamespace(owner.GetNamespace()), client.MatchingFields{byController: string(owner.GetUID())},
	}
}
