//go:build shared

package analysis_test

import (
	"os"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tracegate.dev/tracegate/api/v1alpha1"
	"tracegate.dev/tracegate/internal/invariant/tracerules"
	"tracegate.dev/tracegate/internal/source"
	"tracegate.dev/tracegate/internal/testenv"
	"tracegate.dev/tracegate/internal/trace"
)

// readHDFS returns a log as text, and as the miners take it.
func readHDFS(t *testing.T, path string) (string, tracerules.Each, *trace.Names) {
	t.Helper()
	folder := testenv.Shared("logs/hdfs")
	packed, err := os.ReadFile(folder + "/" + path)
	require.NoError(t, err)
	files, err := source.Find(os.DirFS(folder), "hdfs", []string{path})
	require.NoError(t, err)
	log, err := trace.Open(t.Context(), files, trace.Options{})
	require.NoError(t, err)
	traces, err := log.ReadTraces(t.Context(), &trace.Names{})
	require.NoError(t, err)
	t.Cleanup(traces.Close)
	return string(packed), func(newVisitor func() trace.Visitor) error {
		_, err := traces.Each(t.Context(), newVisitor)
		return err
	}, traces.Names()
}

func TestMonitoredHDFSBlocksAreThoseThatTheCheckerRejects(t *testing.T) {
	train, each, names := readHDFS(t, "loghub/hdfs_train.gz")
	mined, err := tracerules.Mine(t.Context(), tracerules.Log{Each: each, Names: names}, tracerules.Options{Temporal: true, Counts: true})
	require.NoError(t, err)
	var rules []tracerules.Rule
	for _, ranked := range mined.Rules {
		rules = append(rules, ranked.Rule)
	}
	w := newWatch(t, train, monitorToday)
	for path, verdict := range map[string]v1alpha1.Verdict{"sample2pct/derived_normal.gz": v1alpha1.Pass, "sample2pct/derived_abnormal.gz": v1alpha1.Fail} {
		text, each, names := readHDFS(t, path)
		var count atomic.Int64
		var rejected sync.Map
		require.NoError(t, each(func() trace.Visitor {
			checker := tracerules.NewChecker(rules, names)
			return func(block *trace.Trace) error {
				if len(checker.Broken(block)) > 0 {
					count.Add(1)
					rejected.Store(string(block.ID), true)
				}
				return nil
			}
		}))
		result := w.look(text)
		assert.Equal(t, verdict, result.Verdict, result.Message)
		assert.Equal(t, count.Load(), result.Mining.Violations.Units, path)
		for _, class := range result.Mining.Violations.Classes {
			for _, id := range class.Examples {
				_, found := rejected.Load(id)
				assert.True(t, found, id)
			}
		}
	}
}
