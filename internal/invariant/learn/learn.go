// Package learn turns a table into a set of invariants with no expert at hand:
// it tunes the miners, chooses one and a count, and says what to expect of the
// result on new units.
package learn

import (
	"cmp"
	"context"
	"math"

	"golang.org/x/sync/errgroup"

	"tracegate.dev/tracegate/internal/invariant"
)

// Plan says what is given, and what is left to be learned.
type Plan struct {
	// Candidates compete by validated F1. Where the labels cannot tell them
	// apart, they do by coverage. With none, the set is the pinned invariants.
	Candidates []Candidate
	// Count, if above zero, is how many invariants to select.
	Count int
	// BestF1 takes the count from validated F1 where the labels allow it. Otherwise it is the knee.
	BestF1 bool
	Feedback
}

// Set is a ranking of invariants, and how many of them are selected.
type Set struct {
	// Tuned is the candidate that mined them.
	Tuned
	Ranked []invariant.Invariant
	// Found is the length of the ranking before it was cut to invariant.MaxSelected.
	Found int
	// Scores[i] is that of the top i invariants on the table.
	Scores   []invariant.Score
	Selected int
	// Index is of the table, and knows the items of these invariants.
	Index *invariant.Index
	// ByF1 says that validated F1 chose the count.
	ByF1 bool
	// Bounded says which bound the miner's search met, if any.
	Bounded string
	// Trials are the candidates that competed.
	Trials []Trial
	// Validation is the score of the plan on units that it did not see, if the labels allow one.
	Validation *invariant.Confusion
}

// Learn carries out the plan on the whole table, and validates it.
func Learn(ctx context.Context, table *invariant.Table, plan Plan) (*Set, error) {
	var set *Set
	var validation *invariant.Confusion
	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() (err error) {
		set, err = plan.fit(ctx, table)
		return err
	})
	group.Go(func() (err error) {
		validation, err = plan.validate(ctx, table)
		return err
	})
	if err := group.Wait(); err != nil {
		return nil, err
	}
	set.Validation = validation
	return set, nil
}

// validate scores the whole of fit, which never sees the units that judge it.
func (p Plan) validate(ctx context.Context, table *invariant.Table) (*invariant.Confusion, error) {
	var total *invariant.Confusion
	if len(p.Candidates) == 0 {
		return total, nil
	}
	enough := int64(enoughPerLabel)
	if len(table.Patterns) <= tuningPatterns {
		// Mining is cheap, so every unit is judged and the luck of the draw counts for less.
		enough = math.MaxInt64
	}
	for _, fold := range split(table, validationSeed, enough) {
		set, err := p.fit(ctx, fold.mined)
		if err != nil {
			return nil, err
		}
		score := invariant.NewIndex(fold.heldOut).Score(set.Ranked[:set.Selected])[set.Selected].Confusion
		if total != nil {
			score = score.Plus(*total)
		}
		total = &score
	}
	return total, nil
}

// fit is the procedure: it tunes, chooses a miner and a count, and mines the table.
func (p Plan) fit(ctx context.Context, table *invariant.Table) (*Set, error) {
	if len(p.Candidates) == 0 {
		return p.rank(table, Tuned{}, invariant.Mined{}), nil
	}
	var folds []fold
	if len(p.Candidates) > 1 || p.countsByF1() {
		folds = split(labelledSample(table, trialPatterns), trialSeed, enoughPerLabel)
	}
	if len(folds) == 0 {
		return p.fitWithoutTrials(ctx, table)
	}

	trials, err := p.tryAll(ctx, table, folds)
	if err != nil {
		return nil, err
	}
	winner, best := choose(trials)
	set, err := p.mine(ctx, table, winner.Tuned)
	if err != nil {
		return nil, err
	}
	set.Trials = trials
	if p.countsByF1() {
		set.Selected, set.ByF1 = min(best.Count, len(set.Ranked)), true
	}
	return set, nil
}

// fitWithoutTrials takes the first candidate that covers most units, or else the
// one that covers the most. Clusters name every attribute, so on varied units they cover next to none.
func (p Plan) fitWithoutTrials(ctx context.Context, table *invariant.Table) (best *Set, err error) {
	coverage := func(set *Set) float64 { return set.Scores[set.Selected].Coverage() }
	for _, candidate := range p.Candidates {
		if best != nil && (coverage(best) > 0.5 || candidate.Supervised) {
			break
		}
		tuned, err := candidate.tune(ctx, table)
		if err != nil {
			return nil, err
		}
		set, err := p.mine(ctx, table, tuned)
		if err != nil {
			return nil, err
		}
		if best == nil || coverage(set) > coverage(best) {
			best = set
		}
	}
	return best, nil
}

func (p Plan) countsByF1() bool { return p.BestF1 && p.Count == 0 }

func (p Plan) mine(ctx context.Context, table *invariant.Table, tuned Tuned) (*Set, error) {
	mined, err := tuned.Miner.Mine(ctx, table)
	if err == nil && tuned.Refined {
		mined, err = p.refine(ctx, table, mined, cmp.Or(p.Count, readableCount))
	}
	if err != nil {
		return nil, err
	}
	return p.rank(table, tuned, mined), nil
}

// rank selects by the given count, or else by the knee.
func (p Plan) rank(table *invariant.Table, tuned Tuned, mined invariant.Mined) *Set {
	index := invariant.NewIndex(table)
	set := &Set{Tuned: tuned, Index: index, Bounded: mined.Bounded}
	set.Ranked, set.Found = p.Rank(index, mined.Invariants, tuned.Supervised)
	set.Scores = index.Score(set.Ranked)
	if p.Count > 0 {
		set.Selected = min(max(p.Count, len(p.Pinned)), len(set.Ranked))
	} else {
		set.Selected = invariant.Knee(set.Scores, len(p.Pinned))
	}
	return set
}
