package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/spf13/cobra"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"tracegate.dev/tracegate/api/v1alpha1"
	"tracegate.dev/tracegate/internal/gate"
	"tracegate.dev/tracegate/internal/status"
	"tracegate.dev/tracegate/internal/wording"
)

const (
	// waitPoll stands in for a watch, which would not tell when a target or a TraceLog changes.
	waitPoll    = 500 * time.Millisecond
	lookTimeout = 10 * time.Second
)

type waitCommand struct {
	*cobra.Command
	cluster  clusterFlags
	revision string
	timeout  time.Duration
}

func newWaitCommand() *cobra.Command {
	c := &waitCommand{}
	c.Command = &cobra.Command{
		Use:   "wait KIND/NAME",
		Short: "Wait for the verdict on what is in the cluster now",
		Long: "Wait for the verdict on a resource's present spec and its target's present rollout.\n" +
			"The exit code is 0 on Pass or with nothing to judge, 1 on Fail, 2 on an error, and 3 if it stays Pending.",
		Example:           "  kubectl apply -f checkout.yaml && tracegate wait ccheck/checkout -n shop",
		Args:              cobra.ExactArgs(1),
		ValidArgsFunction: c.cluster.completeResources(kindNames...),
		RunE:              func(_ *cobra.Command, arguments []string) error { return c.run(arguments[0]) },
	}
	c.Flags().StringVar(&c.revision, "revision", "", "accept only a verdict with this status.revision")
	c.Flags().DurationVar(&c.timeout, "timeout", 70*time.Minute, "how long to wait; 0 looks once")
	c.cluster.add(c.Command)
	return c.Command
}

func (c *waitCommand) run(argument string) error {
	named := parseResource(argument)
	_, isCheck := named.(*v1alpha1.ConfidenceCheck)
	switch {
	case named == nil:
		return namesNoResource(argument)
	case c.timeout < 0:
		return errors.New("--timeout is below 0; give a duration such as 30m, or 0 to look once")
	case c.Flags().Changed("revision") && c.revision == "":
		return errors.New("--revision is empty; see that its variable is set, or leave the flag out")
	case c.revision != "" && !isCheck:
		return errors.New("only a ConfidenceCheck has a revision; leave out --revision")
	}
	cluster, err := c.cluster.connect()
	if err != nil {
		return err
	}
	return c.poll(cluster, named)
}

func (c *waitCommand) poll(cluster cluster, named v1alpha1.Resource) error {
	end, shown := time.Now().Add(c.timeout), ""
	for {
		resource := named.DeepCopyObject().(v1alpha1.Resource)
		outcome, err := c.look(cluster, resource)
		last := !time.Now().Before(end)
		switch {
		case err != nil && (last || lasting(err)):
			return err
		case err == nil && (last || outcome.Verdict != v1alpha1.Pending):
			return c.conclude(resource, outcome)
		}
		progress := describeOutcome(outcome)
		if err != nil {
			progress = wording.Printable("Trying again: " + err.Error())
		}
		if progress != shown {
			c.PrintErrln(progress)
			shown = progress
		}
		select {
		case <-c.Context().Done():
			return errors.New("interrupted before a verdict")
		case <-time.After(min(waitPoll, time.Until(end))):
		}
	}
}

func (c *waitCommand) look(cluster cluster, resource v1alpha1.Resource) (v1alpha1.Outcome, error) {
	ctx, cancel := context.WithTimeout(c.Context(), lookTimeout)
	defer cancel()
	if err := cluster.Get(ctx, client.ObjectKeyFromObject(resource), resource); err != nil {
		return v1alpha1.Outcome{}, err
	}
	outcome, err := gate.Current(ctx, cluster, resource, time.Now())
	if outcome.Verdict == v1alpha1.Pending {
		return outcome, err
	}
	return gate.ForRevision(resource, outcome, c.revision), err
}

// lasting says whether trying again is of no use.
func lasting(err error) bool {
	return apierrors.IsNotFound(err) || apierrors.IsForbidden(err) || apierrors.IsUnauthorized(err) || meta.IsNoMatchError(err)
}

func (c *waitCommand) conclude(resource v1alpha1.Resource, outcome v1alpha1.Outcome) error {
	report := describeOutcome(outcome) + "\n"
	if outcome.Verdict == v1alpha1.Fail {
		report = summarise([]v1alpha1.Resource{resource}) // with the findings
	}
	if _, err := fmt.Fprint(c.OutOrStdout(), report); err != nil {
		return err
	}
	switch {
	case outcome.Verdict == v1alpha1.Fail:
		return reportedError{exitFail}
	case outcome.Verdict != v1alpha1.Pending:
		return nil
	case status.Stalled(resource) && outcome == resource.CommonStatus().Outcome:
		return reportedError{exitError}
	}
	return reportedError{exitPending}
}

func describeOutcome(outcome v1alpha1.Outcome) string {
	return wording.Printable(fmt.Sprintf("%s (%s): %s", cmp.Or(string(outcome.Verdict), "Nothing to judge"), outcome.Reason, outcome.Message))
}
