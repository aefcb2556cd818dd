package main

import (
	"context"
	"errors"
	"fmt"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"tracegate.dev/tracegate/internal/job"
)

// bareRuns is what reruns take without an operator: copies of a kind's last Job are made, answered and deleted.
// Nothing watches them, and no policy holds for their ConfigMaps, so it errs on the short side.
func (b *bench) bareRuns(of kind) func(context.Context) error {
	return func(ctx context.Context) error {
		latest, _ := b.workers.latest.Load(of.name)
		spec := latest.(*batchv1.Job).Spec
		spec.Selector, spec.Template.Labels = nil, nil
		return each(lanes, func(lane int) error {
			answers := &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Namespace: namespace, GenerateName: "bare-"}}
			err := b.admin.Create(ctx, answers)
			for i := lane; i < *count && err == nil; i += lanes {
				meta := metav1.ObjectMeta{Namespace: namespace, Name: fmt.Sprint(answers.Name, "-", i)}
				err = b.bareRun(ctx, &batchv1.Job{ObjectMeta: meta, Spec: *spec.DeepCopy()}, answers.Name)
			}
			return err
		})
	}
}

func (b *bench) bareRun(ctx context.Context, bare *batchv1.Job, configMap string) error {
	if err := b.admin.Create(ctx, bare); err != nil {
		return err
	}
	return errors.Join(
		b.workers.answer(ctx, bare, func(order *job.Order) { order.Run, order.ConfigMap = bare.Name, configMap }),
		b.admin.Delete(ctx, bare, client.PropagationPolicy(metav1.DeletePropagationBackground)))
}
