package job

import (
	"fmt"
	"syscall"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

const (
	// IndexVariable is the environment variable in which an Indexed Job tells a Pod its shard.
	IndexVariable = "JOB_COMPLETION_INDEX"
	// ExitStopped is the exit code of a worker that was told to stop.
	ExitStopped = 128 + int32(syscall.SIGTERM)

	exitKilled   = 128 + int32(syscall.SIGKILL)
	shardRetries = 3
)

func (o Owner) shards() int { return int(max(o.JobOptions().Shards, 1)) }

// shardNames returns the name of each shard's ConfigMap in the latest run. A worker that is alone needs none.
func (o Owner) shardNames() (names []string) {
	if o.shards() == 1 {
		return nil
	}
	for index := range o.shards() {
		names = append(names, fmt.Sprintf("%s-shard-%d", o.JobName(o.CommonStatus().Run.Number), index))
	}
	return names
}

// ShardConfigMaps returns where the shards of a Job keep their messages. Kubernetes deletes
// them with the Job. They lack LabelManagedBy, so the operator's watch never receives them.
func (o Owner) ShardConfigMaps(job *batchv1.Job) (configMaps []*corev1.ConfigMap) {
	for _, name := range o.shardNames() {
		configMaps = append(configMaps, &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{
			Name: name, Namespace: job.Namespace, Labels: map[string]string{LabelKind: o.Kind},
			OwnerReferences: []metav1.OwnerReference{{
				APIVersion: batchv1.SchemeGroupVersion.String(), Kind: "Job", Name: job.Name, UID: job.UID, Controller: new(true),
			}},
		}})
	}
	return configMaps
}

// index gives a Job one Pod for each shard, and has it replace a Pod that was ended from outside.
// A policy cannot tell a lack of memory from another kill, so the operator ends such a run before the retry is due.
func index(spec *batchv1.JobSpec, shards int32) {
	spec.CompletionMode, spec.Completions, spec.Parallelism = new(batchv1.IndexedCompletion), &shards, &shards
	spec.BackoffLimit, spec.BackoffLimitPerIndex, spec.MaxFailedIndexes = nil, new(int32(shardRetries)), new(int32(0))
	spec.PodFailurePolicy = &batchv1.PodFailurePolicy{Rules: []batchv1.PodFailurePolicyRule{{
		Action:          batchv1.PodFailurePolicyActionCount,
		OnPodConditions: []batchv1.PodFailurePolicyOnPodConditionsPattern{{Type: corev1.DisruptionTarget, Status: corev1.ConditionTrue}},
	}, {
		Action: batchv1.PodFailurePolicyActionFailJob,
		OnExitCodes: &batchv1.PodFailurePolicyOnExitCodesRequirement{
			ContainerName: new(Container), Operator: batchv1.PodFailurePolicyOnExitCodesOpNotIn, Values: []int32{exitKilled, ExitStopped},
		},
	}}}
}
