package v1alpha1

// Reasons that the operator gives while a resource waits for its result.
const (
	ReasonQueued  = "Queued"
	ReasonRunning = "Running"
	ReasonOverdue = "Overdue"
)

// Reasons that the operator gives when a Job cannot start, or ends without a result.
const (
	ReasonImagePullFailed   = "ImagePullFailed"
	ReasonUnschedulable     = "Unschedulable"
	ReasonVolumeUnavailable = "VolumeUnavailable"
	ReasonQuotaExceeded     = "QuotaExceeded"
	ReasonJobRefused        = "JobRefused"
	ReasonNameConflict      = "NameConflict"
	ReasonStartTimedOut     = "StartTimedOut"
	ReasonTimedOut          = "TimedOut"
	ReasonOutOfMemory       = "OutOfMemory"
	ReasonInterrupted       = "Interrupted"
	ReasonWorkerFailed      = "WorkerFailed"
	ReasonResultInvalid     = "ResultInvalid"
)
