package compare

import (
	"cmp"
	"slices"

	"github.com/zeebo/xxh3"
)

const maxExamples = 3

// examples are the ids of the traces that rank first, so the order of reading does not matter.
type examples []example

type example struct {
	rank int64
	id   string
}

// rankOf returns the rank of a trace where no duration gives one.
func rankOf(id []byte) int64 { return int64(xxh3.Hash(id) >> 1) }

// wants says cheaply whether a trace of this rank might be kept.
func (e examples) wants(rank int64) bool {
	return len(e) < maxExamples || rank <= e[maxExamples-1].rank
}

func (e *examples) add(added example) {
	all := append(*e, added)
	slices.SortFunc(all, func(a, b example) int { return cmp.Or(cmp.Compare(a.rank, b.rank), cmp.Compare(a.id, b.id)) })
	// Several selected subtrees may be of one trace.
	*e = all[:0]
	for _, kept := range all {
		if len(*e) < maxExamples && !slices.Contains(e.ids(), kept.id) {
			*e = append(*e, kept)
		}
	}
}

func (e *examples) merge(other examples) {
	for _, added := range other {
		e.add(added)
	}
}

func (e examples) ids() []string {
	ids := make([]string, 0, maxExamples)
	for _, kept := range e {
		ids = append(ids, kept.id)
	}
	return ids
}
