package cli

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"k8s.io/apimachinery/pkg/api/equality"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"tracegate.dev/tracegate/api/v1alpha1"
	"tracegate.dev/tracegate/internal/analysis"
	"tracegate.dev/tracegate/internal/gate"
	"tracegate.dev/tracegate/internal/report"
	"tracegate.dev/tracegate/internal/status"
	"tracegate.dev/tracegate/internal/wording"
)

type reportCommand struct {
	*cobra.Command
	cluster clusterFlags
	files   reportFiles
}

func newReportCommand() *cobra.Command {
	c := &reportCommand{}
	c.Command = &cobra.Command{
		Use:   "report KIND/NAME",
		Short: "Write a page that explains the verdict on a resource in a cluster",
		Long: "Write a report on a resource in a cluster, by default the page KIND-NAME.html.\n" +
			"For files and manifests, give --report to check, mine or run.\n" +
			"The exit code is 0 whatever the verdict, and 2 on an error.",
		Example:           "  tracegate report ccheck/checkout -n shop\n  tracegate report iset/jobs --report summary.md --report junit.xml",
		Args:              cobra.ExactArgs(1),
		ValidArgsFunction: c.cluster.completeResources(kindNames...),
		RunE:              func(_ *cobra.Command, arguments []string) error { return c.run(arguments[0]) },
	}
	c.files.addFlags(c.Command)
	c.cluster.add(c.Command)
	return c.Command
}

func (c *reportCommand) run(argument string) error {
	resource := parseResource(argument)
	if resource == nil {
		return fmt.Errorf("%q names no resource; write confidencecheck/NAME, invariantset/NAME or tracelog/NAME, or give --report to check, mine or run", argument)
	}
	if len(c.files.paths) == 0 {
		c.files.paths = []string{strings.ToLower(v1alpha1.KindOf(resource)) + "-" + resource.GetName() + ".html"}
	}
	return c.files.around(nil, func() error {
		cluster, err := c.cluster.connect()
		if err != nil {
			return err
		}
		if err := cluster.refresh(c.Context(), resource); err != nil {
			return err
		}
		result, err := cluster.resultBehind(c.Context(), resource)
		if err != nil {
			c.PrintErrln(wording.Printable("The report shows only the status: " + err.Error()))
		}
		if err := c.files.write([]report.Item{{Resource: resource, Result: result}}); err != nil {
			return err
		}
		_, err = fmt.Fprintf(c.OutOrStdout(), "%s\nWrote %s.\n", describeOutcome(resource.CommonStatus().Outcome), wording.Printable(strings.Join(c.files.paths, ", ")))
		return err
	})
}

// refresh fills in a resource that has only its name. A status that the gate would not accept as current becomes Pending, with no figures.
func (c cluster) refresh(ctx context.Context, resource v1alpha1.Resource) error {
	if err := c.Get(ctx, client.ObjectKeyFromObject(resource), resource); err != nil {
		return err
	}
	now := time.Now()
	outcome, err := gate.Current(ctx, c, resource, now)
	if err == nil && outcome != resource.CommonStatus().Outcome {
		status.Wait(resource, outcome.Reason, outcome.Message, now)
	}
	return err
}

// resultBehind returns the stored result from which a resource's status was written.
func (c cluster) resultBehind(ctx context.Context, resource v1alpha1.Resource) (*analysis.Result, error) {
	result, err := c.lastResult(ctx, resource.DeepCopyObject().(v1alpha1.Resource))
	if err != nil {
		return nil, err
	}
	if !answers(result, resource) {
		return nil, errors.New("the stored result is of another run; try again when the next run has ended")
	}
	result.Outcome = resource.CommonStatus().Outcome // An approval or a deadline overrules the run's own.
	return result, nil
}

// answers says whether a result rests on the same data, and has the same figures, as a resource's status.
func answers(result *analysis.Result, resource v1alpha1.Resource) bool {
	if run := resource.CommonStatus().Run; run == nil || !maps.Equal(run.Digests, result.Digests) {
		return false
	}
	switch resource := resource.(type) {
	case *v1alpha1.ConfidenceCheck:
		return equality.Semantic.DeepEqual(result.Evidence, &resource.Status.Evidence)
	case *v1alpha1.InvariantSet:
		return equality.Semantic.DeepEqual(result.Mining, &resource.Status.Mining)
	default:
		return equality.Semantic.DeepEqual(result.Profile, &resource.(*v1alpha1.TraceLog).Status.Profile)
	}
}
