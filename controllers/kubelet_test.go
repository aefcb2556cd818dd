package controllers_test

import (
	"maps"
	"os"
	"path/filepath"
	"time"

	"github.com/stretchr/testify/require"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	corev1client "k8s.io/client-go/kubernetes/typed/core/v1"
	"k8s.io/utils/clock"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/yaml"

	"tracegate.dev/tracegate/api/v1alpha1"
	"tracegate.dev/tracegate/internal/job"
)

// The tests play the Job controller and the kubelet.

// job waits for the Job of a run.
func (w *world) job(resource v1alpha1.Resource, number int64) *batchv1.Job {
	w.Helper()
	found, name := &batchv1.Job{}, job.Owner{Resource: resource}.JobName(number)
	require.Eventually(w, func() bool { return w.get(name, found) == nil }, patience, poll, "no Job %s", name)
	return found
}

// jobsAre waits until exactly these Jobs exist.
func (w *world) jobsAre(want ...*batchv1.Job) {
	w.Helper()
	for deadline := time.Now().Add(patience); ; time.Sleep(poll) {
		got, wanted := map[string]bool{}, map[string]bool{}
		for _, found := range w.jobs() {
			got[found.Name] = true
		}
		for _, job := range want {
			wanted[job.Name] = true
		}
		if maps.Equal(got, wanted) || time.Now().After(deadline) {
			require.Equal(w, wanted, got)
			return
		}
	}
}

func (w *world) jobs() []batchv1.Job {
	var jobs batchv1.JobList
	require.NoError(w, server.Admin.List(w.Context(), &jobs, client.InNamespace(w.namespace)))
	return jobs.Items
}

// work runs the real worker for a run.
func (w *world) work(resource v1alpha1.Resource, number int64) {
	w.Helper()
	w.runWorker(w.job(resource, number))
}

func (w *world) runWorker(of *batchv1.Job) { require.NoError(w, w.worker(of).Run(w.Context())) }

// worker has the mounts and the identity that its Pod would have.
func (w *world) worker(of *batchv1.Job) job.Worker {
	pod, root := of.Spec.Template.Spec, w.TempDir()
	for i, mount := range pod.Containers[0].VolumeMounts {
		if pod.Volumes[i].PersistentVolumeClaim != nil {
			require.NoError(w, os.CopyFS(filepath.Join(root, mount.MountPath), os.DirFS(w.data)))
		} else {
			require.NoError(w, os.MkdirAll(filepath.Join(root, mount.MountPath), 0o755))
		}
		if secret := pod.Volumes[i].Secret; secret != nil {
			w.mountSecret(secret, filepath.Join(root, mount.MountPath))
		}
		if configMap := pod.Volumes[i].ConfigMap; configMap != nil {
			w.mountConfigMap(configMap, filepath.Join(root, mount.MountPath))
		}
	}
	worker := job.Worker{Order: w.order(of), Client: w.workerClient(of), Root: root, Clock: clock.RealClock{}}
	if worker.Order.Request.Look != nil {
		worker.Clock = nodeClock{skipping: &w.clock}
	}
	return worker
}

func (w *world) mountSecret(volume *corev1.SecretVolumeSource, folder string) {
	var secret corev1.Secret
	if err := w.get(volume.SecretName, &secret); err != nil {
		require.True(w, *volume.Optional, err)
	}
	for key, value := range secret.Data {
		require.NoError(w, os.WriteFile(filepath.Join(folder, key), value, 0o600))
	}
}

func (w *world) mountConfigMap(volume *corev1.ConfigMapVolumeSource, folder string) {
	var configMap corev1.ConfigMap
	if err := w.get(volume.Name, &configMap); err != nil {
		require.True(w, *volume.Optional, err)
	}
	for key, value := range configMap.Data {
		require.NoError(w, os.WriteFile(filepath.Join(folder, key), []byte(value), 0o600))
	}
}

// nodeClock keeps the operator's time, since a look compares the two.
type nodeClock struct {
	clock.RealClock
	skipping *skippingClock
}

func (c nodeClock) Now() time.Time { return c.skipping.Now() }

func (w *world) order(of *batchv1.Job) job.Order {
	order, err := job.DecodeOrder(of.Spec.Template.Spec.Containers[0].Env[0].Value)
	require.NoError(w, err)
	return order
}

func (w *world) workerClient(of *batchv1.Job) *corev1client.CoreV1Client {
	return corev1client.NewForConfigOrDie(asPod(of))
}

// pod makes a Job's Pod, which the namespace holds to the restricted standard, and gives it a status.
func (w *world) pod(of *batchv1.Job, status string) *corev1.Pod {
	return w.namedPod(of, "pod", nil, status)
}

func (w *world) namedPod(of *batchv1.Job, suffix string, annotations map[string]string, status string) *corev1.Pod {
	pod := &corev1.Pod{ObjectMeta: *of.Spec.Template.ObjectMeta.DeepCopy(), Spec: of.Spec.Template.Spec}
	pod.Name, pod.Namespace = of.Name+"-"+suffix, w.namespace
	maps.Copy(pod.Annotations, annotations)
	pod.OwnerReferences = []metav1.OwnerReference{*metav1.NewControllerRef(of, batchv1.SchemeGroupVersion.WithKind("Job"))}
	if w.get(pod.Name, pod) != nil {
		require.NoError(w, server.Admin.Create(w.Context(), pod))
	}
	pod.Status = corev1.PodStatus{QOSClass: pod.Status.QOSClass}
	require.NoError(w, yaml.UnmarshalStrict([]byte(status), &pod.Status))
	require.NoError(w, server.Admin.Status().Update(w.Context(), pod))
	return pod
}

func container(state string) string {
	return "containerStatuses: [{name: worker, state: {" + state + "}}]"
}

func unschedulable(message string) string {
	return `conditions: [{type: PodScheduled, status: "False", reason: Unschedulable, message: '` + message + `'}]`
}

var (
	running     = container("running: {}")
	outOfMemory = container("terminated: {reason: OOMKilled, exitCode: 137}")
	unpullable  = container(`waiting: {reason: ImagePullBackOff, message: 'Back-off pulling image "localhost/tracegate:1"'}`)
)

func (w *world) failJob(failed *batchv1.Job, reason string) {
	failed.Status.StartTime = new(metav1.Now())
	failed.Status.Conditions = []batchv1.JobCondition{{Type: batchv1.JobFailureTarget, Status: corev1.ConditionTrue, Reason: reason}}
	require.NoError(w, server.Admin.Status().Update(w.Context(), failed))
}

func (w *world) warn(about client.Object, reason, message string) {
	require.NoError(w, server.Admin.Create(w.Context(), &corev1.Event{
		ObjectMeta:     metav1.ObjectMeta{Namespace: w.namespace, GenerateName: "warning-"},
		InvolvedObject: corev1.ObjectReference{Namespace: w.namespace, Name: about.GetName(), UID: about.GetUID()},
		Type:           corev1.EventTypeWarning, Reason: reason, Message: message,
	}))
}
