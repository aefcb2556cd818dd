package v1alpha1

import (
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// TraceLogRef names a TraceLog in the same namespace.
type TraceLogRef struct {
	// name of the TraceLog.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=253
	Name string `json:"name"`
}

// Operator says how a term compares a field with its values.
// +kubebuilder:validation:Enum=In;NotIn;Matches
type Operator string

// The operators of a term.
const (
	OperatorIn      Operator = "In"
	OperatorNotIn   Operator = "NotIn"
	OperatorMatches Operator = "Matches"
)

// Term is one condition on a column, or on a span or resource attribute.
type Term struct {
	// key is the column or attribute to look at, such as service.version.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=256
	Key string `json:"key"`

	// operator is In, NotIn or Matches. With Matches each value is a regular
	// expression (RE2) that must match the whole field.
	// +kubebuilder:default=In
	// +optional
	Operator Operator `json:"operator,omitempty"`

	// values to compare with. Quote numbers: "200".
	// +kubebuilder:validation:MinItems=1
	// +kubebuilder:validation:MaxItems=256
	// +kubebuilder:validation:items:MaxLength=1024
	// +listType=atomic
	Values []string `json:"values"`
}

// JobOptions says how the Jobs of one resource run.
type JobOptions struct {
	// resources of the worker. Raise limits.memory if a run ends with reason OutOfMemory.
	// +optional
	Resources *corev1.ResourceRequirements `json:"resources,omitempty"`

	// nodeSelector confines the worker to nodes with these labels.
	// +optional
	NodeSelector map[string]string `json:"nodeSelector,omitempty"`

	// tolerations of the worker's Pod.
	// +listType=atomic
	// +optional
	Tolerations []corev1.Toleration `json:"tolerations,omitempty"`

	// affinity of the worker's Pod. Use it to run beside the writer of a ReadWriteOnce volume.
	// +optional
	Affinity *corev1.Affinity `json:"affinity,omitempty"`

	// serviceAccountName runs the worker under an existing ServiceAccount.
	// By default each resource gets one of its own.
	// +kubebuilder:validation:MaxLength=253
	// +optional
	ServiceAccountName string `json:"serviceAccountName,omitempty"`

	// timeout ends a run that takes longer. Default: 30m.
	// +kubebuilder:validation:XValidation:rule="duration(self) >= duration('1s')",message="must be a duration of at least 1s, such as 30m"
	// +optional
	Timeout *metav1.Duration `json:"timeout,omitempty"`

	// shards splits each run over so many Pods, each with these resources. The result is that of one. Default: 1.
	// +kubebuilder:validation:Minimum=1
	// +kubebuilder:validation:Maximum=32
	// +optional
	Shards int32 `json:"shards,omitempty"`
}
