package s3

import (
	"errors"
	"net/http"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tracegate.dev/tracegate/internal/problem"
	"tracegate.dev/tracegate/internal/source"
	"tracegate.dev/tracegate/internal/source/sourcetest"
)

// hostRecorder stands in for the network, so that no request leaves the test.
type hostRecorder struct{ hosts []string }

func (h *hostRecorder) RoundTrip(request *http.Request) (*http.Response, error) {
	h.hosts = append(h.hosts, request.URL.Host)
	return nil, errors.New("no network")
}

func TestRegionOfASpecDoesNotChooseWhoGetsTheToken(t *testing.T) {
	usual := identityTransport
	t.Cleanup(func() { identityTransport = usual })
	tokenFile := filepath.Join(t.TempDir(), "token")
	require.NoError(t, os.WriteFile(tokenFile, []byte("pod-token"), 0o600))
	t.Setenv("AWS_WEB_IDENTITY_TOKEN_FILE", tokenFile)
	t.Setenv("AWS_ENDPOINT_URL_STS", "")
	t.Setenv("AWS_CONTAINER_CREDENTIALS_FULL_URI", "")
	spec := fake(t, func(http.ResponseWriter, *http.Request) { assert.Fail(t, "the store was asked without keys") })
	spec.Region, spec.WorkloadIdentity = "eu-west-3", true

	for podsRegion, host := range map[string]string{"": "sts.amazonaws.com", "us-east-2": "sts.us-east-2.amazonaws.com"} {
		t.Setenv("AWS_REGION", podsRegion)
		network := &hostRecorder{}
		identityTransport = network
		_, err := Fetch(t.Context(), spec, source.Query{}, nil, sourcetest.Spool(t))
		sourcetest.RequireProblem(t, err, problem.SourceRefused, "no network")
		assert.Equal(t, []string{host}, network.hosts)
	}
}
