package analysis

import (
	"cmp"
	"slices"
	"strings"

	"tracegate.dev/tracegate/api/v1alpha1"
	"tracegate.dev/tracegate/internal/compare"
	"tracegate.dev/tracegate/internal/confidence"
	"tracegate.dev/tracegate/internal/sequence"
	"tracegate.dev/tracegate/internal/stats"
	"tracegate.dev/tracegate/internal/trace"
	"tracegate.dev/tracegate/internal/wording"
)

const (
	costliestInStatus = 5
	costliestInResult = 100
	curvePoints       = 100
)

// Curves says how a log's k-confidence and novelty came about.
type Curves struct {
	// Points describe ever longer prefixes of the log. The last is the whole log.
	Points []CurvePoint `json:"points"`
	// Contributions go on where status.costliest ends, and include it.
	Contributions []v1alpha1.Contribution `json:"contributions,omitempty"`
}

// CurvePoint is what status would have said after the log's first traces.
type CurvePoint struct {
	Traces     int64            `json:"traces"`
	Sequences  int64            `json:"sequences"`
	Confidence float64          `json:"confidence"`
	Novelty    v1alpha1.Novelty `json:"novelty"`
}

// addCurves fills in the result's curves and its evidence's hindsight, once the canary has been judged.
func (r *Result) addCurves(spec *v1alpha1.ConfidenceCheckSpec, read *sides) {
	counts, dictionary := read.canary.counts, read.dictionary
	if counts.Traces == 0 {
		return
	}
	r.Curves = &Curves{Contributions: contributions(counts, dictionary, read.names)}
	for _, contribution := range r.Curves.Contributions {
		if contribution.Cost > 0 && len(r.Evidence.Costliest) < costliestInStatus {
			r.Evidence.Costliest = append(r.Evidence.Costliest, contribution)
		}
	}
	traces := read.canary.earliest.InOrder()
	r.Curves.Points, r.Evidence.EnoughAfter = replay(spec, traces, dictionary)
	if read.baseline != nil && spec.Rule != v1alpha1.RuleCoverage {
		r.Curves.measureAgainst(read.baseline.counts, traces, dictionary, slices.Contains(spec.WarnOnly, v1alpha1.FindingType(compare.New)))
	}
	if r.Evidence.EnoughAfter.Searched < counts.Traces {
		whole := curvePoint(new(confidence.Describe(counts, dictionary)))
		whole.Novelty = *r.Evidence.Novelty
		r.Curves.Points = append(r.Curves.Points, whole)
	}
}

// measureAgainst gives the points the novelty of a comparison: that of the traces with a sequence
// which the baseline lacks and, where new behaviour is let through, which no other trace holds.
func (c *Curves) measureAgainst(baseline *sequence.Counts, traces [][]sequence.ID, dictionary *sequence.Dictionary, letsNewThrough bool) {
	unknown, holders := confidence.NewPrefix(dictionary), int64(0)
	for i := range c.Points {
		point := &c.Points[i]
		for _, distinct := range traces[unknown.Traces:point.Traces] {
			lacked := slices.DeleteFunc(slices.Clone(distinct), func(id sequence.ID) bool { return baseline.Holding(id) > 0 })
			unknown.Add(lacked)
			holders += int64(min(len(lacked), 1))
		}
		novel := stats.Share{Count: holders, Of: point.Traces}
		if letsNewThrough {
			novel.Count = unknown.Novel
		}
		point.Novelty = noveltyOf(novel, stats.UpperBound(novel.Count, novel.Of))
	}
}

// replay tries both rules on every prefix. It makes points of some, and of those where a rule is first met.
func replay(spec *v1alpha1.ConfidenceCheckSpec, traces [][]sequence.ID, dictionary *sequence.Dictionary) ([]CurvePoint, *v1alpha1.EnoughAfter) {
	var points []CurvePoint
	after := &v1alpha1.EnoughAfter{Searched: int64(len(traces))}
	prefix := confidence.NewPrefix(dictionary)
	due := 0
	for _, distinct := range traces {
		prefix.Add(distinct)
		if after.Novelty == 0 && prefix.MeetsNovelty(spec.MaxNovelty) {
			after.Novelty = prefix.Traces
		}
		if after.KConfidence == 0 && prefix.MeetsKConfidence(spec.MinConfidence, spec.MinTraces) {
			after.KConfidence = prefix.Traces
		}
		isDue := prefix.Traces >= pointAt(due+1, after.Searched)
		if isDue {
			due++
		}
		if isDue || prefix.Traces == after.Novelty || prefix.Traces == after.KConfidence {
			points = append(points, curvePoint(&prefix.Log))
		}
	}
	return points, after
}

// pointAt returns the prefix at which the nth point is due. Points lie closer
// at the start, where the curves move most, and the last is at the end.
func pointAt(nth int, traces int64) int64 {
	return traces * int64(nth*nth) / (curvePoints * curvePoints)
}

func curvePoint(log *confidence.Log) CurvePoint {
	return CurvePoint{
		Traces: log.Traces, Sequences: log.Sequences, Confidence: roundToNearest(log.KConfidence()),
		Novelty: noveltyOf(stats.Share{Count: log.Novel, Of: log.Traces}, log.NoveltyBound()),
	}
}

func noveltyOf(novel stats.Share, bound float64) v1alpha1.Novelty {
	return v1alpha1.Novelty{Traces: novel.Count, Estimate: roundUp(novel.Value()), UpperBound: roundUp(bound)}
}

func contributions(counts *sequence.Counts, dictionary *sequence.Dictionary, names *trace.Names) (listed []v1alpha1.Contribution) {
	byText := func(a, b trace.Name) int {
		if a < 0 || b < 0 {
			return cmp.Compare(a, b)
		}
		return strings.Compare(names.Text(a), names.Text(b))
	}
	order := func(a, b sequence.Sequence) int {
		return cmp.Or(byText(a.Within, b.Within), slices.CompareFunc(a.Events, b.Events, byText))
	}
	for _, found := range confidence.Costliest(counts, dictionary, costliestInResult, order) {
		listed = append(listed, v1alpha1.Contribution{
			Sequence: contributionInWords(found.Sequence, names), Traces: found.Traces, Cost: roundToNearest(found.Cost),
		})
	}
	return listed
}

func contributionInWords(found sequence.Sequence, names *trace.Names) string {
	word := func(name trace.Name) string { return wording.Clipped(sequence.Text(names, name)) }
	var words []string
	for _, event := range found.Events {
		words = append(words, word(event))
	}
	if found.Within == sequence.Top {
		return strings.Join(words, ", then ")
	}
	return "within " + word(found.Within) + ": " + strings.Join(words, ", then ")
}
