package cli

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"tracegate.dev/tracegate/api/v1alpha1"
	"tracegate.dev/tracegate/internal/invariant/learn"
	"tracegate.dev/tracegate/internal/report"
	"tracegate.dev/tracegate/internal/wording"
)

const (
	classesShown = 5
	rulesShown   = 20
)

var invariantSetView = view[*v1alpha1.InvariantSet]{
	columns: []string{"VERDICT", "REASON", "ALGORITHM", "UNITS", "INVARIANTS", "COVERAGE", "VIOLATIONS", "VALIDATED F1"},
	cells: func(set *v1alpha1.InvariantSet) []string {
		status := set.Status
		var coverage, f1 *float64
		var violations *int64
		if status.Metrics != nil {
			coverage = &status.Metrics.Coverage
		}
		if status.Validation != nil {
			f1 = status.Validation.F1
		}
		if status.Violations != nil {
			violations = &status.Violations.Units
		}
		return []string{
			string(status.Verdict), status.Reason, algorithmCell(status.Mining), countCell(status.Units), countCell(status.SelectedCount),
			optionalCell(coverage), optionalCell(violations), optionalCell(f1),
		}
	},
	details: func(set *v1alpha1.InvariantSet) (tables []table) {
		if set.Status.Chance != nil {
			tables = append(tables, ruleTable(set.Status.Mining))
		} else if set.Status.SelectedCount > 0 {
			tables = append(tables, invariantTable(set.Status.Mining))
		}
		if violations := set.Status.Violations; violations != nil && violations.ClassCount > 0 {
			tables = append(tables, violationTable(violations))
		}
		return slices.Concat(tables, monitorTables(set.Status.Monitor), leftOutTables(set.Status.Abstraction))
	},
}

// summariseMiners puts sets of the same units side by side. Coverage is that
// of the mined units, and the other metrics are validated.
func summariseMiners(sets []v1alpha1.Resource) string {
	rows := table{{"ALGORITHM", "PARAMETERS", "INVARIANTS", "COVERAGE", "SPECIFICITY", "RECALL", "PRECISION", "F1"}}
	var notes []string
	for _, resource := range sets {
		set := resource.(*v1alpha1.InvariantSet)
		name, status := string(set.Spec.Algorithm), set.Status
		if status.Metrics == nil {
			notes = append(notes, wording.Printable(status.Message)+"\n")
			continue
		}
		if status.Algorithm != set.Spec.Algorithm {
			name += " (" + algorithmCell(status.Mining) + ")"
		}
		if status.Bounded != "" {
			notes = append(notes, wording.Printable(name+": "+status.Bounded)+".\n")
		}
		validation := cmp.Or(status.Validation, &v1alpha1.Validation{})
		rows = append(rows, []string{
			name, report.Setting(status.Parameters), countCell(status.SelectedCount), optionalCell(&status.Metrics.Coverage),
			optionalCell(validation.Specificity), optionalCell(validation.Recall), optionalCell(validation.Precision), optionalCell(validation.F1),
		})
	}
	text := strings.Join(slices.Compact(notes), "")
	if len(rows) == 1 {
		return text
	}
	return rows.render("") + fmt.Sprintf("\nSpecificity, recall, precision and F1 are on held-out units, and need --label with %d units of each kind.\n", learn.MinPerLabel) + text
}

func algorithmCell(mining v1alpha1.Mining) string {
	if mining.Refined {
		return string(mining.Algorithm) + ", refined"
	}
	return string(mining.Algorithm)
}

func invariantTable(mining v1alpha1.Mining) table {
	rows := table{{"INVARIANT", "SUPPORT"}}
	for _, invariant := range mining.Invariants {
		if invariant.Selected {
			rows = append(rows, []string{wording.Values(invariant.Match), optionalCell(&invariant.Support)})
		}
	}
	return withRemainder(rows, mining.SelectedCount)
}

// ruleTable puts the sentences last, since they may be long.
func ruleTable(mining v1alpha1.Mining) table {
	rows := table{{"SUPPORT", "BROKEN", "CHANCE", "AT MOST", "RULE"}}
	for _, rule := range mining.Rules[:min(len(mining.Rules), rulesShown)] {
		rows = append(rows, []string{
			countCell(rule.Support), countCell(rule.Broken), optionalCell(&rule.Chance.Estimate), optionalCell(&rule.Chance.UpperBound), rule.Rule,
		})
	}
	if left := mining.SelectedCount - int64(len(rows)-1); left > 0 {
		rows = append(rows, []string{"", "", "", "", fmt.Sprintf("and %d more", left)})
	}
	return rows
}

func violationTable(violations *v1alpha1.Violations) table {
	rows := table{{"VIOLATION CLASS", "UNITS", "ANOMALOUS", "EXAMPLES"}}
	for _, class := range violations.Classes[:min(len(violations.Classes), classesShown)] {
		rows = append(rows, []string{
			report.ClassText(class), countCell(class.Units), countCell(class.Anomalous), strings.Join(class.Examples, ", "),
		})
	}
	return withRemainder(rows, violations.ClassCount)
}

func withRemainder(rows table, total int64) table {
	if left := total - int64(len(rows)-1); left > 0 {
		return append(rows, []string{fmt.Sprintf("and %d more", left)})
	}
	return rows
}
