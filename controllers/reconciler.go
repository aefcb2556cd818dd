package controllers

import (
	"context"
	"sync"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/resourceversion"
	"k8s.io/client-go/metadata"
	"k8s.io/client-go/tools/events"
	"k8s.io/utils/lru"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/log"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"tracegate.dev/tracegate/api/v1alpha1"
	"tracegate.dev/tracegate/internal/job"
)

// reconciler takes the resources of one kind through the run lifecycle.
type reconciler struct {
	kind     kind
	options  Options
	client   client.Client // reads from the cache
	live     client.Reader // reads from the API server
	recorder events.EventRecorder
	slots    *slots
	watches  *watches
	queue    *queue
	// keptSets holds the ConfigMaps of the sets that were used last, with their data.
	keptSets *lru.Cache
	// keptNotes holds a keptNote for each InvariantSet.
	keptNotes sync.Map
	// written holds the version of each resource's last saved status, until the cache has it.
	written sync.Map
	// deleted holds the UID of the Job that each resource deleted last, until the cache has lost it.
	deleted sync.Map
	// followed holds the checks whose saved status rests on this process's own reading of their target.
	followed sync.Map
}

func addReconciler(ctx context.Context, mgr manager.Manager, kind kind, slots *slots, options Options) error {
	r := &reconciler{
		kind: kind, options: options, slots: slots, keptSets: lru.New(recentSets),
		client: mgr.GetClient(), live: mgr.GetAPIReader(), recorder: mgr.GetEventRecorder("tracegate"),
	}
	logNames := func(object client.Object) []string { return object.(v1alpha1.Resource).TraceLogNames() }
	if err := mgr.GetFieldIndexer().IndexField(ctx, kind.empty(), byTraceLog, logNames); err != nil {
		return err
	}
	if err := mgr.GetFieldIndexer().IndexField(ctx, kind.empty(), byReference, referenceKeys); err != nil {
		return err
	}
	metadataClient, err := metadata.NewForConfigAndClient(mgr.GetConfig(), mgr.GetHTTPClient())
	if err != nil {
		return err
	}
	built, err := builder.ControllerManagedBy(mgr).
		For(kind.empty()).
		Owns(&corev1.ConfigMap{}).
		Watches(&corev1.ConfigMap{}, handler.EnqueueRequestsFromMapFunc(r.ownerOf)). // a restored set has no owner yet
		Watches(&batchv1.Job{}, handler.EnqueueRequestsFromMapFunc(r.ownerOfJob)).
		Watches(&corev1.Pod{}, handler.EnqueueRequestsFromMapFunc(r.ownerOf)).
		Watches(&v1alpha1.TraceLog{}, handler.EnqueueRequestsFromMapFunc(r.readersOf)).
		WithOptions(controller.Options{NewQueue: r.newQueue, RateLimiter: newBackoff()}).
		Build(r)
	r.watches = &watches{reconciler: r, controller: built, metadata: metadataClient, watched: map[schema.GroupVersionKind]bool{}}
	return err
}

func (r *reconciler) ownerOf(_ context.Context, object client.Object) []reconcile.Request {
	if object.GetLabels()[job.LabelKind] != r.kind.name {
		return nil
	}
	owner := types.NamespacedName{Namespace: object.GetNamespace(), Name: object.GetAnnotations()[job.AnnotationOwner]}
	return []reconcile.Request{{NamespacedName: owner}}
}

// ownerOfJob also passes on the slot of a Job that has ended, whose owner may be gone.
func (r *reconciler) ownerOfJob(ctx context.Context, object client.Object) []reconcile.Request {
	r.slots.offer(ctx)
	return r.ownerOf(ctx, object)
}

func (r *reconciler) readersOf(ctx context.Context, traceLog client.Object) []reconcile.Request {
	return r.indexed(ctx, traceLog.GetNamespace(), byTraceLog, traceLog.GetName())
}

// indexed returns the resources that read what an index knows by a key.
func (r *reconciler) indexed(ctx context.Context, namespace, index, key string) (readers []reconcile.Request) {
	list := r.kind.newList()
	err := r.client.List(ctx, list, client.InNamespace(namespace), client.MatchingFields{index: key}, client.UnsafeDisableDeepCopy)
	if err == nil {
		err = meta.EachListItem(list, func(reader runtime.Object) error {
			readers = append(readers, reconcile.Request{NamespacedName: client.ObjectKeyFromObject(reader.(client.Object))})
			return nil
		})
	}
	if err != nil {
		log.FromContext(ctx).Error(err, "Cannot list the readers of an object", index, key)
	}
	return readers
}

// Reconcile implements reconcile.Reconciler.
func (r *reconciler) Reconcile(ctx context.Context, request reconcile.Request) (reconcile.Result, error) {
	claimant := claimant{r, request}
	resource := r.kind.empty()
	if err := r.client.Get(ctx, request.NamespacedName, resource); err != nil || resource.GetDeletionTimestamp() != nil {
		for _, notes := range []*sync.Map{&r.written, &r.deleted, &r.keptNotes, &r.followed} {
			notes.Delete(request.NamespacedName)
		}
		r.slots.release(ctx, claimant)
		return reconcile.Result{}, client.IgnoreNotFound(err)
	}
	if r.behind(resource) {
		return reconcile.Result{}, nil // the newer version brings its own turn
	}
	turn := newTurn(r, claimant, resource)
	err := turn.take(ctx)
	if run := turn.saved.CommonStatus().Run; !turn.queued && (run == nil || !run.Active()) {
		r.slots.release(ctx, claimant)
	}
	if apierrors.IsConflict(err) || apierrors.IsNotFound(err) {
		// The cache is behind, perhaps on an object whose change brings no turn.
		return reconcile.Result{RequeueAfter: cacheLag, Priority: new(ordinary)}, nil
	} else if err != nil {
		return reconcile.Result{}, err
	}
	return reconcile.Result{RequeueAfter: turn.next, Priority: new(ordinary)}, nil
}

// behind says whether the cache has yet to see the status that was last saved.
func (r *reconciler) behind(resource v1alpha1.Resource) bool {
	key := client.ObjectKeyFromObject(resource)
	if version, found := r.written.Load(key); found {
		if order, err := resourceversion.CompareResourceVersion(resource.GetResourceVersion(), version.(string)); err == nil && order < 0 {
			return true
		}
		r.written.Delete(key)
	}
	return false
}
