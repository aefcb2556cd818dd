package controllers

import (
	"context"
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/labels"

	"tracegate.dev/tracegate/internal/job"
)

// followSources drops the verdict, or the Job, of a run whose ConfigMap has changed.
func (t *turn) followSources(ctx context.Context) error {
	if len(t.run().Sources) == 0 {
		return nil
	}
	changed, err := job.SourcesChanged(ctx, t.live, t.resource)
	if err != nil {
		return err
	}
	if changed {
		t.enqueue()
	}
	return t.watches.add(job.ConfigMapKind)
}

// sourceNames lists the ConfigMaps that the request reads as data.
func (t *turn) sourceNames() (names []string) {
	for _, log := range t.request.Logs {
		if configMap := log.Source.ConfigMap; configMap != nil {
			names = append(names, configMap.Name)
		}
	}
	return names
}

// noteSources comes before the Job is made, so that no change falls between the two unnoticed.
// It keeps the versions that it has, since a verdict that stands during a rerun rests on those.
func (t *turn) noteSources(ctx context.Context) error {
	run := t.run()
	for _, name := range t.sourceNames() {
		if _, noted := run.Sources[name]; noted {
			continue
		}
		version, err := job.SourceVersion(ctx, t.live, t.resource.GetNamespace(), name)
		if err != nil {
			return err
		}
		run.Sources = labels.Merge(run.Sources, map[string]string{name: version})
	}
	return nil
}

// forgetUnread drops the logs and ConfigMaps that the request does not read: a frozen set needs no mined log.
func (t *turn) forgetUnread() {
	for name := range t.logs {
		if _, read := t.request.Logs[name]; !read {
			delete(t.logs, name)
		}
	}
	read := t.sourceNames()
	maps.DeleteFunc(t.run().Sources, func(name, _ string) bool { return !slices.Contains(read, name) })
}
