package controllers

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"tracegate.dev/tracegate/internal/analysis"
	"tracegate.dev/tracegate/internal/job"
)

// recentSets is how many sets are held packed, so that the start and the end of a run share one read.
const recentSets = 64

// keptNote is all that most turns need to know of one version of a set's ConfigMap.
type keptNote struct {
	// version is empty if there is no ConfigMap.
	version string
	// replaced is the version that the operator wrote over, which the cache goes on showing for a moment.
	replaced   string
	owner      string
	controller types.UID
	origin     analysis.Origin
	// fault says why the set cannot be read.
	fault error
}

func newKeptNote(configMap *corev1.ConfigMap) *keptNote {
	note := &keptNote{version: configMap.ResourceVersion, owner: configMap.Annotations[job.AnnotationOwner]}
	if controller := metav1.GetControllerOfNoCopy(configMap); controller != nil {
		note.controller = controller.UID
	}
	return note
}

// outlineOf returns a set that has only its origin, which is enough to tell what a run would read.
func outlineOf(origin analysis.Origin) *analysis.Kept {
	return &analysis.Kept{Set: &analysis.Learned{Origin: origin}}
}

func (n *keptNote) outline() (*analysis.Kept, error) {
	if n.fault != nil {
		return nil, n.fault
	}
	return outlineOf(n.origin), nil
}

// keptNote returns the note on the ConfigMap of the resource's set, or nil if there is none.
func (t *turn) keptNote(ctx context.Context) (*keptNote, error) {
	note, err := t.latestNote(ctx)
	switch {
	case err != nil || note.version == "":
		return nil, err
	case note.owner != t.resource.GetName() && note.controller != t.resource.GetUID():
		return nil, nameConflict("ConfigMap", &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Name: t.owner().KeptName()}})
	}
	return note, nil
}

// latestNote spares the read if it has a note on the version that the cache, which has no data, knows as the latest.
func (t *turn) latestNote(ctx context.Context) (*keptNote, error) {
	key, cached := t.key(t.owner().KeptName()), &corev1.ConfigMap{}
	noted, held := t.keptNotes.Load(t.claimant.request.NamespacedName)
	// The cache would miss a ConfigMap that is restored without its labels, which matters until a run has started.
	if err := t.client.Get(ctx, key, cached); held && (err == nil || t.run().Active()) {
		if note := noted.(*keptNote); note.version == cached.ResourceVersion || err == nil && note.replaced == cached.ResourceVersion {
			return note, nil
		}
	}
	found := &corev1.ConfigMap{}
	if err := t.live.Get(ctx, key, found); client.IgnoreNotFound(err) != nil {
		return nil, err
	}
	note := newKeptNote(found)
	if note.version != "" {
		var kept *analysis.Kept
		if kept, note.fault = job.ReadKept(found); note.fault == nil {
			note.origin = kept.Set.Origin
		}
		t.keptSets.Add(key, found)
	}
	t.keptNotes.Store(t.claimant.request.NamespacedName, note)
	return note, nil
}

func (t *turn) noteStored(stored *corev1.ConfigMap, origin analysis.Origin, replaced string) {
	note := newKeptNote(stored)
	note.origin, note.replaced = origin, replaced
	t.keptNotes.Store(t.claimant.request.NamespacedName, note)
	t.keptSets.Add(client.ObjectKeyFromObject(stored), stored)
}
