package job

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tracegate.dev/tracegate/internal/analysis"
	"tracegate.dev/tracegate/internal/problem"
)

// The schema refuses some of these specs, and the worker does not count on that.
func TestNoPathLeavesItsVolume(t *testing.T) {
	const outside = "trace_id,event\n1,private\n"
	root := t.TempDir()
	token := filepath.Join(root, "token")
	require.NoError(t, os.WriteFile(token, []byte(outside), 0o644))
	for _, name := range []string{claimVolume("data"), configMapVolume("data"), secretVolume("data")} {
		volume := filepath.Join(root, dataDirectory, name)
		require.NoError(t, os.MkdirAll(volume, 0o755))
		require.NoError(t, os.WriteFile(filepath.Join(volume, "inside"), []byte(outside), 0o644))
		for link, to := range map[string]string{"in": "inside", "token": "../../token", "absolute": token, "up": "../..", "chain": "token"} {
			require.NoError(t, os.Symlink(to, filepath.Join(volume, link)))
		}
	}
	read := func(source string) error {
		_, request := ownerOf(t, "source: {"+source+"}")
		_, err := analysis.Run(t.Context(), request, analysis.Environment{Mounts: mounted(root)})
		return err
	}
	require.NoError(t, read("volume: {claimName: data, paths: [in]}"))

	sources := []string{"configMap: {name: data, key: ..}", "configMap: {name: data, key: ../../token}", "configMap: {name: data}"}
	for _, path := range []string{
		token, "../../token", "inside/../../../token", "{..,a}/{..,a}/token", `\.\./\.\./token`, "[.][.]/[.][.]/token", "??/??/token",
		"token", "absolute", "chain", "up", "up/token", "up/*", "*/token", "**/token", "**", ".",
	} {
		sources = append(sources, "volume: {claimName: data, paths: ['"+path+"']}")
	}
	for _, source := range sources {
		var cause *problem.Error
		require.ErrorAs(t, read(source), &cause, source)
		assert.Contains(t, []string{problem.SourceUnreadable, problem.SourceNotFound}, cause.Reason, source)
		assert.NotContains(t, cause.Message, "private", source)
	}
}
