package v1alpha1

// Reasons that a finished analysis gives. Those for bad specs and bad data are in internal/problem.
const (
	ReasonProfiled         = "Profiled"
	ReasonMined            = "Mined"
	ReasonEnoughTraces     = "EnoughTraces"
	ReasonNotEnoughTraces  = "NotEnoughTraces"
	ReasonBaselineTooSmall = "BaselineTooSmall"
	ReasonChangeSuspected  = "ChangeSuspected"
	ReasonTimesMissing     = "TimesMissing"
	ReasonNewBehavior      = "NewBehavior"
	ReasonBehaviorChanged  = "BehaviorChanged"
	ReasonSlower           = "Slower"
	ReasonDeadlineExceeded = "DeadlineExceeded"
)
