package controllers

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/labels"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"tracegate.dev/tracegate/api/v1alpha1"
	"tracegate.dev/tracegate/internal/analysis"
	"tracegate.dev/tracegate/internal/job"
	"tracegate.dev/tracegate/internal/problem"
)

// recall returns the outline of what an InvariantSet's earlier runs have kept, or nil.
// It gives a problem rather than let a set be mined again that nobody has asked for.
func (t *turn) recall(ctx context.Context) (*analysis.Kept, error) {
	set, ok := t.resource.(*v1alpha1.InvariantSet)
	if !ok {
		return nil, nil
	}
	found, err := t.keptNote(ctx)
	if err != nil {
		return nil, err
	}
	t.recalled = found
	mined, wanted := analysis.Origin(cmp.Or(t.run().Mined, set.Annotations[v1alpha1.AnnotationMined])), analysis.OriginOf(set)
	// A namesake's set, which the garbage collector has yet to delete, is not inherited.
	if found != nil && mined == "" && found.controller != "" && found.controller != set.UID {
		return nil, nil
	}
	kept, fault := (*analysis.Kept)(nil), errors.New("it is gone")
	if found != nil {
		if kept, fault = found.outline(); fault == nil && !kept.Set.Origin.Serves(wanted) {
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

// fillKept puts the whole set in place of the request's outline, for the two turns of a run that need it.
func (t *turn) fillKept(ctx context.Context) error {
	if t.request.Kept == nil {
		return nil
	}
	found, err := t.recalledConfigMap(ctx)
	if err == nil {
		t.request.Kept, err = job.ReadKept(found)
	}
	return err
}

// recalledConfigMap returns the very version that this turn has judged, not to be changed.
func (t *turn) recalledConfigMap(ctx context.Context) (*corev1.ConfigMap, error) {
	key := t.key(t.owner().KeptName())
	if recent, held := t.keptSets.Get(key); held && recent.(*corev1.ConfigMap).ResourceVersion == t.recalled.version {
		return recent.(*corev1.ConfigMap), nil
	}
	found := &corev1.ConfigMap{}
	if err := t.live.Get(ctx, key, found); client.IgnoreNotFound(err) != nil {
		return nil, err
	}
	if found.ResourceVersion != t.recalled.version {
		t.keptNotes.Delete(t.claimant.request.NamespacedName)
		return nil, fmt.Errorf("ConfigMap %s has just changed, and is read again", key.Name)
	}
	t.keptSets.Add(key, found)
	return found, nil
}

// keep stores what a result hands to the next run. That comes before its status is saved, and may be repeated.
func (t *turn) keep(ctx context.Context, kept *analysis.Kept) error {
	if t.request.Set == nil {
		return nil
	}
	if t.request.Frozen() {
		if err := t.fillKept(ctx); err != nil {
			return err
		}
		kept.Set = t.request.Kept.Set // no worker changes a frozen set
	}
	wanted, err := t.owner().KeptConfigMap(kept)
	if err != nil {
		return err
	}
	t.outgrown = true
	err = t.store(ctx, wanted, kept.Set.Origin)
	if isRefusal(err) {
		return job.Refused(err.Error())
	} else if err != nil {
		return err
	}
	t.run().Mined, t.run().SetConfigMap = string(kept.Set.Origin), wanted.Name
	return nil
}

// store also takes over a ConfigMap that was restored, whose owner had another UID.
func (t *turn) store(ctx context.Context, wanted *corev1.ConfigMap, origin analysis.Origin) error {
	if t.recalled == nil {
		t.keptNotes.Delete(t.claimant.request.NamespacedName) // whatever comes of the call, there may be a set now
		return t.client.Create(ctx, wanted)
	}
	found, err := t.recalledConfigMap(ctx)
	if err != nil {
		return err
	}
	changed := found.DeepCopy()
	changed.BinaryData, changed.OwnerReferences = wanted.BinaryData, wanted.OwnerReferences
	if equality.Semantic.DeepEqual(changed, found) {
		return nil
	}
	t.keptNotes.Delete(t.claimant.request.NamespacedName)
	if err := t.client.Patch(ctx, changed, client.MergeFrom(found)); err != nil {
		return err
	}
	if bytes.Equal(changed.BinaryData[job.KeptKey], wanted.BinaryData[job.KeptKey]) {
		t.noteStored(changed, origin, found.ResourceVersion)
	}
	return nil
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
