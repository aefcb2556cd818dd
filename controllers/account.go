package controllers

import (
	"context"

	authenticationv1 "k8s.io/api/authentication/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apiserver/pkg/authentication/serviceaccount"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"tracegate.dev/tracegate/api/v1alpha1"
	"tracegate.dev/tracegate/internal/job"
	"tracegate.dev/tracegate/internal/problem"
)

// provideAccount makes the workers' ServiceAccount, or checks that the one in the spec is not tracegate's.
func (t *turn) provideAccount(ctx context.Context, owner job.Owner) error {
	name, found := owner.JobOptions().ServiceAccountName, &corev1.ServiceAccount{}
	if name == "" {
		return t.ensure(ctx, "ServiceAccount", owner.ServiceAccount(), found, nil)
	}
	self := &authenticationv1.SelfSubjectReview{} // every user may ask who they are
	if err := t.client.Create(ctx, self); err != nil {
		return err
	}
	if serviceaccount.MatchesUsername(owner.GetNamespace(), name, self.Status.UserInfo.Username) {
		return accountTaken(name, "the operator's")
	}
	err := t.client.Get(ctx, t.key(name), found) // the cache holds only those that the operator made
	if err == nil && !metav1.IsControlledBy(found, t.resource) {
		return accountTaken(name, "another resource's")
	}
	return client.IgnoreNotFound(err)
}

func accountTaken(name, whose string) *problem.Error {
	return problem.New(v1alpha1.ReasonJobRefused,
		"The ServiceAccount %s is %s; name one of your own in spec.job.serviceAccountName, or remove that field.", name, whose)
}
