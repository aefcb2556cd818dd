package job

import (
	"cmp"

	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
)

// ConfigMap is where the owner's workers leave their progress and results.
func (o Owner) ConfigMap() *corev1.ConfigMap { return &corev1.ConfigMap{ObjectMeta: o.meta(o.Name())} }

// ServiceAccount is the identity of the workers, unless the spec names another.
func (o Owner) ServiceAccount() *corev1.ServiceAccount {
	return &corev1.ServiceAccount{ObjectMeta: o.meta(o.Name())}
}

// Role lets a worker write to the owner's ConfigMap, meet the other shards of its run, and list what it reads.
func (o Owner) Role(reads Reads) *rbacv1.Role {
	rules := []rbacv1.PolicyRule{configMapRule([]string{o.Name()}, "patch")}
	if names := o.shardNames(); names != nil {
		rules = append(rules, configMapRule(names, "get", "watch", "patch"))
	}
	return &rbacv1.Role{ObjectMeta: o.meta(o.Name()), Rules: append(rules, reads.rules()...)}
}

func configMapRule(names []string, verbs ...string) rbacv1.PolicyRule {
	return rbacv1.PolicyRule{APIGroups: []string{corev1.GroupName}, Resources: []string{"configmaps"}, ResourceNames: names, Verbs: verbs}
}

// RoleBinding gives the Role to the workers.
func (o Owner) RoleBinding() *rbacv1.RoleBinding {
	return &rbacv1.RoleBinding{
		ObjectMeta: o.meta(o.Name()),
		RoleRef:    rbacv1.RoleRef{APIGroup: rbacv1.GroupName, Kind: "Role", Name: o.Name()},
		Subjects:   []rbacv1.Subject{{Kind: rbacv1.ServiceAccountKind, Namespace: o.GetNamespace(), Name: o.account()}},
	}
}

func (o Owner) account() string { return cmp.Or(o.JobOptions().ServiceAccountName, o.Name()) }
