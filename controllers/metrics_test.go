package controllers_test

import (
	"crypto/tls"
	"fmt"
	"io"
	"net"
	"net/http"
	"strings"
	"testing"

	"github.com/prometheus/client_golang/prometheus/testutil/promlint"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	authenticationv1 "k8s.io/api/authentication/v1"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	kstatus "sigs.k8s.io/cli-utils/pkg/kstatus/status"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"tracegate.dev/tracegate/api/v1alpha1"
	"tracegate.dev/tracegate/controllers"
	"tracegate.dev/tracegate/internal/metrics"
	"tracegate.dev/tracegate/internal/testenv/apiserver"
)

func unusedAddress(t *testing.T) string {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	require.NoError(t, listener.Close())
	return listener.Addr().String()
}

func serveMetrics(t *testing.T, insecure bool) func(*controllers.Options) {
	return func(options *controllers.Options) {
		options.Metrics = metrics.Options{Address: unusedAddress(t), Insecure: insecure, CertDir: t.TempDir()}
	}
}

var selfSigned = &http.Client{Transport: &http.Transport{TLSClientConfig: &tls.Config{InsecureSkipVerify: true}}}

// scrape returns the code 0 while nothing listens.
func (w *world) scrape(scheme, token string) (code int, text string) {
	request, err := http.NewRequestWithContext(w.Context(), http.MethodGet, scheme+"://"+w.options.Metrics.Address+"/metrics", nil)
	require.NoError(w, err)
	if token != "" {
		request.Header.Set("Authorization", "Bearer "+token)
	}
	response, err := selfSigned.Do(request)
	if err != nil {
		return 0, ""
	}
	defer func() { assert.NoError(w, response.Body.Close()) }()
	body, err := io.ReadAll(response.Body)
	require.NoError(w, err)
	return response.StatusCode, string(body)
}

// metricsShow waits for these series, which are written without tracegate_, kind and namespace. It returns all of tracegate's.
func (w *world) metricsShow(want ...string) (own string) {
	w.Helper()
	short := strings.NewReplacer("tracegate_", "", `,namespace="`+w.namespace+`"`, "",
		`kind="ConfidenceCheck",`, "", `kind="InvariantSet",`, "")
	require.EventuallyWithT(w, func(c *assert.CollectT) {
		code, text := w.scrape("http", "")
		own = ""
		for line := range strings.Lines(text) {
			if strings.Contains(line, "tracegate_") {
				own += line
			}
		}
		assert.Equal(c, http.StatusOK, code)
		assert.Subset(c, strings.Split(short.Replace(own), "\n"), want)
	}, patience, poll)
	return own
}

// token makes a ServiceAccount, and returns a token of it.
func (w *world) token(account string) string {
	object := &corev1.ServiceAccount{ObjectMeta: metav1.ObjectMeta{Namespace: w.namespace, Name: account}}
	request := &authenticationv1.TokenRequest{}
	require.NoError(w, server.Admin.Create(w.Context(), object))
	require.NoError(w, server.Admin.SubResource("token").Create(w.Context(), object, request))
	return request.Status.Token
}

func (w *world) bind(clusterRole string, subject rbacv1.Subject) {
	require.NoError(w, server.Admin.Create(w.Context(), &rbacv1.ClusterRoleBinding{
		ObjectMeta: metav1.ObjectMeta{GenerateName: w.namespace},
		RoleRef:    rbacv1.RoleRef{Kind: "ClusterRole", Name: clusterRole}, Subjects: []rbacv1.Subject{subject},
	}))
}

func TestMetricsFollowTheResources(t *testing.T) {
	w := newWorld(t, serveMetrics(t, true))
	_, check := w.passed("interval: 1h")
	set, _ := w.monitoring()
	text := w.metricsShow(
		`leader 1`,
		`verdict{name="orders",reason="EnoughTraces",verdict="Pass"} 1`,
		`verdict{kind="TraceLog",name="orders",reason="Profiled",verdict="None"} 1`,
		`traces{name="orders"} 1000`,
		`confidence_ratio{name="orders"} 1`,
		`novelty_ratio{name="orders"} 0`,
		fmt.Sprint(`novelty_upper_bound_ratio{name="orders"} `, check.Status.Novelty.UpperBound),
		fmt.Sprint(`result_timestamp_seconds{name="orders"} `, float64(check.Status.Run.FinishTime.Unix())),
		`interval_seconds{name="orders"} 3600`,
		`runs_total{name="orders"} 1`,
		`violation_ratio{name="jobs"} 0.1`,
		`mined_violation_ratio{name="jobs"} 0.1`,
		`monitored_units{name="jobs"} 2000`,
	)
	problems, err := promlint.New(strings.NewReader(text)).Lint()
	require.NoError(t, err)
	assert.Empty(t, problems)

	w.rerun(check, "again")
	w.pod(w.job(check, 2), outOfMemory)
	w.expect(check, v1alpha1.Pending, v1alpha1.ReasonOutOfMemory, kstatus.FailedStatus)
	text = w.metricsShow(`consecutive_failed_runs{name="orders"} 1`, `stalled{name="orders"} 1`, `run_phase{name="orders",phase="Failed"} 1`)
	assert.NotContains(t, text, v1alpha1.ReasonEnoughTraces)
	assert.NotContains(t, text, `tracegate_confidence_ratio`)
	assert.NotContains(t, text, `tracegate_result_timestamp_seconds{kind="ConfidenceCheck"`)

	require.NoError(t, server.Admin.Delete(t.Context(), set))
	require.Eventually(t, func() bool { return !strings.Contains(w.metricsShow(), `name="jobs"`) }, patience, poll)
}

// No operator serves this namespace, so the status stays as it is written.
func TestMetricsOfARolloutAndOfAnEditedSpec(t *testing.T) {
	w := &world{T: t, namespace: newNamespace(t)}
	check := w.check("target: {kind: Deployment, name: cart}, interval: 1m")
	check.Status.ObservedGeneration, check.Status.Verdict = check.Generation, v1alpha1.Pass
	check.Status.Run = &v1alpha1.RunStatus{Phase: v1alpha1.RunSucceeded}
	check.Status.Attempt = &v1alpha1.Attempt{Start: metav1.NowMicro(), Phase: v1alpha1.AttemptAborted}
	check.Status.LastFailure = &v1alpha1.Failure{Time: metav1.Unix(1234, 0), Reason: v1alpha1.ReasonSlower}
	require.NoError(t, server.Admin.Status().Update(t.Context(), check))
	handler := &metrics.Handler{Cache: client.NewNamespacedClient(server.Admin, w.namespace)}
	collect := func() string { return assert.HTTPBody(handler.ServeHTTP, http.MethodGet, "/metrics", nil) }
	for _, want := range []string{`verdict="Pass"} 1`, `phase="Aborted"} 1`, `reason="Slower"} 1234`, "\ntracegate_leader 0"} {
		assert.Contains(t, collect(), want)
	}
	assert.NotContains(t, collect(), "tracegate_interval", "nothing runs between rollouts")

	w.patch(check, "spec: {k: 3}")
	assert.Contains(t, collect(), `verdict="Pending"} 1`)
	assert.NotContains(t, collect(), `verdict="Pass"`)

	handler.Cache = clientOf(t, server.As("nobody"))
	assert.HTTPStatusCode(t, handler.ServeHTTP, http.MethodGet, "/metrics", nil, http.StatusInternalServerError)
}

func TestMetricsAreOnlyForThoseWhoMayGetThem(t *testing.T) {
	w := newWorld(t, serveMetrics(t, false))
	w.bind("system:auth-delegator", rbacv1.Subject{Kind: rbacv1.UserKind, Name: apiserver.Operator})
	w.bind("system:monitoring", rbacv1.Subject{Kind: rbacv1.ServiceAccountKind, Namespace: w.namespace, Name: "reader"})
	for token, want := range map[string]int{
		w.token("reader"): http.StatusOK, w.token("other"): http.StatusForbidden, "": http.StatusUnauthorized,
	} {
		require.EventuallyWithT(t, func(c *assert.CollectT) {
			code, text := w.scrape("https", token)
			assert.Equal(c, want, code)
			assert.Equal(c, want == http.StatusOK, strings.Contains(text, "tracegate_leader"))
		}, patience, poll)
	}
	code, _ := w.scrape("http", "")
	assert.Equal(t, http.StatusBadRequest, code)
}
