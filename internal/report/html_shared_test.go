//go:build shared

package report

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tracegate.dev/tracegate/internal/testenv"
)

// Run it with -artifacts to look at the pages.
func TestPagesOfPublicData(t *testing.T) {
	const boutique = "spans/onlineboutique-2022-08-23/"
	for _, c := range []struct {
		name, log, other, kind, spec string
		parts                        []string
	}{
		{"boutique", boutique + "faulty/13_11_trace.csv.gz", boutique + "faultfree", "ConfidenceCheck", againstOld, []string{"<strong>Fail:", "If this is intended", "has a finding"}},
		{"sepsis", "process/sepsis.xes.gz", "", "ConfidenceCheck", "", []string{"maxNovelty, 1%", "steps are drawn"}},
		{"hdfs", "logs/hdfs/loghub/hdfs_train.gz", "logs/hdfs/sample2pct/derived_abnormal.gz", "InvariantSet", "monitor: {traceLogRef: {name: old}}", []string{"New classes", "- rule:", "Chart: Coverage", "most monitored traces break"}},
		{"sweep", "jobs/google2011/derived_jobs.csv.gz", "", "InvariantSet", "algorithm: Apriori", []string{"Jaccard sweep", "the knee"}},
		{"google", "jobs/google2011/derived_jobs.csv.gz", "", "InvariantSet", "label: {field: outcome, correct: [FINISH]}", []string{"Recall and precision", "The miners compared", "Information gain", "commonest patterns"}},
	} {
		page := pageText(t, pageItem(t, os.DirFS(testenv.Shared(".")), map[string]string{"new": c.log, "old": c.other}, c.kind, c.spec))
		require.NoError(t, os.WriteFile(filepath.Join(t.ArtifactDir(), c.name+".html"), []byte(page), 0o600))
		for _, part := range c.parts {
			assert.Contains(t, page, part, c.name)
		}
	}
}
