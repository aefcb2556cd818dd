package cli

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime"

	"tracegate.dev/tracegate/api/v1alpha1"
	"tracegate.dev/tracegate/internal/problem"
	"tracegate.dev/tracegate/internal/target"
)

var workloadKinds = map[string]v1alpha1.TargetKind{
	"deployment": v1alpha1.TargetDeployment, "deployments": v1alpha1.TargetDeployment, "deploy": v1alpha1.TargetDeployment,
	"rollout": v1alpha1.TargetRollout, "rollouts": v1alpha1.TargetRollout, "ro": v1alpha1.TargetRollout,
	"canary": v1alpha1.TargetCanary, "canaries": v1alpha1.TargetCanary,
}

// parseWorkload reads KIND/NAME or KIND.GROUP/NAME, as kubectl prints them.
func parseWorkload(argument string) (v1alpha1.Target, bool) {
	spelled, name, _ := strings.Cut(argument, "/")
	spelled, group, _ := strings.Cut(strings.ToLower(spelled), ".")
	kind, known := workloadKinds[spelled]
	fits := known && name != "" && !strings.Contains(name, "/") && (group == "" || group == target.Kinds[kind].Group)
	return v1alpha1.Target{Kind: kind, Name: name}, fits
}

func (c *initCommand) fromWorkload(workload v1alpha1.Target) error {
	if err := c.refuse("a workload", "label", "weight", "baseline"); err != nil {
		return err
	}
	if c.service != "" && c.jaeger+c.tempo == "" {
		return errors.New("--service names a service in Jaeger or Tempo; add --jaeger URL or --tempo URL")
	}
	cluster, err := c.cluster.connect()
	if err != nil {
		return err
	}
	logs, err := c.podLogs(cluster, workload)
	if err != nil {
		return fmt.Errorf("namespace %q: %w", cluster.namespace, err)
	}
	c.name = cmp.Or(c.name, workload.Name)
	source, err := c.workloadSource(workload, logs)
	if err != nil {
		return err
	}
	c.files.log.values["window"] = "1h"
	check := c.newReader("ConfidenceCheck", map[string]any{"target": map[string]any{"kind": string(workload.Kind), "name": workload.Name}})
	return c.write(cluster.namespace, c.newLog(c.name, source), check)
}

// podLogs always names a container, by default the one that kubectl logs reads, since pods may gain sidecars.
func (c *initCommand) podLogs(cluster cluster, workload v1alpha1.Target) (*v1alpha1.PodLogsSource, error) {
	pod, selector, err := target.PodTemplate(c.Context(), cluster, cluster.namespace, workload)
	if err != nil {
		return nil, err
	}
	var names []string
	for _, found := range pod.Spec.Containers {
		names = append(names, found.Name)
	}
	container := cmp.Or(c.container, pod.Annotations["kubectl.kubernetes.io/default-container"], names[0])
	if !slices.Contains(names, container) {
		return nil, problem.New(problem.InvalidSpec, "%s %q has no container %q; name one of %s.", workload.Kind, workload.Name, container, strings.Join(names, ", "))
	}
	return &v1alpha1.PodLogsSource{Selector: *selector, Container: container}, nil
}

func (c *initCommand) workloadSource(workload v1alpha1.Target, logs *v1alpha1.PodLogsSource) (map[string]any, error) {
	const needsPodName = "Its spans need the attribute k8s.pod.name."
	switch service := cmp.Or(c.service, workload.Name); {
	case c.claim != "":
		c.hint("The check reads every file on the claim %q. %s", c.claim, needsPodName)
		return c.claimSource([]string{"."}), nil
	case c.jaeger != "":
		c.hint("The check asks Jaeger for the service %q. %s", service, needsPodName)
		return map[string]any{"jaeger": map[string]any{"url": c.jaeger, "service": service}}, nil
	case c.tempo != "":
		c.hint("The check asks Tempo for the service %q. %s", service, needsPodName)
		return map[string]any{"tempo": map[string]any{"url": c.tempo, "service": service}}, nil
	}
	c.hint("The check reads the log of the container %q, whose records need a trace id and a time.", logs.Container)
	if workload.Kind == v1alpha1.TargetDeployment {
		c.hint("A pod's log goes with the pod, so the baseline lasts only while old pods run; --jaeger, --tempo or --claim keeps it.")
	}
	fields, err := runtime.DefaultUnstructuredConverter.ToUnstructured(logs)
	return map[string]any{"podLogs": fields}, err
}
