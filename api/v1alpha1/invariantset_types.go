package v1alpha1

import (
	"encoding/json"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"
)

// Match has no schema for its values because the API server drops a null from
// a map of strings without a word, and YAML reads an unquoted NULL as one. The
// analysis refuses whatever is not text.

// Pin is an invariant that the user gives: a match of attributes, or a rule over traces.
type Pin struct {
	// match gives a value for each attribute that the invariant speaks of: a
	// category, the label of a bin, or "" for a missing value. Values are text,
	// so quote "NULL", "3" and "true".
	// +kubebuilder:validation:Schemaless
	// +kubebuilder:validation:Type=object
	// +kubebuilder:pruning:PreserveUnknownFields
	// +kubebuilder:validation:MinProperties=1
	// +kubebuilder:validation:MaxProperties=64
	// +optional
	Match map[string]json.RawMessage `json:"match,omitempty"`

	// rule is a sentence on the order or number of events, written as status.rules has them.
	// +kubebuilder:validation:MinLength=1
	// +optional
	Rule string `json:"rule,omitempty"`

	// maxShare is the share of monitored traces that may break a pinned rule,
	// however many did in the mined log. Default: 0, so one trace gives Fail.
	// +kubebuilder:validation:XValidation:rule="self >= 0.0 && self <= 1.0",message="must be a share from 0 to 1, such as 0.01"
	// +optional
	MaxShare float64 `json:"maxShare,omitempty"`
}

// InvariantSetSpec says what to mine, and how.
// +kubebuilder:validation:XValidation:rule="self.algorithm != 'None' || (has(self.pinned) && size(self.pinned) > 0)",message="algorithm None mines nothing, so it needs pinned invariants"
// +kubebuilder:validation:XValidation:rule="!has(self.parameters) || !has(self.parameters.clusters) || self.algorithm == 'KMedoids'",message="parameters.clusters needs algorithm KMedoids"
// +kubebuilder:validation:XValidation:rule="!has(self.parameters) || !(has(self.parameters.radius) || has(self.parameters.minShare)) || self.algorithm == 'DBSCAN'",message="parameters.radius and parameters.minShare need algorithm DBSCAN"
// +kubebuilder:validation:XValidation:rule="!has(self.parameters) || !has(self.parameters.support) || self.algorithm in ['Apriori', 'GSP']",message="parameters.support needs algorithm Apriori or GSP"
// +kubebuilder:validation:XValidation:rule="has(self.label) || !(self.algorithm in ['PART', 'DTNB'])",message="PART and DTNB learn from outcomes, so they need label"
// +kubebuilder:validation:XValidation:rule="has(self.label) || !has(self.selection) || self.selection != 'BestF1'",message="selection BestF1 needs label"
// +kubebuilder:validation:XValidation:rule="!(self.algorithm in ['Temporal', 'Counts']) || !(has(self.attributes) || has(self.selection))",message="Temporal and Counts mine rules on events, so they take neither attributes nor selection"
// +kubebuilder:validation:XValidation:rule="!has(self.count) || !has(self.selection)",message="give selection or count, not both"
// +kubebuilder:validation:XValidation:rule="!has(self.count) || !has(self.pinned) || self.count >= size(self.pinned)",message="count includes the pinned invariants, so it must be at least their number"
// +kubebuilder:validation:XValidation:rule="!has(self.monitor) || self.update == 'Frozen' || self.monitor.traceLogRef.name != self.traceLogRef.name",message="a set that keeps learning from the log it monitors could never fail; use update Frozen, or monitor another TraceLog"
type InvariantSetSpec struct {
	// traceLogRef names the TraceLog to mine. Each of its rows or traces is a unit.
	TraceLogRef TraceLogRef `json:"traceLogRef"`

	// select keeps only the units that meet all terms.
	// +kubebuilder:validation:MaxItems=16
	// +listType=atomic
	// +optional
	Select []Term `json:"select,omitempty"`

	// attributes are the columns that describe a unit. Default: every column
	// but ids, times, the weight, the label and text with very many values.
	// +kubebuilder:validation:MaxItems=64
	// +listType=map
	// +listMapKey=name
	// +optional
	Attributes []Attribute `json:"attributes,omitempty"`

	// label says which units ran correctly. With it, status also gives
	// specificity, recall, precision and F1.
	// +optional
	Label *Label `json:"label,omitempty"`

	// algorithm mines the invariants: KMedoids or DBSCAN (clusters), Apriori or
	// GSP (frequent combinations), PART or DTNB (rules, which need label). Auto
	// takes the one with the best validated F1, and without label the first that
	// covers over half the units: KMedoids, DBSCAN, Apriori or GSP. On a log of
	// traces, Temporal mines rules on the order of events and Counts on their
	// number, and Auto uses both unless attributes or matches are given. None
	// keeps to the pinned invariants.
	// +kubebuilder:default=Auto
	// +optional
	Algorithm Algorithm `json:"algorithm,omitempty"`

	// parameters set up a named algorithm. Those left out are tuned on the data.
	// +optional
	Parameters Parameters `json:"parameters,omitzero"`

	// selection says how many invariants to keep, where count does not. Knee
	// keeps them up to where coverage stops rising steeply. BestF1 keeps the
	// fewest, and at most 50, whose validated F1 is within 0.001 of the best.
	// Default: BestF1 with label, else Knee.
	// +optional
	Selection Selection `json:"selection,omitempty"`

	// count keeps this many invariants from the top, the pinned ones included.
	// +kubebuilder:validation:Minimum=1
	// +kubebuilder:validation:Maximum=1000
	// +optional
	Count int32 `json:"count,omitempty"`

	// pinned invariants are always selected, ahead of the mined ones and in this order.
	// +kubebuilder:validation:MaxItems=1000
	// +listType=atomic
	// +optional
	Pinned []Pin `json:"pinned,omitempty"`

	// excluded bars every mined invariant that has all the values of one of these matches, and each of these rules. Editing it mines again.
	// +kubebuilder:validation:MaxItems=256
	// +listType=atomic
	// +optional
	Excluded []Pin `json:"excluded,omitempty"`

	Upkeep `json:",inline"`

	// job says how the Jobs of this set run.
	// +optional
	Job *JobOptions `json:"job,omitempty"`
}

// InvariantSetStatus is the invariants and the units that break them.
type InvariantSetStatus struct {
	CommonStatus `json:",inline"`
	Mining       `json:",inline"`
}

// InvariantSet finds what holds in normal runs, and the runs that break it.
//
// +kubebuilder:object:root=true
// +kubebuilder:subresource:status
// +kubebuilder:resource:shortName=iset,categories=tracegate
// +kubebuilder:printcolumn:name="Verdict",type=string,JSONPath=`.status.verdict`
// +kubebuilder:printcolumn:name="Reason",type=string,JSONPath=`.status.reason`
// +kubebuilder:printcolumn:name="Algorithm",type=string,JSONPath=`.status.algorithm`
// +kubebuilder:printcolumn:name="Units",type=integer,JSONPath=`.status.units`
// +kubebuilder:printcolumn:name="Invariants",type=integer,JSONPath=`.status.selectedCount`
// +kubebuilder:printcolumn:name="Coverage",type=number,JSONPath=`.status.metrics.coverage`
// +kubebuilder:printcolumn:name="Violations",type=integer,JSONPath=`.status.violations.units`
// +kubebuilder:printcolumn:name="Age",type=date,JSONPath=`.metadata.creationTimestamp`
// +kubebuilder:printcolumn:name="F1",type=number,JSONPath=`.status.validation.f1`,priority=1
// +kubebuilder:printcolumn:name="Message",type=string,JSONPath=`.status.message`,priority=1
type InvariantSet struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitzero"`

	// spec says what to mine, and how.
	Spec InvariantSetSpec `json:"spec"`

	// status is the invariants and the units that break them.
	// +kubebuilder:default={"observedGeneration":-1}
	// +structType=atomic
	// +optional
	Status InvariantSetStatus `json:"status,omitzero"`
}

// CommonStatus implements Resource.
func (s *InvariantSet) CommonStatus() *CommonStatus { return &s.Status.CommonStatus }

// JobOptions implements Resource.
func (s *InvariantSet) JobOptions() JobOptions { return ptr.Deref(s.Spec.Job, JobOptions{}) }

// TraceLogNames implements Resource.
func (s *InvariantSet) TraceLogNames() []string {
	if monitor := s.Spec.Monitor; monitor != nil && monitor.TraceLogRef != s.Spec.TraceLogRef {
		return []string{s.Spec.TraceLogRef.Name, monitor.TraceLogRef.Name}
	}
	return []string{s.Spec.TraceLogRef.Name}
}

// InvariantSetList is a list of InvariantSets.
//
// +kubebuilder:object:root=true
type InvariantSetList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitzero"`
	Items           []InvariantSet `json:"items"`
}
