package v1alpha1

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

// RunPhase says how far the latest run has come.
type RunPhase string

// The phases.
const (
	RunQueued    RunPhase = "Queued"
	RunRunning   RunPhase = "Running"
	RunBlocked   RunPhase = "Blocked"
	RunSucceeded RunPhase = "Succeeded"
	RunFailed    RunPhase = "Failed"
	RunExpired   RunPhase = "Expired"
	RunIdle      RunPhase = "Idle"
)

// RunStatus is the operator's record of the latest Job.
type RunStatus struct {
	// number counts the runs of this resource, and names the Job.
	Number int64 `json:"number"`

	// phase is Queued (no Job yet), Running, Blocked (the Job cannot start),
	// Succeeded, Failed, Expired (the deadline has ended all runs) or Idle (no rollout needs a look).
	Phase RunPhase `json:"phase"`

	// id marks what the worker of this run writes.
	// +optional
	ID string `json:"id,omitempty"`

	// job is the name of the Job. It is deleted once its result is in this status.
	// +optional
	Job string `json:"job,omitempty"`

	// configMap is the name of the ConfigMap that holds the last good result.
	// +optional
	ConfigMap string `json:"configMap,omitempty"`

	// setConfigMap is the name of the ConfigMap that holds an InvariantSet's set.
	// +optional
	SetConfigMap string `json:"setConfigMap,omitempty"`

	// mined says for which mining fields and remine annotation that set was mined.
	// +optional
	Mined string `json:"mined,omitempty"`

	// trigger is the value of the annotation tracegate.dev/run that this status answers.
	// +optional
	Trigger string `json:"trigger,omitempty"`

	// inputs changes with the spec, the specs of the TraceLogs, the trigger and the attempt.
	Inputs string `json:"inputs"`

	// settings changes with the operator's worker image and Job defaults.
	// +optional
	Settings string `json:"settings,omitempty"`

	// pendingSince is the moment from which a deadline counts.
	// +optional
	PendingSince metav1.MicroTime `json:"pendingSince,omitzero"`

	// startTime is when the Job was made.
	// +optional
	StartTime metav1.MicroTime `json:"startTime,omitzero"`

	// finished is the number of the latest run that has ended.
	// +optional
	Finished int64 `json:"finished,omitempty"`

	// finishTime is when that run ended.
	// +optional
	FinishTime metav1.MicroTime `json:"finishTime,omitzero"`

	// resultTime is when the worker of the last result ended. A result's age counts from then.
	// +optional
	ResultTime metav1.MicroTime `json:"resultTime,omitzero"`

	// rows that a long run has read so far, summed over its shards.
	// +optional
	Rows int64 `json:"rows,omitempty"`

	// failures counts the runs in a row that gave no result.
	// +optional
	Failures int32 `json:"failures,omitempty"`

	// failure is the reason why the last of them gave none.
	// +optional
	Failure string `json:"failure,omitempty"`

	// digests says what data the last result rests on, by TraceLog.
	// +optional
	Digests map[string]string `json:"digests,omitempty"`

	// repeats counts the results in a row that found the data unchanged.
	// +optional
	Repeats int32 `json:"repeats,omitempty"`

	// sources has the version that each ConfigMap of data had when the run started, or "" if it was missing.
	// +optional
	Sources map[string]string `json:"sources,omitempty"`

	// logs is what each TraceLog reported when the run started.
	// +optional
	Logs map[string]LogReport `json:"logs,omitempty"`
}

// LogReport is what a TraceLog said of its data at one moment.
type LogReport struct {
	// run is the number of the TraceLog's run that said so.
	// +optional
	Run int64 `json:"run,omitempty"`

	// digest of the data, if it had been read.
	// +optional
	Digest string `json:"digest,omitempty"`

	// stalled is true if the data could not be read.
	// +optional
	Stalled bool `json:"stalled,omitempty"`
}

// Active says whether the run has a Job whose result is awaited.
func (r *RunStatus) Active() bool { return r.Phase == RunRunning || r.Phase == RunBlocked }
