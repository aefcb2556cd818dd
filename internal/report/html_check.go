package report

import (
	"cmp"
	"time"

	"gonum.org/v1/plot/plotter"

	"tracegate.dev/tracegate/api/v1alpha1"
	"tracegate.dev/tracegate/internal/analysis"
	"tracegate.dev/tracegate/internal/wording"
)

// checkPage is what the page shows of a ConfidenceCheck.
type checkPage struct {
	*v1alpha1.ConfidenceCheck
	result *analysis.Result
}

// sideBySide is one measure of both sides. The lengths of its bars are shares of the full width.
type sideBySide struct {
	Measure                      string
	Baseline, Canary             string
	BaselineLength, CanaryLength float64
}

// Sides returns what a finding measures: a duration for Slower, else a share.
func (checkPage) Sides(f v1alpha1.Finding) sideBySide {
	if f.Latency == nil {
		return sideBySide{"Share of the endpoint's traces", wording.Percent(f.BaselineShare), wording.Percent(f.Share), f.BaselineShare, f.Share}
	}
	measure := "Duration at percentile " + wording.Grouped(int64(f.Latency.Percentile))
	if f.Latency.Own {
		measure += ", without its calls"
	}
	was, is := float64(f.Latency.BaselineDuration.Duration), float64(f.Latency.Duration.Duration)
	longest := max(was, is, float64(time.Nanosecond))
	return sideBySide{measure, wording.Rounded(was).String(), wording.Rounded(is).String(), was / longest, is / longest}
}

// Charts returns the curves of novelty and k-confidence. The one of the check's rule has its limit and the forecast.
func (c checkPage) Charts() []chart {
	if c.result.Curves == nil || len(c.result.Curves.Points) == 0 {
		return nil
	}
	var bound, confidence plotter.XYs
	for _, point := range c.result.Curves.Points {
		confidence = append(confidence, plotter.XY{X: float64(point.Traces), Y: point.Confidence})
		bound = append(bound, plotter.XY{X: float64(point.Traces), Y: max(point.Novelty.UpperBound, leastNoveltyDrawn)})
	}
	charts := []chart{{
		Title: "Novelty", Note: "The chance that the next trace shows something new. Lower is better.",
		xLabel: "traces", logarithmic: true, series: []series{{"upper bound, with 95% confidence", bound}},
	}, {
		Title: "k-confidence", Note: "The estimated chance that the log holds every sequence. Higher is better.",
		xLabel: "traces", series: []series{{"k-confidence", confidence}},
	}}
	switch c.Spec.Rule {
	case v1alpha1.RuleNovelty:
		charts[0].series = append(charts[0].series, c.goal(bound, "maxNovelty", max(c.Spec.MaxNovelty, leastNoveltyDrawn))...)
	case v1alpha1.RuleKConfidence:
		charts[1].series = append(charts[1].series, c.goal(confidence, "minConfidence", c.Spec.MinConfidence)...)
	case v1alpha1.RuleCoverage:
	}
	if c.Spec.Rule != v1alpha1.RuleKConfidence {
		charts[1].Note += " It has no part in this verdict."
	}
	if c.Status.BaselineTraces != nil && c.Spec.Rule != v1alpha1.RuleCoverage {
		charts[0].Note = "The chance that the next trace shows something that the baseline lacks. Lower is better."
	}
	return charts
}

// LatencyCharts returns the distributions behind Slower findings.
func (c checkPage) LatencyCharts() (charts []chart) {
	for _, distribution := range c.result.Latencies {
		charts = append(charts, latencyChart(distribution))
	}
	return charts
}

func latencyChart(distribution analysis.Durations) chart {
	curve := func(percentiles []time.Duration) (points plotter.XYs) {
		for i, duration := range percentiles {
			points = append(points, plotter.XY{X: duration.Seconds() * 1000, Y: float64(i+1) / 100})
		}
		return points
	}
	note := "The share of traces in which it takes at most this long"
	if distribution.Own {
		note += ", without its calls"
	}
	return chart{
		Title: "Latency of " + cmp.Or(distribution.Within, "the run"), Note: note + ". Further left is faster.", xLabel: "milliseconds",
		series: []series{{"canary", curve(distribution.Canary)}, {"baseline", curve(distribution.Baseline)}},
	}
}

// leastNoveltyDrawn keeps a share that was rounded to zero on a logarithmic axis.
const leastNoveltyDrawn = 1e-9

func (c checkPage) goal(curve plotter.XYs, field string, limit float64) []series {
	end := plotter.XY{X: curve[len(curve)-1].X, Y: limit}
	var forecast []series
	if needed := c.Status.TracesNeeded; needed != nil && *needed > 0 {
		end.X += float64(*needed)
		forecast = []series{{"forecast: enough after " + wording.Counted(*needed, "more trace"), plotter.XYs{end}}}
	}
	return append([]series{{field + ", " + wording.Percent(limit), plotter.XYs{{Y: limit}, end}}}, forecast...)
}
