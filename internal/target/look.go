package target

import (
	"regexp"
	"slices"
	"strings"
	"time"

	"tracegate.dev/tracegate/api/v1alpha1"
	"tracegate.dev/tracegate/internal/analysis"
	"tracegate.dev/tracegate/internal/problem"
	"tracegate.dev/tracegate/internal/status"
)

const defaultWarmup = 30 * time.Second

// The placeholders in a term's values.
const (
	revisionVariable = "$(revision)"
	stableVariable   = "$(stableRevision)"
)

// Narrow confines a check's request to the attempt in its status.
func Narrow(request *analysis.Request, check *v1alpha1.ConfidenceCheck) error {
	attempt, spec := check.Status.Attempt, request.Check
	request.Look = period(check)
	if spec.Baseline == nil {
		spec.Baseline = &v1alpha1.Baseline{}
	}
	revision, stable := check.Status.Revision, attempt.StableRevision
	own, stables := expand(spec.Select, revision, stable), expand(spec.Select, stable, revision)
	if !namesRevision(spec.Select) {
		if err := checkPodNames(attempt, revision); err != nil {
			return err
		}
		own, stables = append(own, podsOf(attempt.ReplicaSet)), append(stables, podsOf(attempt.StableReplicaSet))
		request.Look.Namespace = check.Namespace
	}
	spec.Select = own
	if len(spec.Baseline.Select) > 0 || spec.BaselineLogName() != spec.TraceLogRef.Name {
		stables = expand(spec.Baseline.Select, revision, stable)
	}
	spec.Baseline.Select = stables
	return nil
}

func period(check *v1alpha1.ConfidenceCheck) *analysis.AttemptLook {
	attempt := check.Status.Attempt
	look := &analysis.AttemptLook{Start: attempt.Start.Time, From: attempt.Start.Time, Warmup: defaultWarmup, Grace: status.Life(Interval(check))}
	if check.Spec.Warmup != nil {
		look.Warmup = check.Spec.Warmup.Duration
	}
	if second := attempt.SecondLook; second != nil && second.Start.After(look.From) {
		look.From = second.Start.Time
	}
	if look.BaselineFrom = attempt.BaselineStart.Time; look.BaselineFrom.IsZero() {
		look.BaselineFrom = look.From
	}
	return look
}

func namesRevision(terms []v1alpha1.Term) bool {
	return slices.ContainsFunc(terms, func(term v1alpha1.Term) bool {
		return slices.ContainsFunc(term.Values, func(value string) bool {
			return strings.Contains(value, revisionVariable) || strings.Contains(value, stableVariable)
		})
	})
}

func expand(terms []v1alpha1.Term, revision, stable string) (expanded []v1alpha1.Term) {
	for _, term := range terms {
		replacer := strings.NewReplacer(revisionVariable, revision, stableVariable, stable)
		if term.Operator == v1alpha1.OperatorMatches {
			replacer = strings.NewReplacer(revisionVariable, regexp.QuoteMeta(revision), stableVariable, regexp.QuoteMeta(stable))
		}
		term.Values = slices.Clone(term.Values)
		for i, value := range term.Values {
			term.Values[i] = replacer.Replace(value)
		}
		expanded = append(expanded, term)
	}
	return expanded
}

// The API server names a pod by at most this much of "REPLICASET-", and five random characters.
const maxPodPrefix = 58

// podsOf goes by the form of their names, so it also finds the pods that have gone.
func podsOf(replicaSet string) v1alpha1.Term {
	prefix := (replicaSet + "-")[:min(len(replicaSet)+1, maxPodPrefix)]
	return v1alpha1.Term{Key: analysis.PodKey, Operator: v1alpha1.OperatorMatches, Values: []string{regexp.QuoteMeta(prefix) + "[a-z0-9]{5}"}}
}

// checkPodNames refuses names that are cut so short that two revisions may share them.
func checkPodNames(attempt *v1alpha1.Attempt, revision string) error {
	const leastHash = 5
	if max(len(attempt.ReplicaSet)-len(revision), len(attempt.StableReplicaSet)-len(attempt.StableRevision)) > maxPodPrefix-leastHash {
		return problem.New(problem.InvalidSpec,
			"The target's name is so long that its pods' names do not show their revision; shorten it, or write spec.select with %s.", revisionVariable)
	}
	return nil
}
