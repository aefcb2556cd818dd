package v1alpha1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"
)

// Format is the layout of a file.
// +kubebuilder:validation:Enum=Auto;CSV;JSONLines;OTLP;Jaeger;Zipkin;Sequences;XES;Parquet;Slurm;Text
type Format string

// FormatAuto recognises each file by its content.
const FormatAuto Format = "Auto"

// TimeUnit is a unit of time.
// +kubebuilder:validation:Enum=s;ms;us;ns
type TimeUnit string

// Fields says which columns hold what. Usual names are recognised unasked.
type Fields struct {
	// trace is the column whose value is the same for all events of one trace.
	// A file without one is a table of workload units. "@file" makes each file one trace.
	// +kubebuilder:validation:MaxLength=256
	// +optional
	Trace string `json:"trace,omitempty"`

	// event lists the columns that together name an event.
	// +kubebuilder:validation:MaxItems=8
	// +kubebuilder:validation:items:MinLength=1
	// +kubebuilder:validation:items:MaxLength=256
	// +listType=atomic
	// +optional
	Event []string `json:"event,omitempty"`

	// time is the column that says when an event starts. Without one, rows keep file order.
	// +kubebuilder:validation:MaxLength=256
	// +optional
	Time string `json:"time,omitempty"`

	// end is the column that says when an event ends.
	// +kubebuilder:validation:MaxLength=256
	// +optional
	End string `json:"end,omitempty"`

	// duration is the column that says how long an event takes, where there is no end.
	// Its unit is in its name (duration_ms) or in its values (15ms).
	// +kubebuilder:validation:MaxLength=256
	// +optional
	Duration string `json:"duration,omitempty"`

	// span is the column of span ids. With parent, it makes each trace a tree.
	// +kubebuilder:validation:MaxLength=256
	// +optional
	Span string `json:"span,omitempty"`

	// parent is the column of parent span ids.
	// +kubebuilder:validation:MaxLength=256
	// +optional
	Parent string `json:"parent,omitempty"`

	// status is the column that marks an event as an error.
	// +kubebuilder:validation:MaxLength=256
	// +optional
	Status string `json:"status,omitempty"`

	// weight is the column that says how many units a row of a table stands for.
	// +kubebuilder:validation:MaxLength=256
	// +optional
	Weight string `json:"weight,omitempty"`

	// timeUnit is the unit of times that are plain numbers. Default: the one in
	// the column's name, or else the one that the numbers' size suggests.
	// +optional
	TimeUnit TimeUnit `json:"timeUnit,omitempty"`

	// durationUnit is the unit of durations that are plain numbers. Default: the one in the column's name.
	// +optional
	DurationUnit TimeUnit `json:"durationUnit,omitempty"`

	// dateOrder says how to read 01/02/2025. It is needed only if no date in the log shows it.
	// +kubebuilder:validation:Enum=DayFirst;MonthFirst
	// +optional
	DateOrder string `json:"dateOrder,omitempty"`

	// timeZone is that of times which name none, such as America/New_York. Default: UTC.
	// +kubebuilder:validation:MaxLength=64
	// +optional
	TimeZone string `json:"timeZone,omitempty"`
}

// TraceLogSpec says where the data is and how to read it.
// +kubebuilder:validation:XValidation:rule="!has(self.window) || !has(self.settle) || duration(self.settle) < duration(self.window)",message="settle must be shorter than window"
// +kubebuilder:validation:XValidation:rule="!has(self.columns) || self.format in ['Auto', 'CSV', 'Slurm']",message="columns applies only to CSV and Slurm"
// +kubebuilder:validation:XValidation:rule="!has(self.pattern) || !has(self.format) || self.format in ['Auto', 'Text']",message="pattern needs the format Text or Auto"
type TraceLogSpec struct {
	// source says where the bytes come from. Set exactly one of its fields.
	Source Source `json:"source"`

	// format of the files. Auto recognises each file by its content, and
	// gzip and zstd are recognised under every format.
	// +kubebuilder:default=Auto
	// +optional
	Format Format `json:"format,omitempty"`

	// columns names, in order, the columns of CSV or Slurm files that have no header.
	// +kubebuilder:validation:MaxItems=512
	// +kubebuilder:validation:items:MinLength=1
	// +kubebuilder:validation:items:MaxLength=256
	// +listType=set
	// +optional
	Columns []string `json:"columns,omitempty"`

	// pattern is a regular expression (RE2) for the lines of a text log. Its named
	// groups, such as (?P<trace>\w+), are the columns. logfmt needs none.
	// +kubebuilder:validation:MaxLength=4096
	// +optional
	Pattern string `json:"pattern,omitempty"`

	// fields says which columns hold what. Usual names are recognised unasked,
	// and status.fields says which were used.
	// +optional
	Fields Fields `json:"fields,omitzero"`

	// ignore lists patterns of events to leave out; * stands for any text. A
	// span is left out with all below it. Default for spans: health and metrics
	// probes. An empty list keeps everything.
	// +kubebuilder:validation:MaxItems=256
	// +kubebuilder:validation:items:MinLength=1
	// +kubebuilder:validation:items:MaxLength=1024
	// +listType=atomic
	// +optional
	Ignore []string `json:"ignore,omitzero"`

	// window marks the data as live, and reads at most this far back from now.
	// +kubebuilder:validation:XValidation:rule="duration(self) >= duration('1s')",message="must be a duration of at least 1s, such as 1h"
	// +optional
	Window *metav1.Duration `json:"window,omitempty"`

	// settle marks the data as live: a trace counts once it has been quiet this
	// long. Default with a window: 30s, or half the window if that is less.
	// +kubebuilder:validation:XValidation:rule="duration(self) >= duration('0s')",message="must be a duration, such as 30s"
	// +optional
	Settle *metav1.Duration `json:"settle,omitempty"`

	// interval profiles the data again this often; what refers to this log runs
	// again when the data has changed. Default: only when the spec changes.
	// +kubebuilder:validation:XValidation:rule="duration(self) >= duration('1s')",message="must be a duration of at least 1s, such as 5m"
	// +optional
	Interval *metav1.Duration `json:"interval,omitempty"`

	// job says how the Jobs that profile this log run.
	// +optional
	Job *JobOptions `json:"job,omitempty"`
}

// Profile describes the data of a TraceLog.
type Profile struct {
	// format that the files have.
	// +optional
	Format string `json:"format,omitempty"`

	// shape is Flat (sequences of events), Spans (trees) or Table (workload units).
	// +optional
	Shape string `json:"shape,omitempty"`

	// fields are the columns that were used.
	// +optional
	Fields Fields `json:"fields,omitzero"`

	// files that were read.
	// +optional
	Files int64 `json:"files,omitempty"`

	// rows that were read.
	// +optional
	Rows int64 `json:"rows,omitempty"`

	// traces that count.
	// +optional
	Traces int64 `json:"traces,omitempty"`

	// events in those traces.
	// +optional
	Events int64 `json:"events,omitempty"`

	// distinctEvents is the number of different event names.
	// +optional
	DistinctEvents int64 `json:"distinctEvents,omitempty"`

	// skipped counts what was left out, by cause.
	// +optional
	Skipped map[string]int64 `json:"skipped,omitempty"`

	// from is the time of the first event.
	// +optional
	From *metav1.Time `json:"from,omitempty"`

	// to is the time of the last event.
	// +optional
	To *metav1.Time `json:"to,omitempty"`

	// digest changes when the data does.
	// +optional
	Digest string `json:"digest,omitempty"`
}

// TraceLogStatus describes the data as the latest run found it.
type TraceLogStatus struct {
	CommonStatus `json:",inline"`
	Profile      `json:",inline"`
}

// TraceLog says where traces or workload records are, and how to read them.
// ConfidenceChecks and InvariantSets refer to it by name.
//
// +kubebuilder:object:root=true
// +kubebuilder:subresource:status
// +kubebuilder:resource:shortName=tlog,categories=tracegate
// +kubebuilder:printcolumn:name="Ready",type=string,JSONPath=`.status.conditions[?(@.type=="Ready")].status`
// +kubebuilder:printcolumn:name="Reason",type=string,JSONPath=`.status.reason`
// +kubebuilder:printcolumn:name="Format",type=string,JSONPath=`.status.format`
// +kubebuilder:printcolumn:name="Rows",type=integer,JSONPath=`.status.rows`
// +kubebuilder:printcolumn:name="Traces",type=integer,JSONPath=`.status.traces`
// +kubebuilder:printcolumn:name="Age",type=date,JSONPath=`.metadata.creationTimestamp`
// +kubebuilder:printcolumn:name="Message",type=string,JSONPath=`.status.message`,priority=1
type TraceLog struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitzero"`

	// spec says where the data is and how to read it.
	Spec TraceLogSpec `json:"spec"`

	// status describes the data as the latest run found it.
	// +kubebuilder:default={"observedGeneration":-1}
	// +structType=atomic
	// +optional
	Status TraceLogStatus `json:"status,omitzero"`
}

// CommonStatus implements Resource.
func (l *TraceLog) CommonStatus() *CommonStatus { return &l.Status.CommonStatus }

// JobOptions implements Resource.
func (l *TraceLog) JobOptions() JobOptions { return ptr.Deref(l.Spec.Job, JobOptions{}) }

// TraceLogNames implements Resource. A TraceLog reads its own data.
func (l *TraceLog) TraceLogNames() []string { return []string{l.Name} }

// TraceLogList is a list of TraceLogs.
//
// +kubebuilder:object:root=true
type TraceLogList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitzero"`
	Items           []TraceLog `json:"items"`
}
