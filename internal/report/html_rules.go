package report

import (
	"slices"

	"gonum.org/v1/plot/plotter"

	"tracegate.dev/tracegate/api/v1alpha1"
	"tracegate.dev/tracegate/internal/analysis"
)

// ruledLog is a log that a set of rules has judged.
type ruledLog struct {
	*analysis.MiningDetails
	Name     string
	Traces   int64
	Labelled bool
}

// Share returns the share of the log's traces that so many are.
func (l ruledLog) Share(traces int64) float64 { return float64(traces) / float64(max(l.Traces, 1)) }

// RuledLogs returns those for which the result has data, the monitored one first.
func (s setPage) RuledLogs() (logs []ruledLog) {
	if s.monitored != nil && s.Status.Monitor != nil {
		logs = append(logs, ruledLog{s.monitored, "monitored", s.Status.Monitor.Units, s.Spec.Label != nil})
	}
	if s.Status.Chance != nil {
		logs = append(logs, ruledLog{s.Details, "mined", s.Status.Units, s.Spec.Label != nil})
	}
	return logs
}

// RuleCharts go by the number of rules, since specificity hardly moves. Without a broken rule, all would be flat.
func (s setPage) RuleCharts() []chart {
	logs := s.RuledLogs()
	if !slices.ContainsFunc(logs, func(log ruledLog) bool { return len(log.Frequencies) > 0 }) {
		return nil
	}
	charts := []chart{{Title: "Coverage", Note: "The share of traces that keep all of the top rules. It falls at each rule that flags more.", xLabel: "rules"}}
	for _, log := range logs {
		charts[0].series = append(charts[0].series, log.curve(log.Name+" traces", func(m v1alpha1.Metrics) *float64 { return &m.Coverage }))
		if recall := log.curve(recallInWords, func(m v1alpha1.Metrics) *float64 { return m.Recall }); len(recall.points) > 0 {
			charts = append(charts, chart{
				Title: "Recall and precision, of the " + log.Name + " traces", Note: "Each further rule flags more anomalies, and may flag correct traces.", xLabel: "rules",
				series: []series{
					recall, log.curve(precisionInWords, func(m v1alpha1.Metrics) *float64 { return m.Precision }),
					log.curve("specificity: correct units that are not flagged", func(m v1alpha1.Metrics) *float64 { return m.Specificity }),
				},
			})
		}
	}
	return withData(charts)
}

func (l ruledLog) curve(name string, measure func(v1alpha1.Metrics) *float64) series {
	curve := series{name: name}
	for _, top := range l.Top {
		if share := measure(top.Metrics); share != nil {
			curve.points = append(curve.points, plotter.XY{X: float64(top.Count), Y: *share})
		}
	}
	return curve
}
