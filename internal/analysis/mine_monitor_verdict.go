package analysis

import (
	"fmt"
	"slices"
	"strings"

	"tracegate.dev/tracegate/api/v1alpha1"
	"tracegate.dev/tracegate/internal/invariant/monitor"
	"tracegate.dev/tracegate/internal/wording"
)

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
