package charts

import (
	"os"
	"path"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"sigs.k8s.io/yaml"
)

type schema struct {
	Ref                     string `json:"$ref"`
	Type                    any
	Enum                    []any
	Properties, Definitions map[string]schema
	AdditionalProperties    any
}

func read[T any](t *testing.T, name string) (content T) {
	text, err := os.ReadFile(name)
	require.NoError(t, err)
	require.NoError(t, yaml.Unmarshal(text, &content))
	return content
}

func TestSchemaCoversEveryValueAndRefusesOthers(t *testing.T) {
	root := read[schema](t, "tracegate/values.schema.json")
	var check func(name string, value any, rule schema)
	check = func(name string, value any, rule schema) {
		if rule.Ref != "" {
			rule = root.Definitions[path.Base(rule.Ref)]
		}
		assert.True(t, rule.Type != nil || rule.Enum != nil, "%s has no type", name)
		fields, isObject := value.(map[string]any)
		if _, takesAnyKey := rule.AdditionalProperties.(map[string]any); !isObject || takesAnyKey {
			return
		}
		assert.Equal(t, false, rule.AdditionalProperties, "%s takes unknown values", name)
		for key, field := range fields {
			check(name+"."+key, field, rule.Properties[key])
		}
	}
	check("values", read[any](t, "tracegate/values.yaml"), root)
}
