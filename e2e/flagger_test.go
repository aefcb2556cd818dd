//go:build e2e

package e2e

import (
	"path/filepath"
	"strings"

	"github.com/stretchr/testify/assert"

	"tracegate.dev/tracegate/internal/testenv"
	"tracegate.dev/tracegate/internal/testenv/docs"
)

// flagger is the real controller, at the version in hack/flagger, with the shipped hooks.
type flagger struct{ *shop }

func newFlagger(s *shop) tool {
	module := run(s.t, "go", "-C", testenv.Root("hack/flagger"), "list", "-m", "-f", "{{.Dir}}", "github.com/fluxcd/flagger")
	s.installCRDs("-f", filepath.Join(strings.TrimSpace(module), "artifacts/flagger/crd.yaml"))
	// Flagger greets a metrics server even where no Canary has metrics. This address is its own Pod.
	s.runController("flagger", "-namespace="+s.name, "-mesh-provider=kubernetes", "-metrics-server=http://127.0.0.1:8080",
		"-control-loop-interval=1s", "-log-level=info")

	s.deploy("flagger")
	s.follow(docs.Blocks(s.t, docs.Flagger))
	f := flagger{s}
	f.awaitPhase("Initialized")
	return f
}

func (f flagger) awaitPhase(phase string) {
	f.t.Helper()
	f.awaitField("canary/checkout", ".status.phase", phase)
}

func (f flagger) release(version string) { f.setVersion(version) }
func (f flagger) awaitAsking()           { f.awaitPhase("WaitingPromotion") }
func (f flagger) awaitPromoted()         { f.awaitPhase("Succeeded") }

func (f flagger) awaitStopped() {
	f.t.Helper()
	f.awaitPhase("Failed")
	assert.Contains(f.t, f.kubectl("logs", "pod/flagger"), "manual webhook invoked", "the rollback hook stopped it")
}
