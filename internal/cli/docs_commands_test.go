package cli

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tracegate.dev/tracegate/internal/testenv/docs"
)

// runDocsScript leaves bash no program but tracegate, which is this test binary, and a cluster that refuses all.
func runDocsScript(t *testing.T, script string) error {
	program, err := os.Executable()
	require.NoError(t, err)
	cluster := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusForbidden) }))
	defer cluster.Close()
	shell := docs.Shell(t, program, script)
	shell.Env = append(shell.Env, "PATH=/nonexistent", "HOME="+shell.Dir, "ACT_AS_TRACEGATE=1")
	kubeconfig := fmt.Sprintf("{current-context: c, contexts: [{name: c, context: {cluster: c}}], clusters: [{name: c, cluster: {server: %q}}]}", cluster.URL)
	require.NoError(t, os.WriteFile(filepath.Join(shell.Dir, "kubeconfig"), []byte(kubeconfig), 0o600))
	if output, err := shell.CombinedOutput(); err != nil {
		return fmt.Errorf("%w: %s", err, output)
	}
	return nil
}

func TestDocsCommandsWork(t *testing.T) {
	for _, block := range docs.Blocks(t, docs.Files) {
		t.Run(block.Place, func(t *testing.T) { assert.NoError(t, runDocsScript(t, block.Script())) })
	}
}

func TestDocsTestTellsBadCommands(t *testing.T) {
	for script, want := range map[string]string{
		"tracegate check traces.csv --kk 3\ntracegate version": "unknown flag",
		"tracegate run -f examples/absent | tracegate version": "exit status 2",
		"tracegate wait ccheck/cart --timeout 0":               "exit status 2",
		"frobnicate traces.csv":                                "command not found",
	} {
		assert.ErrorContains(t, runDocsScript(t, script), want, script)
	}
}

func TestDocsHaveNoBlockThatNothingRuns(t *testing.T) {
	for _, block := range docs.All(t) {
		assert.NotEqual(t, docs.Unknown, block.Kind(), "no test runs %s; see \"Tests of the docs\" in docs/development.md", block.Place)
		if reason, found := docs.NotInCI[block.Kind()]; found {
			t.Logf("%s: %s", block.Place, reason)
		}
	}
	for _, block := range []docs.Block{{Text: "ls\n"}, {Language: "console", Text: "ls\n"}, {Language: "yaml", Text: "jobs: {}\n"}} {
		assert.Equal(t, docs.Unknown, block.Kind(), block)
	}
}
