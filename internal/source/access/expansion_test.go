package access_test

import (
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"tracegate.dev/tracegate/api/v1alpha1"
	"tracegate.dev/tracegate/internal/problem"
	"tracegate.dev/tracegate/internal/source/access"
	"tracegate.dev/tracegate/internal/source/sourcetest"
	"tracegate.dev/tracegate/internal/testenv"
)

func TestAnAnswerThatUnpacksWithoutEndIsRefused(t *testing.T) {
	member := testenv.Gzipped(strings.Repeat("a", 1<<20))
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Encoding", "gzip")
		for range 1000 {
			_, _ = w.Write(member) // The client hangs up.
		}
	}))
	defer server.Close()
	client, err := access.New(nil, server.URL+"/log", v1alpha1.HTTPAccess{})
	require.NoError(t, err)
	err = client.Get(t.Context(), "", nil, func(body io.Reader) error {
		_, err := io.Copy(io.Discard, body)
		return err
	})
	sourcetest.RequireProblem(t, err, problem.LimitExceeded, "/log, the data unpacks to over 512 MiB")
}
