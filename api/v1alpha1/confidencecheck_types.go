package v1alpha1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"
)

// Rule says when a log holds enough traces.
// +kubebuilder:validation:Enum=Novelty;KConfidence;Coverage
type Rule string

// The rules.
const (
	RuleNovelty     Rule = "Novelty"
	RuleKConfidence Rule = "KConfidence"
	RuleCoverage    Rule = "Coverage"
)

// OnDeadline says what becomes of a check that is still Pending at its deadline.
// +kubebuilder:validation:Enum=Hold;Fail
type OnDeadline string

// What a deadline can do.
const (
	OnDeadlineHold OnDeadline = "Hold"
	OnDeadlineFail OnDeadline = "Fail"
)

// ConfidenceCheckSpec says which traces to judge, and by what rule.
// +kubebuilder:validation:XValidation:rule="self.rule != 'Coverage' || has(self.baseline) || has(self.target)",message="rule Coverage needs a baseline"
// +kubebuilder:validation:XValidation:rule="!has(self.warmup) || has(self.target)",message="warmup needs a target"
type ConfidenceCheckSpec struct {
	// traceLogRef names the TraceLog to judge.
	TraceLogRef TraceLogRef `json:"traceLogRef"`

	// select narrows the log. A flat trace is kept if one of its events meets
	// all terms. Of a span tree, each topmost span that meets them is kept with
	// all below it, as a trace of its own.
	// +kubebuilder:validation:MaxItems=16
	// +listType=atomic
	// +optional
	Select []Term `json:"select,omitempty"`

	// baseline is the traces that show how things were. With one, the check
	// also says whether the selected traces behave the same.
	// +optional
	Baseline *Baseline `json:"baseline,omitempty"`

	// target is a workload, each of whose rollouts is judged: its new pods
	// against its stable ones. They are told apart by k8s.pod.name, unless
	// select has $(revision) in a value.
	// +optional
	Target *Target `json:"target,omitempty"`

	// warmup leaves out each new pod's traces for this long after its first. Default: 30s.
	// +kubebuilder:validation:XValidation:rule="duration(self) >= duration('0s')",message="must be a duration, such as 30s"
	// +optional
	Warmup *metav1.Duration `json:"warmup,omitempty"`

	// k is the length of the event sequences that describe behaviour. Longer
	// ones tell more apart, and need more traces.
	// +kubebuilder:default=2
	// +kubebuilder:validation:Minimum=1
	// +kubebuilder:validation:Maximum=8
	// +optional
	K int32 `json:"k,omitempty"`

	// rule says when the log is enough. Novelty: the chance that the next trace
	// shows something new is at most maxNovelty, with 95% confidence.
	// KConfidence: the k-confidence of Cohen and Maoz reaches minConfidence.
	// Coverage: the log exercises minCoverage of the baseline's behaviour.
	// +kubebuilder:default=Novelty
	// +optional
	Rule Rule `json:"rule,omitempty"`

	// maxNovelty is the share of traces that may show behaviour not seen
	// before. 0.01 takes at least 449 traces, and 0.05 at least 88.
	// +kubebuilder:default=0.01
	// +kubebuilder:validation:XValidation:rule="self > 0.0 && self < 1.0",message="must be a share between 0 and 1, such as 0.01"
	// +optional
	MaxNovelty float64 `json:"maxNovelty,omitempty"`

	// minConfidence is the k-confidence that rule KConfidence asks for.
	// +kubebuilder:default=0.95
	// +kubebuilder:validation:XValidation:rule="self > 0.0 && self < 1.0",message="must be a share between 0 and 1, such as 0.95"
	// +optional
	MinConfidence float64 `json:"minConfidence,omitempty"`

	// minCoverage is the share of the baseline's behaviour, by traffic, that rule Coverage asks for.
	// +kubebuilder:default=0.95
	// +kubebuilder:validation:XValidation:rule="self > 0.0 && self <= 1.0",message="must be a share above 0 and up to 1, such as 0.95"
	// +optional
	MinCoverage float64 `json:"minCoverage,omitempty"`

	// minTraces is the least number of traces on which rule KConfidence passes,
	// and the least that the baseline has under rule Coverage.
	// +kubebuilder:default=10
	// +kubebuilder:validation:Minimum=1
	// +optional
	MinTraces int64 `json:"minTraces,omitempty"`

	// maxShift is the factor by which the odds of a sequence may differ from
	// the baseline's. The odds of an error may rise by its cube root.
	// +kubebuilder:default=2
	// +kubebuilder:validation:Minimum=1
	// +optional
	MaxShift float64 `json:"maxShift,omitempty"`

	// maxSlowdown is the factor by which an event's median, 90th or 99th
	// percentile may exceed the baseline's. Less than 5 ms more never counts.
	// +kubebuilder:default=1.5
	// +kubebuilder:validation:Minimum=1
	// +optional
	MaxSlowdown float64 `json:"maxSlowdown,omitempty"`

	// allow lists patterns of events whose change is intended; * stands for any
	// text. They are taken out of both sides, with all below them and their time.
	// +kubebuilder:validation:MaxItems=256
	// +kubebuilder:validation:items:MinLength=1
	// +kubebuilder:validation:items:MaxLength=1024
	// +listType=atomic
	// +optional
	Allow []string `json:"allow,omitempty"`

	// warnOnly lists the types of finding that are reported, and do not fail.
	// +kubebuilder:validation:MaxItems=4
	// +listType=atomic
	// +optional
	WarnOnly []FindingType `json:"warnOnly,omitempty"`

	// interval looks at the data again this often. Default: while the verdict
	// is Pending, every minute, and less often while the data does not change.
	// With a target: every minute of a rollout.
	// +kubebuilder:validation:XValidation:rule="duration(self) >= duration('1s')",message="must be a duration of at least 1s, such as 1m"
	// +optional
	Interval *metav1.Duration `json:"interval,omitempty"`

	// deadline is how long the check may stay Pending. After it the reason is
	// DeadlineExceeded, and the verdict follows onDeadline. Default: 1h with a target, else none.
	// +kubebuilder:validation:XValidation:rule="duration(self) >= duration('1s')",message="must be a duration of at least 1s, such as 1h"
	// +optional
	Deadline *metav1.Duration `json:"deadline,omitempty"`

	// onDeadline is Hold, which stays Pending and goes on looking, or Fail.
	// +kubebuilder:default=Hold
	// +optional
	OnDeadline OnDeadline `json:"onDeadline,omitempty"`

	// job says how the Jobs of this check run.
	// +optional
	Job *JobOptions `json:"job,omitempty"`
}

// BaselineLogName returns the name of the baseline's TraceLog, or nothing if there is no baseline.
func (s *ConfidenceCheckSpec) BaselineLogName() string {
	switch {
	case s.Baseline == nil:
		return ""
	case s.Baseline.TraceLogRef == nil:
		return s.TraceLogRef.Name
	default:
		return s.Baseline.TraceLogRef.Name
	}
}

// Novelty is the chance that the next trace shows a sequence not seen so far.
type Novelty struct {
	// traces that hold a sequence found in no other trace or, with a baseline, one that it lacks.
	Traces int64 `json:"traces"`

	// estimate is their share of all traces.
	Estimate float64 `json:"estimate"`

	// upperBound is built for 95% confidence, however often one looks at a growing log.
	UpperBound float64 `json:"upperBound"`
}

// Evidence is what a check's verdict rests on.
type Evidence struct {
	// traces that were judged.
	// +optional
	Traces *int64 `json:"traces,omitempty"`

	// sequences is the number of different runs of k events, start and end markers included.
	// +optional
	Sequences *int64 `json:"sequences,omitempty"`

	// occurrences is the sum, over the sequences, of the traces that hold each.
	// +optional
	Occurrences int64 `json:"occurrences,omitempty"`

	// confidence is the k-confidence of Cohen and Maoz, floored at 0.
	// +optional
	Confidence *float64 `json:"confidence,omitempty"`

	// novelty is the chance that the next trace shows a sequence not seen so far.
	// +optional
	Novelty *Novelty `json:"novelty,omitempty"`

	// tracesNeeded forecasts how many more traces a Pass takes. It is absent
	// when there is no end in sight.
	// +optional
	TracesNeeded *int64 `json:"tracesNeeded,omitempty"`

	// supportedNovelty is the least maxNovelty that these traces would pass,
	// where that is more than the spec allows.
	// +optional
	SupportedNovelty float64 `json:"supportedNovelty,omitempty"`

	Comparison `json:",inline"`

	Hindsight `json:",inline"`
}

// ConfidenceCheckStatus is the verdict and its evidence.
type ConfidenceCheckStatus struct {
	CommonStatus `json:",inline"`
	Release      `json:",inline"`
	Evidence     `json:",inline"`
}

// ConfidenceCheck says whether a log holds enough traces to show how a system
// behaves, and whether it behaves like its baseline.
//
// +kubebuilder:object:root=true
// +kubebuilder:subresource:status
// +kubebuilder:resource:shortName=ccheck,categories=tracegate
// +kubebuilder:printcolumn:name="Verdict",type=string,JSONPath=`.status.verdict`
// +kubebuilder:printcolumn:name="Reason",type=string,JSONPath=`.status.reason`
// +kubebuilder:printcolumn:name="Traces",type=integer,JSONPath=`.status.traces`
// +kubebuilder:printcolumn:name="Novelty",type=number,JSONPath=`.status.novelty.upperBound`
// +kubebuilder:printcolumn:name="Needed",type=integer,JSONPath=`.status.tracesNeeded`
// +kubebuilder:printcolumn:name="Age",type=date,JSONPath=`.metadata.creationTimestamp`
// +kubebuilder:printcolumn:name="Revision",type=string,JSONPath=`.status.revision`,priority=1
// +kubebuilder:printcolumn:name="Confidence",type=number,JSONPath=`.status.confidence`,priority=1
// +kubebuilder:printcolumn:name="Message",type=string,JSONPath=`.status.message`,priority=1
type ConfidenceCheck struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitzero"`

	// spec says which traces to judge, and by what rule.
	Spec ConfidenceCheckSpec `json:"spec"`

	// status is the verdict and its evidence.
	// +kubebuilder:default={"observedGeneration":-1}
	// +structType=atomic
	// +optional
	Status ConfidenceCheckStatus `json:"status,omitzero"`
}

// CommonStatus implements Resource.
func (c *ConfidenceCheck) CommonStatus() *CommonStatus { return &c.Status.CommonStatus }

// JobOptions implements Resource.
func (c *ConfidenceCheck) JobOptions() JobOptions { return ptr.Deref(c.Spec.Job, JobOptions{}) }

// TraceLogNames implements Resource.
func (c *ConfidenceCheck) TraceLogNames() []string {
	name, baseline := c.Spec.TraceLogRef.Name, c.Spec.BaselineLogName()
	if baseline == "" || baseline == name {
		return []string{name}
	}
	return []string{name, baseline}
}

// ConfidenceCheckList is a list of ConfidenceChecks.
//
// +kubebuilder:object:root=true
type ConfidenceCheckList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitzero"`
	Items           []ConfidenceCheck `json:"items"`
}
