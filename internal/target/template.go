package target

import (
	"cmp"
	"context"
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"tracegate.dev/tracegate/api/v1alpha1"
	"tracegate.dev/tracegate/internal/problem"
)

// podOwner is what Deployments and Rollouts say about their pods.
type podOwner struct {
	Spec struct {
		Selector    *metav1.LabelSelector  `json:"selector"`
		Template    corev1.PodTemplateSpec `json:"template"`
		WorkloadRef reference              `json:"workloadRef"`
	} `json:"spec"`
}

// PodTemplate returns the template of a workload's pods, which has a container, and a selector of both its new and its stable pods.
func PodTemplate(ctx context.Context, reader client.Reader, namespace string, workload v1alpha1.Target) (*corev1.PodTemplateSpec, *metav1.LabelSelector, error) {
	c := cluster{reader, &v1alpha1.ConfidenceCheck{ObjectMeta: metav1.ObjectMeta{Namespace: namespace}}}
	owner, err := c.readPodOwner(ctx, workload)
	if err != nil {
		return nil, nil, err
	}
	if owner.Spec.Selector == nil || len(owner.Spec.Template.Spec.Containers) == 0 {
		return nil, nil, problem.New(problem.InvalidSpec, "%s %q has no selector or no pod template; give it both, or a workloadRef to a Deployment.", workload.Kind, workload.Name)
	}
	return &owner.Spec.Template, owner.Spec.Selector, nil
}

func (c cluster) readPodOwner(ctx context.Context, workload v1alpha1.Target) (*podOwner, error) {
	owner := &podOwner{}
	if workload.Kind == v1alpha1.TargetCanary {
		canary, err := c.readCanary(ctx, workload.Name)
		if err != nil {
			return nil, err
		}
		spec := canary.deployment.object.Spec
		owner.Spec.Selector, owner.Spec.Template = withPrimary(spec.Selector), spec.Template
		return owner, nil
	}
	if err := c.get(ctx, workload.Kind, workload.Name, owner); err != nil {
		return nil, err
	}
	if ref := owner.Spec.WorkloadRef; ref.Kind == string(v1alpha1.TargetDeployment) {
		referenced, err := c.readDeployment(ctx, ref.Name)
		if err != nil {
			return nil, err
		}
		spec := referenced.object.Spec
		owner.Spec.Selector, owner.Spec.Template = cmp.Or(owner.Spec.Selector, spec.Selector), spec.Template
	}
	return owner, nil
}

// withPrimary widens a selector to Flagger's stable pods, which have -primary after one
// label's value. Which label that is depends on Flagger's own flags.
func withPrimary(selector *metav1.LabelSelector) *metav1.LabelSelector {
	wide := &metav1.LabelSelector{MatchExpressions: selector.MatchExpressions}
	for _, key := range slices.Sorted(maps.Keys(selector.MatchLabels)) {
		values := []string{selector.MatchLabels[key]}
		if primary := values[0] + "-primary"; len(validation.IsValidLabelValue(primary)) == 0 {
			values = append(values, primary)
		}
		wide.MatchExpressions = append(wide.MatchExpressions, metav1.LabelSelectorRequirement{Key: key, Operator: metav1.LabelSelectorOpIn, Values: values})
	}
	return wide
}
