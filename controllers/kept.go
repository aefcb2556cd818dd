package controllers

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"reflect"

	corev1 "k8s.io/api/core/v1"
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

// packedSet returns the stored set of which the request has an outline, or nil.
func (t *turn) packedSet(ctx context.Context) ([]byte, error) {
	if t.request.Kept == nil {
		return nil, nil
	}
	found, err := t.recalledConfigMap(ctx)
	if err != nil {
		return nil, err
	}
	return found.BinaryData[job.KeptKey], nil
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
	wanted, origin, err := t.toKeep(ctx, kept)
	if err != nil {
		return err
	}
	t.outgrown = true
	err = t.store(ctx, wanted, origin)
	if isRefusal(err) {
		return job.Refused(err.Error())
	} else if err != nil {
		return err
	}
	t.run().Mined, t.run().SetConfigMap = string(origin), wanted.Name
	return t.requestWith(outlineOf(origin)) // so the result's own status stops following a log that the set is done with
}

func (t *turn) toKeep(ctx context.Context, kept *analysis.Kept) (*corev1.ConfigMap, analysis.Origin, error) {
	if !t.request.Frozen() {
		wanted, err := t.owner().KeptConfigMap(kept)
		return wanted, kept.Set.Origin, err
	}
	found, err := t.recalledConfigMap(ctx)
	if err != nil {
		return nil, "", err
	}
	wanted, err := t.owner().KeptAfter(found, kept.Look) // no worker changes a frozen set
	return wanted, t.recalled.origin, err
}

// store spares the next turns from reading what it wrote, unless admission has changed that.
func (t *turn) store(ctx context.Context, wanted *corev1.ConfigMap, origin analysis.Origin) error {
	stored, replaced, err := t.write(ctx, wanted.DeepCopy())
	if err == nil && stored != nil && bytes.Equal(stored.BinaryData[job.KeptKey], wanted.BinaryData[job.KeptKey]) {
		t.noteStored(stored, origin, replaced)
	}
	return err
}

// write also takes over a ConfigMap that was restored, whose owner had another UID. It returns nil if nothing changes.
func (t *turn) write(ctx context.Context, wanted *corev1.ConfigMap) (stored *corev1.ConfigMap, replaced string, err error) {
	if t.recalled == nil {
		t.keptNotes.Delete(t.claimant.request.NamespacedName) // whatever comes of the call, there may be a set now
		return wanted, "", t.client.Create(ctx, wanted)
	}
	found, err := t.recalledConfigMap(ctx)
	if err != nil {
		return nil, "", err
	}
	changed := found.DeepCopy()
	changed.BinaryData, changed.OwnerReferences = wanted.BinaryData, wanted.OwnerReferences
	if reflect.DeepEqual(changed, found) {
		return nil, "", nil
	}
	t.keptNotes.Delete(t.claimant.request.NamespacedName)
	return changed, found.ResourceVersion, t.client.Patch(ctx, changed, client.MergeFrom(found))
}

// markMined copies status.run.mined to an annotation, so that a resource which is restored without its status and
// its ConfigMap still knows that it had a set. That costs the API server far less before status holds a result.
func (t *turn) markMined(ctx context.Context) error {
	mined := t.run().Mined
	if mined == "" || t.resource.GetAnnotations()[v1alpha1.AnnotationMined] == mined {
		return nil
	}
	marked := t.saved.DeepCopyObject().(client.Object)
	marked.SetAnnotations(labels.Merge(marked.GetAnnotations(), map[string]string{v1alpha1.AnnotationMined: mined}))
	if err := t.patch(ctx, marked, ""); err != nil {
		return fmt.Errorf("marking the set as mined: %w", err)
	}
	return nil
}
