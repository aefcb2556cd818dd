//go:build e2e

package e2e

import (
	"context"
	"errors"
	"fmt"
	"os"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/wait"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/yaml"

	"tracegate.dev/tracegate/api/v1alpha1"
	"tracegate.dev/tracegate/internal/job"
)

const (
	subjectName = "subject"
	// lenientTrigger marks the only runs in which any subject may pass.
	lenientTrigger = "lenient"
)

// lane is a namespace with one subject. All its calls outlast a restart of the API server.
type lane struct {
	*namespace
	chaos   *chaos
	subject subject
	seen    testimony
	// trigger is the value of the annotation tracegate.dev/run in this wave.
	trigger string
	// applied is the subject as the test last wrote it.
	applied *unstructured.Unstructured
	// configMap holds its results.
	configMap string
}

func newLane(t *testing.T, c *chaos, s subject) *lane {
	return &lane{namespace: newNamespace(t), chaos: c, subject: s, trigger: "start", seen: testimony{
		jobs: map[string]types.UID{}, orders: map[string]job.Order{},
		frozen: map[types.UID]string{}, doomed: map[types.UID]bool{}, strictSince: time.Now(),
	}}
}

// insist repeats an attempt until it succeeds.
func (l *lane) insist(goal string, attempt func(context.Context) error) {
	l.t.Helper()
	var last error
	err := wait.PollUntilContextTimeout(l.t.Context(), 500*time.Millisecond, chaosPatience, true, func(context.Context) (bool, error) {
		last = attempt(l.t.Context())
		return last == nil, nil
	})
	require.NoError(l.t, err, "waiting for %s: %v", goal, last)
}

func unless(done bool, format string, args ...any) error {
	if done {
		return nil
	}
	return fmt.Errorf(format, args...)
}

func (l *lane) named(name string) metav1.ObjectMeta {
	return metav1.ObjectMeta{Namespace: l.name, Name: name}
}

// put applies a manifest, with the wave's trigger if it is the subject.
func (l *lane) put(text string) *unstructured.Unstructured {
	object := &unstructured.Unstructured{}
	require.NoError(l.t, yaml.Unmarshal([]byte(text), object))
	object.SetNamespace(l.name)
	if object.GetName() == subjectName {
		object.SetAnnotations(map[string]string{v1alpha1.AnnotationRun: l.trigger})
	}
	l.insist("an apply", func(ctx context.Context) error {
		return cluster.Apply(ctx, client.ApplyConfigurationFromUnstructured(object), client.FieldOwner("chaos"))
	})
	return object
}

func (l *lane) remove(object client.Object) {
	l.insist("a deletion", func(ctx context.Context) error {
		return client.IgnoreNotFound(cluster.Delete(ctx, object, client.PropagationPolicy(metav1.DeletePropagationBackground)))
	})
}

// ask gives the subject a spec, and so starts a run.
func (l *lane) ask(spec ...string) { l.applied = l.put(manifest(l.subject.kind, subjectName, spec...)) }

func (l *lane) file(name string) string { return l.name + "-" + name + ".csv" }

func (l *lane) serve(name, answer string) {
	draft := l.chaos.source.path(l.file("draft"))
	require.NoError(l.t, errors.Join(os.WriteFile(draft, []byte(answer), 0o644), os.Chmod(draft, 0o644),
		os.Rename(draft, l.chaos.source.path(l.file(name)))))
}

func (l *lane) putLog(name, file string) { l.put(httpLog(name, l.chaos.source.url+l.file(file))) }

// hold stops all readers of a file half-way, until the function that it returns is called.
func (l *lane) hold(name string) (release func()) {
	marker := l.chaos.source.path(l.file(name) + ".hold")
	writeFile(l.t, marker, "")
	return func() { require.NoError(l.t, os.Remove(marker)) }
}

// populate makes the logs and the subject, and waits for their answers.
func (l *lane) populate() {
	l.serve("head", wholeAnswer(l.subject.head))
	l.serve("whole", wholeAnswer(l.subject.whole()))
	l.putLog("log", "whole")
	if l.subject.mines() {
		l.serve("mined", wholeAnswer(l.subject.head))
		l.putLog("mined", "mined")
	}
	l.ask(l.subject.strict)
	l.awaitRecovery()
}

// awaitStatus returns the subject's status once that answers what was last asked, and is as wanted.
func (l *lane) awaitStatus(goal string, wanted func(*v1alpha1.CommonStatus) bool) (status *v1alpha1.CommonStatus) {
	l.t.Helper()
	l.insist(goal, func(context.Context) error {
		l.seen.Lock()
		defer l.seen.Unlock()
		if l.seen.latest == nil || l.seen.latest.GetUID() != l.applied.GetUID() {
			return errors.New("there is no status")
		}
		status = l.seen.latest.CommonStatus()
		current := status.ObservedGeneration == l.applied.GetGeneration() && status.Run.Trigger == l.trigger
		return unless(current && wanted(status), "the status is %+v, of run %+v", status.Outcome, status.Run)
	})
	return status
}

func (l *lane) awaitVerdict(verdict v1alpha1.Verdict) *v1alpha1.CommonStatus {
	l.t.Helper()
	return l.awaitStatus("the verdict "+string(verdict), func(status *v1alpha1.CommonStatus) bool {
		return status.Run.Phase == v1alpha1.RunSucceeded && status.Verdict == verdict
	})
}

// awaitRecovery waits for the right answer in status and at each gate, and for the end of all that served a run.
func (l *lane) awaitRecovery() {
	l.t.Helper()
	status := l.awaitVerdict(l.subject.verdict)
	l.configMap = status.Run.ConfigMap
	l.insist("the gate", func(ctx context.Context) (err error) {
		for i := range l.chaos.operator.all {
			reply := l.chaos.operator.all[i].ask(ctx, l)
			err = errors.Join(err, unless(reply.Verdict == status.Verdict && reply.Reason == status.Reason, "it says %+v", reply))
		}
		return err
	})
	if l.subject.mines() {
		l.insist("the kept set", func(ctx context.Context) error {
			err := cluster.Get(ctx, client.ObjectKey{Namespace: l.name, Name: status.Run.SetConfigMap}, &corev1.ConfigMap{})
			l.seen.Lock()
			defer l.seen.Unlock()
			return errors.Join(err, unless(l.seen.frozen[l.applied.GetUID()] != "", "the witness has not seen it"))
		})
		l.serve("mined", wholeAnswer(l.subject.whole())) // a set that is mined again would pass
	}
	l.awaitTidy(func(owner *metav1.OwnerReference) bool {
		return owner.UID == l.applied.GetUID() || owner.Kind == "TraceLog"
	})
}

// awaitTidy waits until there is no Job or Pod, and nothing else but what Kubernetes makes and what has an owner that may stay.
func (l *lane) awaitTidy(stays func(*metav1.OwnerReference) bool) {
	l.t.Helper()
	lists := []client.ObjectList{
		&batchv1.JobList{}, &corev1.PodList{}, &corev1.ConfigMapList{}, &corev1.ServiceAccountList{}, &rbacv1.RoleList{}, &rbacv1.RoleBindingList{},
	}
	for _, list := range lists {
		l.insist("the end of leftovers", func(ctx context.Context) error {
			if err := cluster.List(ctx, list, client.InNamespace(l.name)); err != nil {
				return err
			}
			return meta.EachListItem(list, func(item runtime.Object) error {
				object := item.(client.Object)
				_, isJob := object.(*batchv1.Job)
				name, owner := object.GetName(), metav1.GetControllerOf(object)
				return unless(name == "default" || name == "kube-root-ca.crt" || !isJob && owner != nil && stays(owner), "%T %s is left over", object, name)
			})
		})
	}
}

// doom tells the witness that the subject's set may go.
func (l *lane) doom() {
	l.seen.Lock()
	defer l.seen.Unlock()
	l.seen.doomed[l.applied.GetUID()] = true
}

func (l *lane) removeSubject() {
	l.doom()
	l.remove(l.applied)
	l.awaitTidy(func(owner *metav1.OwnerReference) bool { return owner.Kind == "TraceLog" })
	l.serve("mined", wholeAnswer(l.subject.head))
}

// clear deletes the lane's resources, of which nothing may stay.
func (l *lane) clear() {
	l.doom()
	l.remove(l.applied)
	l.remove(&v1alpha1.TraceLog{ObjectMeta: l.named("log")})
	l.remove(&v1alpha1.TraceLog{ObjectMeta: l.named("mined")})
	l.awaitTidy(func(*metav1.OwnerReference) bool { return false })
}
