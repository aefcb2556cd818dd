// Package confidence says whether a log holds enough traces: by the k-confidence
// of Cohen and Maoz ("The Confidence in our k-Tails"), and by a bound on novelty.
package confidence

import (
	"math"
	"sort"

	"tracegate.dev/tracegate/internal/sequence"
	"tracegate.dev/tracegate/internal/stats"
)

// Log is what both rules need to know of a log.
type Log struct {
	Traces int64
	// Sequences counts the different sequences, and Occurrences sums the traces that hold each.
	Sequences, Occurrences int64
	// Novel counts the traces that hold a sequence found in no other.
	Novel int64

	// spectrum says how many of the paper's sequences are held by just so many traces.
	spectrum    [common]int64
	papers      int64
	once, twice int64
}

// A sequence that this many traces hold costs under e^-common, which is lost in rounding.
const common = 64

// Describe sums up counts.
func Describe(counts *sequence.Counts, dictionary *sequence.Dictionary) Log {
	log := Log{Traces: counts.Traces, Novel: counts.Novel()}
	for id, holders := range counts.All() {
		log.count(1, holders, isPapers(dictionary.Sequence(id)))
	}
	return log
}

// isPapers says whether the k-confidence counts a sequence. Like the paper, it leaves out the markers of flat traces.
func isPapers(found sequence.Sequence) bool {
	return found.Within != sequence.Top || !found.HasMarker()
}

// count adds a sequence that so many traces hold, or with a change of -1 takes it away.
func (l *Log) count(change, holders int64, isPapers bool) {
	l.Sequences += change
	l.Occurrences += change * holders
	switch holders {
	case 1:
		l.once += change
	case 2:
		l.twice += change
	}
	if isPapers {
		l.papers += change
		if holders < common {
			l.spectrum[holders] += change
		}
	}
}

// KConfidence is the paper's equation 2, floored at 0:
//
//	1 - sum over sequences of (1 - share of traces that hold it)^traces
//
// A log without a single run of k events has none.
func (l Log) KConfidence() float64 { return l.kConfidenceAt(l.Traces, 0) }

// kConfidenceAt returns 0 for a k-confidence under floor, which it can tell early.
func (l Log) kConfidenceAt(traces int64, floor float64) float64 {
	if l.papers == 0 {
		return 0
	}
	confidence := 1.0
	for holders, sequences := range &l.spectrum {
		if sequences == 0 {
			continue
		}
		if confidence -= float64(sequences) * chanceToMiss(int64(holders), l.Traces, traces); confidence < floor {
			return 0
		}
	}
	return confidence
}

// chanceToMiss is the chance that so many traces lack a sequence that holders of a sample hold.
func chanceToMiss(holders, sample, traces int64) float64 {
	return math.Pow(1-float64(holders)/float64(sample), float64(traces))
}

// MeetsKConfidence is rule KConfidence.
func (l Log) MeetsKConfidence(minConfidence float64, minTraces int64) bool {
	return l.meetsKConfidenceAt(l.Traces, minConfidence, minTraces)
}

func (l Log) meetsKConfidenceAt(traces int64, minConfidence float64, minTraces int64) bool {
	return traces >= minTraces && l.kConfidenceAt(traces, minConfidence) >= minConfidence
}

// doubtful is the number of novel traces that the bound reckons with. A sequence seen just
// twice shows rare ones, whose count can drop by luck as a binomial one cannot, so it adds one.
func (l Log) doubtful() int64 { return l.Novel + min(1, l.twice) }

// MeetsNovelty is rule Novelty.
func (l Log) MeetsNovelty(maxNovelty float64) bool {
	return stats.IsBelow(float64(l.doubtful()), float64(l.Traces), maxNovelty)
}

// NoveltyBound is an upper bound of the chance that the next trace shows a new sequence.
func (l Log) NoveltyBound() float64 { return stats.UpperBound(l.doubtful(), l.Traces) }

// NeededForKConfidence forecasts how many more traces reach a k-confidence, if shares stay as they are.
func (l Log) NeededForKConfidence(minConfidence float64, minTraces int64) (more int64, inSight bool) {
	return Forecast(l.Traces, func(traces int64) bool { return l.meetsKConfidenceAt(traces, minConfidence, minTraces) })
}

// NeededForNovelty forecasts how many more traces bring the bound down to maxNovelty.
//
// The share of novel traces is taken to fall as a power of the log's size. Its
// slope now is twice the ratio of the sequences seen twice to those seen once;
// few of either say little, so it is drawn towards 1, where the count stays as it is.
func (l Log) NeededForNovelty(maxNovelty float64) (more int64, inSight bool) {
	const prior, steepest = 10, 3
	slope := min(float64(2*l.twice+prior)/float64(l.once+prior), steepest)
	if l.Traces < prior {
		slope = 1
	}
	return Forecast(l.Traces, func(traces int64) bool {
		growth := float64(traces) / float64(max(1, l.Traces))
		return stats.IsBelow(float64(l.doubtful())*math.Pow(growth, 1-slope), float64(traces), maxNovelty)
	})
}

// A forecast past this many traces means never.
const horizon = 1e9

// Forecast returns how many more traces it takes until a rising condition holds.
func Forecast(traces int64, isEnough func(traces int64) bool) (more int64, inSight bool) {
	if isEnough(traces) {
		return 0, true
	}
	more = int64(sort.Search(horizon, func(more int) bool { return isEnough(traces + int64(more)) }))
	return more, more < horizon
}
