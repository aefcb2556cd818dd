package docs

import (
	"encoding/json"
	"maps"
	"testing"

	"github.com/stretchr/testify/require"
	"k8s.io/apimachinery/pkg/util/yaml"
)

type object = map[string]any

// Wholes returns the manifests that a block may stand for. One of them must be admitted.
func (b Block) Wholes(t *testing.T) []string {
	t.Helper()
	if b.Kind() == Manifest {
		return []string{b.Text}
	}
	var part object
	require.NoError(t, yaml.Unmarshal([]byte(b.Text), &part), b.Place)
	if spec, wrapped := part["spec"].(object); wrapped {
		part = spec
	}
	with := func(required object) object {
		maps.Copy(required, part)
		return required
	}
	whole := func(version, kind string, spec object) string {
		text, err := json.Marshal(object{"apiVersion": version, "kind": kind, "metadata": object{"name": "part"}, "spec": spec})
		require.NoError(t, err)
		return string(text)
	}
	if b.Kind() == Container {
		return []string{whole("apps/v1", "Deployment", object{
			"selector": object{"matchLabels": object{"app": "part"}},
			"template": object{
				"metadata": object{"labels": object{"app": "part"}},
				"spec":     object{"containers": []object{with(object{"name": "part", "image": "localhost/shop:dev"})}},
			},
		})}
	}
	const version = "tracegate.dev/v1alpha1"
	data := object{"name": "data"}
	return []string{
		whole(version, "TraceLog", with(object{"source": object{"configMap": data}})),
		whole(version, "InvariantSet", with(object{"traceLogRef": data})),
		whole(version, "ConfidenceCheck", with(object{"traceLogRef": data})),
	}
}
