package cli

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"tracegate.dev/tracegate/api/v1alpha1"
	"tracegate.dev/tracegate/internal/wording"
)

func newExplainCommand() *cobra.Command {
	var flags clusterFlags
	command := &cobra.Command{
		Use:   "explain KIND/NAME",
		Short: "Say why a verdict is what it is, and what to do next",
		Long: "Give a resource's current verdict, its cause and evidence, and the commands or YAML that move it on.\n" +
			"The exit code is 0 whatever the verdict, and 2 on an error.",
		Example:           "  tracegate explain ccheck/checkout -n shop\n  tracegate explain iset/jobs -n batch",
		Args:              cobra.RangeArgs(1, 2),
		ValidArgsFunction: flags.completeResources(kindNames...),
		RunE: func(command *cobra.Command, arguments []string) error {
			cluster, resource, err := flags.read(command.Context(), arguments)
			if err != nil {
				return err
			}
			_, err = io.WriteString(command.OutOrStdout(), explanation{command, resource, cluster.current(command.Context(), resource)}.String())
			return err
		},
	}
	flags.add(command)
	return command
}

// explanation is in paragraphs: the cause, the evidence, what was judged, and what to do.
type explanation struct {
	command  *cobra.Command
	resource v1alpha1.Resource
	// outcome is the current one, which status may lag behind.
	outcome v1alpha1.Outcome
}

func (e explanation) String() string {
	cause := wording.Printable(fmt.Sprintf("%s (%s): %s in %s", cmp.Or(string(e.outcome.Verdict), "Nothing to judge"), e.outcome.Reason,
		referenceTo(e.resource), e.resource.GetNamespace())) + "\n" + wording.Printable(e.outcome.Message) + "\n"
	evidence := e.evidence()
	if evidence != "" && e.isOutdated() {
		evidence = "From an earlier result, which no longer counts:\n" + evidence
	}
	paragraphs := slices.Concat([]string{cause, evidence, e.facts().render("")}, e.nextSteps())
	return strings.Join(slices.DeleteFunc(paragraphs, func(text string) bool { return text == "" }), "\n")
}

func (e explanation) isOutdated() bool { return e.outcome != e.resource.CommonStatus().Outcome }

func (e explanation) evidence() string {
	var tables []table
	var paragraphs []string
	switch resource := e.resource.(type) {
	case *v1alpha1.ConfidenceCheck:
		if findings := describeFindings(resource.Status.Findings); findings != "" {
			paragraphs = append(paragraphs, "Findings, the likeliest cause first:"+findings)
		}
		rest := resource.DeepCopy()
		rest.Status.Findings = nil
		tables = confidenceCheckView.details(rest)
	case *v1alpha1.InvariantSet:
		rest := resource.DeepCopy()
		rest.Status.Monitor = nil // What a monitor fails on goes first.
		tables = slices.Concat(monitorTables(resource.Status.Monitor), invariantSetView.details(rest))
	}
	for _, rows := range tables {
		paragraphs = append(paragraphs, rows.render("  "))
	}
	return strings.Join(paragraphs, "\n")
}

// describeFindings starts each finding with a line break.
func describeFindings(findings []v1alpha1.Finding) string {
	var out strings.Builder
	for i, finding := range findings {
		fmt.Fprintf(&out, "\n  %d. %s\n", i+1, wording.Printable(fmt.Sprintf("%s, %s: %s", finding.Type, finding.Severity, finding.Message)))
		side := "Traces"
		if finding.Latency == nil && finding.Share < finding.BaselineShare {
			side = "Baseline traces"
		}
		rows := table{{side + ":", strings.Join(finding.Examples, ", ")}, {"Sequence:", strings.Join(finding.Sequence, " > ")}}
		out.WriteString(withValues(rows).render("     "))
	}
	return out.String()
}

func withValues(rows table) table {
	return slices.DeleteFunc(rows, func(row []string) bool { return row[1] == "" })
}

func (e explanation) facts() table {
	var rows table
	switch resource := e.resource.(type) {
	case *v1alpha1.ConfidenceCheck:
		rows = checkFacts(resource)
	case *v1alpha1.InvariantSet:
		rows = table{{"TraceLogs:", strings.Join(resource.TraceLogNames(), ", ")}, {"Miner:", algorithmCell(resource.Status.Mining)}}
	case *v1alpha1.TraceLog:
		found := resource.Status
		rows = table{{"Format:", found.Format}, {"Shape:", found.Shape}, {"Rows:", countCell(found.Rows)}, {"Traces:", countCell(found.Traces)}}
	}
	if run := e.resource.CommonStatus().Run; run != nil {
		rows = append(rows, []string{"Last run:", ago(run.FinishTime.Time)})
		if run.Active() {
			rows = append(rows, []string{"Now:", fmt.Sprintf("Job %s is %s, with %s read", run.Job, run.Phase, wording.Counted(run.Rows, "row"))})
		}
	}
	return withValues(rows)
}

func checkFacts(check *v1alpha1.ConfidenceCheck) table {
	found := check.Status
	rows := table{{"TraceLogs:", strings.Join(check.TraceLogNames(), ", ")}}
	if attempt := attemptOf(check); attempt != nil {
		rows = append(rows, table{
			{"Target:", string(check.Spec.Target.Kind) + " " + check.Spec.Target.Name},
			{"Revision:", found.Revision},
			{"Stable revision:", attempt.StableRevision},
			{"Attempt:", fmt.Sprintf("%s, %s, begun %s", attempt.ID, attempt.Phase, ago(attempt.Start.Time))},
			{"Restarts:", countCell(int64(attempt.Restarts))},
		}...)
	}
	rows = append(rows, []string{"Traces:", optionalCell(found.Traces)}, []string{"Baseline traces:", optionalCell(found.BaselineTraces)})
	if failure := found.LastFailure; failure != nil && failure.Message != found.Message {
		rows = append(rows, []string{"Last failure:", fmt.Sprintf("revision %s, %s: %s", failure.Revision, ago(failure.Time.Time), failure.Message)})
	}
	return rows
}
