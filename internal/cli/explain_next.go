package cli

import (
	"slices"
	"strings"

	"tracegate.dev/tracegate/api/v1alpha1"
	"tracegate.dev/tracegate/internal/report"
	"tracegate.dev/tracegate/internal/status"
	"tracegate.dev/tracegate/internal/wording"
)

// step is a sentence, and lines to copy.
func step(sentence, lines string) string {
	return sentence + "\n  " + strings.ReplaceAll(strings.TrimSuffix(lines, "\n"), "\n", "\n  ") + "\n"
}

func (e explanation) nextSteps() (steps []string) {
	wait := step("To wait for the verdict:", commandOn(e.command, "wait", e.resource))
	attempt, run := attemptOf(e.resource), e.resource.CommonStatus().Run
	canRun := attempt == nil || attempt.Phase == v1alpha1.AttemptProgressing
	switch {
	case e.isOutdated():
		return []string{wait}
	case e.outcome.Reason == v1alpha1.ReasonApproved:
		return []string{step("To withdraw the approval:", kubectlOn(e.command, "annotate", e.resource, v1alpha1.AnnotationApprove+"-"))}
	case e.outcome.Verdict != v1alpha1.Fail && e.outcome.Verdict != v1alpha1.Pending:
		return nil
	case status.Stalled(e.resource) && e.outcome.Verdict == v1alpha1.Pending:
		steps = append(steps, step("This needs you. For the Events that led to it:", kubectlOn(e.command, "describe", e.resource)))
		if canRun {
			steps = append(steps, step("Once it is mended, to try again at once:", commandOn(e.command, "rerun", e.resource)))
		}
	case e.outcome.Verdict == v1alpha1.Pending && canRun && run.Phase != v1alpha1.RunExpired:
		steps = append(steps, wait)
	case canRun:
		steps = append(steps, step("To judge afresh:", commandOn(e.command, "rerun", e.resource)))
	}
	return slices.Concat(e.waysToAccept(), steps)
}

func (e explanation) waysToAccept() (steps []string) {
	fails := e.outcome.Verdict == v1alpha1.Fail
	held := []string{v1alpha1.ReasonPodsRestarted, v1alpha1.ReasonUnjudged, v1alpha1.ReasonDeadlineExceeded}
	if attempt := attemptOf(e.resource); canBeApproved(attempt) && (fails || slices.Contains(held, e.outcome.Reason)) {
		steps = append(steps, step("If this release is as intended, pass this attempt alone:", commandOn(e.command, "approve", e.resource, "--attempt", attempt.ID)))
	}
	if offer := settingToAccept(e.resource); fails && offer != nil {
		steps = append(steps, step("If the change is intended, edit the spec. "+wording.Printable(offer.Effect), offer.YAML))
	}
	return steps
}

// settingToAccept covers a check's proven findings, or the classes that a monitor has found new or risen.
func settingToAccept(resource v1alpha1.Resource) *report.Acceptance {
	switch resource := resource.(type) {
	case *v1alpha1.ConfidenceCheck:
		isUnproven := func(finding v1alpha1.Finding) bool { return finding.Severity != v1alpha1.SeverityProven }
		return report.AcceptFindings(resource, slices.DeleteFunc(slices.Clone(resource.Status.Findings), isUnproven)...)
	case *v1alpha1.InvariantSet:
		if monitor := resource.Status.Monitor; monitor != nil {
			classes := slices.Clone(monitor.NewClasses)
			for _, rise := range monitor.RisenClasses {
				classes = append(classes, rise.ViolationClass)
			}
			return report.AcceptClasses(resource, classes[:min(len(classes), classesShown)]...)
		}
	}
	return nil
}
