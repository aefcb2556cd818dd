package analysis_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tracegate.dev/tracegate/internal/analysis"
)

// These origins are stored with users' sets, so they never change. If one does, an upgrade mines frozen sets again, and
// takes whatever their logs hold by then for normal. Give a new field omitempty and no default in the CRD, and move none.
func TestAManifestKeepsItsOriginInEveryRelease(t *testing.T) {
	for _, c := range []struct {
		spec   string
		origin analysis.Origin
	}{
		{``, "d043b775245a018a."},
		{`update: Replace, accepted: [{match: {a: b}}], monitor: {traceLogRef: {name: today}}, job: {timeout: 1h}`, "d043b775245a018a."},
		{`algorithm: KMedoids, parameters: {clusters: 3}, selection: Knee`, "039bc62cbcd59db7."},
		{`algorithm: DBSCAN, parameters: {radius: 1, minShare: 0.01}`, "a2e950b88b7e04ba."},
		{`algorithm: Temporal, pinned: [{rule: a rule, maxShare: 0.5}], excluded: [{rule: another}]`, "5958133b9392467c."},
		{`select: [{key: a, values: [b]}], attributes: [{name: c, bounds: [1.5], labels: [low, high]}, {name: d, type: Category}],
  label: {field: e, correct: [f]}, algorithm: Apriori, parameters: {support: 0.1}, count: 2,
  pinned: [{match: {c: low, d: "<=é"}}], excluded: [{match: {d: ""}}]`, "c10e09c8dbdf3543."},
	} {
		set, err := admitSet(c.spec)
		require.NoError(t, err)
		assert.Equal(t, c.origin, analysis.OriginOf(set), c.spec)
	}
}
