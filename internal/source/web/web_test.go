package web_test

import (
	"compress/gzip"
	"encoding/pem"
	"fmt"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"os"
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
	"tracegate.dev/tracegate/internal/source/web"
)

const hush = "hush-hush"

func serve(t *testing.T, handler http.HandlerFunc) string {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return server.URL
}

func withSecret(urls ...string) v1alpha1.HTTPSource {
	spec := v1alpha1.HTTPSource{URLs: urls}
	spec.SecretRef = &v1alpha1.SecretRef{Name: "keys"}
	return spec
}

func fetch(t *testing.T, spec v1alpha1.HTTPSource, mounts sourcetest.Mounts) ([]string, error) {
	files, err := web.Fetch(t.Context(), spec, mounts, sourcetest.Spool(t))
	if err != nil {
		return nil, err
	}
	return sourcetest.Read(t, files), nil
}

func cutShort(w http.ResponseWriter, _ *http.Request) {
	fmt.Fprint(w, "part")
	w.(http.Flusher).Flush()
	panic(http.ErrAbortHandler)
}

func TestAFileIsAsOldAsTheServerSays(t *testing.T) {
	written := time.Date(2025, time.March, 1, 12, 0, 0, 0, time.UTC)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		http.ServeContent(w, r, "", map[string]time.Time{"/dated": written}[r.URL.Path], strings.NewReader("data"))
	}))
	defer server.Close()
	files, err := web.Fetch(t.Context(), v1alpha1.HTTPSource{URLs: []string{server.URL + "/dated", server.URL + "/undated"}}, nil, sourcetest.Spool(t))
	require.NoError(t, err)
	assert.Equal(t, []time.Time{written, {}}, []time.Time{files[0].Modified, files[1].Modified})
}

func TestFilesAreSpooledAndRemoved(t *testing.T) {
	folder := t.TempDir()
	t.Setenv("TMPDIR", folder)
	address := serve(t, func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Encoding", "gzip")
		packed := gzip.NewWriter(w)
		defer packed.Close()
		fmt.Fprint(packed, r.URL.RequestURI())
	})
	var spool source.Spool
	files, err := web.Fetch(t.Context(), v1alpha1.HTTPSource{URLs: []string{address + "/b", address + "/a%2Fz?s=1%2b", address + "/b"}}, nil, &spool)
	require.NoError(t, err)
	for range 2 {
		assert.Equal(t, []string{"/a%2Fz?s=1%2b", "/b"}, sourcetest.Read(t, files))
	}
	assert.Equal(t, address+"/a/z", files[0].Name)
	require.NoError(t, spool.Close())
	left, err := os.ReadDir(folder)
	require.NoError(t, err)
	assert.Empty(t, left)
}

func TestAuthentication(t *testing.T) {
	address := serve(t, func(w http.ResponseWriter, r *http.Request) {
		fmt.Fprint(w, r.Header.Get("Authorization"), "|", r.Header.Get("X-Key"))
	})
	for want, test := range map[string]struct {
		header string
		secret sourcetest.Mounts
	}{
		"Bearer abc|": {"", sourcetest.Mounts{"token": "abc\r\n"}},
		"Basic dTpw|": {"", sourcetest.Mounts{"username": "u\n", "password": "p\n"}},
		"|abc":        {"X-Key", sourcetest.Mounts{"token": "abc"}},
	} {
		spec := withSecret(address)
		spec.TokenHeader = test.header
		got, err := fetch(t, spec, test.secret)
		require.NoError(t, err)
		assert.Equal(t, []string{want}, got)
	}
	_, err := fetch(t, withSecret(address), sourcetest.Mounts{"username": "u"})
	sourcetest.RequireProblem(t, err, problem.CredentialsNotFound, `"keys" is missing or lacks the key token`)
}

func TestCredentialsFollowRedirectsOnlyOnTheirHost(t *testing.T) {
	echo := func(w http.ResponseWriter, r *http.Request) {
		_, password, _ := r.BasicAuth()
		fmt.Fprint(w, r.Header, r.URL, password)
	}
	other := serve(t, echo)
	address := serve(t, func(w http.ResponseWriter, r *http.Request) {
		if target := map[string]string{"/away": other, "/here": "/echo"}[r.URL.Path]; target != "" {
			http.Redirect(w, r, target, http.StatusFound)
		} else {
			echo(w, r)
		}
	})
	address = strings.Replace(address, "//", "//user:"+hush+"@", 1)
	for _, header := range []string{"", "X-Key"} {
		spec := withSecret(address+"/away?key="+hush, address+"/here")
		spec.TokenHeader = header
		got, err := fetch(t, spec, sourcetest.Mounts{"token": hush})
		require.NoError(t, err)
		assert.NotContains(t, got[0], hush)
		assert.Contains(t, got[1], hush)
	}
}

func TestFailuresNameTheirCauseAndNoCredential(t *testing.T) {
	repeat := func(code int) http.HandlerFunc {
		return func(w http.ResponseWriter, r *http.Request) { http.Error(w, fmt.Sprint(r.Header, r.URL.Query()), code) }
	}
	for name, test := range map[string]struct {
		handler       http.HandlerFunc
		reason, words string
	}{
		"refusing":   {repeat(http.StatusUnauthorized), problem.SourceRefused, "401 Unauthorized"},
		"missing":    {repeat(http.StatusNotFound), problem.SourceEmpty, "404 Not Found"},
		"overloaded": {repeat(http.StatusServiceUnavailable), problem.SourceUnavailable, "503"},
		"a part":     {repeat(http.StatusPartialContent), problem.SourceRefused, "206"},
		"hanging up": {func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }, problem.SourceUnavailable, "Cannot fetch"},
		"cut chunks": {cutShort, problem.SourceUnavailable, "cut short"},
		"cut length": {func(w http.ResponseWriter, r *http.Request) {
			w.Header().Set("Content-Length", "100")
			cutShort(w, r)
		}, problem.SourceUnavailable, "cut short"},
		"no end": {func(w http.ResponseWriter, r *http.Request) {
			w.Header().Set("Transfer-Encoding", "identity")
			cutShort(w, r)
		}, problem.SourceUnreadable, "where its answer ends"},
		"brotli": {func(w http.ResponseWriter, _ *http.Request) { w.Header().Set("Content-Encoding", "br") }, problem.SourceUnreadable, "br"},
		"silent": {func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() }, problem.SourceTimedOut, "silent for 100ms"},
		"stalling": {func(w http.ResponseWriter, r *http.Request) {
			w.(http.Flusher).Flush()
			<-r.Context().Done()
		}, problem.SourceTimedOut, "silent"},
		"circle": {func(w http.ResponseWriter, r *http.Request) {
			http.Redirect(w, r, r.URL.String(), http.StatusFound)
		}, problem.SourceRefused, "circle"},
		"bad redirect": {func(w http.ResponseWriter, r *http.Request) {
			w.Header().Set("Location", "/%zz?"+r.URL.RawQuery)
			w.WriteHeader(http.StatusFound)
		}, problem.SourceUnavailable, "Location"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			address := serve(t, test.handler)
			inURL := v1alpha1.HTTPSource{URLs: []string{strings.Replace(address, "//", "//user:"+hush+"@", 1) + "/a?key=" + hush}}
			for _, spec := range []v1alpha1.HTTPSource{withSecret(address), inURL} {
				if test.reason == problem.SourceTimedOut {
					spec.Timeout = &metav1.Duration{Duration: 100 * time.Millisecond}
				}
				_, err := fetch(t, spec, sourcetest.Mounts{"token": hush})
				sourcetest.RequireProblem(t, err, test.reason, test.words)
				assert.NotContains(t, err.Error(), hush)
			}
		})
	}
}

func TestBadAddressesAreNotRepeated(t *testing.T) {
	for _, address := range []string{"example.com/?key=" + hush, "file:///" + hush, "https://u:" + hush + "/x@example.com"} {
		_, err := fetch(t, v1alpha1.HTTPSource{URLs: []string{address}}, nil)
		sourcetest.RequireProblem(t, err, problem.InvalidSpec, "not a URL")
		assert.NotContains(t, err.Error(), hush)
	}
}

func TestBrokenTransferStartsAgain(t *testing.T) {
	var requests atomic.Int32
	address := serve(t, func(w http.ResponseWriter, r *http.Request) {
		switch requests.Add(1) {
		case 1:
			w.WriteHeader(http.StatusTooManyRequests)
		case 2:
			cutShort(w, r)
		default:
			fmt.Fprint(w, "whole")
		}
	})
	got, err := fetch(t, v1alpha1.HTTPSource{URLs: []string{address}}, nil)
	require.NoError(t, err)
	assert.Equal(t, []string{"whole"}, got)
}

func TestCustomAuthority(t *testing.T) {
	plain := serve(t, func(http.ResponseWriter, *http.Request) { t.Error("https was left") })
	server := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/plain" {
			http.Redirect(w, r, plain, http.StatusFound)
		}
		fmt.Fprint(w, "data")
	}))
	server.Config.ErrorLog, server.EnableHTTP2 = log.New(io.Discard, "", 0), true
	server.StartTLS()
	defer server.Close()
	spec := v1alpha1.HTTPSource{URLs: []string{server.URL}}
	_, err := fetch(t, spec, nil)
	sourcetest.RequireProblem(t, err, problem.SourceRefused, "not trusted")

	spec.CA = &v1alpha1.CARef{ConfigMapName: "roots"}
	_, err = fetch(t, spec, nil)
	sourcetest.RequireProblem(t, err, problem.CredentialsNotFound, "ca.crt")

	roots := sourcetest.Mounts{"ca.crt": string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: server.Certificate().Raw}))}
	got, err := fetch(t, spec, roots)
	require.NoError(t, err)
	assert.Equal(t, []string{"data"}, got)

	spec.URLs[0] += "/plain"
	_, err = fetch(t, spec, roots)
	sourcetest.RequireProblem(t, err, problem.SourceRefused, "from https to http")
}
