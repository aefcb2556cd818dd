package analysis

import (
	"context"
	"maps"
	"slices"
	"time"

	"tracegate.dev/tracegate/api/v1alpha1"
	"tracegate.dev/tracegate/internal/invariant"
	"tracegate.dev/tracegate/internal/invariant/monitor"
	"tracegate.dev/tracegate/internal/trace"
)

// mine finds the set of invariants, or takes the kept one, and judges the monitored log by it.
func (r *run) mine(ctx context.Context) (*Result, error) {
	result := &Result{Digests: map[string]string{}, Kept: &Kept{}}
	if r.Kept != nil {
		*result.Kept = *r.Kept
	}
	if err := checkPinKinds(r.Set); err != nil {
		return nil, err
	}
	if !r.Frozen() {
		if err := r.learn(ctx, result); err != nil {
			return nil, err
		}
	}
	if r.onlyReads() {
		return result, nil
	}
	set := result.Kept.Set
	result.Outcome = v1alpha1.Outcome{Reason: v1alpha1.ReasonMined, Message: set.Message}
	result.Mining = set.Mining.DeepCopy()
	result.Mining.Revision = set.Revision.DeepCopy()
	accepted, err := readAccepted(r.Set.Accepted, set)
	switch {
	case err != nil:
		return nil, err
	case r.Set.Monitor != nil:
		return result, r.monitor(ctx, result, accepted)
	case len(r.Set.Accepted) > 0:
		acceptMined(result, accepted)
	}
	return result, nil
}

// stamp is the time to remember. A single run has none, so that the same input gives the same output.
func (r *run) stamp() time.Time {
	if r.Once {
		return time.Time{}
	}
	return r.Now
}

// learn reads the mined log, and puts the set that it gives into the result.
func (r *run) learn(ctx context.Context, result *Result) error {
	log, err := r.open(ctx, r.Set.TraceLogRef.Name)
	if err != nil {
		return err
	}
	switch rules, err := wantsRules(r.Set, log); {
	case err != nil:
		return err
	case rules:
		return r.learnRules(ctx, result, log)
	default:
		return r.learnMatches(ctx, result, log)
	}
}

// merges says whether the kept invariants, which must be of the kind now mined, go into the new set.
func (r *run) merges(rules bool) bool {
	return r.keptServes() && r.Set.Update == v1alpha1.UpdateMerge && rules == (r.Kept.Set.Rules != nil)
}

func (r *run) learnMatches(ctx context.Context, result *Result, log *trace.Log) error {
	name, spec := r.Set.TraceLogRef.Name, *r.Set
	given, err := readFeedback(&spec, log)
	if err != nil {
		return err
	}
	if r.merges(false) {
		// The old invariants mean nothing without their bins.
		spec.Attributes = r.Kept.Set.Attributes()
		for _, values := range r.Kept.Set.Selected {
			given.carried = append(given.carried, maps.Clone(values))
		}
	}
	units, err := r.readMined(ctx, &spec, log, slices.Concat(given.pinned, given.excluded, given.carried))
	if err != nil {
		return err
	}
	result.Digests[name] = units.stats.Digest
	learned := &Learned{Origin: r.Origin, Schema: units.schema, Data: hashOf([]any{fingerprint(units.table), units.stats.Digest})}
	if r.keptServes() && learned.Data == r.Kept.Set.Data {
		return nil
	}
	if !r.onlyReads() {
		if learned.Selected, err = mineInto(ctx, result, &spec, units, given); err != nil {
			return err
		}
	}
	learned.Message, learned.Mining, learned.Revision = result.Message, result.Mining, revise(r.Kept, learned.Selected, r.stamp())
	result.Kept.Set = learned
	if r.Once && spec.Monitor == nil && len(spec.Accepted) == 0 {
		return nil
	}
	return r.countClasses(ctx, learned, log, units.table)
}

// mineInto describes the mined set in a result, and returns its selected invariants.
func mineInto(ctx context.Context, result *Result, spec *v1alpha1.InvariantSetSpec, units *workloadUnits, given givenMatches) (selected []pin, err error) {
	feedback, err := given.resolve(units.table)
	if err != nil {
		return nil, err
	}
	set, err := mineTable(ctx, spec, units.table, feedback)
	if err != nil {
		return nil, err
	}
	result.Message, result.Mining, result.Details = set.message(), set.mining(), set.details()
	units.describe(result)
	for _, chosen := range set.ranked[:set.selected] {
		selected = append(selected, units.table.Describe(chosen))
	}
	return selected, nil
}

// countClasses gives a set its baseline. The mined table does not tell one kind of failure from another.
func (r *run) countClasses(ctx context.Context, set *Learned, log *trace.Log, table *invariant.Table) error {
	labelled := set.Schema.Label != ""
	if labelled {
		units, err := r.readFitted(ctx, log, withLabelColumn(set.Schema), r.Set.Select)
		if err != nil {
			return err
		}
		table = units.table
	}
	set.Baseline = monitor.NewLog(table, labelled, set.Selected)
	set.shrink()
	return nil
}
