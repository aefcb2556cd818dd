package job

import (
	"bytes"
	"encoding/json"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime"

	"tracegate.dev/tracegate/internal/analysis"
	"tracegate.dev/tracegate/internal/testenv/releases"
)

func TestWhatReleasesStoredOpensWhole(t *testing.T) {
	readers := map[string]func([]byte) (any, error){
		ResultKey:  func(packed []byte) (any, error) { return unpack[answer](packed) },
		FailureKey: func(packed []byte) (any, error) { return unpack[answer](packed) },
		DetailsKey: func(packed []byte) (any, error) { return unpack[details](packed) },
		KeptKey:    func(packed []byte) (any, error) { return unpack[*analysis.Kept](packed) },
	}
	releases.Each(t, func(t *testing.T, release releases.Release) {
		opened := map[string]bool{}
		for _, object := range release.Objects(t) {
			var configMap corev1.ConfigMap
			require.NoError(t, runtime.DefaultUnstructuredConverter.FromUnstructured(object.Object, &configMap))
			for key, packed := range configMap.BinaryData {
				if strings.HasSuffix(key, signatureSuffix) {
					continue
				}
				require.Contains(t, readers, key)
				content, err := readers[key](packed)
				require.NoError(t, err)
				releases.AssertKeeps(t, rawContent(t, packed), content, configMap.Name+"/"+key)
				if answer, is := content.(answer); is {
					assert.True(t, signedBy(answer.Run, key, packed, configMap.BinaryData[key+signatureSuffix]), configMap.Name)
				}
				opened[key] = true
			}
		}
		assert.Len(t, opened, len(readers))
	})
}

func rawContent(t *testing.T, packed []byte) json.RawMessage {
	text, err := decompress(&bytes.Buffer{}, packed, maxUnpacked)
	require.NoError(t, err)
	var stored envelope[json.RawMessage]
	require.NoError(t, json.Unmarshal(text, &stored))
	return stored.Content
}
