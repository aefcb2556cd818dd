// Package job holds both ends of a run: the objects that the operator makes
// for it, the worker inside its Pod, and what the two send each other.
package job

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"strconv"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"tracegate.dev/tracegate/api/v1alpha1"
)

// The labels and annotations of what the operator makes.
const (
	LabelManagedBy = "app.kubernetes.io/managed-by"
	ManagedBy      = "tracegate"
	LabelKind      = "tracegate.dev/kind"
	// AnnotationOwner is no label, since a name may be too long for one.
	AnnotationOwner = "tracegate.dev/owner"

	labelNumber = "tracegate.dev/run-number"
)

// Owner is the resource that a run belongs to.
type Owner struct {
	v1alpha1.Resource
	Kind string
	// Key is that of the latest run, and Kept the packed set that it is handed, if any. Only the step that starts the run knows them.
	Key  Key
	Kept []byte
}

// Name is the name of the owner's ConfigMap, ServiceAccount, Role and
// RoleBinding. The UID keeps it apart from those of a deleted namesake.
// The chart's policies/workers.yaml knows a resource's Pods by this start of their names.
func (o Owner) Name() string { return o.shortName() + "-" + Hash(o.GetUID()) }

func (o Owner) shortName() string {
	const room = 40 // leaves 11 of a host name's 63 characters to the run number and the shard
	name := strings.ReplaceAll(o.GetName(), ".", "-")
	return strings.TrimRight(name[:min(len(name), room)], "-")
}

// JobName is the name of the Job of one run.
func (o Owner) JobName(number int64) string { return fmt.Sprintf("%s-%d", o.Name(), number) }

// Number returns the number of the run that a Job was made for.
func Number(job metav1.Object) int64 {
	number, _ := strconv.ParseInt(job.GetLabels()[labelNumber], 10, 64)
	return number
}

// Hash returns ten characters that change with the values.
func Hash(values ...any) string {
	hash := sha256.New()
	for _, value := range values {
		_, _ = fmt.Fprintf(hash, "%v\x00", value)
	}
	return hex.EncodeToString(hash.Sum(nil)[:5])
}

// Labels returns those of all that is made for an owner of a kind.
func Labels(kind string) map[string]string {
	return map[string]string{LabelManagedBy: ManagedBy, LabelKind: kind, "app.kubernetes.io/component": "worker"}
}

func (o Owner) meta(name string) metav1.ObjectMeta {
	return metav1.ObjectMeta{
		Name: name, Namespace: o.GetNamespace(), Labels: Labels(o.Kind),
		Annotations: map[string]string{AnnotationOwner: o.GetName()},
		// blockOwnerDeletion stays unset: some clusters ask a further right for it.
		OwnerReferences: []metav1.OwnerReference{{
			APIVersion: v1alpha1.GroupVersion.String(), Kind: o.Kind,
			Name: o.GetName(), UID: o.GetUID(), Controller: new(true),
		}},
	}
}
