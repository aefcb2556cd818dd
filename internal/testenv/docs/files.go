package docs

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"tracegate.dev/tracegate/internal/testenv"
)

func sampleRows(header string, row func(i int) string) string {
	var text strings.Builder
	text.WriteString(header)
	for i := range 60 {
		text.WriteString(row(i))
	}
	return text.String()
}

// SampleTable has each label that the docs name.
func SampleTable() string {
	return sampleRows("queue,tasks,status,outcome,state\n", func(i int) string {
		if i%10 == 0 {
			return "debug,5000,FAILED,FAIL,FAILED\n"
		}
		return []string{"backup,5,FINISHED", "batch,500,FINISHED", "batch,50,Terminated"}[i%3] + ",FINISH,COMPLETED\n"
	})
}

func sampleEvents() string {
	return sampleRows("trace_id,event,session,verb,resource,service.version\n", func(i int) string {
		return fmt.Sprintf("t%d,reserve,s%[1]d,get,pods,v%d\nt%[1]d,commit,s%[1]d,put,pods,v%[2]d\n", i, i%2+1)
	})
}

func sampleSpans() string {
	const span = `{"trace_id":"%x","span_id":"%x","parent_span_id":%q,"service.name":"frontend","name":%q,"service.version":"v%d","session":"s%[1]d","verb":"get","resource":"pods"}` + "\n"
	return sampleRows("", func(i int) string {
		return fmt.Sprintf(span, i+1, 1, "", "GET /cart", i%2+1) + fmt.Sprintf(span, i+1, 2, "1", "load", i%2+1)
	})
}

func sampleManifests(source string) string {
	return fmt.Sprintf(`
{apiVersion: tracegate.dev/v1alpha1, kind: TraceLog, metadata: {name: jobs}, spec: {source: %s}}
---
{apiVersion: tracegate.dev/v1alpha1, kind: InvariantSet, metadata: {name: jobs}, spec: {traceLogRef: {name: jobs}}}
`, source)
}

var (
	usersFile = regexp.MustCompile(`^\w[\w./*-]*(\.(csv|jsonl?|gz)|/)$`)
	tableName = regexp.MustCompile(`jobs|task|eagle|train|test`)
)

// writeUsersFiles makes a folder with the examples, and the files that a script takes for the reader's own.
func writeUsersFiles(t *testing.T, script string) string {
	folder := t.TempDir()
	for _, name := range []string{"examples", "charts", "config"} {
		if name == "examples" || strings.Contains(script, name+"/") {
			require.NoError(t, os.CopyFS(filepath.Join(folder, name), os.DirFS(testenv.Root(name))))
		}
	}
	files := map[string]string{
		"data/jobs.csv":       SampleTable(),
		"manifests/jobs.yaml": sampleManifests("{volume: {claimName: data, paths: [jobs.csv]}}"),
		"jobs.yaml":           sampleManifests("{kubernetes: {}}"),
		"kustomization.yaml":  "{resources: [traces.yaml]}",
		"traces.yaml":         sampleManifests("{volume: {claimName: traces, paths: [jobs.csv]}}"),
		"runs/1":              "open\nclose\n",
	}
	for word := range strings.FieldsSeq(script) {
		name := strings.ReplaceAll(word, "*", "1")
		switch {
		case !usersFile.MatchString(word) || strings.HasPrefix(name, "examples/") || name == "manifests/" || name == "runs/":
		case strings.HasSuffix(name, "/"):
			files[name+"spans.json"] = sampleSpans()
		case tableName.MatchString(name):
			files[name] = SampleTable()
		case strings.Contains(name, ".json"):
			files[name] = sampleSpans()
		default:
			files[name] = sampleEvents()
		}
	}
	for name, text := range files {
		path, data := filepath.Join(folder, name), []byte(text)
		if strings.HasSuffix(name, ".gz") {
			data = testenv.Gzipped(text)
		}
		require.NoError(t, os.MkdirAll(filepath.Dir(path), 0o700))
		require.NoError(t, os.WriteFile(path, data, 0o600))
	}
	return folder
}
