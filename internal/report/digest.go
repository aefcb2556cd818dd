package report

import (
	"cmp"
	"fmt"
	"path"
	"strings"

	"tracegate.dev/tracegate/api/v1alpha1"
	"tracegate.dev/tracegate/internal/status"
	"tracegate.dev/tracegate/internal/wording"
)

// standing is a verdict, an error or the lack of both. Worse ones are greater.
type standing int

const (
	standingUnjudged standing = iota
	standingPass
	standingPending
	standingFail
	standingError
)

func (s standing) String() string {
	return [...]string{"Nothing to judge", "Pass", "Pending", "Fail", "Error"}[s]
}

// digest is what the Markdown and JUnit reports say of one resource.
type digest struct {
	kind, name      string
	standing        standing
	reason, message string
	lists           []digestList
}

// digestList is a table whose rows end in a sentence or a name, and then in examples.
type digestList struct {
	// columns name the figures, and last the subject.
	columns []string
	rows    []digestRow
	total   int64
	// named says that subjects are users' text throughout, and no sentences of ours.
	named bool
	// traced says that examples are trace ids.
	traced bool
}

type digestRow struct {
	figures  []string
	subject  string
	examples []string
}

func digestsOf(items []Item) []digest {
	digests := make([]digest, len(items))
	for i, item := range items {
		digests[i] = digestOf(item.Resource)
	}
	return digests
}

func digestOf(resource v1alpha1.Resource) digest {
	common := resource.CommonStatus()
	d := digest{
		kind: v1alpha1.KindOf(resource), name: path.Join(resource.GetNamespace(), resource.GetName()),
		standing: standingOf(resource), reason: common.Reason, message: common.Message,
	}
	switch resource := resource.(type) {
	case *v1alpha1.ConfidenceCheck:
		d.lists = comparisonLists(resource.Status.Comparison)
	case *v1alpha1.InvariantSet:
		d.lists = miningLists(resource.Status.Mining)
	}
	return d
}

func standingOf(resource v1alpha1.Resource) standing {
	switch common := resource.CommonStatus(); {
	case common.Verdict == v1alpha1.Fail:
		return standingFail
	case status.Stalled(resource):
		return standingError
	case common.Verdict == v1alpha1.Pass:
		return standingPass
	case common.Verdict == "" && common.Reason != "":
		return standingUnjudged
	default:
		return standingPending
	}
}

func comparisonLists(comparison v1alpha1.Comparison) []digestList {
	findings := digestList{columns: []string{"Finding", "Severity", "Baseline", "Canary", "What happens"}, traced: true}
	for _, finding := range comparison.Findings {
		baseline, canary := wording.Percent(finding.BaselineShare), wording.Percent(finding.Share)
		if latency := finding.Latency; latency != nil {
			baseline = fmt.Sprintf("p%d %s", latency.Percentile, latency.BaselineDuration.Duration)
			canary = fmt.Sprintf("p%d %s", latency.Percentile, latency.Duration.Duration)
		}
		findings.rows = append(findings.rows, digestRow{[]string{string(finding.Type), string(finding.Severity), baseline, canary}, finding.Message, finding.Examples})
	}
	gaps := digestList{columns: []string{"Baseline", "Not seen yet"}, named: true, traced: true}
	for _, gap := range comparison.Gaps {
		subject := strings.Join(gap.Sequence, " > ")
		if gap.Within != "" {
			subject += " within " + gap.Within
		}
		gaps.rows = append(gaps.rows, digestRow{[]string{wording.Percent(gap.BaselineShare)}, subject, gap.Examples})
	}
	untested := digestList{columns: []string{"Untested endpoint"}, named: true}
	for _, endpoint := range comparison.Untested {
		untested.rows = append(untested.rows, digestRow{subject: endpoint})
	}
	return []digestList{findings, gaps, untested}
}

// miningLists puts first what a monitor fails on.
func miningLists(mining v1alpha1.Mining) []digestList {
	traced := mining.Chance != nil
	classes := func(title string, found []v1alpha1.ViolationClass, total int64) digestList {
		list := digestList{columns: []string{"Units", title}, total: total, named: true, traced: traced}
		for _, class := range found {
			list.rows = append(list.rows, digestRow{[]string{wording.Grouped(class.Units)}, ClassText(class), class.Examples})
		}
		return list
	}
	monitor, violations := cmp.Or(mining.Monitor, &v1alpha1.Monitoring{}), cmp.Or(mining.Violations, &v1alpha1.Violations{})
	risen := digestList{columns: []string{"When mined", "Now", "Risen class"}, named: true, traced: traced}
	for _, rise := range monitor.RisenClasses {
		risen.rows = append(risen.rows, digestRow{[]string{wording.Percent(rise.MinedShare), wording.Percent(rise.Share)}, ClassText(rise.ViolationClass), rise.Examples})
	}
	selected := digestList{columns: []string{"Support", "Invariant"}, total: mining.SelectedCount, named: true}
	for _, invariant := range mining.Invariants {
		if invariant.Selected {
			selected.rows = append(selected.rows, digestRow{figures: []string{wording.Percent(invariant.Support)}, subject: wording.Values(invariant.Match)})
		}
	}
	for _, rule := range mining.Rules {
		selected.rows = append(selected.rows, digestRow{figures: []string{wording.Counted(rule.Support, "trace")}, subject: rule.Rule})
	}
	return []digestList{
		classes("New class", monitor.NewClasses, monitor.NewClassCount), risen,
		classes("Violation class", violations.Classes, violations.ClassCount), selected,
	}
}

// shown returns the first rows, and how many more there are.
func (l digestList) shown() ([]digestRow, int64) {
	const most = 10
	rows := l.rows[:min(len(l.rows), most)]
	return rows, max(l.total, int64(len(l.rows))) - int64(len(rows))
}

// ClassText names a violation class by its first broken rule and its values.
func ClassText(class v1alpha1.ViolationClass) string {
	if len(class.Broken) == 0 {
		return wording.Values(class.Values)
	}
	text := class.Broken[0]
	if class.BrokenCount > 1 {
		text += fmt.Sprintf(" (and %d more)", class.BrokenCount-1)
	}
	return strings.TrimSpace(text + " " + wording.Values(class.Values))
}

func errorDigest(cause error) digest {
	return digest{kind: "tracegate", name: "evaluation", standing: standingError, reason: "NotEvaluated", message: status.Shorten(cause.Error())}
}
