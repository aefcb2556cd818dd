package cli

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tracegate.dev/tracegate/api/v1alpha1"
)

type invocation struct {
	code           exitCode
	stdout, stderr string
}

func invoke(stdin string, args ...string) invocation {
	var stdout, stderr strings.Builder
	code := Main(args, strings.NewReader(stdin), &stdout, &stderr)
	return invocation{exitCode(code), stdout.String(), stderr.String()}
}

// lastCheck returns the status of the last item that -o json printed.
func (i invocation) lastCheck(t *testing.T) v1alpha1.ConfidenceCheckStatus {
	t.Helper()
	var list struct{ Items []json.RawMessage }
	require.NoError(t, json.Unmarshal([]byte(i.stdout), &list), i.stderr)
	var check v1alpha1.ConfidenceCheck
	require.NoError(t, json.Unmarshal(list.Items[len(list.Items)-1], &check))
	return check.Status
}

func (i invocation) traces(t *testing.T) int {
	t.Helper()
	status := i.lastCheck(t)
	require.NotNil(t, status.Traces, status.Message)
	return int(*status.Traces)
}

// writeTraces writes a CSV file of traces that all read "open, close". Their versions take turns: v0, v1, v2.
func writeTraces(t *testing.T, path string, count int) string {
	t.Helper()
	lines := []string{"trace_id,event,version"}
	for i := range count {
		id := fmt.Sprintf("%x-%d", path, i)
		lines = append(lines, fmt.Sprintf("%s,open,v%d", id, i%3), fmt.Sprintf("%s,close,v%d", id, i%3))
	}
	require.NoError(t, os.MkdirAll(filepath.Dir(path), 0o700))
	require.NoError(t, os.WriteFile(path, []byte(strings.Join(lines, "\n")+"\n"), 0o600))
	return path
}

func TestUsageErrorsExitWith2(t *testing.T) {
	t.Chdir(t.TempDir())
	writeTraces(t, "a.csv", 1)
	for args, want := range map[string]string{
		"run":                           `"filename" not set`,
		"run -f missing.yaml":           "missing.yaml",
		"run -f .":                      "there is no TraceLog",
		"run -f - -o wide":              "json or yaml",
		"run -f - --volume traces":      "CLAIM=DIR",
		"run -f - --volume a=missing":   "no such file",
		"check":                         "at least 1",
		"check missing.csv":             "missing.csv",
		"check " + os.DevNull:           "is a device",
		"check a.csv --k 0":             "spec.k",
		"check a.csv --k two":           "whole number",
		"check a.csv --max-novelty 1%":  "plain number",
		"check a.csv --max-novelty NaN": "plain number",
		"check a.csv --max-novelty 0":   "between 0 and 1",
		"check a.csv --rule Other":      "KConfidence",
		"check a.csv --select version":  "KEY=A,B",
		"check a.csv --select version=": "KEY=A,B",
	} {
		t.Run(args, func(t *testing.T) {
			got := invoke(volumeCheck("default", "a.csv"), strings.Fields(args)...)
			assert.Equal(t, exitError, got.code)
			assert.Contains(t, got.stderr, want)
			assert.Empty(t, got.stdout)
		})
	}
}

func TestVersion(t *testing.T) {
	got := invoke("", "version")
	assert.Equal(t, exitPass, got.code)
	assert.Regexp(t, `^tracegate \d+\.\d+\.\d+\S* go`, got.stdout)
}
