package cli

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestPatternsThatNoShellHasExpanded(t *testing.T) {
	t.Chdir(t.TempDir())
	writeTraces(t, "logs/a1.csv", 3)
	writeTraces(t, "logs/a[1].csv", 4)
	assert.Equal(t, 7, invoke("", "check", "logs/*.csv", "-o", "json").traces(t))
	assert.Equal(t, 4, invoke("", "check", "logs/a[1].csv", "-o", "json").traces(t))
	assert.Contains(t, invoke("", "check", "logs/*.tsv").stderr, "logs/*.tsv")
}
