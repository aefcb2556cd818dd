package target

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"tracegate.dev/tracegate/api/v1alpha1"
)

const (
	annotationRolloutRevision = "rollout.argoproj.io/revision"
	labelRolloutHash          = "rollouts-pod-template-hash"
)

type analysisRun struct {
	Name string `json:"name"`
}

// rolloutObject is the part of an Argo Rollout that is read.
type rolloutObject struct {
	Metadata metav1.ObjectMeta `json:"metadata"`
	Spec     struct {
		Template    map[string]any `json:"template"`
		WorkloadRef reference      `json:"workloadRef"`
	} `json:"spec"`
	Status struct {
		ObservedGeneration         string      `json:"observedGeneration"`
		WorkloadObservedGeneration string      `json:"workloadObservedGeneration"`
		CurrentPodHash             string      `json:"currentPodHash"`
		StableRS                   string      `json:"stableRS"`
		Abort                      bool        `json:"abort"`
		CurrentStepIndex           int32       `json:"currentStepIndex"`
		Conditions                 []condition `json:"conditions"`
		Canary                     struct {
			Step analysisRun `json:"currentStepAnalysisRunStatus"`
		} `json:"canary"`
		BlueGreen struct {
			PrePromotion analysisRun `json:"prePromotionAnalysisRunStatus"`
		} `json:"blueGreen"`
	} `json:"status"`
}

type rollout struct {
	cluster
	rolloutObject
	// referenced is the Deployment of spec.workloadRef, if there is one.
	referenced *deployment
}

func (c cluster) readRollout(ctx context.Context, name string) (*rollout, error) {
	r := &rollout{cluster: c}
	err := c.get(ctx, v1alpha1.TargetRollout, name, &r.rolloutObject)
	if ref := r.Spec.WorkloadRef; err == nil && ref.Kind == string(v1alpha1.TargetDeployment) {
		r.referenced, err = c.readDeployment(ctx, ref.Name)
	}
	return r, err
}

func (r *rollout) state() (state v1alpha1.TargetState) {
	status, template := r.Status, any(r.Spec.Template)
	if r.referenced != nil {
		state.Deployment, template = r.referenced.object.Name, r.referenced.object.Spec.Template
	}
	state.UID = string(r.Metadata.UID)
	state.Key = digest(r.Metadata.UID, r.Metadata.Annotations[annotationRolloutRevision], status.CurrentPodHash, template)
	switch {
	case status.StableRS == "" || status.StableRS == status.CurrentPodHash:
		state.Phase = v1alpha1.AttemptPromoted
	case status.Abort:
		state.Phase = v1alpha1.AttemptAborted
	default:
		state.Phase, state.Step = v1alpha1.AttemptProgressing, status.CurrentStepIndex
		state.Transition = findCondition(status.Conditions, "Progressing").LastTransitionTime
		state.AnalysisRun = cmp.Or(status.Canary.Step.Name, status.BlueGreen.PrePromotion.Name)
	}
	return state
}

// continues looks for a retry. Argo does not count those, so one whose abort
// went unseen is known by what it leaves: an earlier step, a second
// AnalysisRun of one step, or a change of condition with all pods replaced.
func (r *rollout) continues(ctx context.Context, attempt *v1alpha1.Attempt, revision string) (bool, error) {
	then, now := attempt.Observed, r.state()
	switch {
	case now.Phase != v1alpha1.AttemptProgressing:
		return then.Phase == now.Phase || then.Phase == v1alpha1.AttemptProgressing, nil
	case then.Phase != v1alpha1.AttemptProgressing, now.Step < then.Step,
		now.AnalysisRun != then.AnalysisRun && r.stepOf(now.AnalysisRun) == r.stepOf(then.AnalysisRun):
		return false, nil
	case now.Transition == then.Transition || attempt.PodsSeen.IsZero():
		return true, nil
	}
	pods, err := r.pods(ctx, attempt, revision)
	return slices.ContainsFunc(pods, func(pod corev1.Pod) bool {
		return pod.DeletionTimestamp == nil && !attempt.PodsSeen.Before(&pod.CreationTimestamp)
	}), err
}

// lateSighting is the age from which a change counts as made while nobody watched.
const lateSighting = time.Minute

// mayHideRetry says whether an abort and a retry could lie behind a change that nobody saw happen. The two
// always move the condition Progressing, but so does a pause, and pods may outlive an abort. No AnalysisRun does.
func (r *rollout) mayHideRetry(then v1alpha1.TargetState, now time.Time, watched bool) bool {
	state := r.state()
	if state.Phase != v1alpha1.AttemptProgressing || state.Transition == then.Transition ||
		state.AnalysisRun != "" && state.AnalysisRun == then.AnalysisRun {
		return false
	}
	moved, err := time.Parse(time.RFC3339, state.Transition)
	return !watched || err != nil || now.Sub(moved) > lateSighting
}

// stepOf drops the ".1" by which Argo tells a repeated AnalysisRun from the first.
func (r *rollout) stepOf(analysisRun string) string {
	step, _, _ := strings.Cut(strings.TrimPrefix(analysisRun, r.Metadata.Name), ".")
	return step
}

func (r *rollout) begin(_ context.Context, attempt *v1alpha1.Attempt) (string, error) {
	status, revision := r.Status, r.Status.CurrentPodHash
	if revision == "" || status.ObservedGeneration != strconv.FormatInt(r.Metadata.Generation, 10) ||
		r.referenced != nil && status.WorkloadObservedGeneration != strconv.FormatInt(r.referenced.object.Generation, 10) {
		return "", nil
	}
	attempt.Phase, attempt.ReplicaSet = attempt.Observed.Phase, r.Metadata.Name+"-"+revision
	switch {
	case attempt.Phase != v1alpha1.AttemptPromoted:
		attempt.RevertsTo = status.StableRS
		attempt.StableRevision, attempt.StableReplicaSet = status.StableRS, r.Metadata.Name+"-"+status.StableRS
	case attempt.RevertsTo == revision:
		attempt.Phase = v1alpha1.AttemptReverted
	case attempt.RevertsTo == "" || status.StableRS == "":
		attempt.Phase = v1alpha1.AttemptIdle
	}
	return revision, nil
}
