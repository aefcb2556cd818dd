package web_test

import (
	"net/http"
	"testing"

	"tracegate.dev/tracegate/api/v1alpha1"
	"tracegate.dev/tracegate/internal/source/sourcetest"
)

func TestABodyThatIsCutIsRefused(t *testing.T) {
	sourcetest.RefusesCutBodies(t, func(t *testing.T, get http.HandlerFunc) error {
		_, err := fetch(t, v1alpha1.HTTPSource{URLs: []string{serve(t, get)}}, nil)
		return err
	})
}
