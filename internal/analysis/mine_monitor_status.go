package analysis

import (
	"fmt"
	"slices"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"tracegate.dev/tracegate/api/v1alpha1"
	"tracegate.dev/tracegate/internal/invariant"
	"tracegate.dev/tracegate/internal/invariant/monitor"
	"tracegate.dev/tracegate/internal/wording"
)

// The lists in status.monitor get this many bytes of JSON.
const (
	newClassBytes   = 2 << 10
	risenClassBytes = 768
)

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

func violationShare(totals monitor.Totals) float64 { return ratio(totals.Violations, totals.Units) }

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
