package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"slices"

	"github.com/spf13/cobra"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"tracegate.dev/tracegate/api/v1alpha1"
	"tracegate.dev/tracegate/internal/manifest"
	"tracegate.dev/tracegate/internal/status"
	"tracegate.dev/tracegate/internal/wording"
)

// filesName names the TraceLog that the command line makes, its claim, and the resource that reads it.
const filesName = "files"

// fileCommand is what the commands that take files in place of manifests have in common.
type fileCommand struct {
	log            specFlags
	output         outputFormat
	reports        reportFiles
	printManifests bool
	// second is the files of --baseline or --monitor, which are on the same claim.
	// secondName names their TraceLog, the flag, and the field of the spec that refers to it.
	second     []string
	secondName string
	// folder is what the claim stands for, once the files are found.
	folder string
	// needsFolder says that the output names the claim.
	needsFolder bool
	// use, if set, gets the resource in place of its being reported.
	use func(world, v1alpha1.Resource) error
}

func (c *fileCommand) addLogFlags(command *cobra.Command) {
	command.Flags().SortFlags = false
	c.log = newSpecFlags(command)
	c.log.text("format", "format", "layout of the files, where their content does not tell")
	c.log.text("pattern", "pattern", "regular expression for lines of text, whose named groups are the columns")
	c.log.commaList("columns", "columns", "`NAMES` of the columns of files without a header, separated by commas")
	c.log.text("trace", "fields.trace", "column whose value is the same for all events of a trace; @file makes each file one")
	c.log.list("event", "fields.event", "`COLUMN` that names an event (repeatable)")
	c.log.text("time", "fields.time", "column that says when an event starts")
	c.log.text("end", "fields.end", "column that says when an event ends")
	c.log.text("duration", "fields.duration", "column that says how long an event takes")
	c.log.text("span", "fields.span", "column of span ids")
	c.log.text("parent", "fields.parent", "column of parent span ids")
	c.log.text("status", "fields.status", "column that marks an event as an error")
	c.log.text("time-unit", "fields.timeUnit", "unit of times that are plain numbers: s, ms, us or ns")
	c.log.text("duration-unit", "fields.durationUnit", "unit of durations that are plain numbers")
	c.log.text("date-order", "fields.dateOrder", "how to read 01/02/2025: DayFirst or MonthFirst")
	c.log.text("time-zone", "fields.timeZone", "the zone of times that name none, such as America/New_York (default UTC)")
	c.log.list("ignore", "ignore", "`PATTERN` of events to leave out (repeatable); '' keeps even probes")
}

func (c *fileCommand) addSecondFlag(command *cobra.Command, name, usage string) {
	c.secondName = name
	command.Flags().StringArrayVar(&c.second, name, nil, usage)
}

func (c *fileCommand) addOutputFlags(command *cobra.Command) {
	c.output.addFlag(command)
	command.Flags().BoolVar(&c.printManifests, "manifests", false, "print the equivalent manifests, and read no data")
	c.reports.addFlags(command)
	command.MarkFlagsMutuallyExclusive("manifests", "report")
}

// run evaluates a resource of the given kind and spec on the files.
func (c *fileCommand) run(command *cobra.Command, paths []string, kind string, spec map[string]any) error {
	return c.runAll(command, paths, summarise, newObject(kind, filesName, spec))
}

// runAll evaluates resources on the files.
func (c *fileCommand) runAll(command *cobra.Command, paths []string, summary summariser, resources ...map[string]any) error {
	paths, c.second = expandPatterns(paths), expandPatterns(c.second)
	return c.reports.around(slices.Concat(paths, c.second), func() error { return c.evaluate(command, paths, summary, resources) })
}

func (c *fileCommand) evaluate(command *cobra.Command, paths []string, summary summariser, resources []map[string]any) error {
	all := slices.Concat(paths, c.second)
	if (c.printManifests || c.needsFolder) && slices.ContainsFunc(all, isPipe) {
		return errors.New("a manifest cannot name standard input or a pipe; save the data to a file")
	}
	files, names, err := openLocalFiles(all, command.InOrStdin())
	if err != nil {
		return err
	}
	defer files.close()
	c.folder = files.folder
	logs := [][]string{names[:len(paths)]}
	objects := []map[string]any{c.newLog(filesName, logs[0])}
	references := [][]string{{"spec", "traceLogRef", "name"}, {"spec", c.secondName, "traceLogRef", "name"}}
	if len(c.second) > 0 {
		logs = append(logs, names[len(paths):])
		objects = append(objects, c.newLog(c.secondName, logs[1]))
	}
	for _, resource := range resources {
		for i, name := range []string{filesName, c.secondName}[:len(logs)] {
			if err := unstructured.SetNestedField(resource, name, references[i]...); err != nil {
				return err
			}
		}
	}
	objects = append(objects, resources...)

	set, err := manifest.FromObjects(objects, "source")
	if err != nil {
		return err
	}
	if c.printManifests {
		return c.writeManifests(command, objects)
	}
	for i, names := range logs {
		set.Resources[i].(*v1alpha1.TraceLog).Spec.Source.Volume.Paths = names
	}
	// The user chose these files, so links may lead anywhere. The TraceLog is
	// not profiled, which would read the data a second time.
	volumes := map[string]fs.FS{filesName: files}
	return c.judge(command, world{manifests: set, volumes: volumes}, set.Resources[len(logs):], summary)
}

func (c *fileCommand) judge(command *cobra.Command, w world, resources []v1alpha1.Resource, summary summariser) (err error) {
	if c.use != nil {
		err = c.use(w, resources[0])
	} else {
		err = w.report(command, resources, c.output, summary, &c.reports)
	}
	if status.Stalled(resources[0]) {
		explainFields(command, resources[0].CommonStatus().Message)
	} else if err != nil {
		explainFields(command, err.Error())
	}
	return err
}

func (c *fileCommand) newLog(name string, paths []string) map[string]any {
	// A shell's * may give more names than a manifest can hold, so they go in after validation.
	if !c.printManifests {
		paths = paths[:1]
	}
	spec := maps.Clone(c.log.values)
	spec["source"] = map[string]any{"volume": map[string]any{"claimName": filesName, "paths": anySlice(paths)}}
	return newObject("TraceLog", name, spec)
}

func (c *fileCommand) writeManifests(command *cobra.Command, objects []map[string]any) error {
	if c.output == "" {
		c.output = outputYAML
	}
	command.PrintErrln(wording.Printable(claimNotice(c.folder)))
	return c.output.printList(command.OutOrStdout(), objects)
}

func claimNotice(folder string) string {
	return fmt.Sprintf("The claim %q stands for the folder %s.", filesName, folder)
}

func newObject(kind, name string, spec map[string]any) map[string]any {
	return map[string]any{
		"apiVersion": v1alpha1.GroupVersion.String(),
		"kind":       kind,
		"metadata":   map[string]any{"name": name},
		"spec":       spec,
	}
}
