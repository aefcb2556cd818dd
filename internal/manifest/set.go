// Package manifest stands in for the API server where there is no cluster: it
// reads manifests, and defaults and validates them by the CRDs.
package manifest

import (
	"cmp"
	"fmt"
	"io/fs"
	"strings"
	"sync"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"

	"tracegate.dev/tracegate/api/v1alpha1"
)

const (
	configMapKind = "ConfigMap"
	secretKind    = "Secret"
	traceLogKind  = "TraceLog"
)

// Set holds the objects of some manifests.
type Set struct {
	// Resources are in the order read, with defaults applied and no status.
	Resources []v1alpha1.Resource

	entries map[identity]entry
}

type identity struct{ kind, namespace, name string }

type entry struct {
	origin   origin
	resource v1alpha1.Resource
	files    fs.FS
}

// TraceLog returns the TraceLog of that name, or nil.
func (s *Set) TraceLog(namespace, name string) *v1alpha1.TraceLog {
	log, _ := s.entries[identity{traceLogKind, namespace, name}].resource.(*v1alpha1.TraceLog)
	return log
}

// ConfigMap returns the keys of the ConfigMap of that name as files, or nil.
func (s *Set) ConfigMap(namespace, name string) fs.FS {
	return s.entries[identity{configMapKind, namespace, name}].files
}

// Secret returns the keys of the Secret of that name as files, or nil.
func (s *Set) Secret(namespace, name string) fs.FS {
	return s.entries[identity{secretKind, namespace, name}].files
}

// FromObjects admits copies of objects that a program has made. Its errors name no file.
// It spares the rules of the trusted fields of a spec, on which no user has a say.
func FromObjects(objects []map[string]any, trusted ...string) (*Set, error) {
	// Compiling rules is much of a small command's time, so objects are admitted side by side.
	parts, errs := make([]Set, len(objects)), make([]error, len(objects))
	var group sync.WaitGroup
	for i, object := range objects {
		group.Go(func() { errs[i] = parts[i].add(runtime.DeepCopyJSON(object), origin{trusted: trusted}) })
	}
	group.Wait()
	set := &Set{}
	for i, part := range parts {
		for id, admitted := range part.entries {
			errs[i] = cmp.Or(errs[i], set.store(id, admitted))
		}
	}
	if err := cmp.Or(errs...); err != nil {
		return nil, err
	}
	return set, nil
}

func (s *Set) add(content map[string]any, at origin) error {
	object := &unstructured.Unstructured{Object: content}
	kind, version := object.GetKind(), object.GetAPIVersion()
	admitted := entry{origin: at}
	var err error
	switch {
	case strings.HasSuffix(kind, "List") && object.IsList():
		return s.addItems(content["items"].([]any), at)
	case kind == configMapKind && version == "v1":
		admitted.files, err = configMapFiles(object, at)
	case kind == secretKind && version == "v1":
		admitted.files = secretFiles(object)
	case schemas[kind] != nil || strings.HasPrefix(version, v1alpha1.GroupVersion.Group):
		// Either half is enough, so that a slip in the other cannot drop a check unseen.
		admitted.resource, err = admit(object, at)
	default:
		return nil
	}
	if err != nil {
		return err
	}
	return s.store(identity{kind, namespaceOf(object), object.GetName()}, admitted)
}

func (s *Set) addItems(items []any, at origin) error {
	for i, item := range items {
		if object, ok := item.(map[string]any); ok {
			if err := s.add(object, at.child(fmt.Sprintf("items[%d]", i))); err != nil {
				return err
			}
		}
	}
	return nil
}

func (s *Set) store(id identity, admitted entry) error {
	if first, found := s.entries[id]; found {
		return admitted.origin.errorf("", "%s %q is already defined at %s; rename or remove one of the two",
			id.kind, id.name, first.origin.position(""))
	}
	if s.entries == nil {
		s.entries = map[identity]entry{}
	}
	s.entries[id] = admitted
	if admitted.resource != nil {
		s.Resources = append(s.Resources, admitted.resource)
	}
	return nil
}

func namespaceOf(object *unstructured.Unstructured) string {
	return cmp.Or(object.GetNamespace(), metav1.NamespaceDefault)
}
