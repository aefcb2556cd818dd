package controllers_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	kstatus "sigs.k8s.io/cli-utils/pkg/kstatus/status"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/yaml"

	"tracegate.dev/tracegate/api/v1alpha1"
	"tracegate.dev/tracegate/internal/target"
)

// The tests play the Deployment controller, Argo Rollouts and Flagger.

var targetKinds = []v1alpha1.TargetKind{v1alpha1.TargetDeployment, v1alpha1.TargetRollout, v1alpha1.TargetCanary}

// What a request does in a sound and in a faulty release.
const (
	sound  = "open check pay"
	faulty = "open pay"
)

const trafficHeader = "trace_id,time,event,k8s.pod.name,k8s.namespace.name\n"

func parsed(t testing.TB, format string, args ...any) *unstructured.Unstructured {
	object := &unstructured.Unstructured{}
	require.NoError(t, yaml.Unmarshal(fmt.Appendf(nil, format, args...), object))
	return object
}

func targetCRDs(t testing.TB) (crds []*unstructured.Unstructured) {
	for kind, plural := range map[v1alpha1.TargetKind]string{v1alpha1.TargetRollout: "rollouts", v1alpha1.TargetCanary: "canaries"} {
		crds = append(crds, parsed(t, `{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: %[1]s.%[2]s},
			spec: {group: %[2]s, scope: Namespaced, names: {plural: %[1]s, kind: %[3]s}, versions: [{name: %[4]s, served: true, storage: true,
			subresources: {status: {}}, schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}}]}}`,
			plural, target.Kinds[kind].Group, kind, target.Kinds[kind].Version))
	}
	return crds
}

func installTargetCRDs(t testing.TB) {
	for _, crd := range targetCRDs(t) {
		require.NoError(t, client.IgnoreAlreadyExists(server.Admin.Create(t.Context(), crd)))
	}
	for _, kind := range target.Kinds {
		list := &unstructured.UnstructuredList{}
		list.SetGroupVersionKind(kind)
		require.Eventually(t, func() bool { return server.Admin.List(t.Context(), list, client.Limit(1)) == nil }, patience, poll)
	}
}

// shop is a workload of that name, and the check that follows it.
type shop struct {
	*world
	kind  v1alpha1.TargetKind
	gated *v1alpha1.ConfidenceCheck
	// current and stable are pod-template hashes.
	current, stable string
	// number counts releases, runs also retries, and sent traces.
	number, runs, sent int
	traffic            string
}

// newShop returns a workload that has been deployed once, as aaaaaa. It has written no traces.
func newShop(t *testing.T, kind v1alpha1.TargetKind, spec ...string) *shop {
	s := &shop{world: newWorld(t), kind: kind, traffic: trafficHeader}
	installTargetCRDs(t)
	s.follow(spec...)
	s.deploy()
	s.shows("", v1alpha1.ReasonNoRollout)
	return s
}

func (s *shop) follow(spec ...string) {
	require.NoError(s, os.Remove(filepath.Join(s.data, "orders.csv")))
	s.log()
	if !strings.Contains(strings.Join(spec, ""), "warmup") {
		spec = append(spec, "warmup: 0s")
	}
	s.gated = s.check(append(spec, "maxNovelty: 0.05", "target: {name: shop, kind: "+string(s.kind)+"}")...)
}

// put creates or replaces an object, and then its status.
func (s *shop) put(object *unstructured.Unstructured, status string) *unstructured.Unstructured {
	object.SetNamespace(s.namespace)
	require.NoError(s, server.Admin.Apply(s.Context(), client.ApplyConfigurationFromUnstructured(object), client.FieldOwner("test"), client.ForceOwnership))
	fields := map[string]any{}
	require.NoError(s, yaml.Unmarshal([]byte(strings.ReplaceAll(status, "GENERATION", strconv.FormatInt(object.GetGeneration(), 10))), &fields))
	object.Object["status"] = fields
	require.NoError(s, server.Admin.Status().Update(s.Context(), object))
	return object
}

func podTemplate(app, hash, labels string) string {
	return fmt.Sprintf(`selector: {matchLabels: {app: %[1]s}}, template: {metadata: {labels: {app: %[1]s%[3]s}},
		spec: {securityContext: {runAsNonRoot: true, seccompProfile: {type: RuntimeDefault}}, containers: [{name: app, image: "localhost/shop:%[2]s",
		securityContext: {allowPrivilegeEscalation: false, capabilities: {drop: [ALL]}}}]}}`, app, hash, labels)
}

func (s *shop) deployment(name, hash string, isComplete bool) {
	const workload = `{apiVersion: apps/v1, kind: %s, metadata: {name: %s, annotations: {deployment.kubernetes.io/revision: "%d"}%s}, spec: {%s}}`
	status := "{replicas: 2, updatedReplicas: 1}"
	if isComplete {
		status = "{replicas: 2, updatedReplicas: 2}"
	}
	owner := s.put(parsed(s, workload, "Deployment", name, s.number, "", podTemplate(name, hash, "")), status)
	s.put(parsed(s, workload, "ReplicaSet", name+"-"+hash, s.number,
		fmt.Sprintf(", labels: {app: %[1]s, pod-template-hash: %[2]s}, ownerReferences: [{apiVersion: apps/v1, kind: Deployment, name: %[1]s, uid: %[3]s, controller: true}]",
			name, hash, owner.GetUID()), podTemplate(name, hash, ", pod-template-hash: "+hash)), "{replicas: 1}")
	s.patch(owner, fmt.Sprintf("metadata: {labels: {synced: at-%s}}", owner.GetResourceVersion())) // as its pods come up
}

// report writes the state of the rollout, which is one of Flagger's phases.
func (s *shop) report(phase string) {
	isRunning := phase == "Progressing"
	moment := time.Unix(int64(2*s.runs), 0)
	promoted := "Unknown"
	if !isRunning {
		moment, promoted = moment.Add(time.Second), map[bool]string{true: "False", false: "True"}[phase == "Failed"]
	}
	transition := moment.UTC().Format(time.RFC3339)
	switch s.kind {
	case v1alpha1.TargetDeployment:
		s.deployment("shop", s.current, s.current == s.stable)
	case v1alpha1.TargetRollout:
		s.put(parsed(s, `{apiVersion: argoproj.io/v1alpha1, kind: Rollout, metadata: {name: shop, annotations: {rollout.argoproj.io/revision: "%d"}}, spec: {%s}}`,
			s.number, podTemplate("shop", s.current, "")),
			fmt.Sprintf(`{observedGeneration: "GENERATION", currentPodHash: %[1]s, stableRS: %s, abort: %t, currentStepIndex: 1,
			conditions: [{type: Progressing, lastTransitionTime: "%s"}], canary: {currentStepAnalysisRunStatus: {name: shop-%[1]s-%[5]d-1.%[6]d}}}`,
				s.current, s.stable, phase == "Failed", transition, s.number, s.runs))
	case v1alpha1.TargetCanary:
		s.put(parsed(s, `{apiVersion: flagger.app/v1beta1, kind: Canary, metadata: {name: shop}, spec: {targetRef: {kind: Deployment, name: shop}}}`),
			fmt.Sprintf(`{phase: %s, lastAppliedSpec: spec-%s, conditions: [{type: Promoted, status: "%s", lastTransitionTime: "%s"}]}`,
				phase, s.current, promoted, transition))
	}
}

func (s *shop) patchStatus(fields string) {
	object := parsed(s, "{apiVersion: %s, kind: %s, metadata: {name: shop, namespace: %s}}", target.Kinds[s.kind].GroupVersion(), s.kind, s.namespace)
	change, err := yaml.YAMLToJSON([]byte("status: {" + fields + "}"))
	require.NoError(s, err)
	require.NoError(s, server.Admin.Status().Patch(s.Context(), object, client.RawPatch(types.MergePatchType, change)))
}

func (s *shop) deploy() {
	s.current, s.stable, s.number = "aaaaaa", "aaaaaa", 1
	if s.kind == v1alpha1.TargetCanary {
		s.deployment("shop", s.current, true)
		s.deployment("shop-primary", s.stable, true)
	}
	s.report("Initialized")
}

// release changes the template. Flagger starts no run for the one that it has promoted.
func (s *shop) release(hash string) {
	s.current, s.number = hash, s.number+1
	if s.kind == v1alpha1.TargetCanary {
		if s.deployment("shop", hash, true); hash == s.stable {
			return
		}
	}
	s.retry()
}

// retry is Argo's, or a run of Flagger's for a change of configuration.
func (s *shop) retry() {
	s.runs++
	s.report("Progressing")
}

func (s *shop) abort() { s.report("Failed") }

func (s *shop) promote() {
	s.stable = s.current
	s.report("Succeeded")
	if s.kind == v1alpha1.TargetCanary {
		s.deployment("shop-primary", s.stable, true)
	}
}

// send has a pod, which need not exist, serve enough requests for a verdict.
func (s *shop) send(pod, namespace, request string) {
	var rows strings.Builder
	now := s.clock.Now().UTC().Format(time.RFC3339Nano)
	for range 120 {
		s.sent++
		for event := range strings.FieldsSeq(request) {
			fmt.Fprintf(&rows, "t%d,%s,%s,%s,%s\n", s.sent, now, event, pod, namespace)
		}
	}
	s.traffic += rows.String()
	s.write(s.traffic + "cut,20")
}

// serve sends traffic to the new pods and to the stable ones.
func (s *shop) serve(request string) {
	s.send("shop-"+s.current+"-x7k2p", s.namespace, request)
	if s.kind == v1alpha1.TargetCanary {
		s.send("shop-primary-"+s.stable+"-b4n9q", s.namespace, sound)
	} else if s.stable != s.current {
		s.send("shop-"+s.stable+"-b4n9q", s.namespace, sound)
	}
}

// begun waits until the operator has seen a release or a retry.
func (s *shop) begun() {
	s.Helper()
	before := s.gated.Status.Attempt.ID
	s.await(func() bool {
		attempt := s.gated.Status.Attempt
		return attempt.ID != before && attempt.Phase == v1alpha1.AttemptProgressing && s.gated.Status.Revision == s.current
	})
	if s.kind == v1alpha1.TargetCanary {
		time.Sleep(aWhile) // the Deployment and the Canary change one after the other
	}
}

// await reads the check afresh each time, so that no field outlives its removal.
func (s *shop) await(done func() bool) {
	s.Helper()
	for deadline := time.Now().Add(patience); ; time.Sleep(poll) {
		if s.verified(); s.gated.Status.ObservedGeneration == s.gated.Generation && done() {
			return
		}
		require.True(s, time.Now().Before(deadline), "status stays %+v, run %+v, attempt %+v", s.gated.Status.Outcome, s.gated.Status.Run, s.gated.Status.Attempt)
	}
}

// lookOnce lets an interval pass, and runs the worker.
func (s *shop) lookOnce() {
	s.Helper()
	s.skip(s.gated, time.Minute+time.Second)
	s.await(func() bool { return s.gated.Status.Run.Active() })
	number := s.gated.Status.Run.Number
	s.work(s.gated, number)
	s.await(func() bool { return s.gated.Status.Run.Finished >= number })
}

func (s *shop) verified() v1alpha1.Outcome {
	s.gated = &v1alpha1.ConfidenceCheck{}
	require.NoError(s, s.get("orders", s.gated))
	outcome, err := target.Verify(s.Context(), server.Admin, s.gated, s.clock.Now())
	require.NoError(s, err)
	return outcome
}

// shows waits until status and Verify both give a reason. The check must be Ready, whatever its verdict.
func (s *shop) shows(verdict v1alpha1.Verdict, reason string) {
	s.Helper()
	s.await(func() bool { return s.verified().Reason == reason && s.gated.Status.Reason == reason })
	require.Equal(s, verdict, s.gated.Status.Verdict)
	require.Equal(s, kstatus.CurrentStatus, s.health(s.gated))
}

func (s *shop) passes() {
	s.Helper()
	s.serve(sound)
	s.lookOnce()
	s.shows(v1alpha1.Pass, v1alpha1.ReasonEnoughTraces)
}

func (s *shop) fails() {
	s.Helper()
	s.serve(faulty)
	s.lookOnce()
	s.shows(v1alpha1.Pending, v1alpha1.ReasonChangeSuspected)
	s.serve(faulty)
	s.lookOnce()
	require.Equal(s, v1alpha1.Fail, s.verified().Verdict)
}

func (s *shop) approve(value string) {
	s.patch(s.gated, "metadata: {annotations: {tracegate.dev/approve: "+value+"}}")
}
