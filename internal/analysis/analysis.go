// Package analysis turns a spec and its data into a result. It is the one
// entry that Jobs and the CLI share.
package analysis

import (
	"context"
	"fmt"
	"strings"
	"time"

	"tracegate.dev/tracegate/api/v1alpha1"
	"tracegate.dev/tracegate/internal/invariant/workload"
	"tracegate.dev/tracegate/internal/ktails"
	"tracegate.dev/tracegate/internal/problem"
	"tracegate.dev/tracegate/internal/shard"
	"tracegate.dev/tracegate/internal/source"
	"tracegate.dev/tracegate/internal/source/kube"
)

// Request is all that a run needs but the data. Specs have the CRDs' defaults applied.
type Request struct {
	// Logs holds the spec of each TraceLog that the run reads, by name.
	Logs map[string]v1alpha1.TraceLogSpec `json:"logs"`

	// Exactly one of these says what to do.
	Profile string                        `json:"profile,omitempty"`
	Check   *v1alpha1.ConfidenceCheckSpec `json:"check,omitempty"`
	Set     *v1alpha1.InvariantSetSpec    `json:"set,omitempty"`

	// Look goes with a Check that has a target.
	Look *AttemptLook `json:"look,omitempty"`

	// These go with Set: what a set mined now is for, and what the run before has left, if anything.
	Origin Origin `json:"origin,omitempty"`
	Kept   *Kept  `json:"kept,omitempty"`
}

// NewRequest returns the request for a resource. find returns the TraceLog of
// a name in the resource's namespace, or nil.
func NewRequest(resource v1alpha1.Resource, find func(name string) *v1alpha1.TraceLog) (Request, error) {
	return NextRequest(resource, nil, find)
}

// NextRequest is NewRequest for a resource whose earlier runs may have kept something.
func NextRequest(resource v1alpha1.Resource, kept *Kept, find func(name string) *v1alpha1.TraceLog) (Request, error) {
	names := resource.TraceLogNames()
	request := Request{Logs: map[string]v1alpha1.TraceLogSpec{}}
	switch resource := resource.(type) {
	case *v1alpha1.TraceLog:
		request.Profile = resource.Name
		request.Logs[resource.Name] = resource.Spec
		return request, nil
	case *v1alpha1.ConfidenceCheck:
		request.Check = resource.Spec.DeepCopy()
	case *v1alpha1.InvariantSet:
		if err := checkAppliedPins(resource); err != nil {
			return Request{}, err
		}
		request.Set, request.Origin, request.Kept = resource.Spec.DeepCopy(), OriginOf(resource), kept
		if request.Frozen() {
			names = nil
			if monitor := resource.Spec.Monitor; monitor != nil {
				names = []string{monitor.TraceLogRef.Name}
			}
		}
	}
	for _, name := range names {
		log := find(name)
		if log == nil {
			return Request{}, problem.New(problem.TraceLogNotFound,
				"There is no TraceLog %q in this namespace; create it, or correct traceLogRef.", name)
		}
		request.Logs[name] = log.Spec
	}
	return request, nil
}

// Environment is the world in which a run takes place.
type Environment struct {
	Mounts source.Mounts
	// Cluster is nil where the run may not read one.
	Cluster *kube.Namespace
	// Now is the moment from which windows reach back.
	Now time.Time
	// Once says that no run follows, so a monitor does not wait for consecutive looks.
	Once bool
	// Progress, if set, is told the number of rows read so far, from any goroutine.
	Progress func(rows int64)
	// Shards, if set, is the group that shares the work. Each of them gets the whole result.
	Shards shard.Group
}

// Result is what a run found. It is stored as JSON.
type Result struct {
	v1alpha1.Outcome
	// Digests says what data was read, by TraceLog. It compares with a TraceLog's status.digest.
	Digests map[string]string `json:"digests"`

	// One of these is set, as in the request.
	Profile  *v1alpha1.Profile  `json:"profile,omitempty"`
	Evidence *v1alpha1.Evidence `json:"evidence,omitempty"`
	Mining   *v1alpha1.Mining   `json:"mining,omitempty"`

	// Abstraction comes with Mining, which has the gist of it.
	Abstraction *workload.Report `json:"abstraction,omitempty"`

	// Kept comes with Mining, for the next run.
	Kept *Kept `json:"kept,omitempty"`

	// Model comes with Evidence. It is too large for status.
	Model *ktails.Model `json:"model,omitempty"`

	// Details goes with Mining, if this run has mined.
	Details *MiningDetails `json:"details,omitempty"`
	// Monitored is the same of the monitored log, for a set of rules.
	Monitored *MiningDetails `json:"monitored,omitempty"`

	// Looked answers a Look.
	Looked Looked `json:"looked,omitzero"`

	// Curves goes with Evidence.
	Curves *Curves `json:"curves,omitempty"`
	// Latencies are those of the Slower findings.
	Latencies []Durations `json:"latencies,omitempty"`
}

// Pending returns an outcome of that verdict, whose message ends with one full stop.
func Pending(reason, format string, args ...any) v1alpha1.Outcome {
	return v1alpha1.Outcome{Verdict: v1alpha1.Pending, Reason: reason, Message: strings.TrimSuffix(fmt.Sprintf(format, args...), ".") + "."}
}

// Run reads the data and answers the request. A bad spec or bad data gives a *problem.Error.
func Run(ctx context.Context, request Request, environment Environment) (result *Result, err error) {
	err = shard.Together(ctx, environment.Shards, func(group shard.Group) error {
		environment.Shards = group
		result, err = runPart(ctx, request, environment)
		return err
	})
	if err != nil {
		return nil, err
	}
	return result, nil
}

func runPart(ctx context.Context, request Request, environment Environment) (*Result, error) {
	request.Logs = withServiceDefaults(request.Logs)
	run := &run{Request: request, Environment: environment, spool: &source.Spool{}, turnovers: map[string][]kube.Turnover{}}
	defer run.spool.Close()
	switch {
	case request.Look != nil:
		return run.look(ctx)
	case request.Check != nil && request.Check.Target != nil:
		return nil, problem.New(problem.InvalidSpec,
			"Only the operator can follow a target; apply the check to a cluster, or replace target by select and baseline.")
	case request.Check != nil:
		return run.check(ctx)
	case request.Set != nil:
		return run.mine(ctx)
	default:
		return run.profile(ctx)
	}
}

type run struct {
	Request
	Environment
	spool *source.Spool
	// turnovers are those of the Pods whose logs have been read, by TraceLog.
	turnovers map[string][]kube.Turnover
}
