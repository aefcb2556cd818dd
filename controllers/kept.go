package controllers

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"tracegate.dev/tracegate/api/v1alpha1"
	"tracegate.dev/tracegate/internal/analysis"
	"tracegate.dev/tracegate/internal/job"
	"tracegate.dev/tracegate/internal/problem"
)

// recall returns what an InvariantSet's earlier runs have kept, or nil. It gives
// a problem rather than let a set be mined again that nobody has asked for.
func (t *turn) recall(ctx context.Context) (*analysis.Kept, error) {
	set, ok := t.resource.(*v1alpha1.InvariantSet)
	if !ok {
		return nil, nil
	}
	found, err := t.keptConfigMap(ctx)
	if err != nil {
		return nil, err
	}
	mined, wanted := analysis.Origin(cmp.Or(t.run().Mined, set.Annotations[v1alpha1.AnnotationMined])), analysis.OriginOf(set)
	// A namesake's set, which the garbage collector has yet to delete, is not inherited.
	if found != nil && mined == "" && metav1.GetControllerOfNoCopy(found) != nil && !metav1.IsControlledBy(found, set) {
		return nil, nil
	}
	kept, fault := (*analysis.Kept)(nil), errors.New("it is gone")
	if found != nil {
		if kept, fault = job.ReadKept(found); fault == nil && !kept.Set.Origin.Serves(wanted) {
			fault = errors.New("it holds the set of another spec")
		}
	}
	needed := mined.Serves(wanted) || mined == "" && found != nil && kept == nil
	if fault != nil && needed && set.Spec.Update != v1alpha1.UpdateReplace {
		return nil, problem.New(v1alpha1.ReasonSetLost,
			"The set of invariants in ConfigMap %s cannot be used (%v); restore that from a backup, or make sure that the mined log "+
				"is healthy, delete the ConfigMap, and give the annotation %s a new value.", t.owner().KeptName(), fault, v1alpha1.AnnotationRemine)
	}
	return kept, nil
}

// recentSets is how many sets are held whole, so that the many turns of one run share one read.
const recentSets = 64

// readKept returns a set's ConfigMap, or one without a version if there is none. It
// spares the read if it holds the version that the cache, which has no data, knows as the latest.
func (t *turn) readKept(ctx context.Context) (*corev1.ConfigMap, error) {
	key, cached := t.key(t.owner().KeptName()), &corev1.ConfigMap{}
	recent, held := t.keptSets.Get(key)
	// The cache would miss a ConfigMap that is restored without its labels, which matters until a run has started.
	if err := t.client.Get(ctx, key, cached); held && (err == nil || t.run().Active()) {
		if recent := recent.(*corev1.ConfigMap); recent.ResourceVersion == cached.ResourceVersion {
			return recent, nil
		}
	}
	found := &corev1.ConfigMap{}
	if err := t.live.Get(ctx, key, found); client.IgnoreNotFound(err) != nil {
		return nil, err
	}
	t.keptSets.Add(key, found)
	return found, nil
}

// keptConfigMap returns the ConfigMap of the resource's set, not to be changed, or nil.
func (t *turn) keptConfigMap(ctx context.Context) (*corev1.ConfigMap, error) {
	found, err := t.readKept(ctx)
	switch {
	case err != nil || found.ResourceVersion == "":
		return nil, err
	case found.Annotations[job.AnnotationOwner] != t.resource.GetName() && !metav1.IsControlledBy(found, t.resource):
		return nil, nameConflict("ConfigMap", found)
	}
	return found, nil
}

// keep stores what a result hands to the next run. That comes before its status is saved, and may be repeated.
func (t *turn) keep(ctx context.Context, kept *analysis.Kept) error {
	if t.request.Set == nil {
		return nil
	}
	if t.request.Frozen() {
		kept.Set = t.request.Kept.Set // no worker changes a frozen set
	}
	wanted, err := t.owner().KeptConfigMap(kept)
	if err != nil {
		return err
	}
	err = t.store(ctx, wanted)
	if apierrors.IsForbidden(err) || apierrors.IsInvalid(err) {
		return job.Refused(err.Error())
	} else if err != nil {
		return err
	}
	t.run().Mined, t.run().SetConfigMap = string(kept.Set.Origin), wanted.Name
	return nil
}

// store also takes over a ConfigMap that was restored, whose owner had another UID.
func (t *turn) store(ctx context.Context, wanted *corev1.ConfigMap) error {
	defer t.keptSets.Remove(client.ObjectKeyFromObject(wanted)) // the cache goes on showing the old version for a moment
	found, err := t.keptConfigMap(ctx)
	if err != nil {
		return err
	}
	if found == nil {
		return t.client.Create(ctx, wanted)
	}
	changed := found.DeepCopy()
	changed.BinaryData, changed.OwnerReferences = wanted.BinaryData, wanted.OwnerReferences
	if equality.Semantic.DeepEqual(changed, found) {
		return nil
	}
	return t.client.Patch(ctx, changed, client.MergeFrom(found))
}

// markMined copies status.run.mined to an annotation, so that a resource which
// is restored without its status and its ConfigMap still knows that it had a set.
func (t *turn) markMined(ctx context.Context) error {
	mined := t.run().Mined
	if mined == "" || t.resource.GetAnnotations()[v1alpha1.AnnotationMined] == mined {
		return nil
	}
	marked := t.resource.DeepCopyObject().(client.Object)
	annotations := labels.Merge(marked.GetAnnotations(), map[string]string{v1alpha1.AnnotationMined: mined})
	marked.SetAnnotations(annotations)
	if err := t.client.Patch(ctx, marked, client.MergeFromWithOptions(t.resource, client.MergeFromWithOptimisticLock{})); err != nil {
		return fmt.Errorf("marking the set as mined: %w", err)
	}
	t.written.Store(client.ObjectKeyFromObject(marked), marked.GetResourceVersion())
	return nil
}
