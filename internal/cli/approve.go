package cli

import (
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/spf13/cobra"

	"tracegate.dev/tracegate/api/v1alpha1"
	"tracegate.dev/tracegate/internal/target"
	"tracegate.dev/tracegate/internal/wording"
)

type approveCommand struct {
	*cobra.Command
	cluster clusterFlags
	attempt string
	dryRun  bool
}

func newApproveCommand() *cobra.Command {
	c := &approveCommand{}
	c.Command = &cobra.Command{
		Use:   "approve confidencecheck/NAME",
		Short: "Pass the current attempt of a rollout, whatever its traces show",
		Long: "Pass the current attempt of a check's target, and show what that overrides.\n" +
			"A retry or a later release is judged as usual.",
		Example:           "  tracegate approve ccheck/checkout -n shop --dry-run\n  tracegate approve ccheck/checkout -n shop",
		Args:              cobra.RangeArgs(1, 2),
		ValidArgsFunction: c.cluster.completeResources("confidencecheck"),
		RunE:              func(_ *cobra.Command, arguments []string) error { return c.run(arguments) },
	}
	c.Flags().StringVar(&c.attempt, "attempt", "", "refuse unless the current attempt has this `ID`")
	c.Flags().BoolVar(&c.dryRun, "dry-run", false, "show what would be overridden, and change nothing")
	c.cluster.add(c.Command)
	return c.Command
}

func (c *approveCommand) run(arguments []string) error {
	cluster, resource, err := c.cluster.read(c.Context(), arguments)
	if err != nil {
		return err
	}
	check, isCheck := resource.(*v1alpha1.ConfidenceCheck)
	if !isCheck || check.Spec.Target == nil {
		return fmt.Errorf("only a ConfidenceCheck with a target has attempts; to accept a change, see: %s", commandOn(c.Command, "explain", resource))
	}
	if err := c.confirmAttempt(cluster, check); err != nil {
		return err
	}
	outcome, id := cluster.current(c.Context(), check), check.Status.Attempt.ID
	subject := fmt.Sprintf("attempt %s of %s %s, revision %s", id, check.Spec.Target.Kind, check.Spec.Target.Name, check.Status.Revision)
	overridden := "  " + describeOutcome(outcome) + "\n" + describeFindings(check.Status.Findings)
	var text string
	switch {
	case outcome.Verdict == v1alpha1.Pass:
		text = wording.Printable("Nothing to override: "+subject+", passes already.") + "\n"
	case c.dryRun:
		text = wording.Printable("Would approve "+subject+". That would override:") + "\n" + overridden
	default:
		// The id, unlike the revision, cannot name a retry that starts meanwhile.
		if err := cluster.annotate(c.Context(), check, v1alpha1.AnnotationApprove, id); err != nil {
			return err
		}
		text = wording.Printable("Approved "+subject+". That overrides:") + "\n" + overridden +
			"\nTo withdraw it:\n  " + kubectlOn(c.Command, "annotate", check, v1alpha1.AnnotationApprove+"-") + "\n"
	}
	_, err = io.WriteString(c.OutOrStdout(), text)
	return err
}

// confirmAttempt fails unless status shows the target's present attempt, and an approval would pass it.
func (c *approveCommand) confirmAttempt(cluster cluster, check *v1alpha1.ConfidenceCheck) error {
	// Verify does not read the target for a Pending verdict.
	judged := check.DeepCopy()
	judged.Status.Outcome = v1alpha1.Outcome{Verdict: v1alpha1.Fail}
	outcome, err := target.Verify(c.Context(), cluster, judged, time.Now())
	switch attempt := check.Status.Attempt; {
	case err != nil:
		return err
	case outcome.Verdict == v1alpha1.Pending:
		return errors.New("nothing was approved: " + outcome.Message)
	case c.Flags().Changed("attempt") && c.attempt != attempt.ID:
		return fmt.Errorf("the current attempt is %q, not %q; look at it first: %s", attempt.ID, c.attempt, commandOn(c.Command, "explain", check))
	case !canBeApproved(attempt):
		return fmt.Errorf("there is no rollout to approve (the attempt is %s); start or retry one, and approve that", attempt.Phase)
	}
	return nil
}

func canBeApproved(attempt *v1alpha1.Attempt) bool {
	return attempt != nil && (attempt.Phase == v1alpha1.AttemptProgressing || attempt.Phase == v1alpha1.AttemptPromoted)
}
