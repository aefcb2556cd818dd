package cli

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"tracegate.dev/tracegate/api/v1alpha1"
	"tracegate.dev/tracegate/internal/analysis"
	"tracegate.dev/tracegate/internal/manifest"
	"tracegate.dev/tracegate/internal/problem"
	"tracegate.dev/tracegate/internal/report"
	"tracegate.dev/tracegate/internal/status"
)

// world is what the CLI has in place of a cluster.
type world struct {
	manifests *manifest.Set
	volumes   map[string]fs.FS
	// cluster is nil unless the user has asked for sources to read one.
	cluster *clusterFlags
}

// bySeverity orders the exit codes: over several resources, the last one wins.
var bySeverity = []exitCode{exitPass, exitPending, exitFail, exitError}

func worse(a, b exitCode) exitCode {
	return bySeverity[max(slices.Index(bySeverity, a), slices.Index(bySeverity, b))]
}

// report evaluates resources, prints them, and returns their exit code as a reportedError.
func (w world) report(command *cobra.Command, resources []v1alpha1.Resource, output outputFormat, summary summariser, reports *reportFiles) error {
	worst := exitPass
	var items []report.Item
	for _, resource := range resources {
		result, code, err := w.evaluate(command.Context(), resource)
		if err != nil {
			return fmt.Errorf("%s %q: %w", v1alpha1.KindOf(resource), resource.GetName(), err)
		}
		worst = worse(worst, code)
		items = append(items, report.Item{Resource: resource, Result: result})
	}
	if err := output.print(command.OutOrStdout(), resources, summary); err != nil {
		return err
	}
	if err := reports.write(items); err != nil {
		return err
	}
	return reportedError{worst}
}

// evaluate fills in a resource's status, as the operator and its Job would.
func (w world) evaluate(ctx context.Context, resource v1alpha1.Resource) (*analysis.Result, exitCode, error) {
	now := time.Now()
	result, err := w.analyse(ctx, resource, now)
	if cause, found := errors.AsType[*problem.Error](err); found {
		status.Stall(resource, cause, now)
		return nil, exitError, nil
	}
	if err != nil {
		return nil, exitError, err
	}
	status.Report(resource, result, now)
	switch resource.CommonStatus().Verdict {
	case v1alpha1.Fail:
		return result, exitFail, nil
	case v1alpha1.Pending:
		return result, exitPending, nil
	default:
		return result, exitPass, nil
	}
}

func (w world) analyse(ctx context.Context, resource v1alpha1.Resource, now time.Time) (*analysis.Result, error) {
	namespace := resource.GetNamespace()
	request, err := analysis.NewRequest(resource, func(name string) *v1alpha1.TraceLog {
		return w.manifests.TraceLog(namespace, name)
	})
	if err != nil {
		return nil, err
	}
	progress, stop := showProgress(ctx)
	defer stop()
	environment := analysis.Environment{Mounts: localMounts{w, namespace}, Now: now, Once: true, Progress: progress}
	if w.cluster != nil {
		if environment.Cluster, err = w.cluster.source(namespace); err != nil {
			return nil, err
		}
	}
	return analysis.Run(ctx, request, environment)
}

// localMounts is the source.Mounts of one namespace.
type localMounts struct {
	world
	namespace string
}

func (m localMounts) Volume(claim string) (fs.FS, error) {
	if files := m.volumes[claim]; files != nil {
		return files, nil
	}
	return nil, problem.New(problem.SourceNotFound, "No folder stands for the claim %q; add --volume %s=DIR.", claim, claim)
}

func (m localMounts) ConfigMap(name string) (fs.FS, error) {
	if files := m.manifests.ConfigMap(m.namespace, name); files != nil {
		return files, nil
	}
	return nil, problem.New(problem.SourceNotFound,
		"The manifests hold no ConfigMap %q in namespace %q; add its file with -f.", name, m.namespace)
}

func (m localMounts) Secret(name string) (fs.FS, error) {
	if files := m.manifests.Secret(m.namespace, name); files != nil {
		return files, nil
	}
	return nil, problem.New(problem.CredentialsNotFound,
		"The manifests hold no Secret %q in namespace %q; add its file with -f.", name, m.namespace)
}
