package analysis

import (
	"context"
	"fmt"

	"tracegate.dev/tracegate/api/v1alpha1"
	"tracegate.dev/tracegate/internal/confidence"
	"tracegate.dev/tracegate/internal/trace"
	"tracegate.dev/tracegate/internal/wording"
)

// check says whether the selected traces are enough and, given a baseline, the same as its.
func (r *run) check(ctx context.Context) (*Result, error) {
	spec := r.Check
	read, err := r.readSides(ctx)
	if err != nil {
		return nil, err
	}
	canary := read.canary
	log := confidence.Describe(canary.counts, read.dictionary)
	result := &Result{
		Digests: read.digests,
		Evidence: &v1alpha1.Evidence{
			Traces: &log.Traces, Sequences: &log.Sequences, Occurrences: log.Occurrences, Confidence: new(roundToNearest(log.KConfidence())),
		},
	}
	judge := judge{spec: spec, log: log, evidence: result.Evidence}
	switch {
	case read.baseline == nil:
		result.Outcome = judge.alone()
	case spec.Rule == v1alpha1.RuleCoverage:
		result.Outcome = judge.coverage(read)
	default:
		result.Outcome = judge.againstBaseline(read, &result.Latencies)
	}
	if log.Traces == 0 && r.Look != nil {
		result.Outcome = Pending(v1alpha1.ReasonNotEnoughTraces, "%s", r.Look.whyNoTraces(read))
	} else if log.Traces == 0 {
		result.Outcome = Pending(v1alpha1.ReasonNotEnoughTraces, "%s", whyNoTraces(canary.stats))
	}
	read.survivors.holdBack(result, spec)
	if r.Look != nil {
		read.pulse.holdBack(result, r.settled(r.Logs[spec.TraceLogRef.Name]), r.Look.Grace)
	}
	result.addCurves(spec, read)
	result.Model = newModel(read.names, read.dictionary, canary.counts, read.baselineCounts())
	return result, nil
}

func pass(format string, args ...any) v1alpha1.Outcome {
	return v1alpha1.Outcome{Verdict: v1alpha1.Pass, Reason: v1alpha1.ReasonEnoughTraces, Message: fmt.Sprintf(format, args...) + "."}
}

func whyNoTraces(stats *trace.Stats) string {
	switch {
	case stats.Traces > 0:
		return fmt.Sprintf("None of the log's %s meets select and is outside allow; send traffic, or correct those", wording.Counted(stats.Traces, "trace"))
	case stats.Skipped[trace.SkippedUnsettled] > 0:
		return "No trace has been quiet for as long as settle asks; wait, or check the clocks if this stays so"
	case stats.Skipped[trace.SkippedBeforeWindow] > 0:
		return "Every trace is older than the window; send traffic, check that traces still arrive, or set spec.fields.timeZone if their times are local"
	case stats.Skipped[trace.SkippedIgnored] > 0:
		return "Every event is ignored; send traffic other than probes, or change the TraceLog's ignore"
	default:
		return "The log holds no traces yet; send traffic"
	}
}
