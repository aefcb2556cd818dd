package releases

import (
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tracegate.dev/tracegate/charts"
)

func TestThisVersionIsSaved(t *testing.T) {
	version, err := charts.Version()
	require.NoError(t, err)
	assert.FileExists(t, Of(version).Path(ObjectsFile), `see "Releases" in docs/development.md`)
}

func TestOnlyNewFieldsAreNoLoss(t *testing.T) {
	saved := asJSON(t, json.RawMessage(`{"a": [{"b": 1}]}`))
	for now, losses := range map[string]int{
		`{"a": [{"b": 1, "c": 2}], "d": 3}`: 0, `{"a": [{"b": 2}]}`: 1, `{"a": [{"c": 1}]}`: 1, `{"a": []}`: 1, `{"a": [1]}`: 1, `{}`: 1,
	} {
		assert.Len(t, lost(saved, asJSON(t, json.RawMessage(now)), ""), losses, now)
	}
}
