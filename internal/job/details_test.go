package job

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tracegate.dev/tracegate/api/v1alpha1"
	"tracegate.dev/tracegate/internal/analysis"
	"tracegate.dev/tracegate/internal/invariant/monitor"
	"tracegate.dev/tracegate/internal/invariant/workload"
)

func TestDetailsLastAsLongAsTheirSet(t *testing.T) {
	b := newBench(t)
	store := func(result analysis.Result, data string) *analysis.Result {
		result.Kept = &analysis.Kept{Set: &analysis.Learned{Data: data, Schema: &workload.Schema{}, Mining: &v1alpha1.Mining{}, Baseline: &monitor.Log{}}}
		patch, err := answer{Run: "mine", Result: &result}.patch()
		require.NoError(t, err)
		require.NoError(t, b.write(t.Context(), patch))
		last, err := LastResult(b.written(t))
		require.NoError(t, err)
		return last
	}
	mined := analysis.Result{Details: &analysis.MiningDetails{Top: []analysis.TopScore{{Count: 1}}}, Abstraction: &workload.Report{}}
	assert.Equal(t, mined.Details, store(mined, "monday").Details)
	rerun := store(analysis.Result{}, "monday")
	assert.Equal(t, mined.Details, rerun.Details)
	assert.Equal(t, mined.Abstraction, rerun.Abstraction)
	assert.Nil(t, store(analysis.Result{}, "tuesday").Details)
}
