package job

import (
	"crypto/rand"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"

	"tracegate.dev/tracegate/api/v1alpha1"
	"tracegate.dev/tracegate/internal/analysis"
	"tracegate.dev/tracegate/internal/invariant/monitor"
	"tracegate.dev/tracegate/internal/invariant/workload"
)

func wholeSet() *analysis.Kept {
	return &analysis.Kept{Set: &analysis.Learned{
		Origin: "spec", Schema: &workload.Schema{}, Baseline: &monitor.Log{}, Mining: &v1alpha1.Mining{},
		Selected: []map[string]string{{"look": `<"web">`}},
	}}
}

func TestNewLookIsStoredAsIfTheSetHadBeenDecoded(t *testing.T) {
	owner, _ := ownerOf(t, "{}")
	kept := wholeSet()
	stored, err := owner.KeptConfigMap(kept)
	require.NoError(t, err)
	for _, kept.Look = range []analysis.Look{{Log: "today", Failed: 2, Changed: true}, {NewData: time.Unix(1, 0).UTC()}, {}} {
		stored, err = owner.KeptAfter(stored, kept.Look)
		require.NoError(t, err)
		want, err := owner.KeptConfigMap(kept)
		require.NoError(t, err)
		assert.Equal(t, want, stored)
	}
}

func TestOrderCarriesALargeSet(t *testing.T) {
	owner, request := ownerOf(t, "{}")
	kept := wholeSet()
	for range 3_000 {
		kept.Set.Message += rand.Text()
	}
	stored, err := owner.KeptConfigMap(kept)
	require.NoError(t, err)
	value, err := Order{Request: request}.encode(stored.BinaryData[KeptKey])
	require.NoError(t, err)
	order, err := DecodeOrder(value)
	require.NoError(t, err)
	assert.Equal(t, kept, order.Request.Kept)

	_, err = Order{Request: request}.encode(make([]byte, maxOrder))
	require.NoError(t, err)
	_, err = Order{Request: request}.encode(make([]byte, maxVariable))
	assert.ErrorContains(t, err, "shorten their lists")
}

func TestOnlyAFrozenSetNeedNotBeWholeInAnAnswer(t *testing.T) {
	const result = `{"mining":{},"kept":{"set":{},"look":{"failed":3}}}`
	packed := zipped(t, `{"version":1,"content":{"run":"`+myKey.RunID()+`","result":`+result+`}}`)
	configMap := &corev1.ConfigMap{BinaryData: map[string][]byte{ResultKey: packed}}
	myKey.Sign(configMap)
	request := analysis.Request{Set: &v1alpha1.InvariantSetSpec{}, Origin: "spec", Kept: wholeSet()}

	request.Set.Update = v1alpha1.UpdateFrozen
	got, cause := ReadAnswer(configMap, myKey.RunID(), request)
	require.Nil(t, cause)
	assert.Equal(t, &analysis.Kept{Look: analysis.Look{Failed: 3}}, got.Kept)

	request.Set.Update = v1alpha1.UpdateMerge
	_, cause = ReadAnswer(configMap, myKey.RunID(), request)
	assert.NotNil(t, cause)
}
