package v1alpha1

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

// Verdict is the answer that gates act on.
// +kubebuilder:validation:Enum=Pass;Pending;Fail
type Verdict string

// The verdicts. A resource with nothing to judge has none.
const (
	Pass    Verdict = "Pass"
	Pending Verdict = "Pending"
	Fail    Verdict = "Fail"
)

// The types of condition.
const (
	ConditionPassed      = "Passed"
	ConditionReady       = "Ready"
	ConditionReconciling = "Reconciling"
	ConditionStalled     = "Stalled"
)

// Outcome is what a resource has to say, in short.
type Outcome struct {
	// verdict is Pass, Pending or Fail. It is absent when there is nothing to judge.
	// +optional
	Verdict Verdict `json:"verdict,omitempty"`

	// reason is the cause of the present state, in one word.
	// +optional
	Reason string `json:"reason,omitempty"`

	// message says in one sentence what was found and what to do.
	// +optional
	Message string `json:"message,omitempty"`
}

// Each kind's status is atomic. It has one writer, so the API server need not track who owns each field.

// CommonStatus is the part of the status that every kind has.
type CommonStatus struct {
	// observedGeneration is the generation of the spec that this status describes.
	// +optional
	ObservedGeneration int64 `json:"observedGeneration,omitempty"`

	Outcome `json:",inline"`

	// conditions are Passed, which mirrors the verdict, and Ready, Reconciling
	// and Stalled, which GitOps tools read.
	// +listType=map
	// +listMapKey=type
	// +optional
	Conditions []metav1.Condition `json:"conditions,omitempty"`

	// run is the operator's record of the latest Job.
	// +optional
	Run *RunStatus `json:"run,omitempty"`
}
