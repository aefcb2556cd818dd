package report

import (
	"cmp"

	"al.essio.dev/pkg/shellescape"

	"tracegate.dev/tracegate/api/v1alpha1"
)

// Accept returns the narrowest setting that lets a finding pass, or nil if it holds nothing back.
func (c checkPage) Accept(f v1alpha1.Finding) *Acceptance {
	if f.Severity != v1alpha1.SeverityProven && f.Severity != v1alpha1.SeveritySuspected {
		return nil
	}
	return AcceptFindings(c.ConfidenceCheck, f)
}

// Approval returns the command that passes the rollout under way, if there is one to pass.
func (c checkPage) Approval() string {
	attempt := c.Status.Attempt
	if attempt == nil || attempt.Phase != v1alpha1.AttemptProgressing || c.Status.Verdict == v1alpha1.Pass {
		return ""
	}
	return shellescape.QuoteCommand([]string{
		"kubectl", "annotate", "--overwrite", "-n", cmp.Or(c.Namespace, "default"),
		"confidencecheck/" + c.Name, v1alpha1.AnnotationApprove + "=" + attempt.ID,
	})
}

// Accept returns the setting that makes a class normal, or nil if there is none.
func (s setPage) Accept(class v1alpha1.ViolationClass) *Acceptance {
	return AcceptClasses(s.InvariantSet, class)
}
