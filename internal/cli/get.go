package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"golang.org/x/sync/errgroup"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/duration"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"tracegate.dev/tracegate/api/v1alpha1"
	"tracegate.dev/tracegate/internal/wording"
)

// confirmAtOnce bounds the load that a long list puts on the API server.
const confirmAtOnce = 16

type getCommand struct {
	*cobra.Command
	cluster    clusterFlags
	output     outputFormat
	everywhere bool
	selector   string
}

func newGetCommand() *cobra.Command {
	c := &getCommand{}
	c.Command = &cobra.Command{
		Use:   "get [KIND | KIND/NAME]",
		Short: "List the resources in a cluster, with their current verdicts",
		Long: "List ConfidenceChecks, InvariantSets and TraceLogs. A verdict that no longer answers\n" +
			"the spec, the TraceLogs or the target is shown as Pending, also with -o.\n" +
			"The exit code is 0 whatever the verdicts, and 2 on an error.",
		Example:           "  tracegate get -A\n  tracegate get ccheck -n shop\n  tracegate get ccheck/checkout -n shop -o yaml",
		Args:              cobra.MaximumNArgs(2),
		ValidArgsFunction: c.cluster.completeResources(kindNames...),
		RunE:              func(_ *cobra.Command, arguments []string) error { return c.run(arguments) },
	}
	c.Flags().BoolVarP(&c.everywhere, "all-namespaces", "A", false, "list all namespaces")
	c.Flags().StringVarP(&c.selector, "selector", "l", "", "list what has these `LABELS`, as in team=shop")
	c.output.addFlag(c.Command)
	c.cluster.add(c.Command)
	return c.Command
}

func (c *getCommand) run(arguments []string) error {
	switch kind := strings.Join(arguments, "/"); {
	case kind == "" || kind == "all":
		return c.list(kindNames...)
	case parseResource(kind+"/any") != nil:
		return c.list(kind)
	case c.everywhere || c.selector != "":
		return fmt.Errorf("-A and -l list a kind, and %q is none; write confidencecheck, invariantset or tracelog", kind)
	}
	cluster, resource, err := c.cluster.read(c.Context(), arguments)
	if err != nil {
		return err
	}
	cluster.forDisplay(c.Context(), resource)
	if c.output != "" {
		return c.output.printValue(c.OutOrStdout(), resource)
	}
	return c.output.print(c.OutOrStdout(), []v1alpha1.Resource{resource}, c.overview)
}

func (c *getCommand) list(kinds ...string) error {
	selector, badSelector := labels.Parse(c.selector)
	if badSelector != nil {
		return fmt.Errorf("--selector cannot be read (%w); write it as in team=shop", badSelector)
	}
	cluster, err := c.cluster.connect()
	if err != nil {
		return err
	}
	where := fmt.Sprintf("namespace %q; try -A for all namespaces", cluster.namespace)
	if c.everywhere {
		cluster.Client, where = cluster.whole, "any namespace"
	}
	resources, err := cluster.list(c.Context(), kinds, client.MatchingLabelsSelector{Selector: selector})
	if err != nil {
		return err
	}
	if len(resources) == 0 && c.output == "" {
		c.PrintErrln(wording.Printable("Nothing found in " + where + "."))
		return nil
	}
	var reads errgroup.Group
	reads.SetLimit(confirmAtOnce)
	for _, resource := range resources {
		reads.Go(func() error {
			cluster.forDisplay(c.Context(), resource)
			return c.Context().Err()
		})
	}
	if reads.Wait() != nil {
		return errors.New("interrupted")
	}
	return c.output.print(c.OutOrStdout(), resources, c.overview)
}

// forDisplay puts the current outcome in place of one that is out of date.
func (c cluster) forDisplay(ctx context.Context, resource v1alpha1.Resource) {
	status := resource.CommonStatus()
	if outcome := c.current(ctx, resource); outcome != status.Outcome {
		status.Outcome, status.Conditions = outcome, nil // They mirror the old one.
	}
	resource.SetManagedFields(nil)
	resource.GetObjectKind().SetGroupVersionKind(v1alpha1.GroupVersion.WithKind(v1alpha1.KindOf(resource)))
}

func (c *getCommand) overview(resources []v1alpha1.Resource) string {
	rows := table{{"NAMESPACE", "NAME", "VERDICT", "REASON", "REVISION", "LAST RUN", "MESSAGE"}}
	for _, resource := range resources {
		status, revision := resource.CommonStatus(), ""
		if check, isCheck := resource.(*v1alpha1.ConfidenceCheck); isCheck {
			revision = check.Status.Revision
		}
		finished := cmp.Or(status.Run, &v1alpha1.RunStatus{}).FinishTime.Time
		rows = append(rows, []string{
			resource.GetNamespace(), referenceTo(resource), string(status.Verdict), status.Reason, revision, ago(finished), status.Message,
		})
	}
	if !c.everywhere {
		for i := range rows {
			rows[i] = slices.Delete(rows[i], 0, 1)
		}
	}
	return rows.render("")
}

func ago(moment time.Time) string {
	if moment.IsZero() {
		return ""
	}
	return duration.HumanDuration(max(0, time.Since(moment))) + " ago"
}
