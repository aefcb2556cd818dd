package learn

import (
	"context"

	"tracegate.dev/tracegate/internal/invariant"
)

const (
	// stableDistance is the Jaccard distance at which two sets count as much the same.
	stableDistance = 0.1
	// tuningPatterns bounds the table of a sweep.
	tuningPatterns = 4000
)

// Tuned is a candidate at one setting.
type Tuned struct {
	Candidate
	Miner invariant.Miner
	// Sweep is the settings that were tried, if there was a choice.
	Sweep []Step
}

// Step is a setting that gave more invariants than those before it.
type Step struct {
	Miner      invariant.Miner
	Invariants int
	// Distance is the Jaccard distance to the step before, and 1 for the first.
	Distance float64
}

// tune sweeps the settings until the invariants are stable, and else takes the
// one where they changed least. A setting that finds no more invariants than
// the one before is passed over: that it changes nothing says nothing.
func (c Candidate) tune(ctx context.Context, table *invariant.Table) (Tuned, error) {
	tuned := Tuned{Candidate: c, Miner: c.Settings[len(c.Settings)-1]}
	if len(c.Settings) == 1 {
		return tuned, nil
	}
	table = sample(table, tuningPatterns)
	var previous []invariant.Invariant
	least := 1.0
	for _, miner := range c.Settings {
		mined, err := miner.Mine(ctx, table)
		if err != nil {
			return Tuned{}, err
		}
		if len(mined.Invariants) <= len(previous) {
			continue
		}
		distance := Jaccard(previous, mined.Invariants)
		tuned.Sweep = append(tuned.Sweep, Step{miner, len(mined.Invariants), distance})
		if distance <= least {
			tuned.Miner, least = miner, distance
		}
		if previous = mined.Invariants; distance <= stableDistance || len(previous) > invariant.MaxSelected {
			break
		}
	}
	return tuned, nil
}

// Jaccard returns the share of the values in either set of invariants that are not in both.
func Jaccard(a, b []invariant.Invariant) float64 {
	const inBoth = 0b11
	sides := map[invariant.Item]int{}
	for side, invariants := range [][]invariant.Invariant{a, b} {
		for _, items := range invariants {
			for _, item := range items {
				sides[item] |= 1 << side
			}
		}
	}
	differing := 0
	for _, in := range sides {
		if in != inBoth {
			differing++
		}
	}
	return float64(differing) / float64(max(1, len(sides)))
}
