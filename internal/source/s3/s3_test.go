package s3

import (
	"fmt"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"tracegate.dev/tracegate/api/v1alpha1"
	"tracegate.dev/tracegate/internal/problem"
	"tracegate.dev/tracegate/internal/source"
	"tracegate.dev/tracegate/internal/source/sourcetest"
)

const collectorLayout = "year=%Y/month=%m/day=%d/hour=%H/minute=%M"

func TestPartitionsHoldTheWindowInEveryZone(t *testing.T) {
	from := time.Date(2025, time.January, 1, 0, 10, 0, 0, time.FixedZone("", 19800))
	query := source.Query{From: from, To: from.Add(3 * time.Hour)}
	for layout, format := range map[string]string{collectorLayout: "year=2006/month=01/day=02/hour=15/minute=", "/day/%Y%m%d/": "day/20060102/", "%H": "15", "": ""} {
		want := map[string]bool{}
		for offset := -12 * 3600; offset <= 14*3600; offset += 900 {
			for moment := query.From.Add(-slack); !moment.After(query.To.Add(slack)); moment = moment.Add(time.Minute) {
				want[moment.In(time.FixedZone("", offset)).Format(format)] = true
			}
		}
		assert.Equal(t, slices.Sorted(maps.Keys(want)), partitions(layout, query), layout)
	}
	assert.Equal(t, []string{""}, partitions(collectorLayout, source.Query{From: from.AddDate(-5, 0, 0), To: from}))
}

func fake(t *testing.T, handler http.HandlerFunc) v1alpha1.S3Source {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return v1alpha1.S3Source{Endpoint: server.URL, Region: "test", Bucket: "traces"}
}

// oneObject lists one object, and leaves its download to get.
func oneObject(get http.HandlerFunc) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Query().Has("list-type") {
			fmt.Fprint(w, "<ListBucketResult><Contents><Key>a</Key><Size>9</Size></Contents></ListBucketResult>")
			return
		}
		w.Header().Set("Last-Modified", time.Now().UTC().Format(http.TimeFormat))
		get(w, r)
	}
}

func TestOnlyTheIdentityAskedForIsUsed(t *testing.T) {
	spec := fake(t, oneObject(func(w http.ResponseWriter, r *http.Request) { fmt.Fprint(w, "by ", r.Header.Get("Authorization")) }))
	var asked atomic.Bool
	tokens := fake(t, func(w http.ResponseWriter, r *http.Request) {
		asked.Store(true)
		if token := r.FormValue("WebIdentityToken"); token != "good-token" {
			http.Error(w, "<Error><Code>Denied</Code><Message>"+token+"</Message></Error>", http.StatusForbidden)
			return
		}
		fmt.Fprint(w, `<AssumeRoleWithWebIdentityResponse xmlns="https://sts.amazonaws.com/doc/2011-06-15/"><AssumeRoleWithWebIdentityResult>
			<Credentials><AccessKeyId>ROLE</AccessKeyId><SecretAccessKey>s</SecretAccessKey><Expiration>2100-01-01T00:00:00Z</Expiration></Credentials>
			</AssumeRoleWithWebIdentityResult></AssumeRoleWithWebIdentityResponse>`)
	})
	tokenFile := filepath.Join(t.TempDir(), "token")
	require.NoError(t, os.WriteFile(tokenFile, []byte("good-token"), 0o600))
	// With this endpoint, even the SDK's search for a node's role would reach only the fake.
	t.Setenv("AWS_ENDPOINT_URL_STS", tokens.Endpoint)
	t.Setenv("AWS_WEB_IDENTITY_TOKEN_FILE", tokenFile)
	t.Setenv("AWS_CONTAINER_CREDENTIALS_FULL_URI", "")
	t.Setenv(accessKey, "AMBIENT")
	t.Setenv(secretKey, "ambient")
	fetch := func() ([]source.File, error) {
		return Fetch(t.Context(), spec, source.Query{}, nil, sourcetest.Spool(t))
	}

	files, err := fetch()
	require.NoError(t, err)
	assert.Equal(t, []string{"by "}, sourcetest.Read(t, files))
	assert.False(t, asked.Load())

	spec.WorkloadIdentity = true
	files, err = fetch()
	require.NoError(t, err)
	assert.Contains(t, sourcetest.Read(t, files)[0], "Credential=ROLE/")

	require.NoError(t, os.WriteFile(tokenFile, []byte("bad-token"), 0o600))
	_, err = fetch()
	sourcetest.RequireProblem(t, err, problem.SourceRefused, "trusts")
	assert.NotContains(t, err.Error(), "bad-token")

	t.Setenv("AWS_WEB_IDENTITY_TOKEN_FILE", "")
	_, err = fetch()
	sourcetest.RequireProblem(t, err, problem.CredentialsNotFound, "serviceAccountName")
}

// Amazon answers a request to another region's endpoint with 301, and one signed for another region with 400.
func TestRegionIsFoundWithoutTheRightToAskForIt(t *testing.T) {
	for status, code := range map[int]string{http.StatusMovedPermanently: "PermanentRedirect", http.StatusBadRequest: "AuthorizationHeaderMalformed"} {
		spec := fake(t, func(w http.ResponseWriter, r *http.Request) {
			switch {
			case r.URL.Query().Has("location"):
				http.Error(w, "<Error><Code>AccessDenied</Code></Error>", http.StatusForbidden)
			case !strings.Contains(r.Header.Get("Authorization"), "/eu-west-3/"):
				w.Header().Set("X-Amz-Bucket-Region", "eu-west-3")
				http.Error(w, "<Error><Code>"+code+"</Code></Error>", status)
			default:
				oneObject(func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, "found") })(w, r)
			}
		})
		spec.Region, spec.SecretRef = "", &v1alpha1.SecretRef{Name: "keys"}
		files, err := Fetch(t.Context(), spec, source.Query{}, sourcetest.Mounts{accessKey: "hush-id", secretKey: "hush-key"}, sourcetest.Spool(t))
		require.NoError(t, err, code)
		assert.Equal(t, []string{"found"}, sourcetest.Read(t, files))
	}
}

func TestSignedRequestFollowsNoRedirect(t *testing.T) {
	other := fake(t, func(http.ResponseWriter, *http.Request) { assert.Fail(t, "the redirect was followed") })
	spec := fake(t, oneObject(func(w http.ResponseWriter, r *http.Request) {
		http.Redirect(w, r, other.Endpoint, http.StatusTemporaryRedirect)
	}))
	spec.SecretRef = &v1alpha1.SecretRef{Name: "keys"}
	_, err := Fetch(t.Context(), spec, source.Query{}, sourcetest.Mounts{accessKey: "ID", secretKey: "hush", sessionToken: "session"}, sourcetest.Spool(t))
	assert.ErrorContains(t, err, "307")
}

func TestFailures(t *testing.T) {
	other := fake(t, func(http.ResponseWriter, *http.Request) { t.Error("a redirect was followed") })
	for name, test := range map[string]struct {
		handler       http.HandlerFunc
		reason, words string
	}{
		"hanging up": {func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }, problem.SourceUnavailable, "s3://traces/"},
		"silent":     {func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() }, problem.SourceTimedOut, "silent"},
		"redirect": {func(w http.ResponseWriter, r *http.Request) {
			http.Redirect(w, r, other.Endpoint, http.StatusTemporaryRedirect)
		}, problem.SourceRefused, "307"},
		"repeating": {func(w http.ResponseWriter, r *http.Request) {
			http.Error(w, r.Header.Get("X-Amz-Security-Token"), http.StatusForbidden)
		}, problem.SourceRefused, "403"},
		"cut object": {oneObject(func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Length", "9")
			fmt.Fprint(w, "part")
		}), problem.SourceUnavailable, "cut short"},
		"cut listing": {func(w http.ResponseWriter, _ *http.Request) {
			fmt.Fprint(w, "<ListBucketResult><IsTruncated>true</IsTruncated></ListBucketResult>")
		}, problem.SourceUnreadable, "Truncated"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			spec := fake(t, test.handler)
			spec.SecretRef = &v1alpha1.SecretRef{Name: "keys"}
			if test.reason == problem.SourceTimedOut {
				spec.Timeout = &metav1.Duration{Duration: 100 * time.Millisecond}
			}
			keys := sourcetest.Mounts{accessKey: "hush-id", secretKey: "hush-key", sessionToken: "hush-token"}
			_, err := Fetch(t.Context(), spec, source.Query{}, keys, sourcetest.Spool(t))
			sourcetest.RequireProblem(t, err, test.reason, test.words)
			assert.NotContains(t, err.Error(), "hush")
		})
	}
}

func TestBadSpecs(t *testing.T) {
	spec := fake(t, func(http.ResponseWriter, *http.Request) { t.Error("a request was made") })
	spec.SecretRef = &v1alpha1.SecretRef{Name: "keys"}
	_, err := Fetch(t.Context(), spec, source.Query{}, sourcetest.Mounts{accessKey: "id"}, nil)
	sourcetest.RequireProblem(t, err, problem.CredentialsNotFound, secretKey)

	spec.Endpoint = strings.Replace(spec.Endpoint, "//", "//id:hush@", 1)
	_, err = Fetch(t.Context(), spec, source.Query{}, nil, nil)
	sourcetest.RequireProblem(t, err, problem.InvalidSpec, "secretRef")
	assert.NotContains(t, err.Error(), "hush")
}
