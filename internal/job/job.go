package job

import (
	"maps"
	"math"
	"strconv"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"tracegate.dev/tracegate/internal/analysis"
)

// Container is the name of the worker's container.
const Container = "worker"

const defaultTimeout = 30 * time.Minute

// HeapLimit is where Go's collector starts to work harder under a limit on memory.
// The rest is for the events of two logs, which lie outside the heap, and for the program's file.
func HeapLimit(memory int64) int64 { return memory / 100 * 80 }

var (
	defaultRequests = corev1.ResourceList{
		corev1.ResourceCPU:    resource.MustParse("100m"),
		corev1.ResourceMemory: resource.MustParse("128Mi"),
	}
	defaultMemoryLimit = resource.MustParse("1Gi")
)

// Settings is what the administrator chooses for all Jobs.
type Settings struct {
	Image       string
	PullPolicy  corev1.PullPolicy
	PullSecrets []string
}

// Hash changes with the settings and with the built-in defaults.
func (s Settings) Hash() string { return Hash(s, defaultMemoryLimit.Value()) }

// Job returns the Job of the run that the owner's status records.
func (o Owner) Job(request analysis.Request, settings Settings) (*batchv1.Job, error) {
	run := o.CommonStatus().Run
	order := Order{Run: run.ID, Key: o.Key, Namespace: o.GetNamespace(), ConfigMap: o.Name(), Request: request, Shards: o.shardNames()}
	if order.Shards != nil {
		order.Now = run.StartTime.Time
	}
	encoded, err := order.encode(o.Kept)
	if err != nil {
		return nil, err
	}
	job := &batchv1.Job{ObjectMeta: o.meta(o.JobName(run.Number)), Spec: batchv1.JobSpec{
		BackoffLimit:          new(int32(0)), // the operator decides what is worth another try
		ActiveDeadlineSeconds: new(int64(math.Ceil(o.timeout().Seconds()))),
		Template:              corev1.PodTemplateSpec{ObjectMeta: o.podMeta(), Spec: o.podSpec(request, encoded, settings)},
	}}
	if order.Shards != nil {
		index(&job.Spec, o.JobOptions().Shards)
	}
	job.Labels[labelNumber] = strconv.FormatInt(run.Number, 10)
	return job, nil
}

// podMeta opts out of service meshes, whose sidecars would outlive the worker.
func (o Owner) podMeta() metav1.ObjectMeta {
	labels := Labels(o.Kind)
	labels["sidecar.istio.io/inject"] = "false"
	labels["kuma.io/sidecar-injection"] = "disabled"
	return metav1.ObjectMeta{Labels: labels, Annotations: map[string]string{
		AnnotationOwner:                       o.GetName(),
		"linkerd.io/inject":                   "disabled",
		"consul.hashicorp.com/connect-inject": "false",
	}}
}

func (o Owner) podSpec(request analysis.Request, order string, settings Settings) corev1.PodSpec {
	options, resources := o.JobOptions(), o.resources()
	volumes, mounts := volumes(request)
	pod := corev1.PodSpec{
		RestartPolicy:                 corev1.RestartPolicyNever,
		ServiceAccountName:            o.account(),
		AutomountServiceAccountToken:  new(true),
		EnableServiceLinks:            new(false),
		TerminationGracePeriodSeconds: new(int64(5)),
		NodeSelector:                  options.NodeSelector,
		Tolerations:                   options.Tolerations,
		Affinity:                      options.Affinity,
		Volumes:                       volumes,
		// No fsGroup: the kubelet would change the group of users' files.
		SecurityContext: &corev1.PodSecurityContext{
			RunAsNonRoot:   new(true),
			SeccompProfile: &corev1.SeccompProfile{Type: corev1.SeccompProfileTypeRuntimeDefault},
		},
		Containers: []corev1.Container{{
			Name: Container, Image: settings.Image, ImagePullPolicy: settings.PullPolicy,
			Args: []string{"worker"},
			Env: []corev1.EnvVar{
				{Name: OrderVariable, Value: order},
				{Name: "GOMEMLIMIT", Value: strconv.FormatInt(HeapLimit(resources.Limits.Memory().Value()), 10)},
			},
			Resources:                resources,
			VolumeMounts:             mounts,
			TerminationMessagePolicy: corev1.TerminationMessageFallbackToLogsOnError,
			SecurityContext: &corev1.SecurityContext{
				AllowPrivilegeEscalation: new(false),
				ReadOnlyRootFilesystem:   new(true),
				Capabilities:             &corev1.Capabilities{Drop: []corev1.Capability{"ALL"}},
			},
		}},
	}
	for _, name := range settings.PullSecrets {
		pod.ImagePullSecrets = append(pod.ImagePullSecrets, corev1.LocalObjectReference{Name: name})
	}
	return pod
}

func (o Owner) timeout() time.Duration {
	if timeout := o.JobOptions().Timeout; timeout != nil {
		return timeout.Duration
	}
	return defaultTimeout
}

// resources lays the spec's over the defaults. A default gives way where it
// would put a request above its limit.
func (o Owner) resources() corev1.ResourceRequirements {
	requests, limits := corev1.ResourceList{}, corev1.ResourceList{}
	if given := o.JobOptions().Resources; given != nil {
		maps.Copy(requests, given.Requests)
		maps.Copy(limits, given.Limits)
	}
	if limits.Memory().IsZero() {
		limits[corev1.ResourceMemory] = defaultMemoryLimit
		if requests.Memory().Cmp(defaultMemoryLimit) > 0 {
			limits[corev1.ResourceMemory] = *requests.Memory()
		}
	}
	for name, request := range defaultRequests {
		if limit, limited := limits[name]; limited && limit.Cmp(request) < 0 {
			request = limit
		}
		if _, given := requests[name]; !given {
			requests[name] = request
		}
	}
	return corev1.ResourceRequirements{Requests: requests, Limits: limits}
}
