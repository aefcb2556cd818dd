package compare

import (
	"cmp"
	"slices"

	"tracegate.dev/tracegate/internal/sequence"
	"tracegate.dev/tracegate/internal/stats"
	"tracegate.dev/tracegate/internal/trace"
)

// Gap is a sequence of the baseline that a log does not exercise.
type Gap struct {
	Within   string
	Sequence []string
	// BaselineShare is the share of the baseline's traces that hold it, and Examples are some of them.
	BaselineShare float64
	Examples      []string
}

// Coverage returns how much of the baseline's behaviour a log exercises, with
// each sequence weighted by the traces that hold it, and the largest gaps.
func (v *Vocabulary) Coverage(log *sequence.Counts, baseline Side, maxGaps int) (covered stats.Share, gaps []Gap) {
	var lacking []sequence.ID
	for id, traces := range baseline.All() {
		if covered.Of += traces; log.Holding(id) > 0 {
			covered.Count += traces
		} else {
			lacking = append(lacking, id)
		}
	}
	texts := func(id sequence.ID) []string {
		found := v.dictionary.Sequence(id)
		return v.texts(append([]trace.Name{found.Within}, found.Events...))
	}
	slices.SortFunc(lacking, func(a, b sequence.ID) int {
		if order := cmp.Compare(baseline.Holding(b), baseline.Holding(a)); order != 0 {
			return order
		}
		return slices.Compare(texts(a), texts(b))
	})
	for _, id := range lacking[:min(len(lacking), maxGaps)] {
		var holders examples
		for _, theirs := range baseline.endpoints {
			if found := theirs.features[feature{kind: hasSequence, subject: int32(id)}]; found != nil {
				holders.merge(found.examples)
			}
		}
		words := texts(id)
		gaps = append(gaps, Gap{
			Within: words[0], Sequence: words[1:], Examples: holders.ids(),
			BaselineShare: stats.Share{Count: baseline.Holding(id), Of: baseline.Traces}.Value(),
		})
	}
	return covered, gaps
}
