package analysis

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"tracegate.dev/tracegate/api/v1alpha1"
	"tracegate.dev/tracegate/internal/invariant"
	"tracegate.dev/tracegate/internal/invariant/monitor"
	"tracegate.dev/tracegate/internal/invariant/workload"
	"tracegate.dev/tracegate/internal/problem"
	"tracegate.dev/tracegate/internal/trace"
	"tracegate.dev/tracegate/internal/wording"
)

// The lists in status.monitor get this many bytes of JSON.
const (
	newClassBytes   = 2 << 10
	risenClassBytes = 768
)

// Look is what a monitor remembers of its looks so far.
type Look struct {
	Log string `json:"log"`
	// Digest is that of the files at the last look, and Selection that of the units which select kept.
	Digest    string `json:"digest"`
	Selection string `json:"selection"`
	// NewData is when a look first met the data as it is now, and Changed says that it has been otherwise.
	NewData time.Time `json:"newData"`
	Changed bool      `json:"changed,omitempty"`
	Failed  int32     `json:"failed"`
	// Newest is the latest time in a log whose times may lag, and Advanced is when a look last found that it had risen.
	Newest   time.Time `json:"newest,omitzero"`
	Advanced time.Time `json:"advanced,omitzero"`
}

// next returns the memory after a look. Rows that select leaves out are no new data.
func (l Look) next(log, digest, selection string, selects, faulty bool, now time.Time) Look {
	if l.Log != log {
		l = Look{Log: log}
	}
	if l.Digest != digest && (!selects || l.Selection != selection) {
		l.NewData, l.Changed, l.Failed = now, l.Digest != "", l.Failed+1
	}
	l.Digest, l.Selection, l.Failed = digest, selection, max(l.Failed, 1)
	if !faulty {
		l.Failed = 0
	}
	return l
}

// withLabelColumn returns a schema whose last attribute is the label, so that each kind of failure has its own patterns.
func withLabelColumn(schema *workload.Schema) *workload.Schema {
	wider := *schema
	if schema.Label != "" {
		wider.Columns = append(slices.Clone(schema.Columns), workload.Column{Name: schema.Label, Category: true})
	}
	return &wider
}

// monitor gives a result its verdict, and the figures of the monitored log.
func (r *run) monitor(ctx context.Context, result *Result, accepted acceptance) error {
	spec, set, mining := r.Set.Monitor, new(*result.Kept.Set), result.Mining
	if set.Rules != nil {
		set.Rules = new(*set.Rules) // The new events of this look are not kept.
	}
	mining.Violations, mining.Validation = nil, nil
	read, err := r.readMonitoredTogether(ctx, set, result.Digests)
	if cause, ok := errors.AsType[*problem.Error](err); ok && ctx.Err() == nil {
		result.Outcome = Pending(v1alpha1.ReasonStale, "The monitored log cannot be judged: %s", cause.Message)
		return nil
	} else if err != nil {
		return err
	}
	selection := hashOf([]any{read.log.Fingerprint(), read.stats.To})
	excused := set.excused(accepted.rules)
	log := read.log.Excusing(excused)
	found := monitor.Compare(set.Baseline.Excusing(excused), log, accepted.matches, spec.Tolerance)
	if set.Rules != nil {
		limits, ruleOf := set.maxShares()
		found.Enforce(log, limits, ruleOf)
		result.Monitored = set.ruleDetails(log.Without(accepted.matches))
	}
	look := result.Kept.Look.next(spec.TraceLogRef.Name, read.stats.Digest, selection, len(r.Set.Select) > 0, found.Fault != nil, r.stamp())
	if read.lag > 0 {
		look.advance(read.stats.To, r.stamp())
	}
	newData := r.lastSignOfLife(read, look)
	result.Kept.Look, result.Outcome = look, r.unlessStale(read.recent.holdBack(r.judgeLook(set, found, look), spec.Tolerance), newData)
	mining.Monitor = set.monitoring(found, look, newData)
	set.describeMonitored(mining, log.Without(accepted.matches))
	return nil
}

// monitored is what a look has read.
type monitored struct {
	log      *monitor.Log
	stats    *trace.Stats
	modified time.Time
	zone     *time.Location
	lag      time.Duration
	recent   *afterTurnover
}

func (r *run) readMonitored(ctx context.Context, set *Learned, digests map[string]string) (*monitored, error) {
	name := r.Set.Monitor.TraceLogRef.Name
	log, err := r.open(ctx, name)
	if err != nil {
		return nil, err
	}
	judged, stats, err := r.judgeUnits(ctx, log, set)
	if err != nil {
		return nil, err
	}
	if digests[name] = stats.Digest; len(judged.Rows) == 0 {
		return nil, problem.New(problem.NoData, "It holds no units; check what writes it, its window and fields.timeZone, and select.")
	}
	recent, err := r.readAfterTurnover(ctx, log, *set, stats)
	return &monitored{judged, stats, log.Modified(), cmp.Or(log.Fields.Zone, time.UTC), log.Lag(), recent}, err
}

func (r *run) judgeUnits(ctx context.Context, log *trace.Log, set *Learned) (*monitor.Log, *trace.Stats, error) {
	if set.Rules != nil {
		return r.readRuled(ctx, log, set, r.Set.Select)
	}
	return r.readMatched(ctx, log, set, r.Set.Select)
}

// readMatched judges the monitored log by a kept set of matches.
func (r *run) readMatched(ctx context.Context, log *trace.Log, set *Learned, terms []v1alpha1.Term) (*monitor.Log, *trace.Stats, error) {
	units, err := r.readFitted(ctx, log, withLabelColumn(set.Schema), terms)
	if err != nil {
		return nil, nil, err
	}
	return monitor.NewLog(units.table, set.Baseline.Labelled, set.Selected), units.stats, nil
}

func (r *run) judgeLook(set *Learned, found monitor.Comparison, look Look) v1alpha1.Outcome {
	spec := r.Set.Monitor
	switch {
	case found.Fault != nil && look.Failed < spec.Consecutive && !r.Once:
		return Pending(v1alpha1.ReasonChangeSuspected, "%s, at %d of the %d looks in a row that give Fail; wait for new data.",
			set.tell(found.Fault), look.Failed, spec.Consecutive)
	case found.Fault != nil:
		reason := v1alpha1.ReasonInvariantsViolated
		if found.Fault.New {
			reason = v1alpha1.ReasonNewViolationClass
		}
		return v1alpha1.Outcome{
			Verdict: v1alpha1.Fail, Reason: reason,
			Message: set.tell(found.Fault) + "; look into the examples in status, or " + set.remedy(found.Fault) + " if it is normal.",
		}
	case set.Rules != nil && len(set.Selected) == 0:
		return Pending(v1alpha1.ReasonNotEnoughUnits, "%s", set.Message)
	case !found.Enough:
		return Pending(v1alpha1.ReasonNotEnoughUnits, "With %s to judge, a rise of %s could go unseen; wait for more, widen the window, or raise monitor.tolerance.",
			wording.Counted(found.Monitored.Units, "unit"), wording.Percent(spec.Tolerance))
	case found.Suspicion != nil:
		return Pending(v1alpha1.ReasonChangeSuspected, "%s, which may yet be chance; wait for more units, or mine a larger log.", set.tell(found.Suspicion))
	}
	doubt := ""
	if set.Rules != nil && set.Rules.Untested != "" {
		doubt = ", but " + set.Rules.Untested
	}
	return v1alpha1.Outcome{Verdict: v1alpha1.Pass, Reason: v1alpha1.ReasonInvariantsHold, Message: fmt.Sprintf(
		"Violations are %s of %s, against %s in the mined log, and no new class keeps recurring%s.",
		wording.Percent(violationShare(found.Monitored)), wording.Counted(found.Monitored.Units, "unit"), wording.Percent(violationShare(found.Mined)), doubt)}
}

func (l *Learned) remedy(fault *monitor.Finding) string {
	switch {
	case fault.Subject == monitor.PinnedRule:
		return "raise the rule's maxShare"
	case l.Rules != nil:
		return "list what they break in accepted"
	default:
		return "list the class in accepted"
	}
}

func (l *Learned) tell(finding *monitor.Finding) string {
	var pairs []string
	if finding.Class != nil {
		for name, value := range finding.Class.Values() {
			pairs = append(pairs, wording.Clipped(name)+"="+wording.Quoted(value))
		}
		slices.Sort(pairs)
	}
	subject := map[monitor.Subject]string{
		monitor.OneClass:      "Units of the class " + strings.Join(pairs, " "),
		monitor.OneValue:      "Violations or failures with " + strings.Join(pairs, " "),
		monitor.AllNewClasses: "Units of classes not seen before",
		monitor.AllViolations: "Violations",
		monitor.AllFailures:   "Failed units",
	}[finding.Subject]
	if finding.Class != nil && len(finding.Class.Broken()) > 0 {
		subject = strings.Join(append([]string{l.tellBroken(finding)}, pairs...), " and have ")
	}
	against := "none in the mined log"
	switch {
	case finding.Subject == monitor.PinnedRule:
		against = fmt.Sprintf("a maxShare of %g", finding.MaxShare)
	case finding.Mined.Count > 0:
		against = wording.Percent(finding.Mined.Value()) + " in the mined log"
	}
	return fmt.Sprintf("%s are %s of %s (%s), against %s",
		subject, wording.Grouped(finding.Share.Count), wording.Grouped(finding.Share.Of), wording.Percent(finding.Share.Value()), against)
}

func ratio(part, whole int64) float64 { return roundShare(float64(part) / float64(max(1, whole))) }

func violationShare(totals monitor.Totals) float64 { return ratio(totals.Violations, totals.Units) }

func (l *Learned) classToAPI(class *monitor.Class) v1alpha1.ViolationClass {
	broken := class.Broken()
	return v1alpha1.ViolationClass{
		Values: class.Values(), Broken: l.listBroken(broken), BrokenCount: int64(len(broken)),
		Units: class.Units, Anomalous: class.Failed, Examples: class.Examples,
	}
}

func (l *Learned) listClasses(classes []*monitor.Class, bytes int) []v1alpha1.ViolationClass {
	return fit(min(len(classes), maxClasses), bytes, func(i int) v1alpha1.ViolationClass { return l.classToAPI(classes[i]) })
}

func (l *Learned) monitoring(found monitor.Comparison, look Look, newData time.Time) *v1alpha1.Monitoring {
	return &v1alpha1.Monitoring{
		Units: found.Monitored.Units, MinedViolationShare: violationShare(found.Mined),
		NewClassCount: int64(len(found.New)), NewClasses: l.listClasses(found.New, newClassBytes),
		RisenClasses: fit(len(found.Risen), risenClassBytes, func(i int) v1alpha1.Rise {
			class := found.Risen[i]
			return v1alpha1.Rise{
				ViolationClass: l.classToAPI(class),
				Share:          ratio(class.Units, found.Monitored.Units), MinedShare: ratio(class.MinedUnits, found.Mined.Units),
			}
		}),
		FailedLooks: look.Failed, NewDataTime: metav1.NewTime(newData),
	}
}

// describeMonitored fills in the violations and validation of the monitored log.
func (l *Learned) describeMonitored(mining *v1alpha1.Mining, log *monitor.Log) {
	mining.Violations = l.violationsOf(log)
	if units := log.Totals().Units; log.Labelled && units > 0 {
		mining.Validation = &v1alpha1.Validation{Metrics: *metricsOf(confusionOf(log), true), Units: units}
	}
}

func (l *Learned) violationsOf(log *monitor.Log) *v1alpha1.Violations {
	totals, classes := log.Totals(), log.Violations()
	return &v1alpha1.Violations{
		Units: totals.Violations, Share: violationShare(totals), ClassCount: int64(len(classes)), Classes: l.listClasses(classes, classBytes),
	}
}

func confusionOf(log *monitor.Log) invariant.Confusion {
	totals := log.Totals()
	var violating invariant.Weight
	for _, class := range log.Violations() {
		violating = violating.Plus(invariant.Weight{Correct: class.Units - class.Failed, Anomalous: class.Failed})
	}
	whole := invariant.Weight{Correct: totals.Units - totals.Failures, Anomalous: totals.Failures}
	return invariant.Confusion{Matching: whole.Minus(violating), Violating: violating}
}

// acceptMined takes the accepted units out of the mined log's violations.
func acceptMined(result *Result, accepted acceptance) {
	set, violations := result.Kept.Set, result.Mining.Violations
	baseline := set.Baseline
	rest := baseline.Excusing(set.excused(accepted.rules)).Without(accepted.matches)
	rest.Rest = baseline.Rest
	gone := baseline.Totals().Violations - rest.Totals().Violations
	violations.Units -= gone
	violations.Share = ratio(violations.Units, result.Mining.Units)
	violations.ClassCount -= int64(len(baseline.Violations()) - len(rest.Violations()))
	if set.Rules != nil {
		violations.Classes = withExamples(set.violationsOf(rest).Classes, violations.Classes)
	} else {
		violations.Classes = slices.DeleteFunc(violations.Classes, func(class v1alpha1.ViolationClass) bool { return monitor.Meets(class.Values, accepted.matches) })
	}
	result.Message = fmt.Sprintf("The selected invariants leave %s of %s as violations, besides %s accepted.",
		wording.Grouped(violations.Units), wording.Counted(result.Mining.Units, "unit"), wording.Grouped(gone))
}
