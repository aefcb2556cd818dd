package controllers

import (
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"tracegate.dev/tracegate/api/v1alpha1"
)

// kind is all that the run lifecycle needs to know of one kind of resource.
type kind struct {
	name    string
	empty   func() v1alpha1.Resource
	newList func() client.ObjectList
	policy  func(v1alpha1.Resource) policy
}

// policy is a resource's say in when it runs.
type policy struct {
	// interval is the time from one result to the next run, or 0 for no next run.
	interval time.Duration
	// deadline is how long the verdict may be Pending, or 0 for ever.
	deadline time.Duration
	// overdue is the outcome after that. A Fail ends all runs.
	overdue v1alpha1.Outcome
}

var traceLogs = kind{
	name:    "TraceLog",
	empty:   func() v1alpha1.Resource { return &v1alpha1.TraceLog{} },
	newList: func() client.ObjectList { return &v1alpha1.TraceLogList{} },
	policy: func(resource v1alpha1.Resource) policy {
		return policy{interval: duration(resource.(*v1alpha1.TraceLog).Spec.Interval)}
	},
}

var confidenceChecks = kind{
	name:    "ConfidenceCheck",
	empty:   func() v1alpha1.Resource { return &v1alpha1.ConfidenceCheck{} },
	newList: func() client.ObjectList { return &v1alpha1.ConfidenceCheckList{} },
	policy:  func(resource v1alpha1.Resource) policy { return checkPolicy(resource.(*v1alpha1.ConfidenceCheck)) },
}

var invariantSets = kind{
	name:    "InvariantSet",
	empty:   func() v1alpha1.Resource { return &v1alpha1.InvariantSet{} },
	newList: func() client.ObjectList { return &v1alpha1.InvariantSetList{} },
	policy: func(resource v1alpha1.Resource) policy {
		return policy{interval: monitorInterval(resource.(*v1alpha1.InvariantSet))}
	},
}

// monitorInterval has a look that could not read its log repeated as a failed run is.
func monitorInterval(set *v1alpha1.InvariantSet) time.Duration {
	monitor, run := set.Spec.Monitor, set.Status.Run
	if monitor == nil {
		return 0
	}
	if _, read := run.Digests[monitor.TraceLogRef.Name]; !read && set.Status.Reason == v1alpha1.ReasonStale {
		return min(monitor.Interval.Duration, doubled(firstRetry, run.Repeats, longestRetry))
	}
	return monitor.Interval.Duration
}

func duration(optional *metav1.Duration) time.Duration {
	if optional == nil {
		return 0
	}
	return optional.Duration
}
