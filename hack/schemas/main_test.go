package main

import (
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tracegate.dev/tracegate/internal/testenv"
)

func TestTheCommandLineHasThePresentSchemas(t *testing.T) {
	schemas, err := compact(testenv.Root("config/crd"))
	require.NoError(t, err)
	require.Len(t, schemas, 3)
	for name, want := range schemas {
		got, err := os.ReadFile(testenv.Root("internal/manifest/schemas/" + name))
		require.NoError(t, err)
		assert.JSONEq(t, string(want), string(got), "run make generate")
	}
}
