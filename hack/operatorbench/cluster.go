package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/watch"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/yaml"

	"tracegate.dev/tracegate/api/v1alpha1"
	"tracegate.dev/tracegate/internal/job"
)

// kind is one of the two that there are many of. A change of log makes all run again.
type kind struct{ name, log, manifest string }

var (
	checks = kind{"ConfidenceCheck", "traces", `{apiVersion: tracegate.dev/v1alpha1, kind: ConfidenceCheck, metadata: {name: checkout-service-%d},
		spec: {traceLogRef: {name: traces}, interval: 24h, select: [{key: version, values: [new]}], baseline: {select: [{key: version, values: [old]}]}}}`}
	sets = kind{"InvariantSet", "today", `{apiVersion: tracegate.dev/v1alpha1, kind: InvariantSet, metadata: {name: batch-queue-%d},
		spec: {traceLogRef: {name: mined}, algorithm: Apriori, count: 40, monitor: {traceLogRef: {name: today}, interval: 24h}}}`}
)

const (
	logManifest = `{apiVersion: tracegate.dev/v1alpha1, kind: TraceLog, metadata: {name: %[1]s}, spec: {source: {%[2]s}}}`
	podSpec     = `{containers: [{name: app, image: "localhost/shop:%[2]s"}]}`
	podLabels   = `labels: {app: %[1]s, pod-template-hash: %[2]s}`
	workload    = `selector: {matchLabels: {app: %[1]s}}, template: {metadata: {` + podLabels + `}, spec: ` + podSpec + `}`
	replicaSet  = `{apiVersion: apps/v1, kind: ReplicaSet, metadata: {name: %[1]s-%[2]s, ` + podLabels + `, %[3]s}, spec: {` + workload + `}}`
)

// cluster is what the users of the operator do.
type cluster struct{ admin client.WithWatch }

func (c *cluster) made(ctx context.Context, format string, args ...any) (*unstructured.Unstructured, error) {
	object := &unstructured.Unstructured{}
	if err := yaml.Unmarshal(fmt.Appendf(nil, format, args...), object); err != nil {
		return nil, err
	}
	object.SetNamespace(namespace)
	return object, c.admin.Create(ctx, object)
}

func (c *cluster) create(ctx context.Context, format string, args ...any) error {
	_, err := c.made(ctx, format, args...)
	return err
}

// addLogs gives one log a ConfigMap as its source, so that the operator watches those too.
func (c *cluster) addLogs(ctx context.Context) error {
	const volume = "volume: {claimName: data, paths: [%s.csv]}"
	return c.awaitRuns(ctx, "TraceLog", 3, func() error {
		return errors.Join(
			c.create(ctx, `{apiVersion: v1, kind: ConfigMap, metadata: {name: mined}}`),
			c.create(ctx, logManifest, "mined", "configMap: {name: mined}"),
			c.create(ctx, logManifest, checks.log, fmt.Sprintf(volume, checks.log)),
			c.create(ctx, logManifest, sets.log, fmt.Sprintf(volume, sets.log)))
	})
}

func (c *cluster) profileAgain(ctx context.Context, name string) error {
	return c.admin.Patch(ctx, &v1alpha1.TraceLog{ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: name}},
		client.RawPatch(types.MergePatchType, fmt.Appendf(nil, `{"metadata": {"annotations": {%q: "again"}}}`, v1alpha1.AnnotationRun)))
}

// addRollouts makes checks whose Deployments are half rolled out, and waits for their first looks. More follow.
func (c *cluster) addRollouts(ctx context.Context) error {
	return c.awaitRuns(ctx, checks.name, rollouts, func() error {
		return each(rollouts, func(i int) error { return c.addRollout(ctx, fmt.Sprint("rollout-", i)) })
	})
}

func (c *cluster) addRollout(ctx context.Context, name string) error {
	const revision = `annotations: {deployment.kubernetes.io/revision: "%d"}`
	deployment, err := c.made(ctx, `{apiVersion: apps/v1, kind: Deployment, metadata: {name: %[1]s, %[3]s}, spec: {`+workload+`}}`,
		name, "new", fmt.Sprintf(revision, 2))
	if err != nil {
		return err
	}
	const owned = revision + `, ownerReferences: [{apiVersion: apps/v1, kind: Deployment, name: %s, uid: %s, controller: true}]`
	return errors.Join(
		c.create(ctx, replicaSet, name, "old", fmt.Sprintf(owned, 1, name, deployment.GetUID())),
		c.create(ctx, replicaSet, name, "new", fmt.Sprintf(owned, 2, name, deployment.GetUID())),
		c.admin.Status().Patch(ctx, deployment, client.RawPatch(types.MergePatchType, []byte(`{"status": {"replicas": 2, "updatedReplicas": 1}}`))),
		c.create(ctx, `{apiVersion: tracegate.dev/v1alpha1, kind: ConfidenceCheck, metadata: {name: %[1]s},
			spec: {traceLogRef: {name: traces}, warmup: 0s, deadline: 1h, target: {kind: Deployment, name: %[1]s}}}`, name))
}

func (c *cluster) addUnrelated(ctx context.Context) error {
	return each(*unrelated, func(i int) error {
		name := fmt.Sprint("other-", i)
		return errors.Join(
			c.create(ctx, `{apiVersion: v1, kind: Pod, metadata: {name: %[1]s, `+podLabels+`}, spec: `+podSpec+`}`, name, "any"),
			c.create(ctx, `{apiVersion: v1, kind: ConfigMap, metadata: {name: %s}, data: {settings: "%01000d"}}`, name, i),
			c.create(ctx, replicaSet, name, "any", "annotations: {}"))
	})
}

// awaitRuns causes runs, and waits until so many Jobs of a kind are deleted, which comes after their results are saved.
func (c *cluster) awaitRuns(ctx context.Context, kind string, runs int, cause func() error) error {
	ctx, cancel := context.WithTimeout(ctx, 15*time.Minute)
	defer cancel()
	changes, err := watchJobs(ctx, c.admin, client.MatchingLabels{job.LabelKind: kind})
	if err != nil {
		return err
	}
	defer changes.Stop()
	caused := make(chan error, 1)
	go func() {
		err := cause()
		if caused <- err; err != nil {
			cancel()
		}
	}()
	for change := range changes.ResultChan() {
		if change.Type == watch.Deleted {
			if runs--; runs == 0 {
				return <-caused
			}
		}
	}
	return errors.Join(fmt.Errorf("%d runs have not ended", runs), <-caused)
}

func watchJobs(ctx context.Context, admin client.WithWatch, options ...client.ListOption) (watch.Interface, error) {
	return admin.Watch(ctx, &batchv1.JobList{}, append(options, &client.ListOptions{Raw: &metav1.ListOptions{ResourceVersion: "0"}})...)
}

// describe makes sure that all resources of a kind have had just two runs, both good, and prints the size of their status.
func (c *cluster) describe(ctx context.Context, of kind) error {
	list := &unstructured.UnstructuredList{}
	list.SetGroupVersionKind(v1alpha1.GroupVersion.WithKind(of.name))
	if err := c.admin.List(ctx, list); err != nil {
		return err
	}
	bytes := 0
	for _, item := range list.Items {
		if _, hasTarget, _ := unstructured.NestedMap(item.Object, "spec", "target"); hasTarget {
			continue
		}
		var status v1alpha1.CommonStatus
		text, err := json.Marshal(item.Object["status"])
		if err := errors.Join(err, json.Unmarshal(text, &status)); err != nil {
			return err
		}
		if run := status.Run; run == nil || run.Number != 2 || run.Phase != v1alpha1.RunSucceeded {
			return fmt.Errorf("%s has not had two good runs: %s %+v", item.GetName(), status.Message, run)
		}
		bytes += len(text)
	}
	fmt.Printf("The status of each %s takes %.1f KiB.\n", of.name, float64(bytes)/float64(*count)/1024)
	return nil
}
