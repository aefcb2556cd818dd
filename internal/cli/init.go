package cli

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"tracegate.dev/tracegate/internal/manifest"
	"tracegate.dev/tracegate/internal/wording"
)

type initCommand struct {
	*cobra.Command
	files   fileCommand
	cluster clusterFlags
	// set is the spec of a table's InvariantSet.
	set specFlags

	name, claim                       string
	container, jaeger, tempo, service string
}

func newInitCommand() *cobra.Command {
	c := &initCommand{}
	c.Command = &cobra.Command{
		Use:   "init FILE... | deployment/NAME | rollout/NAME | canary/NAME",
		Short: "Print working manifests for files or for a workload",
		Long: "Print manifests that are ready for kubectl apply. Nothing is changed in the cluster.\n" +
			"Files of traces get a ConfidenceCheck, and a table an InvariantSet. Data that fits goes into a ConfigMap.\n" +
			"A workload gets a check of its every rollout, by default on its pods' logs.",
		Example: "  tracegate init traces.csv | kubectl apply -f -\n  tracegate init jobs.csv --label status=FINISHED > jobs.yaml\n" +
			"  tracegate init deployment/checkout -n shop --jaeger http://jaeger-query.monitoring:16686",
		Args: cobra.MinimumNArgs(1),
		RunE: func(_ *cobra.Command, arguments []string) error { return c.run(arguments) },
	}
	flags := c.Flags()
	flags.StringVar(&c.name, "name", "", "name of the resources (default the first file's, or the workload's)")
	flags.StringVar(&c.claim, "claim", "", "read the data from the PersistentVolumeClaim of this `NAME`")
	flags.StringVar(&c.jaeger, "jaeger", "", "read a workload's traces from Jaeger at this `URL`")
	flags.StringVar(&c.tempo, "tempo", "", "read a workload's traces from Tempo at this `URL`")
	flags.StringVar(&c.service, "service", "", "the workload's service.name in Jaeger or Tempo (default its own name)")
	flags.StringVar(&c.container, "container", "", "the container whose log is read (default the one that kubectl logs reads)")
	c.MarkFlagsMutuallyExclusive("claim", "jaeger", "tempo", "container")
	c.files.addSecondFlag(c.Command, "baseline", "`FILE` or folder of traces to compare with (repeatable)")
	c.set = newSpecFlags(c.Command)
	c.set.add("label", "label", "a table's column of outcomes and those of correct units, as `FIELD=A,B`", parseLabel)
	c.files.addLogFlags(c.Command)
	c.files.log.text("weight", "fields.weight", "column that says how many units a row stands for")
	c.cluster.add(c.Command)
	return c.Command
}

func (c *initCommand) run(arguments []string) error {
	// A file wins over a workload of the same spelling.
	if _, err := os.Stat(arguments[0]); err != nil && len(arguments) == 1 {
		if workload, found := parseWorkload(arguments[0]); found {
			return c.fromWorkload(workload)
		}
	}
	return c.fromFiles(arguments)
}

func (c *initCommand) refuse(input string, names ...string) error {
	return refuseFlags(c.Command, input, func(name string) bool { return slices.Contains(names, name) })
}

// newLog returns the TraceLog that reads a source as the flags say.
func (c *initCommand) newLog(name string, source map[string]any) map[string]any {
	spec := maps.Clone(c.files.log.values)
	spec["source"] = source
	return newObject("TraceLog", name, spec)
}

// newReader returns a resource that reads the TraceLog.
func (c *initCommand) newReader(kind string, spec map[string]any) map[string]any {
	spec["traceLogRef"] = map[string]any{"name": c.name}
	return newObject(kind, c.name, spec)
}

func (c *initCommand) claimSource(paths []string) map[string]any {
	return map[string]any{"volume": map[string]any{"claimName": cmp.Or(c.claim, c.name), "paths": anySlice(paths)}}
}

func (c *initCommand) hint(format string, values ...any) {
	c.PrintErrln(wording.Printable(fmt.Sprintf(format, values...)))
}

// write prints the objects, or none of them if the CRDs would refuse one.
func (c *initCommand) write(namespace string, objects ...map[string]any) error {
	if namespace != "" {
		for _, object := range objects {
			object["metadata"].(map[string]any)["namespace"] = namespace
		}
	}
	if _, err := manifest.FromObjects(objects); err != nil {
		return err
	}
	return printDocuments(c.OutOrStdout(), objects)
}
