package job

import (
	"bytes"
	"compress/gzip"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"

	"tracegate.dev/tracegate/api/v1alpha1"
	"tracegate.dev/tracegate/internal/analysis"
	"tracegate.dev/tracegate/internal/problem"
)

const myKey Key = "mine"

var stored = `{"version":1,"content":{"run":"` + myKey.RunID() + `","result":{"verdict":"Pass","evidence":{"traces":7}}}}`

func zipped(t *testing.T, text string) []byte {
	var packed bytes.Buffer
	writer := gzip.NewWriter(&packed)
	_, err := writer.Write([]byte(text))
	require.NoError(t, err)
	require.NoError(t, writer.Close())
	return packed.Bytes()
}

func read(packed []byte) (*analysis.Result, *problem.Error) {
	configMap := &corev1.ConfigMap{BinaryData: map[string][]byte{ResultKey: packed}}
	myKey.Sign(configMap)
	return readMine(configMap)
}

func readMine(configMap *corev1.ConfigMap) (*analysis.Result, *problem.Error) {
	return ReadAnswer(configMap, myKey.RunID(), analysis.Request{Check: &v1alpha1.ConfidenceCheckSpec{}})
}

func TestOnlyTheRunsKeySignsAResult(t *testing.T) {
	for name, sign := range map[string]func(*corev1.ConfigMap){
		"unsigned":    func(*corev1.ConfigMap) {},
		"another key": NewKey().Sign,
		"changed since": func(configMap *corev1.ConfigMap) {
			myKey.Sign(configMap)
			configMap.BinaryData[ResultKey] = zipped(t, strings.Replace(stored, ":7", ":8", 1))
		},
	} {
		configMap := &corev1.ConfigMap{BinaryData: map[string][]byte{ResultKey: zipped(t, stored)}}
		sign(configMap)
		_, cause := readMine(configMap)
		require.NotNil(t, cause, name)
		assert.Contains(t, cause.Message, "not signed", name)
	}
}

func TestSummaryCountsOnlyWhereItsShardPutIt(t *testing.T) {
	shards, packed := &group{key: myKey}, zipped(t, "summary")
	message := slices.Concat(packed, myKey.signature("shard-0/1", packed))
	opened, err := shards.open("shard-0/1", message)
	require.NoError(t, err)
	assert.Equal(t, "summary", string(opened))
	for place, forged := range map[string][]byte{"shard-1/1": message, "shard-0/1": packed, "shard-0/2": {1}} {
		_, err := shards.open(place, forged)
		assert.ErrorContains(t, err, "signed", place)
	}
}

func TestStoredResultIsRead(t *testing.T) {
	result, cause := read(zipped(t, stored))
	require.Nil(t, cause)
	assert.Equal(t, v1alpha1.Pass, result.Verdict)
	assert.EqualValues(t, 7, *result.Evidence.Traces)
}

func TestUnusableResults(t *testing.T) {
	for text, why := range map[string]string{
		strings.Replace(stored, `:1,`, `:2,`, 1):            "format 2",
		strings.Replace(stored, myKey.RunID(), "theirs", 1): "another run",
		strings.Replace(stored, "evidence", "profile", 1):   "does not answer",
		strings.Replace(stored, `"verdict":"Pass",`, "", 1): "does not answer",
		stored + strings.Repeat(" ", maxUnpacked):           "too large",
	} {
		result, cause := read(zipped(t, text))
		assert.Nil(t, result)
		require.NotNil(t, cause, why)
		assert.Contains(t, cause.Message, why)
	}
}

func TestCutResultIsNeverRead(t *testing.T) {
	packed := zipped(t, stored)
	for length := range packed {
		result, _ := read(packed[:length])
		assert.Nil(t, result, length)
	}
}

func TestOversizedResultBecomesAProblem(t *testing.T) {
	_, err := answer{Result: &analysis.Result{Outcome: v1alpha1.Outcome{Message: strings.Repeat("x", maxUnpacked)}}}.patch()
	assert.Equal(t, problem.LimitExceeded, asProblem(err).Reason)
}

func TestProgressBelongsToOneRun(t *testing.T) {
	configMap := progressPatch("mine", 0, 40)
	maps.Copy(configMap.Annotations, progressPatch("mine", 1, 2).Annotations)
	maps.Copy(configMap.Annotations, progressPatch("earlier", 2, 100).Annotations)
	assert.EqualValues(t, 42, Progress(configMap, "mine"))
	assert.Zero(t, Progress(configMap, "theirs"))
	assert.False(t, Answered(configMap, "mine"))
}
