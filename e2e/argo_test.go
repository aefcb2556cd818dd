//go:build e2e && argo

package e2e

import (
	"os"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tracegate.dev/tracegate/internal/testenv/docs"
)

func init() { tools["Argo Rollouts"] = newArgo }

// argo is the real controller, which the caller has built, with the shipped template and steps.
type argo struct{ *shop }

func newArgo(s *shop) tool {
	crds := os.Getenv("ARGO_ROLLOUTS_CRDS")
	require.NotEmpty(s.t, crds, "set ARGO_ROLLOUTS_CRDS to the folder manifests/crds of Argo Rollouts")
	s.installCRDs("-k", crds)
	s.runController("argo-rollouts", "--namespaced", "--leader-elect=false")

	s.deploy("argo-rollouts")
	s.follow(docs.Blocks(s.t, docs.Argo))
	a := argo{s}
	a.awaitPromoted()
	return a
}

func (a argo) release(version string) { a.setVersion(version) }

func (a argo) awaitAsking() {
	a.awaitField("rollout/checkout", ".status.canary.currentStepAnalysisRunStatus.status", "Running")
}

func (a argo) awaitPromoted() { a.awaitField("rollout/checkout", ".status.phase", "Healthy") }

func (a argo) awaitStopped() {
	a.t.Helper()
	a.awaitField("rollout/checkout", ".status.phase", "Degraded")
	// An unreachable gate would abort it too, with "assessed Error".
	assert.Contains(a.t, a.kubectl("get", "rollout/checkout", "-o", "jsonpath={.status.message}"), "assessed Failed")
}
