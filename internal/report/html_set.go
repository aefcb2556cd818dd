package report

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"

	"tracegate.dev/tracegate/api/v1alpha1"
	"tracegate.dev/tracegate/internal/analysis"
	"tracegate.dev/tracegate/internal/wording"
)

// setPage is what the page shows of an InvariantSet.
type setPage struct {
	*v1alpha1.InvariantSet
	Details, monitored *analysis.MiningDetails
}

// classList is a titled list of classes, of Total in all.
type classList struct {
	Title   string
	Total   int64
	Classes []classRow
	Set     setPage
	// Acted says that a monitor's verdict rests on these.
	Acted bool
}

type classRow struct {
	v1alpha1.ViolationClass
	Rise string
}

// Share returns a class's length in the list's bars, of which the longest is full.
func (l classList) Share(units int64) float64 {
	largest := slices.MaxFunc(l.Classes, func(a, b classRow) int { return cmp.Compare(a.Units, b.Units) })
	return float64(units) / float64(max(largest.Units, 1))
}

// ClassLists returns the classes of violations, those that a monitor acts on first.
func (s setPage) ClassLists() (lists []classList) {
	add := func(title string, acted bool, total int64, classes []v1alpha1.ViolationClass) {
		list := classList{Title: title, Total: total, Set: s, Acted: acted}
		for _, class := range classes {
			list.Classes = append(list.Classes, classRow{ViolationClass: class})
		}
		lists = append(lists, list)
	}
	if monitor := s.Status.Monitor; monitor != nil {
		add("New classes, which the mined log lacks", true, monitor.NewClassCount, monitor.NewClasses)
		risen := classList{Title: "Classes that have risen", Total: int64(len(monitor.RisenClasses)), Set: s, Acted: true}
		for _, rise := range monitor.RisenClasses {
			risen.Classes = append(risen.Classes, classRow{rise.ViolationClass, wording.Percent(rise.Share) + ", was " + wording.Percent(rise.MinedShare)})
		}
		lists = append(lists, risen)
	}
	if violations := s.Status.Violations; violations != nil {
		add("Violation classes", false, violations.ClassCount, violations.Classes)
	}
	return slices.DeleteFunc(lists, func(list classList) bool { return len(list.Classes) == 0 })
}

// Share returns the share of the mined units that so many are.
func (s setPage) Share(units int64) float64 { return float64(units) / float64(max(s.Status.Units, 1)) }

// Charts returns those of a set of matches for which the result has data.
func (s setPage) Charts() []chart {
	return withData([]chart{s.coverageChart(), s.tradeOffChart(), s.sweepChart()})
}

func withData(charts []chart) []chart {
	for i := range charts {
		charts[i].series = slices.DeleteFunc(charts[i].series, func(s series) bool { return len(s.points) == 0 })
	}
	return slices.DeleteFunc(charts, func(c chart) bool { return len(c.series) == 0 })
}

func (s setPage) coverageChart() chart {
	var curve, selected plotter.XYs
	for _, top := range s.Details.Top {
		point := plotter.XY{X: float64(top.Count), Y: top.Coverage}
		curve = append(curve, point)
		if int64(top.Count) == s.Status.SelectedCount {
			selected = plotter.XYs{point}
		}
	}
	mark := "selected: "
	if s.Status.Selection == v1alpha1.SelectionKnee {
		mark = "the knee: "
	}
	return chart{
		Title: "Coverage", Note: "The share of units that match one of the top invariants.", xLabel: "invariants",
		series: []series{{"coverage", curve}, {mark + wording.Counted(s.Status.SelectedCount, "invariant"), selected}},
	}
}

const (
	recallInWords    = "recall: anomalies that are flagged"
	precisionInWords = "precision: flagged units that are anomalies"
)

func (s setPage) tradeOffChart() chart {
	var recall, precision, selected plotter.XYs
	for _, top := range s.Details.Top {
		if top.Specificity == nil || top.Recall == nil {
			continue
		}
		point := plotter.XY{X: *top.Specificity, Y: *top.Recall}
		recall = append(recall, point)
		if top.Precision != nil {
			precision = append(precision, plotter.XY{X: *top.Specificity, Y: *top.Precision})
		}
		if int64(top.Count) == s.Status.SelectedCount {
			selected = plotter.XYs{point}
		}
	}
	return chart{
		Title: "Recall and precision", Note: "Each further invariant clears more correct units, and may hide anomalies.",
		xLabel: "specificity", xTicks: shareTicks(plot.DefaultTicks{}),
		series: []series{{recallInWords, recall}, {precisionInWords, precision}, {"the selected set", selected}},
	}
}

const sweepLabels = 5

func (s setPage) sweepChart() chart {
	var curve, chosen plotter.XYs
	var ticks plot.ConstantTicks
	var parameter string
	for i, step := range s.Details.Sweep {
		point := plotter.XY{X: float64(i), Y: step.Distance}
		curve = append(curve, point)
		if step.Parameters == s.Status.Parameters {
			chosen = plotter.XYs{point}
		}
		if i%(len(s.Details.Sweep)/sweepLabels+1) == 0 {
			name, value := parameterOf(step.Parameters)
			parameter, ticks = name, append(ticks, plot.Tick{Value: point.X, Label: fmt.Sprintf("%.3g", value)})
		}
	}
	return chart{
		Title: "Jaccard sweep", Note: "How much the invariants change from one setting to the next. Low is stable.",
		xLabel: parameter, xTicks: ticks, series: []series{{"Jaccard distance", curve}, {"the chosen setting", chosen}},
	}
}

// Setting returns the one parameter that a miner takes, as in clusters=3, or nothing.
func Setting(p v1alpha1.Parameters) string {
	if name, value := parameterOf(p); name != "" {
		return fmt.Sprintf("%s=%g", name, value)
	}
	return ""
}

func parameterOf(p v1alpha1.Parameters) (name string, value float64) {
	switch {
	case p.Clusters > 0:
		return "clusters", float64(p.Clusters)
	case p.MinShare > 0:
		return "minShare", p.MinShare
	case p.Support > 0:
		return "support", p.Support
	default:
		return "", 0
	}
}

var binLabel = regexp.MustCompile(`^(?:<=(-?[\d.]+)|>(-?[\d.]+)|\((-?[\d.]+),(-?[\d.]+)\])$`)

// clause says what an attribute is, as in: tasks, is at most, 10.
type clause struct{ Name, Verb, Value string }

func matchInWords(values map[string]string) (clauses []clause) {
	for _, name := range slices.Sorted(maps.Keys(values)) {
		value := values[name]
		switch bin := binLabel.FindStringSubmatch(value); {
		case value == "":
			clauses = append(clauses, clause{name, "is missing", ""})
		case bin == nil:
			clauses = append(clauses, clause{name, "is", value})
		case bin[1] != "":
			clauses = append(clauses, clause{name, "is at most", bin[1]})
		case bin[2] != "":
			clauses = append(clauses, clause{name, "is over", bin[2]})
		default:
			clauses = append(clauses, clause{name, "is over " + bin[3] + " and at most", bin[4]})
		}
	}
	return clauses
}
