package analysis

import (
	"context"
	"slices"

	"tracegate.dev/tracegate/api/v1alpha1"
	"tracegate.dev/tracegate/internal/invariant"
	"tracegate.dev/tracegate/internal/invariant/learn"
	"tracegate.dev/tracegate/internal/problem"
)

// minedSet is a ranking of invariants, and how many of them are selected.
type minedSet struct {
	spec   *v1alpha1.InvariantSetSpec
	table  *invariant.Table
	index  *invariant.Index
	ranked []invariant.Invariant
	// scores[i] is that of the top i invariants.
	scores   []invariant.Score
	selected int
	// learned says how the set came about.
	learned *learn.Set
}

func mineTable(ctx context.Context, spec *v1alpha1.InvariantSetSpec, table *invariant.Table, feedback learn.Feedback) (*minedSet, error) {
	given := spec.Parameters
	candidates := learn.Candidates(learn.Parameters{
		Clusters: int(given.Clusters), Radius: int(given.Radius), MinShare: given.MinShare, Support: given.Support,
	})
	if spec.Algorithm != v1alpha1.AlgorithmAuto {
		candidates = slices.DeleteFunc(candidates, func(c learn.Candidate) bool { return c.Name != string(spec.Algorithm) })
	} else if spec.Selection != v1alpha1.SelectionKnee {
		candidates = append(candidates, learn.RefinedPART())
	}
	if len(candidates) == 1 && candidates[0].Supervised && table.Total.Anomalous == 0 {
		return nil, problem.New(problem.InvalidSpec,
			"Every unit is correct, so %s has nothing to tell apart; use algorithm Auto, or mine a log with failures in it.", spec.Algorithm)
	}
	learned, err := learn.Learn(ctx, table, learn.Plan{
		Candidates: candidates,
		Count:      int(spec.Count),
		BestF1:     spec.Selection != v1alpha1.SelectionKnee,
		Feedback:   feedback,
	})
	if err != nil {
		return nil, err
	}
	return &minedSet{spec, table, learned.Index, learned.Ranked, learned.Scores, learned.Selected, learned}, nil
}

func parametersOf(miner invariant.Miner) v1alpha1.Parameters {
	switch miner := miner.(type) {
	case invariant.KMedoids:
		return v1alpha1.Parameters{Clusters: int32(miner.Clusters)}
	case invariant.DBSCAN:
		return v1alpha1.Parameters{Radius: int32(miner.Radius), MinShare: miner.MinShare}
	case invariant.Apriori:
		return v1alpha1.Parameters{Support: miner.Support}
	case invariant.GSP:
		return v1alpha1.Parameters{Support: miner.Support}
	default:
		return v1alpha1.Parameters{}
	}
}
