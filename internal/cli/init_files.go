package cli

import (
	"bytes"
	"cmp"
	"context"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"tracegate.dev/tracegate/api/v1alpha1"
	"tracegate.dev/tracegate/internal/format"
	"tracegate.dev/tracegate/internal/manifest"
	"tracegate.dev/tracegate/internal/source"
	"tracegate.dev/tracegate/internal/trace"
)

// maxEmbedded bounds a ConfigMap's keys and base64. kubectl apply copies them into an annotation, which holds 256 KiB.
const maxEmbedded = 250 << 10

var errTooLarge = errors.New("the data is too large for a ConfigMap")

func (c *initCommand) fromFiles(paths []string) error {
	if err := c.refuse("files", "jaeger", "tempo", "service", "container"); err != nil {
		return err
	}
	paths = expandPatterns(paths)
	c.name = cmp.Or(c.name, nameAfter(paths[0]))
	c.files.use = func(w world, _ v1alpha1.Resource) error {
		logs, reader, err := c.describe(w)
		if err != nil {
			return err
		}
		if c.claim == "" {
			if err = c.writeEmbedded(logs, reader); !errors.Is(err, errTooLarge) {
				return err
			}
			c.hint("The data is too large for a ConfigMap that kubectl can apply, so the TraceLog reads a volume.")
		}
		if slices.ContainsFunc(slices.Concat(paths, c.files.second), isPipe) {
			return errors.New("a volume cannot hold standard input or a pipe; save the data to a file")
		}
		return c.writeOnClaim(logs, reader)
	}
	return c.files.run(c.Command, paths, "ConfidenceCheck", map[string]any{})
}

// fileLog is a TraceLog to print.
type fileLog struct {
	name  string
	paths []string
	files []source.File
}

// describe returns the TraceLog of the files and that of their baseline, if any, and the resource that reads them.
func (c *initCommand) describe(w world) (logs []fileLog, reader map[string]any, err error) {
	add := func(log *v1alpha1.TraceLog, name string) error {
		paths := log.Spec.Source.Volume.Paths
		files, err := source.Find(w.volumes[filesName], c.files.folder, paths)
		logs = append(logs, fileLog{name, paths, files})
		return err
	}
	log := w.manifests.TraceLog("default", filesName)
	if reader, err = c.readerOf(w, log); err != nil {
		return nil, nil, err
	}
	if err = add(log, c.name); err != nil || len(c.files.second) == 0 {
		return logs, reader, err
	}
	baseline, name := w.manifests.TraceLog("default", c.files.secondName), c.name+"-baseline"
	result, err := w.analyse(c.Context(), baseline, time.Now())
	if err != nil {
		return nil, nil, err
	}
	if result.Profile.Shape == string(trace.Table) {
		return nil, nil, errors.New("the baseline is a table, not traces; name the column of trace ids with --trace")
	}
	c.hint("Baseline: %s", result.Message)
	reader["spec"].(map[string]any)["baseline"] = map[string]any{"traceLogRef": map[string]any{"name": name}}
	err = add(baseline, name)
	return logs, reader, err
}

func (c *initCommand) writeOnClaim(logs []fileLog, reader map[string]any) error {
	claim := cmp.Or(c.claim, c.name)
	c.hint("Copy the data from %s to the top of the PersistentVolumeClaim %q. With no cluster, give tracegate run --volume %s=DIR.", c.files.folder, claim, claim)
	var objects []map[string]any
	for _, log := range logs {
		objects = append(objects, c.newLog(log.name, c.claimSource(log.paths)))
	}
	return c.write(c.cluster.namespace, append(objects, reader)...)
}

// readerOf reads all the data, so that a fault shows now and not in a Job, and returns the resource that suits it.
func (c *initCommand) readerOf(w world, log *v1alpha1.TraceLog) (map[string]any, error) {
	result, err := w.analyse(c.Context(), log, time.Now())
	if err != nil {
		return nil, err
	}
	if result.Profile.Shape != string(trace.Table) {
		c.hint("%s", result.Message)
		return c.newReader("ConfidenceCheck", map[string]any{}), c.refuse("traces", "label")
	}
	c.hint("%s If the rows are events of traces, name the column of trace ids with --trace.", result.Message)
	if err := c.refuse("a table", "baseline"); err != nil {
		return nil, err
	}
	set := c.newReader("InvariantSet", c.set.values)
	return set, c.tryMining(w, log, set)
}

// tryMining finds what only mining shows, such as a label that the table lacks.
func (c *initCommand) tryMining(w world, log *v1alpha1.TraceLog, object map[string]any) error {
	admitted, err := manifest.FromObjects([]map[string]any{object})
	if err != nil {
		return err
	}
	set := admitted.Resources[0].(*v1alpha1.InvariantSet)
	set.Spec.TraceLogRef.Name = log.Name
	_, err = w.analyse(c.Context(), set, time.Now())
	return err
}

func (c *initCommand) writeEmbedded(logs []fileLog, reader map[string]any) error {
	var objects []map[string]any
	for _, log := range logs {
		data, err := embed(c.Context(), log.files)
		if err != nil {
			return err
		}
		name := log.name + "-data"
		configMap := map[string]any{"apiVersion": "v1", "kind": "ConfigMap", "metadata": map[string]any{"name": name}, "binaryData": data}
		objects = append(objects, configMap, c.newLog(log.name, map[string]any{"configMap": map[string]any{"name": name}}))
	}
	return c.write(c.cluster.namespace, append(objects, reader)...)
}

// embed returns the files as a ConfigMap's binaryData.
func embed(ctx context.Context, files []source.File) (map[string]any, error) {
	data, room := map[string]any{}, maxEmbedded
	for i, file := range files {
		packed := &boundedBuffer{room: base64.StdEncoding.DecodedLen(room)}
		suffix, err := pack(ctx, file, packed)
		if err != nil {
			return nil, err
		}
		key := keyAfter(file.Name) + suffix
		if len(files) > 1 { // The number keeps the files apart, and in their order.
			key = fmt.Sprintf("%0*d-%s", len(strconv.Itoa(len(files))), i+1, key)
		}
		text := base64.StdEncoding.EncodeToString(packed.data.Bytes())
		data[key] = text
		if room -= len(key) + len(text) + len(`"":"",`); room < 0 {
			return nil, errTooLarge
		}
	}
	return data, nil
}

func pack(ctx context.Context, file source.File, into io.Writer) (suffix string, err error) {
	data, err := file.Open(ctx)
	if err != nil {
		return "", err
	}
	defer data.Close()
	return format.Compress(into, data)
}

// boundedBuffer stops the packing of a large file as soon as it cannot fit.
type boundedBuffer struct {
	data bytes.Buffer
	room int
}

func (b *boundedBuffer) Write(data []byte) (int, error) {
	if b.data.Len()+len(data) > b.room {
		return 0, errTooLarge
	}
	return b.data.Write(data)
}

var (
	notInName = regexp.MustCompile(`[^a-z0-9]+`)
	notInKey  = regexp.MustCompile(`[^-\w.]+|\.\.+`)
)

// nameAfter makes a resource's name of a file's.
func nameAfter(file string) string {
	stem, _, _ := strings.Cut(strings.TrimLeft(path.Base(file), "."), ".")
	name := notInName.ReplaceAllString(strings.ToLower(stem), "-")
	return cmp.Or(strings.Trim(name[:min(len(name), 50)], "-"), "data")
}

// keyAfter makes a ConfigMap's key of a file's name. With a dot in front it would be hidden, and not read.
func keyAfter(file string) string {
	key := notInKey.ReplaceAllString(path.Base(file), "_")
	return cmp.Or(strings.Trim(key[:min(len(key), 200)], "."), "data")
}
