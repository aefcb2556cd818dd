//go:build alerts

package controllers_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/yaml"
)

// render returns the objects of a release named tracegate, by kind and name.
func (w *world) render(values string) map[string]*unstructured.Unstructured {
	return renderChart(w.T, "tracegate", w.namespace, values)
}

func (w *world) file(content string) string {
	path := filepath.Join(w.TempDir(), "file")
	require.NoError(w, os.WriteFile(path, []byte(content), 0o600))
	return path
}

// daemon runs a program until the test ends, and returns its address once it is ready.
func (w *world) daemon(program, config string, args ...string) string {
	address, output := unusedAddress(w.T), &bytes.Buffer{}
	command := exec.CommandContext(w.Context(), program, append(args, "--config.file="+w.file(config), "--web.listen-address="+address)...)
	command.Stdout, command.Stderr = output, output
	require.NoError(w, command.Start(), "install Debian's prometheus and prometheus-alertmanager")
	w.Cleanup(func() {
		if err := command.Wait(); w.Failed() {
			w.Logf("%s: %v\n%s", program, err, output)
		}
	})
	require.Eventually(w, func() bool {
		response, err := http.Get("http://" + address + "/-/ready")
		return err == nil && response.Body.Close() == nil && response.StatusCode == http.StatusOK
	}, patience, poll)
	return address
}

type alert struct {
	Status              string
	Labels, Annotations map[string]string
}

// alertmanager returns its address, and the alerts that it delivers to a webhook.
func (w *world) alertmanager() (string, <-chan alert) {
	delivered := make(chan alert, 100)
	webhook := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, request *http.Request) {
		var message struct{ Alerts []alert }
		assert.NoError(w, json.NewDecoder(request.Body).Decode(&message))
		for _, alert := range message.Alerts {
			delivered <- alert
		}
	}))
	w.Cleanup(webhook.Close)
	return w.daemon("prometheus-alertmanager", fmt.Sprintf(`
route: {receiver: webhook, group_by: ["..."], group_wait: 0s, group_interval: 250ms}
receivers: [{name: webhook, webhook_configs: [{url: %q}]}]`, webhook.URL),
		"--storage.path="+w.TempDir(), "--cluster.listen-address="), delivered
}

func (w *world) next(delivered <-chan alert) alert {
	w.Helper()
	select {
	case alert := <-delivered:
		return alert
	case <-time.After(patience):
		require.FailNow(w, "no alert came")
		return alert{}
	}
}

// prometheus scrapes the replicas as the release's ServiceMonitor says, and evaluates its PrometheusRule.
func (w *world) prometheus(release map[string]*unstructured.Unstructured, token, alertmanager string, replicas ...string) string {
	rules, err := yaml.Marshal(release["PrometheusRule/tracegate"].Object["spec"])
	require.NoError(w, err)
	endpoints, _, err := unstructured.NestedSlice(release["ServiceMonitor/tracegate"].Object, "spec", "endpoints")
	require.NoError(w, err)
	endpoint := endpoints[0].(map[string]any)
	return w.daemon("prometheus", fmt.Sprintf(`
global: {scrape_interval: 1s, evaluation_interval: 250ms}
rule_files: [%q]
alerting: {alertmanagers: [{static_configs: [{targets: [%q]}]}]}
scrape_configs:
- job_name: %q
  scheme: %s
  honor_labels: %t
  tls_config: {insecure_skip_verify: %t}
  authorization: {credentials: %q}
  static_configs: [{targets: ["%s"], labels: {namespace: tracegate-system}}]`,
		w.file(string(rules)), alertmanager, endpoint["relabelings"].([]any)[0].(map[string]any)["replacement"],
		endpoint["scheme"], endpoint["honorLabels"], endpoint["tlsConfig"].(map[string]any)["insecureSkipVerify"],
		token, strings.Join(replicas, `", "`)),
		"--storage.tsdb.path="+w.TempDir(), "--rules.alert.resend-delay=1s")
}

type sample struct {
	Metric map[string]string
}

// answer waits until a query has a result.
func (w *world) answer(prometheus, query string) []sample {
	w.Helper()
	for deadline := time.Now().Add(patience); ; time.Sleep(poll) {
		var reply struct {
			Error string
			Data  struct{ Result []sample }
		}
		response, err := http.PostForm("http://"+prometheus+"/api/v1/query", url.Values{"query": {query}})
		require.NoError(w, err)
		require.NoError(w, json.NewDecoder(response.Body).Decode(&reply))
		require.NoError(w, response.Body.Close())
		require.Empty(w, reply.Error, query)
		if len(reply.Data.Result) > 0 {
			return reply.Data.Result
		}
		require.True(w, time.Now().Before(deadline), "no result for %s", query)
	}
}
