package cli

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"tracegate.dev/tracegate/api/v1alpha1"
	"tracegate.dev/tracegate/internal/target"
	"tracegate.dev/tracegate/internal/testenv/apiserver"
)

func annotationOf(t *testing.T, resource v1alpha1.Resource, key string) string {
	require.NoError(t, started.Admin.Get(t.Context(), client.ObjectKeyFromObject(resource), resource))
	return resource.GetAnnotations()[key]
}

func TestApprovePassesTheCurrentAttempt(t *testing.T) {
	server := useServer(t)
	stage := server.Stage(t)
	check := stage.Rollout("cart")
	expectNoChange := func(flags string, code exitCode, text string) {
		got := invokeIn(stage, "approve ccheck/cart "+flags)
		assert.Equal(t, code, got.code, text)
		assert.Contains(t, got.stdout+got.stderr, text)
		assert.Empty(t, annotationOf(t, check, v1alpha1.AnnotationApprove), text)
	}
	expectNoChange("", exitError, "nothing was approved")
	stage.Judge(check, v1alpha1.Pass)
	expectNoChange("", exitPass, "passes already")
	stage.Judge(check, v1alpha1.Fail)
	expectNoChange("--dry-run", exitPass, apiserver.Cause)
	expectNoChange("--attempt earlier", exitError, "the current attempt is")
	expectNoChange("--attempt=", exitError, "the current attempt is")
	check.Status.Attempt.Phase = v1alpha1.AttemptAborted
	require.NoError(t, server.Admin.Status().Update(t.Context(), check))
	expectNoChange("", exitError, "no rollout to approve")
	assert.Contains(t, invokeIn(stage, "rerun ccheck/cart").stderr, "nothing would run")

	stage.Judge(check, v1alpha1.Fail)
	command := "approve confidencecheck/cart --attempt " + check.Status.Attempt.ID
	assert.Contains(t, invokeIn(stage, "explain ccheck/cart").stdout, "tracegate "+command+" -n "+stage.Namespace+"\n")
	assert.Contains(t, invokeIn(stage, command).stdout, "overrides:\n  Fail (Judged): "+apiserver.Cause)
	assert.Equal(t, check.Status.Attempt.ID, annotationOf(t, check, v1alpha1.AnnotationApprove))
	require.NoError(t, target.Follow(t.Context(), server.Admin, check, time.Now(), true))
	assert.True(t, check.Approved())
}

func TestApproveRefusesAnAttemptThatIsOver(t *testing.T) {
	for _, verdict := range []v1alpha1.Verdict{v1alpha1.Fail, v1alpha1.Pending} {
		stage := useServer(t).Stage(t)
		check := stage.Rollout("cart")
		stage.Judge(check, verdict)
		apiserver.Changes["new release"](stage, check)
		assert.Contains(t, invokeIn(stage, "approve ccheck/cart").stderr, "nothing was approved")
		assert.Empty(t, annotationOf(t, check, v1alpha1.AnnotationApprove))
	}
}

func TestRerunOutdatesTheVerdictEachTime(t *testing.T) {
	stage := useServer(t).Stage(t)
	set := stage.Monitor("jobs")
	for _, flag := range []string{"", "", "--remine"} {
		stage.Judge(set, v1alpha1.Pass)
		require.Equal(t, exitPass, waitIn(stage, "iset/jobs --timeout 0").code)
		assert.Contains(t, invokeIn(stage, "rerun iset/jobs --context shop "+flag).stdout, "tracegate wait invariantset/jobs -n "+stage.Namespace+" --context shop\n")
		assert.Equal(t, exitPending, waitIn(stage, "iset/jobs --timeout 0").code)
		assert.Equal(t, flag != "", annotationOf(t, set, v1alpha1.AnnotationRemine) != "")
	}
}
