package controllers_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	kstatus "sigs.k8s.io/cli-utils/pkg/kstatus/status"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"tracegate.dev/tracegate/api/v1alpha1"
	"tracegate.dev/tracegate/internal/problem"
	"tracegate.dev/tracegate/internal/target"
)

// The subtest ends before any parallel test, which may install the CRDs, goes on.
func TestTargetWhoseCRDArrivesLater(t *testing.T) {
	for _, crd := range targetCRDs(t) {
		require.Eventually(t, func() bool { return apierrors.IsNotFound(server.Admin.Delete(t.Context(), crd)) }, patience, poll)
	}
	t.Run("Rollout", func(t *testing.T) {
		s := &shop{world: newWorld(t), kind: v1alpha1.TargetRollout, traffic: trafficHeader}
		s.follow()
		s.shows(v1alpha1.Pending, v1alpha1.ReasonTargetNotFound)
		assert.Contains(t, s.gated.Status.Message, "no kind Rollout")
		installTargetCRDs(t)
		s.deploy()
		s.skip(s.gated, time.Minute)
		s.shows("", v1alpha1.ReasonNoRollout)
		s.release("bbbbbb")
		s.begun()
		s.passes()
	})
}

func TestTargetThroughGoodAndBadReleases(t *testing.T) {
	t.Parallel()
	for _, kind := range targetKinds {
		t.Run(string(kind), func(t *testing.T) {
			s := newShop(t, kind)
			s.release("bbbbbb")
			s.begun()
			s.passes()
			assert.Equal(t, "bbbbbb", s.gated.Status.Revision)
			s.promote()
			s.await(func() bool { return s.gated.Status.Attempt.Phase == v1alpha1.AttemptPromoted })
			s.skip(s.gated, 2*time.Hour)
			s.shows(v1alpha1.Pass, v1alpha1.ReasonEnoughTraces)
			time.Sleep(aWhile)
			s.network.count()
			s.skip(s.gated, time.Hour)
			time.Sleep(aWhile)
			for call := range s.network.count() {
				assert.Regexp(t, "^(GET|LIST|WATCH) ", call, "nothing is written between rollouts")
			}

			s.release("cccccc")
			s.begun()
			s.fails()
			cause := s.gated.Status.Outcome
			assert.Contains(t, cause.Message, "check")
			s.abort()
			s.serve(sound)
			s.skip(s.gated, time.Hour)
			s.shows(v1alpha1.Fail, cause.Reason)
			s.release("bbbbbb")
			s.shows("", v1alpha1.ReasonReverted)
			assert.Equal(t, cause.Message, s.gated.Status.LastFailure.Message)
			assert.Contains(t, s.gated.Status.Message, "cccccc had failed")

			s.release("cccccc")
			s.begun()
			s.passes()
			assert.EqualValues(t, 120, *s.gated.Status.Traces, "only this attempt's")
			assert.Nil(t, s.gated.Status.LastFailure)
		})
	}
}

func TestTargetWithoutTrafficStaysPendingAndThenPasses(t *testing.T) {
	s := newShop(t, v1alpha1.TargetRollout)
	s.release("bbbbbb")
	s.begun()
	for look := range 50 {
		switch look { // at first there is no file
		case 10:
			s.write("")
		case 20:
			s.write(trafficHeader)
		case 30:
			s.send("shop-aaaaaa-b4n9q", s.namespace, sound)
			s.send("shop-bbbbbb-x7k2p", "staging", sound)
		}
		s.lookOnce()
		s.shows(v1alpha1.Pending, v1alpha1.ReasonNotEnoughTraces)
	}
	s.passes()
}

func TestTargetDeploymentIsJudgedAfterItHasFinished(t *testing.T) {
	s := newShop(t, v1alpha1.TargetDeployment)
	s.serve(sound)
	s.release("bbbbbb")
	s.begun()
	s.promote()
	s.fails()

	s.release("cccccc")
	s.promote()
	s.begun()
	s.passes()
	assert.Equal(t, "aaaaaa", s.gated.Status.Attempt.StableRevision, "a failed revision is no baseline")
	assert.Equal(t, v1alpha1.AttemptPromoted, s.gated.Status.Attempt.Phase)
}

func TestTargetWarmupAndSecondLook(t *testing.T) {
	s := newShop(t, v1alpha1.TargetRollout, "warmup: 30s")
	s.release("bbbbbb")
	s.begun()
	s.serve(faulty)
	s.skip(s.gated, time.Minute)
	s.send("shop-bbbbbb-later", s.namespace, faulty)
	s.passes()
	assert.EqualValues(t, 120, *s.gated.Status.Traces)

	s.serve(faulty)
	s.lookOnce()
	s.lookOnce()
	s.shows(v1alpha1.Pending, v1alpha1.ReasonChangeSuspected) // the same traces are no second look
	s.passes()
}

func TestTargetPassExpiresAndDeadlinePasses(t *testing.T) {
	s := newShop(t, v1alpha1.TargetRollout, "onDeadline: Fail")
	s.release("bbbbbb")
	s.begun()
	s.passes()
	s.stop()
	s.skip(s.gated, 170*time.Second)
	assert.Equal(t, v1alpha1.Pass, s.verified().Verdict)
	s.skip(s.gated, 11*time.Second)
	assert.Equal(t, v1alpha1.ReasonPassExpired, s.verified().Reason)
	s.start()
	s.shows(v1alpha1.Pending, v1alpha1.ReasonPassExpired)
	s.skip(s.gated, time.Hour)
	s.shows(v1alpha1.Fail, v1alpha1.ReasonDeadlineExceeded)
	s.abort()
	s.retry()
	s.begun()
	s.promote()
	s.shows(v1alpha1.Pending, v1alpha1.ReasonUnjudged)
}

func TestTargetWhoseTracesStopIsStaleUntilTheyComeOrItIsApproved(t *testing.T) {
	s := newShop(t, v1alpha1.TargetRollout)
	goesStale := func() {
		s.skip(s.gated, 3*time.Minute)
		s.lookOnce()
		s.shows(v1alpha1.Pending, v1alpha1.ReasonStale)
	}
	s.release("bbbbbb")
	s.begun()
	s.passes()
	s.lookOnce()
	s.shows(v1alpha1.Pass, v1alpha1.ReasonEnoughTraces)
	goesStale()
	s.passes()
	goesStale()
	s.approve("bbbbbb")
	s.shows(v1alpha1.Pass, v1alpha1.ReasonApproved)
}

func TestTargetRestartsHoldAndApprovalServesOnce(t *testing.T) {
	s := newShop(t, v1alpha1.TargetRollout)
	s.release("bbbbbb")
	s.begun()
	pod := parsed(t, "{apiVersion: v1, kind: Pod, %s}", podTemplate("shop", "bbbbbb", ", rollouts-pod-template-hash: bbbbbb"))
	pod.Object = pod.Object["template"].(map[string]any)
	pod.SetAPIVersion("v1")
	pod.SetKind("Pod")
	pod.SetName("shop-bbbbbb-x7k2p")
	pod.SetGenerateName("shop-bbbbbb-")
	s.put(pod, "{qosClass: BestEffort, containerStatuses: [{name: app, restartCount: 1}]}")
	s.serve(sound)
	s.lookOnce()
	require.NoError(t, server.Admin.Delete(t.Context(), pod, client.GracePeriodSeconds(0)))
	s.lookOnce()
	s.shows(v1alpha1.Pending, v1alpha1.ReasonPodsRestarted)

	s.approve("bbbbbb")
	s.shows(v1alpha1.Pass, v1alpha1.ReasonApproved)
	s.abort()
	s.shows(v1alpha1.Pending, v1alpha1.ReasonAborted)
	s.retry()
	s.begun()
	s.fails()
	s.approve(fmt.Sprintf("%q", s.gated.Status.Attempt.ID))
	s.shows(v1alpha1.Pass, v1alpha1.ReasonApproved)
	s.approve("null")
	assert.Equal(t, v1alpha1.Pending, s.verified().Verdict)
}

func TestTargetWithoutPodNames(t *testing.T) {
	s := newShop(t, v1alpha1.TargetRollout)
	s.release("b.bbbb")
	s.begun()
	s.traffic = strings.Replace(trafficHeader, "k8s.pod.name", "version", 1)
	s.serve(sound)
	s.send("shop-bxbbbb-x7k2p", s.namespace, faulty)
	s.lookOnce()
	s.expect(s.gated, v1alpha1.Pending, problem.MissingColumn, kstatus.FailedStatus)
	assert.Contains(t, s.gated.Status.Message, "k8sattributes")

	s.patch(s.gated, `spec: {select: [{key: version, operator: Matches, values: ["shop-$(revision)-.*"]}]}`)
	s.lookOnce()
	s.shows(v1alpha1.Pass, v1alpha1.ReasonEnoughTraces)
	assert.EqualValues(t, 120, *s.gated.Status.Traces)
}

func TestTargetSpansWithoutPodNames(t *testing.T) {
	s := newShop(t, v1alpha1.TargetRollout)
	s.release("bbbbbb")
	s.begun()
	s.write(`{"resourceSpans":[{"scopeSpans":[{"spans":[{"traceId":"5b8efff798038103d269b633813fc60c","spanId":"eee19b7ec3c1b174",` +
		`"name":"buy","startTimeUnixNano":"1700000000000000000","endTimeUnixNano":"1700000001000000000"}]}]}]}` + "\n")
	s.lookOnce()
	assert.Equal(t, problem.MissingColumn, s.gated.Status.Reason)
	assert.Contains(t, s.gated.Status.Message, "k8sattributes")
}

func TestTargetTellsAnUnseenNewAttemptFromProgress(t *testing.T) {
	t.Parallel()
	const transition = `conditions: [{type: Progressing, lastTransitionTime: "2030-01-01T00:00:00Z"}]`
	for name, test := range map[string]struct {
		kind   v1alpha1.TargetKind
		status string
		isNew  bool
	}{
		"pause":             {v1alpha1.TargetRollout, transition, false},
		"next step":         {v1alpha1.TargetRollout, "currentStepIndex: 2, canary: {currentStepAnalysisRunStatus: {name: shop-bbbbbb-2-2.1}}", false},
		"earlier step":      {v1alpha1.TargetRollout, "currentStepIndex: 0, canary: null", true},
		"same pods":         {v1alpha1.TargetRollout, transition + ", canary: null", true},
		"past the old step": {v1alpha1.TargetRollout, transition + ", currentStepIndex: 2, canary: null", true},
		"awaited promotion": {v1alpha1.TargetCanary, "phase: WaitingPromotion", false},
		"configuration":     {v1alpha1.TargetCanary, "trackedConfigs: {configmap/shop: other}", true},
	} {
		t.Run(name, func(t *testing.T) {
			s := newShop(t, test.kind)
			s.release("bbbbbb")
			s.begun()
			s.passes()
			before := s.gated.Status.Attempt.ID
			s.stop()
			s.patchStatus(test.status)
			if test.isNew {
				assert.Equal(t, v1alpha1.Pending, s.verified().Verdict)
			}
			s.start()
			s.await(func() bool { return s.verified().Reason != target.ReasonOutdated })
			assert.Equal(t, test.isNew, s.gated.Status.Attempt.ID != before)
			assert.Equal(t, test.isNew, s.verified().Verdict == v1alpha1.Pending)
		})
	}
}

func TestTargetDoubtsOnlyAPauseThatItSawLate(t *testing.T) {
	s := newShop(t, v1alpha1.TargetRollout)
	keepsAttempt := func(age time.Duration) bool {
		before, moment := s.gated.Status.Attempt.ID, s.clock.Now().Add(-age).UTC().Format(time.RFC3339)
		s.patchStatus(`canary: null, conditions: [{type: Progressing, lastTransitionTime: "` + moment + `"}]`)
		s.await(func() bool { return s.gated.Status.Attempt.Observed.Transition == moment })
		return s.gated.Status.Attempt.ID == before
	}
	s.release("bbbbbb")
	s.begun()
	s.passes()
	assert.True(t, keepsAttempt(0))
	assert.Equal(t, v1alpha1.Pass, s.gated.Status.Verdict)
	assert.False(t, keepsAttempt(2*time.Minute))
	s.fails()
	assert.True(t, keepsAttempt(time.Hour), "a Fail stays")
}
