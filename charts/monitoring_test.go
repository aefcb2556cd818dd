package charts

import (
	"fmt"
	"os/exec"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"sigs.k8s.io/yaml"

	"tracegate.dev/tracegate/internal/testenv"
)

func TestServiceMonitorNamesNoFileWhenGivenATokenSecret(t *testing.T) {
	helm, err := exec.Command(testenv.Root("hack/tool.sh"), "helm").Output()
	require.NoError(t, err)
	render := func(values string) ([]byte, error) {
		return exec.Command(strings.TrimSpace(string(helm)), "template", "tracegate", "tracegate", "--show-only", "templates/monitoring.yaml",
			"--set", "image.repository=localhost/tracegate,metrics.serviceMonitor.enabled=true,"+values).CombinedOutput()
	}
	endpoint := func(values string) map[string]any {
		text, err := render(values)
		require.NoError(t, err, "%s", text)
		var monitor struct {
			Spec struct{ Endpoints []map[string]any }
		}
		require.NoError(t, yaml.Unmarshal(text, &monitor))
		require.Len(t, monitor.Spec.Endpoints, 1)
		return monitor.Spec.Endpoints[0]
	}

	byFile := endpoint("metrics.secure=true")
	assert.Equal(t, "/var/run/secrets/kubernetes.io/serviceaccount/token", byFile["bearerTokenFile"])
	assert.NotContains(t, byFile, "authorization")

	bySecret := endpoint("metrics.serviceMonitor.tokenSecret=scraper,metrics.certificateSecret=tls")
	assert.Equal(t, map[string]any{"credentials": map[string]any{"name": "scraper", "key": "token"}}, bySecret["authorization"])
	// The Prometheus Operator can be told to refuse bearerTokenFile, caFile, certFile and keyFile.
	assert.NotContains(t, fmt.Sprint(bySecret), "File")

	text, err := render("metrics.serviceMonitor.tokenSecret=scraper,metrics.secure=false")
	require.Error(t, err)
	assert.Contains(t, string(text), "tokenSecret has no effect")
}
