package target

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"tracegate.dev/tracegate/api/v1alpha1"
	"tracegate.dev/tracegate/internal/analysis"
)

func TestASuspicionDoesNotHideThatTracesHaveStopped(t *testing.T) {
	check := &v1alpha1.ConfidenceCheck{}
	check.Status.Attempt = &v1alpha1.Attempt{SecondLook: &v1alpha1.SecondLook{Findings: []string{"a"}}}
	for reason, want := range map[string]string{
		v1alpha1.ReasonStale: v1alpha1.ReasonStale, v1alpha1.ReasonNotEnoughTraces: v1alpha1.ReasonChangeSuspected,
	} {
		result := &analysis.Result{Outcome: analysis.Pending(reason, "Wait")}
		Weigh(check, result, time.Now())
		assert.Equal(t, want, result.Reason)
	}
}

func TestAnApprovalDoesNotExpireWithAnEarlierPass(t *testing.T) {
	now, check := time.Now(), &v1alpha1.ConfidenceCheck{}
	check.Annotations = map[string]string{v1alpha1.AnnotationApprove: "first"}
	check.Spec.Target = &v1alpha1.Target{Kind: v1alpha1.TargetRollout, Name: "shop"}
	check.Status.Outcome = analysis.Pending(v1alpha1.ReasonStale, "The traces have stopped")
	check.Status.Attempt = &v1alpha1.Attempt{ID: "first", Phase: v1alpha1.AttemptProgressing, Expires: metav1.NewMicroTime(now.Add(-time.Minute))}
	noteApproval(check)
	outcome, _ := Conclude(check, now)
	assert.Equal(t, v1alpha1.Pass, outcome.Verdict)
	assert.Equal(t, v1alpha1.ReasonApproved, outcome.Reason)
}
