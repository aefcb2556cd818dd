package cli

import (
	"errors"
	"fmt"
	"time"

	"github.com/spf13/cobra"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"tracegate.dev/tracegate/api/v1alpha1"
	"tracegate.dev/tracegate/internal/analysis"
	"tracegate.dev/tracegate/internal/invariant"
	"tracegate.dev/tracegate/internal/job"
	"tracegate.dev/tracegate/internal/wording"
)

type exportCommand struct {
	inputCommand[*v1alpha1.InvariantSet]
}

func newExportCommand() *cobra.Command {
	c := &exportCommand{}
	c.Command = &cobra.Command{
		Use:   "export FILE... | -f MANIFESTS [invariantset/NAME] | invariantset/NAME",
		Short: "Write the selected invariants as pinned YAML, for Git",
		Long: "Write an InvariantSet that has the selected invariants pinned, their bins, and algorithm None.\n" +
			"They are mined from files or manifests, or taken from a cluster. Files also get their TraceLog.\n" +
			"The exit code is 0 whatever the verdict, and 2 on an error.",
		Example: "  tracegate export jobs.csv --label status=FINISHED > jobs.yaml\n  tracegate export iset/jobs -n batch > jobs.yaml",
	}
	c.otherKind, c.local, c.stored = "only an InvariantSet can be exported", c.mine, c.fetch
	c.spec = addMineFlags(c.Command, &c.files)
	c.manifests.add(c.Command)
	c.RunE = func(_ *cobra.Command, arguments []string) error { return c.read(arguments) }
	c.files.needsFolder = true
	return c.Command
}

func (c *exportCommand) mine(w world, resource v1alpha1.Resource) error {
	set := resource.(*v1alpha1.InvariantSet)
	unmonitored := set.DeepCopy()
	unmonitored.Spec.Monitor = nil
	result, err := w.analyse(c.Context(), unmonitored, time.Now())
	if err != nil {
		return err
	}
	if len(c.manifests.paths) > 0 {
		return c.write(set, result.Kept.Set)
	}
	c.PrintErrln(wording.Printable(claimNotice(c.files.folder)))
	return c.write(set, result.Kept.Set, map[string]any{
		"apiVersion": v1alpha1.GroupVersion.String(), "kind": "TraceLog", "metadata": map[string]any{"name": filesName},
		"spec": w.manifests.TraceLog(set.Namespace, filesName).Spec,
	})
}

func (c *exportCommand) fetch(cluster cluster, set *v1alpha1.InvariantSet) error {
	if err := cluster.Get(c.Context(), client.ObjectKeyFromObject(set), set); err != nil {
		return err
	}
	var configMap corev1.ConfigMap
	if err := cluster.Get(c.Context(), client.ObjectKey{Name: job.Owner{Resource: set}.KeptName()}, &configMap); err != nil {
		return fmt.Errorf("reading the invariants of %q: %w; its status says what it waits for", set.Name, err)
	}
	kept, err := job.ReadKept(&configMap)
	if err != nil {
		return fmt.Errorf("the set in ConfigMap %q cannot be used (%w); use the operator's version of tracegate", configMap.Name, err)
	}
	if !kept.Set.Origin.Serves(analysis.OriginOf(set)) {
		return fmt.Errorf("the present spec of %q has not been mined yet; its status says what it waits for", set.Name)
	}
	return c.write(set, kept.Set)
}

// write prints the pinned form of a set, after any objects that it needs.
func (c *exportCommand) write(set *v1alpha1.InvariantSet, learned *analysis.Learned, objects ...map[string]any) error {
	spec, err := pinnedSpec(&set.Spec, learned)
	if err != nil {
		return err
	}
	metadata := map[string]any{"name": set.Name}
	if set.Namespace != corev1.NamespaceDefault {
		metadata["namespace"] = set.Namespace
	}
	objects = append(objects, map[string]any{
		"apiVersion": v1alpha1.GroupVersion.String(), "kind": c.kind(), "metadata": metadata, "spec": spec,
	})
	return printDocuments(c.OutOrStdout(), objects)
}

func pinnedSpec(mined *v1alpha1.InvariantSetSpec, learned *analysis.Learned) (*v1alpha1.InvariantSetSpec, error) {
	switch count := len(learned.Selected); {
	case count == 0:
		return nil, errors.New("there is no invariant to export: " + learned.Message)
	case count > invariant.MaxSelected:
		return nil, fmt.Errorf("%d invariants are selected, and a spec can pin %d; lower count", count, invariant.MaxSelected)
	}
	return &v1alpha1.InvariantSetSpec{
		TraceLogRef: mined.TraceLogRef, Select: mined.Select, Label: mined.Label, Upkeep: mined.Upkeep, Job: mined.Job,
		Attributes: learned.Attributes(), Algorithm: v1alpha1.AlgorithmNone, Pinned: learned.Pins(),
	}, nil
}
