package controllers_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apiserver/pkg/authentication/serviceaccount"
	"k8s.io/client-go/rest"
	kstatus "sigs.k8s.io/cli-utils/pkg/kstatus/status"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/yaml"

	"tracegate.dev/tracegate/api/v1alpha1"
	"tracegate.dev/tracegate/internal/job"
)

// asPod is the identity in the token of a Job's Pod.
func asPod(of *batchv1.Job) *rest.Config {
	config := asAccount(of.Namespace, of.Spec.Template.Spec.ServiceAccountName)
	config.Impersonate.Extra = map[string][]string{serviceaccount.PodNameKey: {of.Name + "-x7k2p"}}
	return config
}

// tryPatch asks the API server whether it would take a change.
func (w *world) tryPatch(user *rest.Config, object client.Object, change string) error {
	body, err := yaml.YAMLToJSON([]byte(change))
	require.NoError(w, err)
	return clientOf(w.T, user).Patch(w.Context(), object, client.RawPatch(types.MergePatchType, body), client.DryRunAll)
}

func (w *world) named(name string) metav1.ObjectMeta {
	return metav1.ObjectMeta{Namespace: w.namespace, Name: name}
}

func (w *world) tryWrite(user *rest.Config, configMap, change string) error {
	return w.tryPatch(user, &corev1.ConfigMap{ObjectMeta: w.named(configMap)}, change)
}

// refuses waits, since a new policy takes a moment to hold.
func (w *world) refuses(words string, try func() error) {
	w.Helper()
	require.EventuallyWithT(w, func(c *assert.CollectT) {
		err := try()
		assert.True(c, apierrors.IsForbidden(err), "%v", err)
		assert.ErrorContains(c, err, words)
	}, patience, poll)
}

const someData = "data: {key: value}"

func TestWorkersOfOneAccountWriteOnlyTheirOwnResults(t *testing.T) {
	const shared = "job: {serviceAccountName: shared, shards: 2}"
	w, _ := confinedWorld(t)
	log, check := w.log(shared), w.check(shared)
	mine, other := w.job(log, 1), w.job(check, 1)
	for _, name := range append(w.order(other).Shards, w.order(other).ConfigMap) {
		require.Eventually(t, func() bool { return w.tryWrite(asPod(other), name, someData) == nil }, patience, poll, name)
		for _, user := range []*rest.Config{asPod(mine), asAccount(w.namespace, "shared")} {
			w.refuses("only the workers of the resource", func() error { return w.tryWrite(user, name, someData) })
		}
	}
	w.startShards(other, 0, 1)
	w.expect(check, v1alpha1.Pass, v1alpha1.ReasonEnoughTraces, kstatus.CurrentStatus)
}

func TestWorkerChangesOnlyTheContentOfItsConfigMap(t *testing.T) {
	w, _ := confinedWorld(t)
	set, _ := w.monitoring()
	w.rerun(set, "again")
	worker, own := asPod(w.job(set, 2)), set.Status.Run.ConfigMap
	for _, change := range []string{
		"metadata: {labels: null}", "metadata: {labels: {grafana_dashboard: '1'}}", "metadata: {finalizers: [example.com/stay]}",
		"metadata: {annotations: {tracegate.dev/owner: another}}", "immutable: true",
	} {
		w.refuses("a worker may not change", func() error { return w.tryWrite(worker, own, change) })
		assert.NoError(t, w.tryWrite(server.As(""), own, change), "the policy is not for those who may write any ConfigMap")
	}
	require.NoError(t, w.tryWrite(worker, own, someData))
	w.refuses("cannot patch", func() error { return w.tryWrite(worker, set.Status.Run.SetConfigMap, someData) })

	// This server asks for the right to delete before an owner changes. Most do not, and leave that to the policy.
	w.grant(own, []rbacv1.PolicyRule{{APIGroups: []string{""}, Resources: []string{"configmaps"}, ResourceNames: []string{own}, Verbs: []string{"delete"}}})
	w.refuses("a worker may not change", func() error { return w.tryWrite(worker, own, "metadata: {ownerReferences: null}") })
}

func TestWorkerGetsNothingThatEditLacks(t *testing.T) {
	w, _ := confinedWorld(t)
	editor := rbacv1.Subject{Kind: rbacv1.ServiceAccountKind, Namespace: w.namespace, Name: "editor"}
	w.bind("system:aggregate-to-edit", editor) // no controller here gathers these two into edit
	w.bind("system:aggregate-to-view", editor)
	create(w, &v1alpha1.TraceLog{}, "mined", "source: {kubernetes: {}}")
	create(w, &v1alpha1.TraceLog{}, "today", "source: {podLogs: {selector: {}}}")
	worker := asPod(w.job(create(w, &v1alpha1.InvariantSet{}, "jobs", monitorSpec, threeShards), 1))
	require.Eventually(t, func() bool { return w.may(worker, "get", "pods/log", "") && w.may(worker, "list", "jobs", "batch") }, patience, poll)

	for _, rule := range rulesOf(t, worker, w.namespace) {
		for _, verb := range rule.Verbs {
			for _, resource := range rule.Resources {
				assert.True(t, w.may(asAccount(w.namespace, editor.Name), verb, resource, rule.APIGroups[0]), "%s %s", verb, resource)
			}
		}
	}
	assert.ElementsMatch(t, rulesOf(t, asAccount(w.namespace, "anyone"), metav1.NamespaceDefault), rulesOf(t, worker, metav1.NamespaceDefault))
}

func TestNoSpecRunsAsTheOperatorOrAsAnotherResource(t *testing.T) {
	w := idleWorld(t)
	w.grant("operator", install(t, "rbac.policies=false").granted(t))
	w.startAs(asAccount(w.namespace, "operator"))
	log := w.profiled()
	for account, whose := range map[string]string{"operator": "the operator's", log.Status.Run.ConfigMap: "another resource's"} {
		check := create(w, &v1alpha1.ConfidenceCheck{}, account, ordersRef, "job: {serviceAccountName: "+account+"}")
		w.expect(check, v1alpha1.Pending, v1alpha1.ReasonJobRefused, stalls)
		assert.Contains(t, check.Status.Message, whose)
		assert.True(t, apierrors.IsNotFound(w.get(job.Owner{Resource: check}.Name(), &rbacv1.RoleBinding{})))
	}
	w.jobsAre()
}

func TestNoReferenceTakesANamespace(t *testing.T) {
	t.Parallel()
	namespace := newNamespace(t)
	for spec, kind := range map[string]string{
		"source: {configMap: {name: a, namespace: b}}":                    "TraceLog",
		"source: {volume: {claimName: a, paths: [a], namespace: b}}":      "TraceLog",
		"source: {podLogs: {selector: {}, namespace: b}}":                 "TraceLog",
		"source: {kubernetes: {namespace: b}}":                            "TraceLog",
		"source: {s3: {bucket: abc, secretRef: {name: a, namespace: b}}}": "TraceLog",
		"source: {s3: {bucket: abc, ca: {secretName: a, namespace: b}}}":  "TraceLog",
		"traceLogRef: {name: a, namespace: b}":                            "ConfidenceCheck",
		ordersRef + ", target: {kind: Deployment, name: a, namespace: b}": "ConfidenceCheck",
		ordersRef + ", monitor: {traceLogRef: {name: a, namespace: b}}":   "InvariantSet",
	} {
		err := server.Admin.Create(t.Context(), manifest(t, namespace, kind, "elsewhere", spec), client.FieldValidation("Strict"))
		assert.Regexp(t, `unknown field "spec\.\S*namespace"`, err, spec)
	}
}

func TestOperatorWritesOnlyWhatIsMarkedAsItsOwn(t *testing.T) {
	w, release := confinedWorld(t)
	set, _ := w.monitoring()
	operator, owner := client.NewDryRunClient(clientOf(t, release.operator())), job.Owner{Resource: set, Kind: "InvariantSet"}
	theirs := &corev1.ConfigMap{ObjectMeta: w.named("theirs")}
	require.NoError(t, server.Admin.Create(t.Context(), theirs))
	for _, try := range []func() error{
		func() error { return w.tryWrite(release.operator(), theirs.Name, someData) },
		func() error {
			return w.tryWrite(release.operator(), theirs.Name, "metadata: {labels: {tracegate.dev/kind: TraceLog}}")
		},
		func() error { return operator.Delete(t.Context(), theirs) },
		func() error { return operator.Create(t.Context(), &rbacv1.Role{ObjectMeta: w.named("unmarked")}) },
		func() error {
			return operator.Update(t.Context(), &rbacv1.Role{ObjectMeta: w.named(release.name + "-pod-logs")})
		},
	} {
		w.refuses("marked as tracegate's", try)
	}
	w.refuses("changes no spec", func() error { return w.tryPatch(release.operator(), set.DeepCopy(), "spec: {count: 2}") })

	toItself := owner.PodLogsBinding(w.options.PodLogsRole)
	toItself.Subjects[0].Namespace, toItself.Subjects[0].Name = release.namespace, release.name
	w.refuses("of the same namespace", func() error { return operator.Create(t.Context(), toItself.DeepCopy()) })

	w.patch(w.setConfigMap(set), "metadata: {labels: null, ownerReferences: null}") // as a restore may leave it
	w.rerun(set, "again")
	w.look(set, v1alpha1.Pass, v1alpha1.ReasonInvariantsHold)
	assert.True(t, metav1.IsControlledBy(w.setConfigMap(set), set))

	pods := create(w, &v1alpha1.TraceLog{}, "pods", "source: {podLogs: {selector: {}}}")
	worker := asPod(w.job(pods, 1))
	w.patch(pods, "spec: {source: {podLogs: null, kubernetes: {}}}")
	assert.Eventually(t, func() bool { return w.may(worker, "list", "jobs", "batch") && !w.may(worker, "get", "pods/log", "") }, patience, poll)
}
