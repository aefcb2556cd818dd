//go:build e2e

package e2e

import (
	"maps"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	coordinationv1 "k8s.io/api/coordination/v1"

	"tracegate.dev/tracegate/api/v1alpha1"
)

// A tool releases the shop and acts on the verdict.
type tool interface {
	// release starts the release of a version, and does not wait.
	release(version string)
	// awaitAsking waits until the new Pods run and only the verdict holds the release.
	awaitAsking()
	awaitPromoted()
	awaitStopped()
}

// tools deploy the shop's first version under each tool.
var tools = map[string]func(*shop) tool{"Deployment": newPipeline, "Flagger": newFlagger}

// story is one shop, whose check nobody edits.
type story struct {
	*shop
	tool
	title string
	// earlier counts the versions of the check from before the latest release.
	earlier int
	// attempt is the id of the latest release's attempt.
	attempt string
}

// The stories go side by side, a release at a time, so that one crash of the leader meets them all.
func TestRollouts(t *testing.T) {
	t.Parallel()
	loadImage(t, "shop")
	var stories []*story
	for _, title := range slices.Sorted(maps.Keys(tools)) {
		shop := newNamespace(t).newShop()
		stories = append(stories, &story{shop: shop, tool: tools[title](shop), title: title})
	}
	each := func(step func(*story)) {
		for _, s := range stories {
			step(s)
		}
	}
	release := func(version string) {
		each(func(s *story) {
			s.earlier = len(s.checks())
			s.release(version)
		})
		each((*story).awaitAttempt)
	}
	each((*story).awaitBaseline)

	release("v2")
	each(func(s *story) { s.expectPromoted("v2") })

	release("v3")
	each(func(s *story) { s.expectStopped("v3", "v2") })

	// Without customers no verdict can come before the crash.
	each(func(s *story) { s.kubectl("scale", "deployment/load", "--replicas=0") })
	each(func(s *story) { s.kubectl("delete", "pods", "--selector=app=load", "--ignore-not-found") })
	release("v4")
	each((*story).awaitAsking)
	replaceLeader(t)
	each(func(s *story) {
		assert.Equal(t, v1alpha1.Pending, s.check().Status.Verdict, s.title)
		s.kubectl("scale", "deployment/load", "--replicas=1")
	})
	each(func(s *story) { s.expectPromoted("v4") })

	each(func(s *story) { assert.EqualValues(t, 1, s.check().Generation, s.title) })
}

// replaceLeader kills the shared operator's leader, and waits until the lease has changed hands.
func replaceLeader(t *testing.T) {
	t.Helper()
	system, lease := &namespace{t: t, name: systemNamespace}, &coordinationv1.Lease{}
	system.await("tracegate", lease, "be held", func() bool { return lease.Spec.HolderIdentity != nil })
	killed := *lease.Spec.HolderIdentity
	killOperator(t, systemNamespace)
	system.await("tracegate", lease, "change hands", func() bool { return *lease.Spec.HolderIdentity != killed })
}

func (s *story) awaitBaseline() {
	s.t.Helper()
	s.awaitServing("v1")
	s.await("checkout", &v1alpha1.ConfidenceCheck{}, "have a baseline", func() bool {
		durations, _ := s.checkouts("v1")
		return len(durations) >= 150
	})
}

// awaitAttempt waits until the check follows the latest release. It reads the history, since the attempt may be over by now.
func (s *story) awaitAttempt() {
	s.t.Helper()
	s.await("checkout", &v1alpha1.ConfidenceCheck{}, "begin an attempt", func() bool {
		for _, check := range s.checks()[s.earlier:] {
			if attempt := check.Status.Attempt; attempt != nil && attempt.Phase == v1alpha1.AttemptProgressing && attempt.ID != s.attempt {
				s.attempt = attempt.ID
				return true
			}
		}
		return false
	})
}

// verdicts lists the statuses in which the latest release's attempt had this verdict.
func (s *story) verdicts(verdict v1alpha1.Verdict) []*v1alpha1.ConfidenceCheck {
	return slices.DeleteFunc(s.checks(), func(check *v1alpha1.ConfidenceCheck) bool {
		return check.Status.Verdict != verdict || check.Status.Attempt.ID != s.attempt
	})
}

func (s *story) expectPromoted(version string) {
	s.t.Helper()
	s.awaitPromoted()
	s.awaitServing(version)
	assert.Empty(s.t, s.verdicts(v1alpha1.Fail), "%s %s", s.title, version)
	passes := s.verdicts(v1alpha1.Pass)
	require.NotEmpty(s.t, passes, "%s promoted %s without a Pass", s.title, version)
	assert.Equal(s.t, v1alpha1.ReasonEnoughTraces, passes[0].Status.Reason)
	s.t.Logf("%s promoted %s: %s", s.title, version, passes[0].Status.Message)
}

func (s *story) expectStopped(version, stable string) {
	s.t.Helper()
	s.awaitStopped()
	s.awaitServing(stable)
	assert.Empty(s.t, s.verdicts(v1alpha1.Pass), "%s %s", s.title, version)
	fails := s.verdicts(v1alpha1.Fail)
	require.NotEmpty(s.t, fails, "%s stopped %s without a Fail", s.title, version)
	assert.Contains(s.t, fails[0].Status.Message, "fraud.Check")
	// Whoever looks after the rollback still finds the cause.
	assert.Contains(s.t, s.kubectl("describe", "confidencecheck/checkout"), "fraud.Check", s.title)
	s.t.Logf("%s stopped %s: %s", s.title, version, fails[0].Status.Message)

	bad, failed := s.checkouts(version)
	good, _ := s.checkouts(stable)
	require.NotEmpty(s.t, bad)
	assert.Zero(s.t, failed, "%s: checkouts of %s that did not answer 200", s.title, version)
	assert.Equal(s.t, v1alpha1.ReasonNewBehavior, fails[0].Status.Reason)
	s.t.Logf("median checkout: %s %s, %s %s", stable, median(good), version, median(bad))
}

func median(sorted []time.Duration) time.Duration { return sorted[len(sorted)/2] }
