package job

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"tracegate.dev/tracegate/api/v1alpha1"
)

// ConfigMapKind is the kind of the one source whose changes the API server tells.
var ConfigMapKind = corev1.SchemeGroupVersion.WithKind("ConfigMap")

// SourceVersion returns a text that changes with every write to a ConfigMap, and
// is empty if there is none. It asks for metadata alone, since the data is a worker's to read.
func SourceVersion(ctx context.Context, reader client.Reader, namespace, name string) (string, error) {
	configMap := &metav1.PartialObjectMetadata{}
	configMap.SetGroupVersionKind(ConfigMapKind)
	if err := reader.Get(ctx, client.ObjectKey{Namespace: namespace, Name: name}, configMap); err != nil {
		return "", client.IgnoreNotFound(err)
	}
	return Hash(configMap.UID, configMap.ResourceVersion), nil
}

// SourcesChanged says whether a ConfigMap that a resource's latest run reads has changed since that began.
func SourcesChanged(ctx context.Context, reader client.Reader, resource v1alpha1.Resource) (bool, error) {
	for name, then := range resource.CommonStatus().Run.Sources {
		if now, err := SourceVersion(ctx, reader, resource.GetNamespace(), name); err != nil || now != then {
			return err == nil, err
		}
	}
	return false, nil
}
