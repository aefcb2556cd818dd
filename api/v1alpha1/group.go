// Package v1alpha1 holds the three kinds of the group tracegate.dev.
//
// +kubebuilder:object:generate=true
// +groupName=tracegate.dev
package v1alpha1

import (
	"reflect"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

// GroupVersion names this API.
var GroupVersion = schema.GroupVersion{Group: "tracegate.dev", Version: "v1alpha1"}

// AddToScheme registers the kinds.
func AddToScheme(scheme *runtime.Scheme) error {
	scheme.AddKnownTypes(GroupVersion,
		&TraceLog{}, &TraceLogList{},
		&ConfidenceCheck{}, &ConfidenceCheckList{},
		&InvariantSet{}, &InvariantSetList{})
	metav1.AddToGroupVersion(scheme, GroupVersion)
	return nil
}

// AnnotationRun starts a new run whenever its value changes.
const AnnotationRun = "tracegate.dev/run"

// Resource is what the three kinds have in common: Jobs compute their status.
//
// +kubebuilder:object:generate=false
type Resource interface {
	metav1.Object
	runtime.Object
	// CommonStatus returns the part of the status that every kind has, for writing too.
	CommonStatus() *CommonStatus
	// JobOptions returns spec.job, or its zero value.
	JobOptions() JobOptions
	// TraceLogNames lists the TraceLogs whose data a run reads, each once.
	TraceLogNames() []string
}

// KindOf goes by a resource's type, since a client leaves TypeMeta empty. It takes a nil pointer too.
func KindOf(resource Resource) string { return reflect.TypeOf(resource).Elem().Name() }
