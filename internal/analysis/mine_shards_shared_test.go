//go:build shared

package analysis_test

import (
	"bytes"
	"compress/gzip"
	"errors"
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tracegate.dev/tracegate/internal/testenv"
)

// largestSent returns the most bytes that any of so many shards would have stored in the last run.
func (s *shardedSet) largestSent(t *testing.T, count int) (largest int) {
	t.Helper()
	for index := range count {
		var stored bytes.Buffer
		for _, message := range s.group.Sent(index) {
			writer := gzip.NewWriter(&stored)
			_, err := writer.Write(message)
			require.NoError(t, errors.Join(err, writer.Close()))
		}
		largest = max(largest, stored.Len())
	}
	return largest
}

func TestFourShardsGiveTheSetsOfPublicLogsInSmallMessages(t *testing.T) {
	for _, c := range []struct{ folder, mined, monitored, spec string }{
		{"jobs/google2011", "derived_jobs.csv.gz", "", "algorithm: Apriori, label: {field: outcome, correct: [FINISH]}"},
		{"logs/hdfs", "loghub/hdfs_train.gz", "sample2pct/derived_normal.gz", monitorToday},
		{"spans/onlineboutique-2022-08-23", "faultfree/*", "faulty/12_11_trace.csv.gz", monitorToday},
	} {
		set := &shardedSet{files: os.DirFS(testenv.Shared(c.folder)), paths: map[string]string{"units": c.mined, "today": c.monitored}}
		require.Nil(t, set.run(t, 4, c.spec).Problem)
		sent := set.largestSent(t, 4)
		t.Logf("%s: %d KiB in %d rounds", c.folder, sent>>10, len(set.group.Sent(0)))
		assert.Less(t, sent, 300<<10)
	}
}
