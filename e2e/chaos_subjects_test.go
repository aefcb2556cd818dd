//go:build e2e

package e2e

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"tracegate.dev/tracegate/api/v1alpha1"
	"tracegate.dev/tracegate/internal/testenv"
)

// subject is a resource with a known answer. It would pass on the head of its data, or with its lenient spec.
type subject struct {
	name, kind      string
	verdict         v1alpha1.Verdict
	head, tail      string
	strict, lenient string
}

const (
	judgesLog  = "traceLogRef: {name: log}, interval: 1h"
	compares   = judgesLog + ", select: [{key: version, values: [new]}], baseline: {select: [{key: version, values: [old]}]}"
	monitors   = "traceLogRef: {name: mined}, algorithm: Apriori, count: 1, monitor: {traceLogRef: {name: log}, interval: 1h}"
	tailTraces = 200
)

var subjects = []subject{{
	"check that fails", "ConfidenceCheck", v1alpha1.Fail,
	"trace_id,event,version\n" + rows(enough, "a%[1]d,open,old\na%[1]d,pay,old\nb%[1]d,open,new\nb%[1]d,pay,new\n"),
	rows(tailTraces, "c%[1]d,open,new\nc%[1]d,pay,new\nc%[1]d,refund,new\n"),
	compares, compares + ", allow: [refund]",
}, {
	"frozen set", "InvariantSet", v1alpha1.Fail,
	"queue,size\n" + strings.Repeat("web,small\n", 1800) + strings.Repeat("etl,large\n", 200), strings.Repeat("gpu,large\n", tailTraces),
	monitors, monitors + ", accepted: [{match: {queue: gpu}}]",
}, {
	"check that stays pending", "ConfidenceCheck", v1alpha1.Pending,
	orders(enough), rows(tailTraces, "odd-%[1]d,open\nodd-%[1]d,step%[1]d\n"),
	judgesLog, judgesLog + ", maxNovelty: 0.5",
}, {
	"check that passes", "ConfidenceCheck", v1alpha1.Pass,
	orders(enough), rows(tailTraces, "late-%[1]d,open\nlate-%[1]d,pay\n"),
	judgesLog, judgesLog + ", maxNovelty: 0.5",
}}

func rows(count int, format string) string {
	var text strings.Builder
	for id := range count {
		fmt.Fprintf(&text, format, id)
	}
	return text.String()
}

func (s subject) mines() bool    { return s.kind == "InvariantSet" }
func (s subject) whole() string  { return s.head + s.tail }
func (s subject) plural() string { return strings.ToLower(s.kind) + "s" }

func httpLog(name, url string) string {
	return manifest("TraceLog", name, fmt.Sprintf("source: {http: {urls: [%q], timeout: 20m}}", url))
}

// checkSubjects shows with the command line that the subjects have the answers that the run relies on.
func checkSubjects(t *testing.T) {
	for _, s := range subjects {
		files := map[string]string{"/head.csv": s.head, "/whole.csv": s.whole()}
		server := httptest.NewServer(http.HandlerFunc(func(writer http.ResponseWriter, request *http.Request) {
			writer.Header().Set("Last-Modified", time.Now().UTC().Format(http.TimeFormat))
			_, _ = io.WriteString(writer, files[request.URL.Path])
		}))
		t.Cleanup(server.Close)
		expect := func(want v1alpha1.Verdict, file, spec string) {
			manifests := []string{httpLog("mined", server.URL+"/head.csv"), httpLog("log", server.URL+file), manifest(s.kind, subjectName, spec)}
			output, err := execute(strings.Join(manifests, "\n---\n"), testenv.Root("bin/tracegate"), "run", "-f", "-", "-o", "yaml")
			assert.Contains(t, output, "verdict: "+string(want), "the %s on %s with {%s}: %v", s.name, file, spec, err)
		}
		expect(s.verdict, "/whole.csv", s.strict)
		expect(v1alpha1.Pass, "/head.csv", s.strict)
		expect(v1alpha1.Pass, "/whole.csv", s.lenient)
	}
	if t.Failed() {
		t.FailNow()
	}
}
