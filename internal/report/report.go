// Package report writes verdicts and their evidence for people and for CI.
package report

import (
	"tracegate.dev/tracegate/api/v1alpha1"
	"tracegate.dev/tracegate/internal/analysis"
)

// Item is a resource with its status, and the stored result behind that status.
type Item struct {
	Resource v1alpha1.Resource
	// Result may be nil or lack parts, as after a fault.
	Result *analysis.Result
}

// Options say how a report is written.
type Options struct {
	// TraceURL is the http or https address of a trace in the user's viewer, with {traceID} for its id.
	TraceURL string
}
