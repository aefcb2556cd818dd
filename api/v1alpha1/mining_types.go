package v1alpha1

// The lists of invariants and classes have no schema. The API server would check their hundreds of values at
// every write of status, for a third of its time. Only the operator writes them, and from these types.

// Invariant is a combination of values that normal units show.
type Invariant struct {
	// match gives the value of each attribute that the invariant speaks of. "" is a missing value.
	Match map[string]string `json:"match"`

	// support is the share of all units that match.
	Support float64 `json:"support"`

	// coverage is the share of all units that match this invariant or one above it.
	Coverage float64 `json:"coverage"`

	// selected says whether the invariant is in the set that units are judged by.
	Selected bool `json:"selected"`

	// pinned says that the invariant comes from spec.pinned.
	// +optional
	Pinned bool `json:"pinned,omitempty"`
}

// TraceRule is a rule on the order or number of events, which every trace must keep.
type TraceRule struct {
	// rule as a sentence, which pinned, excluded and accepted take as it is.
	Rule string `json:"rule"`

	// support is the number of mined traces that put the rule to the test and keep it.
	Support int64 `json:"support"`

	// broken is the number of mined traces that break it.
	// +optional
	Broken int64 `json:"broken,omitempty"`

	// chance that the next normal trace breaks it.
	Chance BreakChance `json:"chance"`

	// pinned says that the rule comes from spec.pinned.
	// +optional
	Pinned bool `json:"pinned,omitempty"`
}

// Metrics says how well a set of invariants fits the data. All but coverage
// need spec.label, and each is absent where it would divide by zero.
type Metrics struct {
	// coverage is the share of all units that match an invariant.
	Coverage float64 `json:"coverage"`

	// specificity is the share of correct units that match an invariant.
	// +optional
	Specificity *float64 `json:"specificity,omitempty"`

	// recall is the share of anomalous units that are violations.
	// +optional
	Recall *float64 `json:"recall,omitempty"`

	// precision is the share of violations that are anomalous.
	// +optional
	Precision *float64 `json:"precision,omitempty"`

	// f1 is the harmonic mean of recall and precision.
	// +optional
	F1 *float64 `json:"f1,omitempty"`
}

// ViolationClass is the violations that have the same value in every attribute, or that break the same rules.
type ViolationClass struct {
	// values of the attributes. "" is a missing value.
	// +optional
	Values map[string]string `json:"values,omitempty"`

	// broken are the rules that the class breaks, the highest ranked first, as many as fit.
	// +listType=atomic
	// +optional
	Broken []string `json:"broken,omitempty"`

	// brokenCount is the number of those rules, listed or not.
	// +optional
	BrokenCount int64 `json:"brokenCount,omitempty"`

	// units in the class.
	Units int64 `json:"units"`

	// anomalous is how many of them the label calls anomalous.
	// +optional
	Anomalous int64 `json:"anomalous,omitempty"`

	// examples are the lowest ids in the class, where the log has an id column.
	// +listType=atomic
	// +optional
	Examples []string `json:"examples,omitempty"`
}

// Violations are the units that match no selected invariant, or that break a rule.
type Violations struct {
	// units that are violations.
	Units int64 `json:"units"`

	// share of all units.
	Share float64 `json:"share"`

	// classCount is the number of classes, listed or not.
	ClassCount int64 `json:"classCount"`

	// classes are the largest classes, as many as fit in status.
	// Each has the values of its attributes or the rules that it has broken, its units,
	// how many of them are anomalous, and the ids of some as examples.
	// +kubebuilder:validation:Schemaless
	// +kubebuilder:pruning:PreserveUnknownFields
	// +optional
	Classes []ViolationClass `json:"classes,omitempty"`
}

// Mining is what a run found.
type Mining struct {
	// algorithm that mined the invariants.
	// +optional
	Algorithm Algorithm `json:"algorithm,omitempty"`

	// parameters that the algorithm ran with.
	// +optional
	Parameters Parameters `json:"parameters,omitzero"`

	// refined says that Auto exchanged some of the algorithm's invariants for
	// others with a better F1, and ranked them by what each adds.
	// +optional
	Refined bool `json:"refined,omitempty"`

	// selection that chose how many invariants to keep. It is absent with spec.count.
	// +optional
	Selection Selection `json:"selection,omitempty"`

	// bounded says which bound the algorithm's search met, if any. The invariants
	// hold as stated, but a full search might have found others.
	// +optional
	Bounded string `json:"bounded,omitempty"`

	// attributes are the columns that describe a unit.
	// +listType=atomic
	// +optional
	Attributes []string `json:"attributes,omitempty"`

	// abstraction says how the attributes were read, and which columns were left out.
	// +optional
	Abstraction *Abstraction `json:"abstraction,omitempty"`

	// units that were mined.
	// +optional
	Units int64 `json:"units,omitempty"`

	// revision says which set is in use, and what its last change was.
	// +optional
	Revision *Revision `json:"revision,omitempty"`

	// monitor is what the latest look found. With it, violations and validation describe the monitored log.
	// +optional
	Monitor *Monitoring `json:"monitor,omitempty"`

	// patterns is the number of different combinations of values among the units.
	// +optional
	Patterns int64 `json:"patterns,omitempty"`

	// novelty says whether the mined log was large enough.
	// +optional
	Novelty *PatternNovelty `json:"novelty,omitempty"`

	// invariantCount is the number of invariants, pinned or mined, listed or not.
	// +optional
	InvariantCount int64 `json:"invariantCount,omitempty"`

	// selectedCount is how many of them, from the top, units are judged by.
	// +optional
	SelectedCount int64 `json:"selectedCount,omitempty"`

	// invariants are the pinned ones and then the mined ones, the likeliest
	// first, as many as fit in status.
	// Each has match (a value for each attribute, or "" for a missing one), support (the share of
	// units that match it), coverage (that match it or one above it), selected and pinned.
	// +kubebuilder:validation:Schemaless
	// +kubebuilder:pruning:PreserveUnknownFields
	// +optional
	Invariants []Invariant `json:"invariants,omitempty"`

	// rules take the place of invariants in a set of rules: the pinned ones and
	// then the mined ones by rank, as many as fit in status.
	// +listType=atomic
	// +optional
	Rules []TraceRule `json:"rules,omitempty"`

	// chance that the next normal trace breaks any of the rules.
	// +optional
	Chance *BreakChance `json:"chance,omitempty"`

	// metrics of the selected invariants on the mined data.
	// +optional
	Metrics *Metrics `json:"metrics,omitempty"`

	// validation is what to expect on new units: the metrics of the whole
	// procedure on units that were held out from it. It needs spec.label.
	// +optional
	Validation *Validation `json:"validation,omitempty"`

	// violations are the units that match no selected invariant, or that break a rule.
	// +optional
	Violations *Violations `json:"violations,omitempty"`
}
