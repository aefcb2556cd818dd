package controllers

import (
	"context"

	rbacv1 "k8s.io/api/rbac/v1"

	"tracegate.dev/tracegate/api/v1alpha1"
	"tracegate.dev/tracegate/internal/job"
	"tracegate.dev/tracegate/internal/problem"
)

// reads says what the resource's TraceLogs take from the API.
func (t *turn) reads() (reads job.Reads) {
	if own, isLog := t.resource.(*v1alpha1.TraceLog); isLog {
		reads.Add(own.Spec.Source)
	}
	for _, log := range t.logs {
		reads.Add(log.Spec.Source)
	}
	return reads
}

// bindPodLogs lets the workers read the logs of Pods if they need to, and else takes that right away.
func (t *turn) bindPodLogs(ctx context.Context) error {
	role := t.options.PodLogsRole
	binding, found := t.owner().PodLogsBinding(role), &rbacv1.RoleBinding{}
	switch {
	case !t.reads().PodLogs:
		return t.unbindPodLogs(ctx)
	case role == "":
		return problem.New(v1alpha1.ReasonJobRefused,
			"The operator has no role with which workers may read the logs of Pods; start it with --pod-logs-role, as the chart does.")
	}
	return t.ensure(ctx, "RoleBinding", binding, found, func() bool { return mend(&found.Subjects, binding.Subjects) })
}

// unbindPodLogs empties the binding, so that the operator needs no right to delete bindings.
func (t *turn) unbindPodLogs(ctx context.Context) error {
	found := &rbacv1.RoleBinding{}
	return t.amend(ctx, t.owner().PodLogsBinding(t.options.PodLogsRole), found, func() bool { return mend(&found.Subjects, nil) })
}

// withdrawReads takes away the rights that no TraceLog calls for any more, also when no run follows.
func (t *turn) withdrawReads(ctx context.Context) error {
	reads := t.reads()
	if !reads.PodLogs {
		if err := t.unbindPodLogs(ctx); err != nil {
			return err
		}
	}
	role, found := t.owner().Role(reads), &rbacv1.Role{}
	return t.amend(ctx, role, found, func() bool { return len(found.Rules) > len(role.Rules) && mend(&found.Rules, role.Rules) })
}
