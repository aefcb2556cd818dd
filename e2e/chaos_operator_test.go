//go:build e2e

package e2e

import (
	"bytes"
	"context"
	"encoding/json"
	"encoding/pem"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
	clientcmdapi "k8s.io/client-go/tools/clientcmd/api"

	"tracegate.dev/tracegate/internal/gate"
	"tracegate.dev/tracegate/internal/testenv"
	"tracegate.dev/tracegate/internal/testenv/docs"
)

// replicas are two processes of the operator, with the rights of the chart's ServiceAccount. They run outside
// the cluster, so that each can reach the API server through a proxy that knows the steps of a run.
type replicas struct {
	all    [2]replica
	leader atomic.Pointer[replica]
	// traps has a *trap for some namespaces.
	traps sync.Map
}

type replica struct {
	gate    string
	process atomic.Pointer[os.Process]
}

// trap lets the call that ends a step take effect, but keeps its reply back and refuses all later
// calls in the namespace. So however late the kill comes, for that namespace it came right after the step.
type trap struct {
	call, body *regexp.Regexp
	sprung     atomic.Bool
}

var namespaceInPath = regexp.MustCompile(`/namespaces/([^/]+)/`)

// startReplicas serves the given namespaces, or all.
func startReplicas(t *testing.T, namespaces []string) *replicas {
	r := &replicas{}
	token := strings.TrimSpace(run(t, "kubectl", "create", "token", release, "--duration", "24h", "--namespace", systemNamespace))
	for i := range r.all {
		one, files := &r.all[i], filepath.Join(clusterDir, fmt.Sprint("chaos-operator-", i))
		one.gate = freeAddress(t)
		proxy := r.startProxy(t, one)
		authority := pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: proxy.Certificate().Raw})
		require.NoError(t, clientcmd.WriteToFile(clientcmdapi.Config{
			CurrentContext: "proxy",
			Contexts:       map[string]*clientcmdapi.Context{"proxy": {Cluster: "proxy", AuthInfo: "operator"}},
			Clusters:       map[string]*clientcmdapi.Cluster{"proxy": {Server: proxy.URL, CertificateAuthorityData: authority}},
			AuthInfos:      map[string]*clientcmdapi.AuthInfo{"operator": {Token: token}},
		}, files+".kubeconfig"))
		one.keepRunning(t, files, "operator", "--worker-image", image, "--max-jobs", fmt.Sprint(2*mostLanes),
			"--leader-elect", "--leader-elect-namespace", systemNamespace, "--watch-namespaces", strings.Join(namespaces, ","),
			"--gate-bind-address", one.gate, "--metrics-bind-address", "0", "--health-probe-bind-address", "0")
	}
	return r
}

func freeAddress(t *testing.T) string {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	defer listener.Close()
	return listener.Addr().String()
}

// keepRunning starts the process again whenever it ends, as a kubelet would.
func (r *replica) keepRunning(t *testing.T, files string, args ...string) {
	output, err := os.Create(files + ".log")
	require.NoError(t, err)
	repeat(t, time.Second, func(ctx context.Context) {
		command := exec.CommandContext(ctx, testenv.Root("bin/tracegate"), args...)
		command.Env, command.Stderr = []string{"KUBECONFIG=" + files + ".kubeconfig"}, output
		command.Cancel = func() error { return command.Process.Signal(syscall.SIGTERM) } // frees the lease
		if command.Start() == nil {
			r.process.Store(command.Process)
			_ = command.Wait()
		}
	})
	t.Cleanup(func() {
		assert.Empty(t, regexp.MustCompile(`.*(panic|fatal error).*`).FindString(docs.Read(t, output.Name())), "the operator has crashed")
	})
}

func (r *replicas) startProxy(t *testing.T, of *replica) *httptest.Server {
	config, err := clientcmd.BuildConfigFromFlags("", os.Getenv("KUBECONFIG"))
	require.NoError(t, err)
	transport, err := rest.TransportFor(rest.AnonymousClientConfig(config))
	require.NoError(t, err)
	target, err := url.Parse(config.Host)
	require.NoError(t, err)
	forward := httputil.NewSingleHostReverseProxy(target)
	forward.Transport, forward.ErrorLog = transport, log.New(io.Discard, "", 0)
	forward.ModifyResponse = func(response *http.Response) error {
		if request := response.Request; request.Method == http.MethodPut && strings.Contains(request.URL.Path, "/leases/") && response.StatusCode == http.StatusOK {
			r.leader.Store(of)
		}
		return nil
	}
	proxy := httptest.NewUnstartedServer(r.withTraps(forward))
	proxy.EnableHTTP2, proxy.Config.ErrorLog = true, forward.ErrorLog
	proxy.StartTLS()
	t.Cleanup(proxy.Close)
	return proxy
}

func (r *replicas) withTraps(forward http.Handler) http.HandlerFunc {
	return func(writer http.ResponseWriter, request *http.Request) {
		trap := r.trapFor(request)
		if trap == nil {
			forward.ServeHTTP(writer, request)
			return
		}
		body, err := io.ReadAll(request.Body)
		request.Body = io.NopCloser(bytes.NewReader(body))
		switch {
		case err != nil || trap.sprung.Load():
		case trap.call.MatchString(request.Method+" "+request.URL.Path) && trap.body.Match(body):
			reply := httptest.NewRecorder()
			forward.ServeHTTP(reply, request)
			if reply.Code >= http.StatusBadRequest { // the step is yet to come
				writer.Header().Set("Content-Type", reply.Header().Get("Content-Type"))
				writer.WriteHeader(reply.Code)
				_, _ = reply.Body.WriteTo(writer)
				return
			}
			trap.sprung.Store(true)
		default:
			forward.ServeHTTP(writer, request)
			return
		}
		writer.WriteHeader(http.StatusBadGateway)
	}
}

// trapFor spares the cache's lists and watches, which serve other namespaces too.
func (r *replicas) trapFor(request *http.Request) *trap {
	namespace, query := namespaceInPath.FindStringSubmatch(request.URL.Path), request.URL.Query()
	if namespace == nil || query.Has("watch") || query.Has("limit") {
		return nil
	}
	set, _ := r.traps.Load(namespace[1])
	found, _ := set.(*trap)
	return found
}

func (r *replicas) killLeader(t *testing.T) { r.leader.Load().kill(t) }

func (r *replicas) killAll(t *testing.T) {
	for i := range r.all {
		r.all[i].kill(t)
	}
}

func (r *replica) kill(t *testing.T) {
	require.Eventually(t, func() bool { return r.process.Load().Kill() == nil }, chaosPatience, 100*time.Millisecond)
}

// ask returns what the replica's gate says of a lane's subject, or nothing if it does not answer.
func (r *replica) ask(ctx context.Context, l *lane) (reply gate.Reply) {
	request, _ := http.NewRequestWithContext(ctx, http.MethodGet, fmt.Sprintf("http://%s/v1/%s/%s/%s", r.gate, l.name, l.subject.plural(), subjectName), nil)
	if response, err := http.DefaultClient.Do(request); err == nil {
		defer response.Body.Close()
		_ = json.NewDecoder(response.Body).Decode(&reply)
	}
	return reply
}
