package metrics

import (
	"cmp"

	"github.com/prometheus/client_golang/prometheus"

	"tracegate.dev/tracegate/api/v1alpha1"
	"tracegate.dev/tracegate/internal/status"
)

// families are all that describe has made.
var families []*prometheus.Desc

func describe(name, help string, labels ...string) *prometheus.Desc {
	family := prometheus.NewDesc("tracegate_"+name, help, append([]string{"kind", "namespace", "name"}, labels...), nil)
	families = append(families, family)
	return family
}

var (
	verdict    = describe("verdict", "1, under the present verdict and reason.", "verdict", "reason")
	stalled    = describe("stalled", "1 while the condition Stalled is true.")
	resultTime = describe("result_timestamp_seconds", "When the run behind the present result ended.")
	interval   = describe("interval_seconds", "The time from one result to the next run, if runs never end.")
	runs       = describe("runs_total", "Runs started.")
	failedRuns = describe("consecutive_failed_runs", "Runs in a row that gave no result.")
	runPhase   = describe("run_phase", "1, under the phase of the latest run.", "phase")

	attemptPhase = describe("attempt_phase", "1, under the phase of the target's latest rollout.", "phase")
	lastFailure  = describe("last_failure_timestamp_seconds", "When a rollout failed, until a later one passes.", "reason")

	traces       = describe("traces", "Traces judged or profiled.")
	tracesNeeded = describe("traces_needed", "How many more traces a Pass is forecast to take.")
	confidence   = describe("confidence_ratio", "The k-confidence.")
	novelty      = describe("novelty_ratio", "The estimated chance that the next trace shows something new.")
	noveltyBound = describe("novelty_upper_bound_ratio", "The 95% upper bound of that chance.")
	maxNovelty   = describe("max_novelty_ratio", "The upper bound at which rule Novelty passes.")

	violations      = describe("violation_ratio", "The share of units that match no invariant.")
	minedViolations = describe("mined_violation_ratio", "That share in the mined log.")
	units           = describe("monitored_units", "Units that the monitor judged.")
	newClasses      = describe("new_classes", "Classes in the monitored log that the mined log lacks.")
)

// series writes the series of one resource in one family. A figure that its status lacks has none.
type series struct {
	out      chan<- prometheus.Metric
	family   *prometheus.Desc
	kind     string
	resource v1alpha1.Resource
}

func (s series) put(desc *prometheus.Desc, kind prometheus.ValueType, value float64, labels ...string) {
	if desc == s.family {
		names := []string{s.kind, s.resource.GetNamespace(), s.resource.GetName()}
		s.out <- prometheus.MustNewConstMetric(desc, kind, value, append(names, labels...)...)
	}
}

func (s series) gauge(desc *prometheus.Desc, value float64, labels ...string) {
	s.put(desc, prometheus.GaugeValue, value, labels...)
}

func optional[T int64 | float64](s series, desc *prometheus.Desc, value *T) {
	if value != nil {
		s.gauge(desc, float64(*value))
	}
}

func oneIf(condition bool) float64 {
	if condition {
		return 1
	}
	return 0
}

func (s series) collect() {
	common := s.resource.CommonStatus()
	if common.Run != nil {
		s.put(runs, prometheus.CounterValue, float64(common.Run.Number))
	}
	if check, ok := s.resource.(*v1alpha1.ConfidenceCheck); ok {
		s.release(check.Status.Release)
	}
	if common.ObservedGeneration != s.resource.GetGeneration() {
		// The status answers an earlier spec, so its Pass does not count.
		s.gauge(verdict, 1, string(v1alpha1.Pending), v1alpha1.ReasonQueued)
		return
	}
	s.gauge(verdict, 1, cmp.Or(string(common.Verdict), "None"), common.Reason)
	s.gauge(stalled, oneIf(status.Stalled(s.resource)))
	if common.Run != nil {
		s.run(common.Run)
	}
	switch resource := s.resource.(type) {
	case *v1alpha1.TraceLog:
		s.traceLog(resource)
	case *v1alpha1.ConfidenceCheck:
		s.check(resource)
	case *v1alpha1.InvariantSet:
		s.invariantSet(resource)
	}
}

func (s series) run(run *v1alpha1.RunStatus) {
	s.gauge(runPhase, 1, string(run.Phase))
	s.gauge(failedRuns, float64(run.Failures))
	if run.Finished > 0 && run.Failures == 0 {
		s.gauge(resultTime, float64(run.FinishTime.Unix()))
	}
}

func (s series) release(release v1alpha1.Release) {
	if release.Attempt != nil {
		s.gauge(attemptPhase, 1, string(release.Attempt.Phase))
	}
	if failure := release.LastFailure; failure != nil {
		s.gauge(lastFailure, float64(failure.Time.Unix()), failure.Reason)
	}
}

func (s series) traceLog(log *v1alpha1.TraceLog) {
	if log.Spec.Interval != nil {
		s.gauge(interval, log.Spec.Interval.Seconds())
	}
	if log.Status.Digest != "" {
		s.gauge(traces, float64(log.Status.Traces))
	}
}

func (s series) check(check *v1alpha1.ConfidenceCheck) {
	spec, evidence, run := check.Spec, check.Status.Evidence, check.Status.Run
	if spec.Interval != nil && spec.Target == nil && run != nil && run.Phase != v1alpha1.RunExpired {
		s.gauge(interval, spec.Interval.Seconds())
	}
	if spec.Rule == v1alpha1.RuleNovelty {
		s.gauge(maxNovelty, spec.MaxNovelty)
	}
	optional(s, traces, evidence.Traces)
	optional(s, tracesNeeded, evidence.TracesNeeded)
	optional(s, confidence, evidence.Confidence)
	if evidence.Novelty != nil {
		s.gauge(novelty, evidence.Novelty.Estimate)
		s.gauge(noveltyBound, evidence.Novelty.UpperBound)
	}
}

func (s series) invariantSet(set *v1alpha1.InvariantSet) {
	if set.Spec.Monitor != nil {
		s.gauge(interval, set.Spec.Monitor.Interval.Seconds())
	}
	if found := set.Status.Violations; found != nil {
		s.gauge(violations, found.Share)
	}
	if look := set.Status.Monitor; look != nil {
		s.gauge(minedViolations, look.MinedViolationShare)
		s.gauge(units, float64(look.Units))
		s.gauge(newClasses, float64(look.NewClassCount))
	}
}
