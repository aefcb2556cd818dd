package gate_test

import (
	"context"
	"encoding/json"
	"errors"
	"net"
	"net/http"
	"net/http/httptest"
	"reflect"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/rest"
	"k8s.io/utils/clock"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"tracegate.dev/tracegate/api/v1alpha1"
	"tracegate.dev/tracegate/controllers"
	"tracegate.dev/tracegate/internal/gate"
	"tracegate.dev/tracegate/internal/testenv/apiserver"
)

var server *apiserver.Server

func TestMain(m *testing.M) { apiserver.Main(m, &server) }

// world is a namespace and a gate with the operator's rights, whose cache learns only what judge tells it.
type world struct {
	*apiserver.Stage
	t     testing.TB
	url   string
	cache frozenCache
	// calls counts what reaches the API server, and broken names a resource that cannot be read.
	calls  atomic.Int64
	broken atomic.Pointer[string]
}

func newWorld(t *testing.T) *world {
	w := &world{Stage: server.Stage(t), t: t}
	live, err := client.New(operatorConfig(func(request *http.Request) error {
		w.calls.Add(1)
		if plural := w.broken.Load(); plural != nil && strings.Contains(request.URL.Path, *plural) {
			return errors.New("no connection")
		}
		return nil
	}), client.Options{Scheme: server.Admin.Scheme()})
	require.NoError(t, err)
	web := httptest.NewUnstartedServer(nil)
	web.Config = gate.New(&w.cache, live, clock.RealClock{}).Server()
	web.Start()
	t.Cleanup(web.Close)
	w.url = web.URL
	return w
}

func operatorConfig(before func(*http.Request) error) *rest.Config {
	config := server.As(apiserver.Operator)
	config.Wrap(func(next http.RoundTripper) http.RoundTripper {
		return apiserver.RoundTripper(func(request *http.Request) (*http.Response, error) {
			if err := before(request); err != nil {
				return nil, err
			}
			return next.RoundTrip(request)
		})
	})
	return config
}

type frozenCache struct {
	client.Reader
	byPath sync.Map
}

func (c *frozenCache) Get(_ context.Context, key client.ObjectKey, object client.Object, _ ...client.GetOption) error {
	object.SetNamespace(key.Namespace)
	object.SetName(key.Name)
	known, found := c.byPath.Load(path(object))
	if !found {
		return apierrors.NewNotFound(schema.GroupResource{}, key.Name)
	}
	reflect.ValueOf(object).Elem().Set(reflect.ValueOf(known).Elem())
	return nil
}

func (w *world) judge(resource v1alpha1.Resource, verdict v1alpha1.Verdict) {
	w.Judge(resource, verdict)
	w.cache.byPath.Store(path(resource), resource.DeepCopyObject())
}

func path(object client.Object) string {
	return "/v1/" + object.GetNamespace() + "/" + strings.ToLower(reflect.TypeOf(object).Elem().Name()) + "s/" + object.GetName()
}

func (w *world) ask(resource v1alpha1.Resource) gate.Reply {
	code, reply := w.send(http.MethodGet, path(resource), "")
	assert.Equal(w.t, http.StatusOK, code)
	return reply
}

var transport = &http.Transport{MaxIdleConnsPerHost: 256}

// send writes the target as it is, follows no redirect, and demands a Reply with no other field.
func (w *world) send(method, target, body string) (code int, reply gate.Reply) {
	code = w.sendInto(method, target, body, &reply)
	return code, reply
}

func (w *world) sendInto(method, target, body string, reply any) int {
	request, err := http.NewRequestWithContext(w.t.Context(), method, w.url, strings.NewReader(body))
	require.NoError(w.t, err)
	request.URL.Opaque = target
	if strings.HasPrefix(target, "//") {
		request.URL.Opaque, request.URL.Path = "", target
	}
	response, err := transport.RoundTrip(request)
	require.NoError(w.t, err)
	defer func() { assert.NoError(w.t, response.Body.Close()) }()
	assert.Equal(w.t, "application/json", response.Header.Get("Content-Type"), target)
	decoder := json.NewDecoder(response.Body)
	decoder.DisallowUnknownFields()
	assert.NoError(w.t, decoder.Decode(reply), target)
	return response.StatusCode
}

func answersOK(url string) bool {
	response, err := http.Get(url)
	return err == nil && response.Body.Close() == nil && response.StatusCode == http.StatusOK
}

func freeAddress(t testing.TB) string {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	require.NoError(t, listener.Close())
	return listener.Addr().String()
}

// startStandby runs the real operator, which may not take the lease, and returns its gate's URL once it is ready.
func startStandby(ctx context.Context, t testing.TB, namespace string, before func(*http.Request) error) string {
	options := controllers.Options{
		Namespaces: []string{namespace}, LeaderElect: true, LeaseNamespace: namespace, MaxJobs: 1,
		ProbeAddress: freeAddress(t), GateAddress: freeAddress(t), Clock: clock.RealClock{},
	}
	manager, err := controllers.NewManager(ctx, operatorConfig(before), options)
	require.NoError(t, err)
	apiserver.Background(ctx, t, manager.Start)
	require.Eventually(t, func() bool { return answersOK("http://" + options.ProbeAddress + "/readyz") }, time.Minute, 10*time.Millisecond)
	return "http://" + options.GateAddress
}
