package manifest

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/cel"
	celconfig "k8s.io/apiserver/pkg/apis/cel"
)

func TestChosenRulesFindWhatAllRulesFind(t *testing.T) {
	for _, c := range []struct {
		kind, spec string
		faults     int
	}{
		{traceLogKind, `{source: {volume: {claimName: a, paths: [b]}}}`, 0},
		{traceLogKind, `{source: {volume: {claimName: a, paths: [b, ../c]}}}`, 1},
		{traceLogKind, `{source: {volume: {claimName: a, paths: [b]}}, interval: 1ms}`, 1},
		{traceLogKind, `{source: {loki: {url: "http://a", query: b, timeout: 1ms}}, window: 1ms}`, 2},
		{traceLogKind, `{source: {}}`, 1},
		{"ConfidenceCheck", `{traceLogRef: {name: a}}`, 0},
		{"ConfidenceCheck", `{traceLogRef: {name: a}, maxNovelty: 1, rule: Coverage}`, 2},
		{"ConfidenceCheck", `{traceLogRef: {name: a}, job: {timeout: 1ms}}`, 1},
		{"ConfidenceCheck", `{traceLogRef: {name: a}, warmup: 1s}`, 1},
		{"InvariantSet", `{traceLogRef: {name: a}}`, 0},
		{"InvariantSet", `{traceLogRef: {name: a}, parameters: {clusters: 2}}`, 1},
		{"InvariantSet", `{traceLogRef: {name: a}, algorithm: PART, selection: BestF1}`, 2},
		{"InvariantSet", `{traceLogRef: {name: a}, attributes: [{name: a}, {name: b, bounds: [2, 1]}]}`, 1},
	} {
		schema, err := schemas[c.kind]()
		require.NoError(t, err)
		value, err := (&document{text: []byte("spec: " + c.spec)}).decode()
		require.NoError(t, err)

		got := schema.defaultAndValidate(value.(map[string]any), nil)
		all := cel.NewValidator(schema.structural, true, celconfig.PerCallLimit)
		want, _ := all.Validate(t.Context(), nil, schema.structural, value, nil, celconfig.RuntimeCELCostBudget)
		assert.ElementsMatch(t, want, got, c.spec)
		assert.Len(t, got, c.faults, c.spec)
	}
}
