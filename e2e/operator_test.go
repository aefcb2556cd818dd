//go:build e2e

package e2e

import (
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	batchv1 "k8s.io/api/batch/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/sets"

	"tracegate.dev/tracegate/api/v1alpha1"
	"tracegate.dev/tracegate/internal/problem"
	"tracegate.dev/tracegate/internal/testenv"
)

// TestOwnOperator holds the tests that configure or kill an operator. Each
// installs its own, confined to its namespace. The shared one would serve
// those namespaces too, so it stops meanwhile, and this test is not parallel.
func TestOwnOperator(t *testing.T) {
	stopOperator(t, systemNamespace)
	t.Cleanup(func() { startOperator(t, systemNamespace, 2) })

	for name, test := range map[string]func(*testing.T){
		"chaos":            testChaos,
		"confined":         testConfined,
		"unpullable image": testUnpullableImage,
		"killed mid-run":   testKilledMidRun,
		"upgraded mid-run": testUpgradedMidRun,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(t)
		})
	}
}

func testConfined(t *testing.T) {
	inside, outside := newNamespace(t), newNamespace(t)
	inside.installOperator()
	outside.apply(ordersCheck())
	inside.newVolume().write("orders.csv", orders(enough))
	inside.apply(ordersLog(), ordersCheck())
	inside.awaitPass(enough)

	assert.Equal(t, "-1", outside.kubectl("get", "confidencecheck/orders", "-o", "jsonpath={.status.observedGeneration}"))
	assert.NotContains(t, run(t, "helm", "get", "manifest", release, "--namespace", inside.operator), "ClusterRole")
	account := "system:serviceaccount:" + inside.operator + ":" + release
	assert.True(t, inside.allows(account, "create", "jobs"))
	assert.False(t, outside.allows(account, "create", "jobs"))

	log := &v1alpha1.TraceLog{}
	inside.apply(manifest("TraceLog", "pods", "source: {podLogs: {selector: {}}}"))
	inside.awaitReason("pods", log, problem.SourceEmpty)
	assert.True(t, inside.workerMay(log, readPodLogs...))
	assert.False(t, inside.allows(account, readPodLogs...))
}

func testUnpullableImage(t *testing.T) {
	n := newNamespace(t)
	n.installOperator("worker.image.repository=localhost/absent")
	n.newVolume().write("orders.csv", orders(enough))
	n.applyFaulty(diagnosis{v1alpha1.ReasonImagePullFailed, "localhost/absent", "correct.*worker image"}, ordersLog(), ordersCheck())

	n.installOperator()
	n.awaitPass(enough)
}

// The operator ends twice in one run. After a SIGKILL it finds a Job under way,
// and after a shutdown a Job that finished with nobody watching.
func testKilledMidRun(t *testing.T) {
	n := newNamespace(t)
	n.installOperator()
	n.newVolume().write("orders.csv", orders(enough))
	jobs := record[*batchv1.Job](n, &batchv1.JobList{})

	// The Job cannot finish until the node has this label.
	n.apply(ordersLog(), ordersCheck("job: {nodeSelector: {"+n.name+": open}}"))
	check := &v1alpha1.ConfidenceCheck{}
	n.awaitReason("orders", check, v1alpha1.ReasonUnschedulable)
	killOperator(t, n.operator)
	// An answer about another resource shows that the operator is back at work.
	n.apply(manifest("ConfidenceCheck", "witness", "traceLogRef: {name: orders}"))
	n.awaitReason("witness", &v1alpha1.ConfidenceCheck{}, v1alpha1.ReasonEnoughTraces)

	stopOperator(t, n.operator)
	n.kubectl("label", "nodes", "--all", n.name+"=open")
	job := &batchv1.Job{}
	n.await(check.Status.Run.Job, job, "finish", func() bool { return job.Status.CompletionTime != nil })

	startOperator(t, n.operator, 1)
	n.awaitPass(enough)
	started := sets.New[types.UID]()
	for _, version := range jobs() {
		if metav1.IsControlledBy(version, check) {
			started.Insert(version.UID)
		}
	}
	assert.Equal(t, sets.New(job.UID), started)
}

// installOperator installs or upgrades an operator that serves this namespace alone, from another one.
func (n *namespace) installOperator(values ...string) {
	n.t.Helper()
	if n.operator == systemNamespace {
		n.operator = newNamespace(n.t).name
	}
	values = append(values, "watchNamespaces={"+n.name+"}", "crds.install=false", "rbac.aggregate=false", "replicas=1")
	run(n.t, "helm", append(chartArgs(n.operator, "upgrade", "--install"), "--set", strings.Join(values, ","))...)
}

const operatorPods = "--selector=app.kubernetes.io/component=operator"

func startOperator(t *testing.T, namespace string, replicas int) {
	t.Helper()
	run(t, "kubectl", "scale", "deployment/"+release, "--replicas", strconv.Itoa(replicas), "--namespace", namespace)
	run(t, "kubectl", "rollout", "status", "deployment/"+release, "--timeout", patience.String(), "--namespace", namespace)
}

// stopOperator returns once the operator's process has ended.
func stopOperator(t *testing.T, namespace string) {
	t.Helper()
	run(t, "kubectl", "scale", "deployment/"+release, "--replicas=0", "--namespace", namespace)
	run(t, "kubectl", "delete", "pods", operatorPods, "--ignore-not-found", "--namespace", namespace)
}

// leader returns the name of the Pod that holds the operator's lease.
func leader(t *testing.T, namespace string) string {
	t.Helper()
	holder := run(t, "kubectl", "get", "lease/tracegate", "--namespace", namespace, "-o", "jsonpath={.spec.holderIdentity}")
	pod, _, _ := strings.Cut(holder, "_")
	return pod
}

// killOperator gives the leader no chance to clean up. The kubelet starts it again.
func killOperator(t *testing.T, namespace string) {
	t.Helper()
	pod := leader(t, namespace)
	container := run(t, "kubectl", "get", "pod", pod, "--namespace", namespace,
		"-o", "jsonpath={.status.containerStatuses[0].containerID}")
	run(t, testenv.Root("hack/cluster.sh"), "kill", strings.TrimPrefix(container, "containerd://"))
	run(t, "kubectl", "wait", "pod", pod, "--namespace", namespace, "--timeout", patience.String(),
		"--for", "jsonpath={.status.containerStatuses[0].lastState.terminated.exitCode}=137")
}
