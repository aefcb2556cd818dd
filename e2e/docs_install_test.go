//go:build e2e

package e2e

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tracegate.dev/tracegate/api/v1alpha1"
	"tracegate.dev/tracegate/charts"
	"tracegate.dev/tracegate/internal/testenv"
	"tracegate.dev/tracegate/internal/testenv/docs"
)

// TestDocsInstall follows each way to install, on a cluster without tracegate. So it is not parallel.
func TestDocsInstall(t *testing.T) {
	n, uninstall := newNamespace(t), docs.Blocks(t, docs.Uninstall)
	files := unpackRelease(n)
	testSetOutlivesItsCluster(n, files)
	files.follow(n, docs.ReleaseChart)
	n.follow(uninstall)

	n.kubectl("create", "namespace", "shop")
	n.kubectl("create", "namespace", "batch")
	// For one platform and without -trimpath, the binary is the one that is built already.
	env := []string{
		"REPOSITORY=" + startRegistry(t), "VERSION=" + version(t), "DOCS_ROOT=" + testenv.Root("."),
		"PLATFORMS=linux/" + runtime.GOARCH, "RELEASE_FLAGS=", "MAKEFLAGS=",
	}
	var output strings.Builder
	for _, block := range docs.Blocks(t, docs.Install) {
		output.WriteString(n.follow([]docs.Block{block}, env...))
		n.follow(uninstall)
	}
	assert.Contains(t, output.String(), "@sha256:", "the image was pushed")
	assert.NotContains(t, n.kubectl("get", "crds"), "tracegate.dev")
	require.NoError(t, installDefault())
}

// testSetOutlivesItsCluster starts on the release's chart, and ends with nothing installed.
func testSetOutlivesItsCluster(n *namespace, files releaseFiles) {
	t, set := n.t, &v1alpha1.InvariantSet{}
	healthy := "queue,size\n" + strings.Repeat("web,small\n", 1800) + strings.Repeat("etl,large\n", 200)
	n.newVolume().write("jobs.csv", healthy)
	n.apply(manifest("TraceLog", "jobs", "source: {volume: {claimName: data, paths: [jobs.csv]}}"),
		manifest("InvariantSet", "jobs", "traceLogRef: {name: jobs}, algorithm: Apriori, count: 1, monitor: {traceLogRef: {name: jobs}}"))
	n.await("jobs", set, "pass", func() bool {
		return set.Status.Verdict == v1alpha1.Pass && set.Annotations[v1alpha1.AnnotationMined] != ""
	})
	files.follow(n, docs.Backup)

	identities := func() string {
		return n.kubectl("get", "tracelog/jobs", "invariantset/jobs", "configmap/"+set.Status.Run.SetConfigMap,
			"-o", "jsonpath={.items[*].metadata['uid', 'deletionTimestamp']} {.items[*].status.verdict}")
	}
	before, uninstall := identities(), docs.Blocks(t, docs.Uninstall)
	n.follow(uninstall[:1])
	assert.Equal(t, before, identities(), "helm uninstall keeps users' resources")
	n.follow(uninstall[1:])
	// An operator that has lost its rights cannot hand over its lease, which the next would have to wait out.
	run(t, "kubectl", "delete", "leases", "--all", "--namespace", systemNamespace)

	files.follow(n, docs.ReleaseManifest)
	// A set that was mined again would take these jobs for normal.
	restored, mined := newNamespace(t), set.Status.Revision
	restored.newVolume().write("jobs.csv", healthy+strings.Repeat("gpu,large\n", 50))
	files.follow(restored, docs.Restore)
	restored.awaitReason("jobs", set, v1alpha1.ReasonNewViolationClass)
	assert.Equal(t, mined, set.Status.Revision)
	run(t, "kubectl", "delete", "-f", filepath.Join(string(files), "tracegate-"+version(t)+"-install.yaml"))
}

// releaseFiles is a folder that starts with nothing but what "make dist" built.
type releaseFiles string

func unpackRelease(n *namespace) releaseFiles {
	t, folder := n.t, n.t.TempDir()
	require.NoError(t, os.CopyFS(folder, os.DirFS(testenv.Root("dist/release"))))
	files := releaseFiles(folder)
	output := files.follow(n, docs.ReleaseProgram)
	assert.Contains(t, output, "tracegate "+version(t)+" ")
	built, err := os.ReadDir(testenv.Root("dist/release"))
	require.NoError(t, err)
	assert.Equal(t, len(built)-1, strings.Count(output, ": OK\n"), "each other file has a checksum")
	assert.FileExists(t, filepath.Join(folder, "LICENSE"))
	assert.Contains(t, docs.Read(t, filepath.Join(folder, "THIRD-PARTY-LICENSES")), "k8s.io/client-go")

	writeFile(t, filepath.Join(folder, "orders.csv"), orders(enough))
	assert.Contains(t, run(t, filepath.Join(folder, "tracegate"), "check", filepath.Join(folder, "orders.csv")), v1alpha1.Pass)
	return files
}

// follow runs the docs' blocks of a kind in this folder.
func (f releaseFiles) follow(n *namespace, kind docs.Kind) string {
	n.t.Helper()
	var all strings.Builder
	for _, block := range docs.Blocks(n.t, kind) {
		shell := n.shell(block, "VERSION="+version(n.t), "PLATFORM="+runtime.GOOS+"-"+runtime.GOARCH)
		shell.Dir = string(f)
		output, err := shell.CombinedOutput()
		require.NoError(n.t, err, "%s:\n%s", block.Place, output)
		all.Write(output)
	}
	return all.String()
}

func version(t *testing.T) string {
	version, err := charts.Version()
	require.NoError(t, err)
	return version
}

// startRegistry returns a repository in a real registry on the loopback address.
// The node cannot reach that, so it is handed the image under the same name.
func startRegistry(t *testing.T) string {
	registry := filepath.Join(t.TempDir(), "registry")
	run(t, "go", "-C", testenv.Root("hack/tools"), "build", "-o", registry, "github.com/google/go-containerregistry/cmd/registry")
	repository := "localhost:" + serve(t, `port (\d+)`, registry, "-port", "0") + "/tracegate"
	loadImageAs(t, repository+":"+version(t))
	return repository
}

// loadImageAs gives the node the program under test as an image of another name.
func loadImageAs(t *testing.T, name string) {
	archive := filepath.Join(t.TempDir(), "image.tar")
	run(t, "go", "-C", testenv.Root("hack/tools"), "run", "./image", "-tag", name, "-archive", archive, testenv.Root("dist/linux/"+runtime.GOARCH+"/tracegate"))
	run(t, testenv.Root("hack/cluster.sh"), "load", archive)
}
