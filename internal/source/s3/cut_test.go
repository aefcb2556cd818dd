package s3

import (
	"net/http"
	"testing"

	"tracegate.dev/tracegate/api/v1alpha1"
	"tracegate.dev/tracegate/internal/source"
	"tracegate.dev/tracegate/internal/source/sourcetest"
)

func TestAnObjectThatIsCutIsRefused(t *testing.T) {
	sourcetest.RefusesCutBodies(t, func(t *testing.T, get http.HandlerFunc) error {
		spec := fake(t, oneObject(get))
		spec.SecretRef = &v1alpha1.SecretRef{Name: "keys"}
		_, err := Fetch(t.Context(), spec, source.Query{}, sourcetest.Mounts{accessKey: "id", secretKey: "key"}, sourcetest.Spool(t))
		return err
	})
}
