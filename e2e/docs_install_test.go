//go:build e2e

package e2e

import (
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tracegate.dev/tracegate/internal/testenv"
	"tracegate.dev/tracegate/internal/testenv/docs"
)

// TestDocsInstall follows each way to install, on a cluster without tracegate. So it is not parallel.
func TestDocsInstall(t *testing.T) {
	n, uninstall := newNamespace(t), docs.Blocks(t, docs.Uninstall)
	n.kubectl("create", "namespace", "shop")
	n.kubectl("create", "namespace", "batch")
	// Without -trimpath the binary is the one that is built already.
	env := []string{"REPOSITORY=" + startRegistry(t), "DOCS_ROOT=" + testenv.Root("."), "RELEASE_FLAGS=", "MAKEFLAGS="}

	n.follow(uninstall)
	var output strings.Builder
	for _, block := range docs.Blocks(t, docs.Install) {
		output.WriteString(n.follow([]docs.Block{block}, env...))
		n.follow(uninstall)
	}
	assert.Contains(t, output.String(), "@sha256:", "the image was pushed")
	assert.NotContains(t, n.kubectl("get", "crds"), "tracegate.dev")
	require.NoError(t, installDefault())
}

// startRegistry returns a repository in a real registry on the loopback address.
// The node cannot reach that, so it is handed the image under the same name.
func startRegistry(t *testing.T) string {
	tools, folder := testenv.Root("hack/tools"), t.TempDir()
	registry, archive := filepath.Join(folder, "registry"), filepath.Join(folder, "image.tar")
	run(t, "go", "-C", tools, "build", "-o", registry, "github.com/google/go-containerregistry/cmd/registry")
	repository := "localhost:" + serve(t, `port (\d+)`, registry, "-port", "0") + "/tracegate"
	version := regexp.MustCompile(`appVersion: "?([^"\s]+)`).FindStringSubmatch(docs.Read(t, testenv.Root("charts/tracegate/Chart.yaml")))[1]
	run(t, "go", "-C", tools, "run", "./image", "-binary", testenv.Root("dist/tracegate"), "-tag", repository+":"+version, "-tarball", archive)
	run(t, testenv.Root("hack/cluster.sh"), "load", archive)
	return repository
}
