//go:build e2e

package e2e

import (
	"bufio"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"k8s.io/client-go/tools/clientcmd"

	"tracegate.dev/tracegate/api/v1alpha1"
	"tracegate.dev/tracegate/internal/testenv"
	"tracegate.dev/tracegate/internal/testenv/docs"
)

var docsNamespace = regexp.MustCompile(`(-n |--namespace |namespace: |/v1/)(shop|batch|staging|argocd)\b`)

// moveHere puts this namespace in place of those that the docs name. It changes nothing else.
func (n *namespace) moveHere(text string) string {
	return docsNamespace.ReplaceAllString(text, "${1}"+n.name)
}

// shell returns the command that runs a block of the docs, with this namespace as the context's.
func (n *namespace) shell(block docs.Block, env ...string) *exec.Cmd {
	n.t.Helper()
	shell := docs.Shell(n.t, testenv.Root("bin/tracegate"), n.moveHere(block.Script()))
	shell.Env = append(append(os.Environ(), shell.Env...), env...)
	config, err := clientcmd.LoadFromFile(os.Getenv("KUBECONFIG"))
	require.NoError(n.t, err)
	config.Contexts[config.CurrentContext].Namespace = n.name
	require.NoError(n.t, clientcmd.WriteToFile(*config, filepath.Join(shell.Dir, "kubeconfig")))
	hooks := filepath.Join(shell.Dir, "examples/flagger/webhooks.yaml")
	writeFile(n.t, hooks, n.moveHere(docs.Read(n.t, hooks)))
	return shell
}

// follow runs blocks of the docs, and returns what they print.
func (n *namespace) follow(blocks []docs.Block, env ...string) string {
	n.t.Helper()
	var all strings.Builder
	for _, block := range blocks {
		output, err := n.shell(block, env...).CombinedOutput()
		assert.NoError(n.t, err, "%s:\n%s", block.Place, output)
		all.Write(output)
	}
	return all.String()
}

func writeFile(t *testing.T, path, text string) {
	t.Helper()
	require.NoError(t, os.WriteFile(path, []byte(text), 0o600))
}

// serve starts a server on a port of its own choice, and returns the port once the server has printed it.
func serve(t *testing.T, portPattern, program string, args ...string) string {
	t.Helper()
	server := exec.CommandContext(t.Context(), program, args...)
	output, err := server.StdoutPipe()
	require.NoError(t, err)
	server.Stderr = server.Stdout
	require.NoError(t, server.Start())
	t.Cleanup(func() { _ = server.Wait() })
	lines := bufio.NewScanner(output)
	lines.Scan()
	port := regexp.MustCompile(portPattern).FindStringSubmatch(lines.Text())
	require.NotNil(t, port, "%s: %s", server, lines.Text())
	go func() {
		for lines.Scan() { // A full pipe would block the server.
		}
	}()
	return port[1]
}

// reachGate returns the variable with which curl, outside the cluster, finds the gate's Service.
func reachGate(t *testing.T) string {
	port := serve(t, `127\.0\.0\.1:(\d+)`, "kubectl", "port-forward", "--address=127.0.0.1", "--namespace", systemNamespace, "service/tracegate-gate", ":80")
	home := t.TempDir()
	writeFile(t, filepath.Join(home, ".curlrc"), fmt.Sprintf("fail\nnoproxy = *\nconnect-to = tracegate-gate.%s:80:127.0.0.1:%s\n", systemNamespace, port))
	return "CURL_HOME=" + home
}

// readersCluster is what the docs take to be in the reader's cluster, beside examples/quickstart/checkout*.
const readersCluster = `
set -x
kubectl apply -f examples/quickstart/checkout-data.yaml -f examples/quickstart/checkout.yaml -f examples/shop/deploy/deployment/checkout.yaml
kubectl scale deployment/checkout --replicas 0
kubectl create configmap argocd-cm
# Only its rows tell a monitor that a ConfigMap is fresh.
sed -i "1s/$/,time/; 1!s/$/,$(date -u +%FT%TZ)/" jobs.csv
tracegate init jobs.csv --label status=FINISHED | kubectl apply -f -
kubectl patch iset/jobs --type merge --patch '{"spec": {"monitor": {"traceLogRef": {"name": "jobs"}, "tolerance": 0.5}}}'
kubectl apply -f - <<END
apiVersion: batch/v1
kind: Job
metadata: {name: nightly}
spec:
  template:
    spec:
      restartPolicy: Never
      securityContext: {runAsNonRoot: true, seccompProfile: {type: RuntimeDefault}}
      containers:
        - {name: job, image: "$IMAGE", args: [version], securityContext: {allowPrivilegeEscalation: false, capabilities: {drop: [ALL]}}}
END
kubectl wait job/nightly --for condition=Complete --timeout 3m
`

func TestDocsCommands(t *testing.T) {
	t.Parallel()
	n := newNamespace(t)
	n.follow([]docs.Block{{Place: "the set-up", Language: "sh", Text: readersCluster}})
	require.False(t, t.Failed())
	for _, block := range docs.Blocks(t, docs.Cluster) {
		// An earlier block may have asked for a new run.
		n.awaitVerdict("ccheck/checkout")
		n.awaitVerdict("iset/jobs")
		n.follow([]docs.Block{block})
	}
	// The README's "init | kubectl apply" gives what "check" gives on the same 60 traces.
	check := &v1alpha1.ConfidenceCheck{}
	n.await("traces", check, "read the README's file", func() bool { return check.Status.Traces != nil })
	assert.EqualValues(t, 60, *check.Status.Traces)
}

func (n *namespace) awaitVerdict(resource string) {
	n.t.Helper()
	if _, err := execute("", testenv.Root("bin/tracegate"), "wait", resource, "--namespace", n.name, "--timeout", patience.String()); err != nil {
		require.ErrorContains(n.t, err, "exit status 1:", "only Pass and Fail are verdicts")
	}
}

func TestDocsManifests(t *testing.T) {
	t.Parallel()
	n := newNamespace(t)
	for _, block := range docs.Blocks(t, docs.Manifest, docs.Spec, docs.Container) {
		var faults []error
		wholes := block.Wholes(t)
		for _, whole := range wholes {
			_, err := execute(n.moveHere(whole), "kubectl", "apply", "--server-side", "--dry-run=server", "--namespace", n.name, "-f", "-")
			if err == nil {
				break
			}
			faults = append(faults, err)
		}
		assert.Less(t, len(faults), len(wholes), "%s: %v", block.Place, faults)
	}
	for _, block := range docs.Blocks(t, docs.Values) {
		_, err := execute(block.Text, "helm", append(chartArgs(systemNamespace, "template"), "--values", "-")...)
		assert.NoError(t, err, block.Place)
	}
}
