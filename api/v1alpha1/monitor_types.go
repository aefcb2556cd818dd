package v1alpha1

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

const (
	// AnnotationRemine mines an InvariantSet afresh whenever it gets a new value.
	AnnotationRemine = "tracegate.dev/remine"
	// AnnotationMined is the operator's copy of status.run.mined, for backups that drop status.
	AnnotationMined = "tracegate.dev/mined"
)

// The reasons of a monitor and of a stored set.
const (
	ReasonInvariantsHold     = "InvariantsHold"
	ReasonInvariantsViolated = "InvariantsViolated"
	ReasonNewViolationClass  = "NewViolationClass"
	ReasonNotEnoughUnits     = "NotEnoughUnits"
	ReasonStale              = "Stale"
	ReasonSetLost            = "SetLost"
)

// Update says what new data does to a set of invariants.
// +kubebuilder:validation:Enum=Frozen;Replace;Merge
type Update string

// The ways to update.
const (
	UpdateFrozen  Update = "Frozen"
	UpdateReplace Update = "Replace"
	UpdateMerge   Update = "Merge"
)

// Upkeep is the part of a spec that uses a mined set. Editing it never mines a frozen set again.
type Upkeep struct {
	// accepted lists classes of units that are normal although they match no
	// invariant. Copy a class's values from status, or only some of them.
	// In a set of rules, it lists rules that traces may break.
	// +kubebuilder:validation:MaxItems=256
	// +listType=atomic
	// +optional
	Accepted []Pin `json:"accepted,omitempty"`

	// update says what new data in the mined log does to the set. Frozen keeps the
	// set until a mining field or the annotation tracegate.dev/remine changes.
	// Replace mines anew. Merge ranks the old and new invariants together.
	// +kubebuilder:default=Frozen
	// +optional
	Update Update `json:"update,omitempty"`

	// monitor judges a log against the mined one, and gives the set a verdict.
	// +optional
	Monitor *Monitor `json:"monitor,omitempty"`
}

// Monitor says which log to judge, and how strictly.
type Monitor struct {
	// traceLogRef names the TraceLog to judge. spec.select applies to it too.
	TraceLogRef TraceLogRef `json:"traceLogRef"`

	// interval is the time from one look to the next.
	// +kubebuilder:default="10m"
	// +kubebuilder:validation:XValidation:rule="duration(self) >= duration('1s')",message="must be a duration of at least 1s, such as 10m"
	// +optional
	Interval metav1.Duration `json:"interval,omitzero"`

	// tolerance is how far the share of violations, or of one class, may rise above that in the mined log.
	// +kubebuilder:default=0.01
	// +kubebuilder:validation:XValidation:rule="self > 0.0 && self < 1.0",message="must be a share between 0 and 1, such as 0.01"
	// +optional
	Tolerance float64 `json:"tolerance,omitempty"`

	// consecutive is how many looks in a row, each at new data, must find a fault before the verdict is Fail.
	// +kubebuilder:default=1
	// +kubebuilder:validation:Minimum=1
	// +optional
	Consecutive int32 `json:"consecutive,omitempty"`

	// staleAfter is how old the log's newest data may be before the verdict is Pending. Default: three intervals.
	// +kubebuilder:validation:XValidation:rule="duration(self) >= duration('1s')",message="must be a duration of at least 1s, such as 25h"
	// +optional
	StaleAfter *metav1.Duration `json:"staleAfter,omitempty"`
}

// Revision says which set of invariants is in use, and how it differs from the one before.
type Revision struct {
	// number rises whenever the selected invariants change.
	Number int64 `json:"number"`

	// minedTime is when the mined log was last learned from.
	// +optional
	MinedTime metav1.Time `json:"minedTime,omitzero"`

	// addedCount is the number of invariants that the revision before lacked.
	// +optional
	AddedCount int64 `json:"addedCount,omitempty"`

	// added lists the first of them.
	// +listType=atomic
	// +optional
	Added []map[string]string `json:"added,omitempty"`

	// removedCount is the number of invariants that only the revision before had.
	// +optional
	RemovedCount int64 `json:"removedCount,omitempty"`

	// removed lists the first of them.
	// +listType=atomic
	// +optional
	Removed []map[string]string `json:"removed,omitempty"`
}

// Rise is a class whose share has risen by over the tolerance.
type Rise struct {
	ViolationClass `json:",inline"`

	// share of the monitored units.
	Share float64 `json:"share"`

	// minedShare is its share of the mined units.
	MinedShare float64 `json:"minedShare"`
}

// Monitoring is what the latest look at the monitored log found.
type Monitoring struct {
	// units that were judged: all but the accepted ones.
	Units int64 `json:"units"`

	// minedViolationShare is the share of violations in the mined log.
	MinedViolationShare float64 `json:"minedViolationShare"`

	// newClassCount is the number of classes that the mined log lacks, listed or not.
	NewClassCount int64 `json:"newClassCount"`

	// newClasses are the largest of them. A class of failed units has their label among its values.
	// They are written as violations.classes are.
	// +kubebuilder:validation:Schemaless
	// +kubebuilder:pruning:PreserveUnknownFields
	// +optional
	NewClasses []ViolationClass `json:"newClasses,omitempty"`

	// risenClasses are the classes of the mined log that have risen most.
	// They are written as violations.classes are, with their share and minedShare.
	// +kubebuilder:validation:Schemaless
	// +kubebuilder:pruning:PreserveUnknownFields
	// +optional
	RisenClasses []Rise `json:"risenClasses,omitempty"`

	// failedLooks counts the looks in a row, each at new data, that found a fault.
	// +optional
	FailedLooks int32 `json:"failedLooks,omitempty"`

	// newDataTime is when the log last had new data: by its rows' times, its files' times, and the looks.
	// +optional
	NewDataTime metav1.Time `json:"newDataTime,omitzero"`
}
