package controllers

import (
	"context"
	"errors"

	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"tracegate.dev/tracegate/api/v1alpha1"
	"tracegate.dev/tracegate/internal/job"
	"tracegate.dev/tracegate/internal/problem"
)

// provide makes what a worker needs to leave its answer. After the first run it only reads
// the cache, unless the Role has to name the ConfigMaps of new shards.
func (t *turn) provide(ctx context.Context, owner job.Owner) error {
	if err := t.ensure(ctx, "ConfigMap", owner.ConfigMap(), &corev1.ConfigMap{}, nil); err != nil {
		return err
	}
	if err := t.provideAccount(ctx, owner); err != nil {
		return err
	}
	if err := t.bindPodLogs(ctx); err != nil {
		return err
	}
	role, foundRole := owner.Role(t.reads()), &rbacv1.Role{}
	if err := t.ensure(ctx, "Role", role, foundRole, func() bool { return mend(&foundRole.Rules, role.Rules) }); err != nil {
		return err
	}
	binding, found := owner.RoleBinding(), &rbacv1.RoleBinding{}
	return t.ensure(ctx, "RoleBinding", binding, found, func() bool { return mend(&found.Subjects, binding.Subjects) })
}

// create makes an object that serves one run.
func (t *turn) create(ctx context.Context, kind string, wanted client.Object) error {
	err := t.client.Create(ctx, wanted)
	if apierrors.IsAlreadyExists(err) {
		return nameConflict(kind, wanted)
	}
	return err
}

// ensure creates wanted, or reads it into found. If mended then changes found, it saves that.
func (t *turn) ensure(ctx context.Context, kind string, wanted, found client.Object, mended func() bool) error {
	key := client.ObjectKeyFromObject(wanted)
	err := t.client.Get(ctx, key, found)
	if apierrors.IsNotFound(err) {
		if err := t.client.Create(ctx, wanted); !apierrors.IsAlreadyExists(err) {
			return err
		}
		err = t.live.Get(ctx, key, found)
	}
	switch {
	case err != nil:
		return err
	case !metav1.IsControlledBy(found, t.resource):
		return nameConflict(kind, found)
	case mended != nil && mended():
		return t.update(ctx, found, mended)
	}
	return nil
}

// amend is ensure for an object that need not exist.
func (t *turn) amend(ctx context.Context, wanted, found client.Object, mended func() bool) error {
	err := t.client.Get(ctx, client.ObjectKeyFromObject(wanted), found)
	if err == nil && metav1.IsControlledBy(found, t.resource) && mended() {
		err = t.update(ctx, found, mended)
	}
	return client.IgnoreNotFound(err)
}

// update mends the whole object, of which the cache holds too little to write it back.
func (t *turn) update(ctx context.Context, found client.Object, mended func() bool) error {
	err := t.live.Get(ctx, client.ObjectKeyFromObject(found), found)
	switch {
	case err != nil:
		return err
	case !metav1.IsControlledBy(found, t.resource):
		return errors.New(found.GetName() + " has just changed its owner")
	case mended():
		return t.client.Update(ctx, found)
	}
	return nil
}

func mend[T any](field *T, wanted T) (changed bool) {
	changed = !equality.Semantic.DeepEqual(*field, wanted)
	*field = wanted
	return changed
}

func nameConflict(kind string, object client.Object) *problem.Error {
	return problem.New(v1alpha1.ReasonNameConflict,
		"%s %s exists already and was not made for this run; delete or rename it.", kind, object.GetName())
}
