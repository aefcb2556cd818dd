package job

import (
	"bytes"
	"compress/gzip"
	"maps"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"

	"tracegate.dev/tracegate/api/v1alpha1"
	"tracegate.dev/tracegate/internal/analysis"
	"tracegate.dev/tracegate/internal/problem"
)

const stored = `{"version":1,"content":{"run":"mine","result":{"verdict":"Pass","evidence":{"traces":7}}}}`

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
	return ReadAnswer(configMap, "mine", analysis.Request{Check: &v1alpha1.ConfidenceCheckSpec{}})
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
		strings.Replace(stored, "mine", "theirs", 1):        "another run",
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
