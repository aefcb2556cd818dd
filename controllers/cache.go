package controllers

import (
	"context"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime"
	toolscache "k8s.io/client-go/tools/cache"
	"k8s.io/client-go/tools/pager"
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
		NewInformer:                 newPagingInformer,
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

// pageSize is how many objects are held whole at once while the cache is filled.
const pageSize = 100

// newPagingInformer is for API servers that cannot stream a list. An informer would take all of it in one reply.
func newPagingInformer(source toolscache.ListerWatcher, example runtime.Object, resync time.Duration, indexers toolscache.Indexers) toolscache.SharedIndexInformer {
	server := toolscache.ToListerWatcherWithContext(source)
	pages := &pager.ListPager{PageSize: pageSize, PageFn: func(ctx context.Context, options metav1.ListOptions) (runtime.Object, error) {
		page, err := server.ListWithContext(ctx, options)
		if err != nil {
			return nil, err
		}
		return page, meta.EachListItem(page, func(item runtime.Object) error {
			_, err := strip(item)
			return err
		})
	}}
	return toolscache.NewSharedIndexInformer(&toolscache.ListWatch{
		WatchFuncWithContext: server.WatchWithContext,
		ListWithContextFunc: func(ctx context.Context, _ metav1.ListOptions) (runtime.Object, error) {
			list, _, err := pages.ListWithAlloc(ctx, metav1.ListOptions{}) // the server ignores a limit at version 0
			return list, err
		},
	}, example, resync, indexers)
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
