package controllers

import (
	"maps"
	"reflect"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"tracegate.dev/tracegate/api/v1alpha1"
	"tracegate.dev/tracegate/internal/job"
)

// strip drops what the operator never reads from its cache.
func strip(object any) (any, error) {
	if object, ok := object.(metav1.Object); ok {
		object.SetManagedFields(nil)
		if usual := usualLabels[object.GetLabels()[job.LabelKind]]; maps.Equal(object.GetLabels(), usual) {
			object.SetLabels(usual)
		}
	}
	if resource, ok := object.(v1alpha1.Resource); ok {
		shareMessage(resource.CommonStatus())
		_, isSet := resource.(*v1alpha1.InvariantSet) // whose pins are checked against the applied text
		if annotations := resource.GetAnnotations(); !isSet && annotations[corev1.LastAppliedConfigAnnotation] != "" {
			delete(annotations, corev1.LastAppliedConfigAnnotation)
		}
	}
	switch object := object.(type) {
	case *batchv1.Job:
		object.Spec = batchv1.JobSpec{}
	case *corev1.Pod:
		object.Spec = corev1.PodSpec{}
	case *corev1.ConfigMap:
		object.Data, object.BinaryData = nil, nil
	case *corev1.ServiceAccount:
		object.ObjectMeta = nameAndOwner(object)
	case *rbacv1.Role:
		object.ObjectMeta = nameAndOwner(object)
	case *rbacv1.RoleBinding:
		object.ObjectMeta, object.RoleRef = nameAndOwner(object), rbacv1.RoleRef{}
	case *v1alpha1.ConfidenceCheck:
		blankLists(reflect.ValueOf(&object.Status.Evidence))
	case *v1alpha1.InvariantSet:
		blankLists(reflect.ValueOf(&object.Status.Mining))
	}
	return object, nil
}

func nameAndOwner(object metav1.Object) metav1.ObjectMeta {
	kept := metav1.ObjectMeta{Namespace: object.GetNamespace(), Name: object.GetName(), ResourceVersion: object.GetResourceVersion()}
	if owner := metav1.GetControllerOfNoCopy(object); owner != nil {
		kept.OwnerReferences = []metav1.OwnerReference{{UID: owner.UID, Controller: owner.Controller}}
	}
	return kept
}

// shareMessage keeps one copy of the text that all conditions repeat.
func shareMessage(status *v1alpha1.CommonStatus) {
	for i := range status.Conditions {
		if condition := &status.Conditions[i]; condition.Message == status.Message {
			condition.Message = status.Message
		}
	}
}

// usualLabels are shared by the thousands of cached objects that bear just these, by their owner's kind.
var usualLabels = map[string]map[string]string{
	traceLogs.name:        job.Labels(traceLogs.name),
	confidenceChecks.name: job.Labels(confidenceChecks.name),
	invariantSets.name:    job.Labels(invariantSets.name),
}

// blankLists puts one blank record, which no result has, in place of each list of records. So a patch
// made against the cached status leaves a list alone until a turn sets or clears the figures, and then replaces it.
func blankLists(value reflect.Value) {
	switch kind := value.Kind(); {
	case kind == reflect.Pointer:
		blankLists(value.Elem())
	case kind == reflect.Struct:
		for _, field := range value.Fields() {
			if field.CanSet() {
				blankLists(field)
			}
		}
	case kind == reflect.Slice && value.Len() > 0 && value.Type().Elem().Kind() == reflect.Struct:
		value.Set(reflect.MakeSlice(value.Type(), 1, 1))
	}
}
