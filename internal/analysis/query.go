package analysis

import (
	"slices"
	"time"

	"tracegate.dev/tracegate/api/v1alpha1"
	"tracegate.dev/tracegate/internal/format"
	"tracegate.dev/tracegate/internal/source"
	"tracegate.dev/tracegate/internal/trace"
)

// leastMargin is how far before a window a source starts, unless settle allows longer gaps in a trace.
const leastMargin = time.Minute

// query says what a reading needs. Each side is the terms of one selection.
func (r *run) query(options trace.Options, sides [][]v1alpha1.Term) source.Query {
	query := source.Query{To: r.Now, Equal: sharedEqualities(sides), Shards: r.Shards}
	query.WholeTraces = options.Fields.Trace == "" && options.Pattern == nil && len(options.Columns) == 0 &&
		slices.Contains([]format.Name{"", format.Auto, format.OTLP}, options.Format)
	if !options.From.IsZero() {
		query.From = options.From.Add(-max(leastMargin, r.Now.Sub(options.To)))
	}
	return query
}

// sharedEqualities returns the columns that every side confines to some values, with the values of all sides.
func sharedEqualities(sides [][]v1alpha1.Term) map[string][]string {
	var shared map[string][]string
	for i, terms := range sides {
		own := map[string][]string{}
		for _, term := range terms {
			// The empty value also stands for a missing one, which no server can search for.
			isEquality := term.Operator != v1alpha1.OperatorNotIn && term.Operator != v1alpha1.OperatorMatches && !slices.Contains(term.Values, "")
			if before, isShared := shared[term.Key]; isEquality && (i == 0 || isShared) {
				own[term.Key] = slices.Compact(slices.Sorted(slices.Values(slices.Concat(before, term.Values))))
			}
		}
		shared = own
	}
	return shared
}
