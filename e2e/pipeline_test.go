//go:build e2e

package e2e

import (
	"bytes"
	"maps"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"sigs.k8s.io/yaml"

	"tracegate.dev/tracegate/internal/testenv"
	"tracegate.dev/tracegate/internal/testenv/docs"
)

const shopDeployment = "examples/shop/deploy/deployment/"

// pipeline releases a plain Deployment with the script of its guide. The check is the one that "tracegate init" prints.
type pipeline struct {
	*shop
	script *exec.Cmd
	output bytes.Buffer
}

func newPipeline(s *shop) tool {
	s.kubectl("apply", "-f", testenv.Root(shopDeployment+"checkout.yaml"), "-f", testenv.Root(shopDeployment+"load.yaml"))
	printed := run(s.t, testenv.Root("bin/tracegate"), "init", "deployment/checkout", "--namespace", s.name, "--claim", "traces")
	s.apply(s.hastened(printed)...)
	return &pipeline{shop: s}
}

// hastened keeps each field of the manifests, and adds the shop's own short waits, since the defaults take minutes.
func (s *shop) hastened(manifests string) (hastened []string) {
	own := strings.Split(docs.Read(s.t, testenv.Root(shopDeployment+"check.yaml")), "\n---\n")
	for i, manifest := range strings.Split(manifests, "\n---\n") {
		var object, quick map[string]any
		require.NoError(s.t, yaml.Unmarshal([]byte(manifest), &object))
		require.NoError(s.t, yaml.Unmarshal([]byte(own[i]), &quick))
		spec := quick["spec"].(map[string]any)
		maps.DeleteFunc(spec, func(field string, _ any) bool {
			return field == "source" || field == "target" || field == "traceLogRef"
		})
		maps.Copy(spec, object["spec"].(map[string]any))
		object["spec"] = spec
		text, err := yaml.Marshal(object)
		require.NoError(s.t, err)
		hastened = append(hastened, string(text))
	}
	return hastened
}

func (p *pipeline) release(version string) {
	blocks := docs.Blocks(p.t, docs.Release)
	require.Len(p.t, blocks, 1, "a release runs one script")
	p.script = p.shell(blocks[0])
	deployment := docs.Read(p.t, testenv.Root(shopDeployment+"checkout.yaml"))
	writeFile(p.t, filepath.Join(p.script.Dir, "checkout.yaml"), strings.Replace(deployment, "value: v1", "value: "+version, 1))
	p.output.Reset()
	p.script.Stdout, p.script.Stderr = &p.output, &p.output
	require.NoError(p.t, p.script.Start())
}

func (p *pipeline) awaitAsking() {
	p.kubectl("rollout", "status", "deployment/checkout")
	output := p.follow(docs.Blocks(p.t, docs.MidRollout), reachGate(p.t))
	assert.Contains(p.t, output, "Would approve attempt")
	assert.Contains(p.t, output, `"verdict":"Pending"`)
	assert.NotContains(p.t, output, "NotFound")
}

func (p *pipeline) awaitPromoted() {
	p.t.Helper()
	require.NoError(p.t, p.script.Wait(), "%s", &p.output)
}

func (p *pipeline) awaitStopped() {
	p.t.Helper()
	require.EqualError(p.t, p.script.Wait(), "exit status 1", "%s", &p.output)
	assert.Contains(p.t, p.output.String(), "fraud.Check")
	assert.Contains(p.t, p.output.String(), "rolled back")
}
