// Package releases opens what each release has saved in testdata/releases, which every later one must read.
package releases

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/yaml"

	"tracegate.dev/tracegate/internal/testenv"
)

// What a release's folder holds.
const (
	// ObjectsFile is a List of ConfigMaps and then resources, as kubectl would print it.
	ObjectsFile = "objects.yaml"
	// DataFolder has the logs that the sets monitored last.
	DataFolder = "data"
)

// Release is the folder of one release.
type Release string

// Of returns the folder of a version.
func Of(version string) Release { return Release(testenv.Root("testdata/releases/" + version)) }

// Each runs a subtest for each release.
func Each(t *testing.T, test func(*testing.T, Release)) {
	folders, err := filepath.Glob(string(Of("*")))
	require.NoError(t, err)
	require.NotEmpty(t, folders)
	for _, folder := range folders {
		t.Run(filepath.Base(folder), func(t *testing.T) { test(t, Release(folder)) })
	}
}

// Path returns that of one of the release's files.
func (r Release) Path(name string) string { return filepath.Join(string(r), name) }

// Objects returns what the release saved, untouched by today's types.
func (r Release) Objects(t testing.TB) []unstructured.Unstructured {
	text, err := os.ReadFile(r.Path(ObjectsFile))
	require.NoError(t, err)
	var list unstructured.UnstructuredList
	require.NoError(t, yaml.Unmarshal(text, &list))
	require.NotEmpty(t, list.Items)
	return list.Items
}

// Restore creates the objects as Velero does, without what ties them to their old cluster. The API server must keep every field.
func (r Release) Restore(t testing.TB, cluster client.Client, namespace string, withStatus bool) {
	cluster = client.WithFieldValidation(cluster, "Strict")
	for _, saved := range r.Objects(t) {
		for _, field := range []string{"uid", "resourceVersion", "generation", "creationTimestamp", "ownerReferences"} {
			unstructured.RemoveNestedField(saved.Object, "metadata", field)
		}
		saved.SetNamespace(namespace)
		status, hasStatus := saved.Object["status"]
		delete(saved.Object, "status")
		restored := saved.DeepCopy()
		require.NoError(t, cluster.Create(t.Context(), restored))
		if withStatus && hasStatus {
			saved.Object["status"], restored.Object["status"] = status, status
			require.NoError(t, cluster.Status().Update(t.Context(), restored))
		}
		AssertKeeps(t, saved.Object, restored.Object, saved.GetName())
	}
}

// AssertKeeps asserts that, as JSON, now has each value that saved has. It may have new fields too.
func AssertKeeps(t testing.TB, saved, now any, name string) {
	t.Helper()
	assert.Empty(t, lost(asJSON(t, saved), asJSON(t, now), name))
}

func asJSON(t testing.TB, value any) (plain any) {
	text, err := json.Marshal(value)
	require.NoError(t, err)
	require.NoError(t, json.Unmarshal(text, &plain))
	return plain
}

func lost(saved, now any, path string) (losses []string) {
	switch saved := saved.(type) {
	case map[string]any:
		if fields, ok := now.(map[string]any); ok {
			for key, value := range saved {
				losses = append(losses, lost(value, fields[key], path+"."+key)...)
			}
			return losses
		}
	case []any:
		if items, ok := now.([]any); ok && len(items) == len(saved) {
			for i, value := range saved {
				losses = append(losses, lost(value, items[i], fmt.Sprintf("%s[%d]", path, i))...)
			}
			return losses
		}
	default:
		if saved == now {
			return nil
		}
	}
	return []string{fmt.Sprintf("%s was %v and is %v", path, saved, now)}
}
