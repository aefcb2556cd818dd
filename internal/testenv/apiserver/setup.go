package apiserver

import (
	"context"
	"errors"
	"log"
	"net/http"
	"sync"
	"testing"

	"github.com/go-logr/logr"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/klog/v2"
	controllerlog "sigs.k8s.io/controller-runtime/pkg/log"
)

// Main runs a package's tests, with no logs and with one server, which it stores first.
func Main(m *testing.M, server **Server) {
	controllerlog.SetLogger(logr.Discard())
	klog.SetLogger(logr.Discard())
	var err error
	if *server, err = Start(context.Background()); err != nil {
		log.Fatal(err)
	}
	m.Run()
	if err := (*server).Stop(); err != nil {
		log.Fatal(err)
	}
}

// Namespace makes one with these labels, and returns its name.
func (s *Server) Namespace(t testing.TB, labels map[string]string) string {
	namespace := &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{GenerateName: "test-", Labels: labels}}
	require.NoError(t, s.Admin.Create(t.Context(), namespace))
	return namespace.Name
}

// Background runs start until the context or the test ends, or until stop, which waits for it, is called.
func Background(ctx context.Context, t testing.TB, start func(context.Context) error) (stop func()) {
	ctx, cancel := context.WithCancel(ctx)
	var running sync.WaitGroup
	running.Go(func() {
		if err := start(ctx); !errors.Is(err, context.Canceled) {
			assert.NoError(t, err)
		}
	})
	stop = func() {
		cancel()
		running.Wait()
	}
	t.Cleanup(stop)
	return stop
}

// RoundTripper lets a function stand between a client and the server.
type RoundTripper func(*http.Request) (*http.Response, error)

// RoundTrip implements http.RoundTripper.
func (f RoundTripper) RoundTrip(request *http.Request) (*http.Response, error) { return f(request) }
