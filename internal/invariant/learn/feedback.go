package learn

import (
	"cmp"
	"slices"

	"tracegate.dev/tracegate/internal/invariant"
)

// Feedback is what is known about invariants before mining.
type Feedback struct {
	// Pinned invariants come first, and are always selected.
	Pinned []invariant.Invariant
	// Excluded bars each mined or carried invariant that has all the items of one of these.
	Excluded []invariant.Invariant
	// Carried invariants come from an earlier set, and are ranked together with the mined ones.
	Carried []invariant.Invariant
}

// Rank returns the top of the ranking, and the length of all of it. With carried
// invariants it goes by support, which counts only correct units if supervised.
func (f Feedback) Rank(index *invariant.Index, mined []invariant.Invariant, supervised bool) ([]invariant.Invariant, int) {
	mined = slices.DeleteFunc(slices.Clone(mined), f.bars)
	if carried := slices.DeleteFunc(slices.Clone(f.Carried), f.bars); len(carried) > 0 {
		mined = invariant.PinFirst(carried, mined)
		sortBySupport(index, mined[:min(len(mined), len(carried)+invariant.MaxSelected)], supervised)
	}
	ranked := mined
	if len(f.Pinned) > 0 {
		ranked = invariant.PinFirst(f.Pinned, mined)
	}
	return ranked[:min(len(ranked), invariant.MaxSelected)], len(ranked)
}

// bars is also true of an invariant without items, which no unit could break.
func (f Feedback) bars(candidate invariant.Invariant) bool {
	lacks := func(item invariant.Item) bool { return !slices.Contains(candidate, item) }
	return len(candidate) == 0 ||
		slices.ContainsFunc(f.Excluded, func(excluded invariant.Invariant) bool { return !slices.ContainsFunc(excluded, lacks) })
}

func sortBySupport(index *invariant.Index, invariants []invariant.Invariant, supervised bool) {
	type supported struct {
		invariant.Invariant
		units int64
	}
	entries := make([]supported, len(invariants))
	for i, candidate := range invariants {
		weight := index.Weigh(index.Match(candidate))
		if supervised {
			weight.Anomalous = 0
		}
		entries[i] = supported{candidate, weight.Units()}
	}
	slices.SortStableFunc(entries, func(a, b supported) int { return cmp.Compare(b.units, a.units) })
	for i, entry := range entries {
		invariants[i] = entry.Invariant
	}
}
