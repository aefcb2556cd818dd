package analysis

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"tracegate.dev/tracegate/api/v1alpha1"
	"tracegate.dev/tracegate/internal/problem"
	"tracegate.dev/tracegate/internal/source"
	"tracegate.dev/tracegate/internal/trace"
	"tracegate.dev/tracegate/internal/wording"
)

// The attributes by which OpenTelemetry names a pod.
const (
	PodKey       = source.PodKey
	namespaceKey = "k8s.namespace.name"
)

const addPodName = "add the processor k8sattributes to the collector's traces pipeline, before batch and with " + PodKey +
	" under extract.metadata, or write spec.select with $(revision)"

// AttemptLook confines a check to one attempt of a rollout. Its log is live, and its window does not apply.
type AttemptLook struct {
	// Start is that of the attempt. A pod's warm-up begins with its first trace after it.
	Start  time.Time     `json:"start"`
	Warmup time.Duration `json:"warmup"`
	// From and BaselineFrom are the moments from which each side's traces count.
	From         time.Time `json:"from"`
	BaselineFrom time.Time `json:"baselineFrom"`
	// Grace is how long the new pods may be silent, however busy they were.
	Grace time.Duration `json:"grace"`
	// Namespace is set where pods are selected by name, which another namespace's may share.
	Namespace string `json:"namespace,omitempty"`
}

// Looked says when a look took place.
type Looked struct {
	// Until is the moment after which it left traces out.
	Until time.Time `json:"until"`
	// Finished is when it had its result.
	Finished time.Time `json:"finished"`
}

func (r *run) look(ctx context.Context) (*Result, error) {
	began := time.Now()
	result, err := r.check(ctx)
	if err != nil {
		return explainLook(err)
	}
	result.Looked = Looked{Until: r.settled(r.Logs[r.Check.TraceLogRef.Name]), Finished: r.Now.Add(time.Since(began))}
	return result, nil
}

// lookAt returns the look if it applies to a log. A baseline in another log is read as that says.
func (r *run) lookAt(name string) *AttemptLook {
	if r.Look == nil || name != r.Check.TraceLogRef.Name {
		return nil
	}
	return r.Look
}

func (l *AttemptLook) confine(options *trace.Options) {
	options.From = l.Start
	if l.BaselineFrom.Before(l.Start) {
		options.From = l.BaselineFrom
	}
	options.Warmup = trace.Warmup{Column: PodKey, From: l.Start, Length: l.Warmup}
}

func isOnPod(term v1alpha1.Term) bool { return term.Key == PodKey }

// since narrows a selection to the traces that start at a moment or later, and are not left out.
func since(selected selection, from time.Time, leftOut func(*trace.Trace) bool) selection {
	return func(whole *trace.Trace, visit trace.Visitor) error {
		return selected(whole, func(t *trace.Trace) error {
			if t.Events[0].Start < from.UnixNano() || leftOut != nil && leftOut(t) {
				return nil
			}
			return visit(t)
		})
	}
}

// explainLook takes a log that is not there yet for one without traffic, and says how traces get their pod's name.
func explainLook(err error) (*Result, error) {
	cause, known := errors.AsType[*problem.Error](err)
	switch {
	case !known:
	case cause.Reason == problem.SourceNotFound || cause.Reason == problem.SourceEmpty || cause.Reason == problem.NoData:
		return &Result{
			Outcome:  Pending(v1alpha1.ReasonNotEnoughTraces, "There are no traces yet; send traffic, and if that does not help: %s", cause.Message),
			Evidence: &v1alpha1.Evidence{Traces: new(int64(0))},
		}, nil
	case cause.Reason == problem.MissingColumn && strings.Contains(cause.Message, " "+strconv.Quote(PodKey)+" (its columns"):
		return nil, problem.New(problem.MissingColumn, "The traces lack %s, which tells new pods from stable ones; %s.", PodKey, addPodName)
	}
	return nil, err
}

func (l *AttemptLook) whyNoTraces(read *sides) string {
	switch stats := read.canary.stats; {
	case stats.Traces == 0 && stats.Skipped[trace.SkippedUnsettled] > 0:
		return whyNoTraces(stats)
	case stats.Traces == 0 && stats.Skipped[trace.SkippedBeforeWindow] > 0:
		return "Every trace is older than this attempt; send traffic, check that traces still arrive, or set spec.fields.timeZone if their times are local"
	case stats.Traces > 0 && l.Namespace != "" && read.baseline.counts.Traces == 0:
		return fmt.Sprintf("None of the log's %s has the %s of a new or a stable pod; send them traffic or, if they have some, %s",
			wording.Counted(stats.Traces, "trace"), PodKey, addPodName)
	default:
		return fmt.Sprintf("The new pods have no traces yet, past a warm-up of %s; send them traffic", l.Warmup)
	}
}
