//go:build e2e

package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tracegate.dev/tracegate/internal/testenv"
	"tracegate.dev/tracegate/internal/testenv/docs"
)

// allows asks the API server whether a user may do something in this namespace.
func (n *namespace) allows(user string, action ...string) bool {
	n.t.Helper()
	answer, err := execute("", "kubectl", append([]string{"auth", "can-i", "--namespace", n.name, "--as", user}, action...)...)
	require.Regexp(n.t, "^(yes|no)", answer, err)
	return err == nil
}

func TestRoles(t *testing.T) {
	t.Parallel()
	n := newNamespace(t)
	for role, writes := range map[string]bool{"view": false, "edit": true, "admin": true} {
		n.kubectl("create", "rolebinding", role, "--clusterrole", role, "--user", role)
		for _, kind := range []string{"tracelogs", "confidencechecks", "invariantsets"} {
			assert.True(t, n.allows(role, "list", kind), "%s lists %s", role, kind)
			assert.Equal(t, writes, n.allows(role, "create", kind), "%s creates %s", role, kind)
			assert.False(t, n.allows(role, "update", kind, "--subresource", "status"), "%s writes the status of %s", role, kind)
		}
	}
	assert.False(t, n.allows("system:serviceaccount:"+systemNamespace+":"+release, "get", "secrets"))
}

func TestUnknownValuesAreRefused(t *testing.T) {
	t.Parallel()
	for _, value := range []string{"watchNamespace=shop", "worker.maxjobs=1", "resources.limit.memory=1Gi", "tolerations[0].keys=a"} {
		_, err := execute("", "helm", append(chartArgs(systemNamespace, "template"), "--set", value)...)
		assert.ErrorContains(t, err, "not allowed", value)
	}
}

func TestWorkerImage(t *testing.T) {
	t.Parallel()
	digest := "sha256:" + strings.Repeat("a", 64)
	for values, want := range map[string]string{
		"image.tag=v1":                                     "localhost/a:v1",
		"image.tag=v1,image.digest=" + digest:              "localhost/a:v1@" + digest,
		"image.digest=" + digest + ",worker.image.tag=v2":  "localhost/a:v2",
		"image.tag=v1,worker.image.repository=localhost/b": "localhost/b:v1",
		"image.tag=v1,worker.image.digest=" + digest:       "localhost/a:v1@" + digest,
	} {
		rendered := run(t, "helm", "template", testenv.Root("charts/tracegate"), "--show-only", "templates/deployment.yaml",
			"--set", "image.repository=localhost/a,"+values)
		assert.Contains(t, rendered, fmt.Sprintf("value: %q", want), values)
	}
}

func TestDocsOverlaySetsBothImages(t *testing.T) {
	t.Parallel()
	for _, block := range docs.Blocks(t, docs.Overlay) {
		overlay := t.TempDir()
		require.NoError(t, os.CopyFS(filepath.Join(overlay, "path/to/tracegate/config"), os.DirFS(testenv.Root("config"))))
		writeFile(t, filepath.Join(overlay, "kustomization.yaml"), strings.ReplaceAll(block.Text, "REPOSITORY", "localhost/mine"))

		rendered := run(t, "kubectl", "kustomize", overlay)
		assert.Contains(t, rendered, "image: localhost/mine:", block.Place)
		assert.Contains(t, rendered, "value: localhost/mine:", block.Place)
		run(t, "kubectl", "apply", "--server-side", "--force-conflicts", "--dry-run=server", "-k", overlay)
	}
}
