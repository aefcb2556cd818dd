package controllers_test

import (
	"errors"
	"maps"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	authorizationv1 "k8s.io/api/authorization/v1"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/apiserver/pkg/endpoints/request"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"tracegate.dev/tracegate/api/v1alpha1"
	"tracegate.dev/tracegate/internal/job"
	"tracegate.dev/tracegate/internal/testenv/apiserver"
)

// right names one verb on one resource, such as "patch tracelogs/status.tracegate.dev".
func right(verb, resource, group string) string {
	return strings.TrimSuffix(verb+" "+resource+"."+group, ".")
}

func rightsIn(rules []rbacv1.PolicyRule) sets.Set[string] {
	rights := sets.New[string]()
	for _, rule := range rules {
		for _, verb := range rule.Verbs {
			for _, group := range rule.APIGroups {
				for _, resource := range rule.Resources {
					rights.Insert(right(verb, resource, group))
				}
			}
		}
	}
	return rights
}

// granted returns the rules of all roles that the release binds to its operator.
func (i installation) granted(t *testing.T) (rules []rbacv1.PolicyRule) {
	for _, object := range i.objects {
		var binding rbacv1.RoleBinding
		var role rbacv1.Role
		if !strings.HasSuffix(object.GetKind(), "RoleBinding") {
			continue
		}
		require.NoError(t, runtime.DefaultUnstructuredConverter.FromUnstructured(object.Object, &binding))
		if binding.Subjects[0].Name == i.name {
			require.NoError(t, runtime.DefaultUnstructuredConverter.FromUnstructured(i.objects[binding.RoleRef.Kind+"/"+binding.RoleRef.Name].Object, &role))
			rules = append(rules, role.Rules...)
		}
	}
	return rules
}

// ledger names each call as the API server's authorizer does, and keeps its status code.
type ledger struct{ calls sync.Map }

type call struct {
	right string
	code  int
}

var authorizerView = request.RequestInfoFactory{APIPrefixes: sets.NewString("api", "apis"), GrouplessAPIPrefixes: sets.NewString("api")}

func (l *ledger) wrap(next http.RoundTripper) http.RoundTripper {
	return apiserver.RoundTripper(func(sent *http.Request) (*http.Response, error) {
		if sent.URL.Query().Has("sendInitialEvents") {
			return nil, errors.New("like the oldest server that the chart accepts, this one streams no lists")
		}
		info, err := authorizerView.NewRequestInfo(sent)
		if err != nil {
			return nil, err
		}
		response, err := next.RoundTrip(sent)
		if err == nil && info.IsResourceRequest {
			resource := strings.TrimSuffix(info.Resource+"/"+info.Subresource, "/")
			l.calls.Store(call{right(info.Verb, resource, info.APIGroup), response.StatusCode}, true)
		}
		return response, err
	})
}

func (l *ledger) rights() (used, refused sets.Set[string]) {
	used, refused = sets.New[string](), sets.New[string]()
	for key := range l.calls.Range {
		if call := key.(call); call.code == http.StatusForbidden {
			refused.Insert(call.right)
		} else {
			used.Insert(call.right)
		}
	}
	return used, refused
}

// implied are the rights that no call names. TestImpliedRightsAreNeeded takes each away.
var implied = []string{"delete configmaps", "bind clusterroles.rbac.authorization.k8s.io"}

func TestOperatorUsesEveryRightThatItHolds(t *testing.T) {
	w := idleWorld(t, patientWithJobs, serveMetrics(t, false))
	installTargetCRDs(t)
	// The policies would hold for the other tests' namespaces too.
	release := install(t, "rbac.policies=false,metrics.readers[0].name=prometheus,metrics.readers[0].namespace="+w.namespace)
	release.configure(&w.options, "ClusterRole")
	w.options.GateAddress, w.options.LeaderElect, w.options.LeaseNamespace = unusedAddress(t), true, release.namespace
	calls, config := &ledger{}, release.operator()
	config.Wrap(calls.wrap)
	w.startAs(config)

	w.runAndAskTheGate()
	w.followEachTarget()
	w.runBehindAStaleCache()
	token := w.token("prometheus")
	require.Eventually(t, func() bool { code, _ := w.scrape("https", token); return code == http.StatusOK }, patience, poll)

	granted := rightsIn(release.granted(t))
	require.EventuallyWithT(t, func(c *assert.CollectT) {
		used, _ := calls.rights()
		assert.ElementsMatch(c, implied, granted.Difference(used).UnsortedList(), "granted, and never used")
	}, patience, poll)
	used, refused := calls.rights()
	assert.Empty(t, refused.Difference(used), "needed, and not granted")
}

func (w *world) runAndAskTheGate() {
	_, check := w.passed()
	set, _ := w.monitoring()
	for _, path := range []string{"/confidencechecks/" + check.Name, "/invariantsets/" + set.Name} {
		require.Eventually(w, func() bool {
			response, err := http.Get("http://" + w.options.GateAddress + "/v1/" + w.namespace + path + "/pass")
			return err == nil && response.Body.Close() == nil && response.StatusCode == http.StatusOK
		}, patience, poll)
	}
	w.patch(set, "metadata: {annotations: {tracegate.dev/remine: now}}")
	w.look(set, v1alpha1.Pass, v1alpha1.ReasonInvariantsHold)
}

func (w *world) followEachTarget() {
	(&shop{world: w}).deployment("shop", "aaaaaa", true)
	for _, kind := range targetKinds {
		check := create(w, &v1alpha1.ConfidenceCheck{}, strings.ToLower(string(kind)), ordersRef, "target: {name: shop, kind: "+string(kind)+"}")
		w.until(check, func(*v1alpha1.CommonStatus) bool { return true })
	}
}

// runBehindAStaleCache has the operator look for what it made, and for why a Job does not start.
func (w *world) runBehindAStaleCache() {
	w.network.disturb("WATCH serviceaccounts", "WATCH roles", "WATCH rolebindings", "WATCH jobs")
	log := create(w, &v1alpha1.TraceLog{}, "pods", "source: {podLogs: {selector: {}}}")
	w.warn(w.job(log, 1), "FailedCreate", "exceeded quota")
	w.skip(log, 10*time.Second)
	w.expect(log, v1alpha1.Pending, v1alpha1.ReasonQuotaExceeded, waits)
	w.patch(log, "spec: {source: {podLogs: null, kubernetes: {}}}")
	w.job(log, 2)
	w.network.disturb()
	w.patch(log, "spec: {job: {serviceAccountName: reader}}")
	w.job(log, 3)
}

func clientOf(t *testing.T, config *rest.Config) client.Client {
	made, err := client.New(config, client.Options{Scheme: server.Admin.Scheme(), Mapper: server.Admin.RESTMapper()})
	require.NoError(t, err)
	return made
}

func TestImpliedRightsAreNeeded(t *testing.T) {
	w := idleWorld(t)
	release := install(t, "rbac.policies=false")
	release.configure(&w.options, "ClusterRole")
	owner := job.Owner{Resource: w.log(), Kind: "TraceLog"}
	restored := &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Namespace: w.namespace, Name: owner.Name()}}
	require.NoError(t, server.Admin.Create(t.Context(), restored))
	needs := map[string]func(client.Client) error{
		implied[0]: func(c client.Client) error { // to own a set that was restored
			return c.Patch(t.Context(), owner.ConfigMap(), client.Merge, client.DryRunAll)
		},
		implied[1]: func(c client.Client) error {
			return c.Create(t.Context(), owner.PodLogsBinding(w.options.PodLogsRole), client.DryRunAll)
		},
	}
	require.ElementsMatch(t, implied, slices.Collect(maps.Keys(needs)))
	for lacking, need := range needs {
		verb, _, _ := strings.Cut(lacking, " ")
		rules := release.granted(t)
		for i := range rules {
			rules[i].Verbs = slices.DeleteFunc(rules[i].Verbs, func(held string) bool { return held == verb })
		}
		w.grant(verb, slices.DeleteFunc(rules, func(rule rbacv1.PolicyRule) bool { return len(rule.Verbs) == 0 }))
		require.Eventually(t, func() bool { return w.may(asAccount(w.namespace, verb), "list", "pods", "") }, patience, poll)
		require.Eventually(t, func() bool { return need(clientOf(t, release.operator())) == nil }, patience, poll, lacking)
		err := need(clientOf(t, asAccount(w.namespace, verb)))
		assert.True(t, apierrors.IsForbidden(err), "%s: %v", lacking, err)
	}
}

func (w *world) grant(account string, rules []rbacv1.PolicyRule) {
	role := &rbacv1.ClusterRole{ObjectMeta: metav1.ObjectMeta{GenerateName: w.namespace}, Rules: rules}
	require.NoError(w, server.Admin.Create(w.Context(), role))
	w.bind(role.Name, rbacv1.Subject{Kind: rbacv1.ServiceAccountKind, Namespace: w.namespace, Name: account})
}

// may asks the API server about a verb in this namespace.
func (w *world) may(user *rest.Config, verb, resource, group string) bool {
	resource, subresource, _ := strings.Cut(resource, "/")
	review := &authorizationv1.SelfSubjectAccessReview{}
	review.Spec.ResourceAttributes = &authorizationv1.ResourceAttributes{
		Namespace: w.namespace, Verb: verb, Resource: resource, Subresource: subresource, Group: group,
	}
	require.NoError(w, clientOf(w.T, user).Create(w.Context(), review))
	return review.Status.Allowed
}

// rulesOf asks the API server for all that a user may do in a namespace.
func rulesOf(t *testing.T, user *rest.Config, namespace string) []authorizationv1.ResourceRule {
	review := &authorizationv1.SelfSubjectRulesReview{Spec: authorizationv1.SelfSubjectRulesReviewSpec{Namespace: namespace}}
	require.NoError(t, clientOf(t, user).Create(t.Context(), review))
	rules := review.Status.ResourceRules
	for _, rule := range review.Status.NonResourceRules {
		rules = append(rules, authorizationv1.ResourceRule{Verbs: rule.Verbs, ResourceNames: rule.NonResourceURLs})
	}
	return rules
}

func TestConfinedOperatorHasNoRightElsewhere(t *testing.T) {
	w := idleWorld(t, serveMetrics(t, false))
	release := install(t, "watchNamespaces={"+w.namespace+"}")
	w.startAs(release.operator())
	w.passed()

	anyone := rulesOf(t, asAccount(release.namespace, "anyone"), metav1.NamespaceDefault)
	assert.ElementsMatch(t, anyone, rulesOf(t, release.operator(), metav1.NamespaceDefault))
	assert.Greater(t, len(rulesOf(t, release.operator(), w.namespace)), len(anyone))

	// It cannot check a token, and so serves nobody.
	w.bind("system:monitoring", rbacv1.Subject{Kind: rbacv1.ServiceAccountKind, Namespace: w.namespace, Name: "reader"})
	token := w.token("reader")
	require.EventuallyWithT(t, func(c *assert.CollectT) {
		code, text := w.scrape("https", token)
		assert.Equal(c, http.StatusInternalServerError, code)
		assert.NotContains(c, text, "tracegate_")
	}, patience, poll)
}
