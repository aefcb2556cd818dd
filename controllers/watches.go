package controllers

import (
	"context"
	"sync"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/apimachinery/pkg/watch"
	"k8s.io/client-go/metadata"
	"k8s.io/client-go/tools/cache"
	watchtools "k8s.io/client-go/tools/watch"
	"k8s.io/client-go/util/workqueue"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller"
	"sigs.k8s.io/controller-runtime/pkg/controller/priorityqueue"
	"sigs.k8s.io/controller-runtime/pkg/log"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
	"sigs.k8s.io/controller-runtime/pkg/source"

	"tracegate.dev/tracegate/api/v1alpha1"
	"tracegate.dev/tracegate/internal/job"
	"tracegate.dev/tracegate/internal/target"
)

// rewatchPause is the least time between two starts of one watch.
const rewatchPause = 5 * time.Second

// watches wakes a resource when its target or a ConfigMap that it reads changes. A kind is watched
// from the first resource that needs it. An informer would keep every object of the kind; this keeps none.
type watches struct {
	reconciler *reconciler
	controller controller.Controller
	metadata   metadata.Interface

	mutex   sync.Mutex
	watched map[schema.GroupVersionKind]bool
}

// anyName stands for all objects of a kind.
const anyName = ""

func referenceKey(kind, name string) string { return kind + "/" + name }

func referenceKeys(object client.Object) (keys []string) {
	add := func(kind, name string) { keys = append(keys, referenceKey(kind, name), referenceKey(kind, anyName)) }
	if run := object.(v1alpha1.Resource).CommonStatus().Run; run != nil {
		for name := range run.Sources {
			add(job.ConfigMapKind.Kind, name)
		}
	}
	if check, isCheck := object.(*v1alpha1.ConfidenceCheck); isCheck && check.Spec.Target != nil {
		add(target.Kinds[check.Spec.Target.Kind].Kind, check.Spec.Target.Name)
		if attempt := check.Status.Attempt; attempt != nil && attempt.Observed.Deployment != "" {
			add(target.Kinds[v1alpha1.TargetDeployment].Kind, attempt.Observed.Deployment)
		}
	}
	return keys
}

// add watches a kind, unless that is done already or the cluster does not serve it.
func (w *watches) add(kind schema.GroupVersionKind) error {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	if w.watched[kind] {
		return nil
	}
	mapping, err := w.reconciler.client.RESTMapper().RESTMapping(kind.GroupKind(), kind.Version)
	if meta.IsNoMatchError(err) {
		return nil
	} else if err != nil {
		return err
	}
	namespaces := w.reconciler.options.Namespaces
	if len(namespaces) == 0 {
		namespaces = []string{metav1.NamespaceAll}
	}
	err = w.controller.Watch(source.Func(func(ctx context.Context, _ workqueue.TypedRateLimitingInterface[reconcile.Request]) error {
		for _, namespace := range namespaces {
			go wait.NonSlidingUntilWithContext(ctx, func(ctx context.Context) {
				if err := w.follow(ctx, mapping, namespace); err != nil && ctx.Err() == nil {
					log.FromContext(ctx).Error(err, "A watch has ended, and starts again", "kind", kind.Kind, "namespace", namespace)
				}
			}, rewatchPause)
		}
		return nil
	}))
	w.watched[kind] = err == nil
	return err
}

// follow passes on changes until the watch cannot be resumed. It knows nothing
// of the time before its start, so it first has all readers look for themselves.
func (w *watches) follow(ctx context.Context, mapping *meta.RESTMapping, namespace string) error {
	objects, kind := w.metadata.Resource(mapping.Resource).Namespace(namespace), mapping.GroupVersionKind.Kind
	present, err := objects.List(ctx, metav1.ListOptions{Limit: 1})
	if err != nil {
		return err
	}
	changes, err := watchtools.NewRetryWatcherWithContext(ctx, present.ResourceVersion, &cache.ListWatch{WatchFuncWithContext: objects.Watch})
	if err != nil {
		return err
	}
	defer changes.Stop()
	w.wakeReaders(ctx, kind, namespace, anyName)
	for change := range changes.ResultChan() {
		if change.Type == watch.Error {
			return apierrors.FromObject(change.Object)
		}
		if changed, ok := change.Object.(metav1.Object); ok {
			w.wakeReaders(ctx, kind, changed.GetNamespace(), changed.GetName())
		}
	}
	return nil
}

func (w *watches) wakeReaders(ctx context.Context, kind, namespace, name string) {
	urgency := ordinary
	if kind != job.ConfigMapKind.Kind && name != anyName {
		urgency = rollingOut // this may be the start of a rollout
	}
	readers := w.reconciler.indexed(ctx, namespace, byReference, referenceKey(kind, name))
	w.reconciler.queue.AddWithOpts(priorityqueue.AddOpts{Priority: &urgency}, readers...)
}
