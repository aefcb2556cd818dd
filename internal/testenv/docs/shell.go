package docs

import (
	"context"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

// prelude ends a script at its first error. Fail and Pending are answers, and only "wait" is asked for its exit code.
// A test of its own holds that .ci/run runs each make target but image-push.
const prelude = `
set -euo pipefail
tracegate() { "$DOCS_PROGRAM" "$@" || { local code=$?; [[ $1 != wait && $code == [13] ]] || return $code; }; }
go() { [[ "$1 $2" == "run ." ]] && tracegate "${@:3}"; }
make() { [[ $1 != image-push ]] || command make -C "$DOCS_ROOT" "$@"; }
`

// patience only ends a script that hangs.
const patience = 6 * time.Minute

var redirectsOutside = regexp.MustCompile(`>\s*["']?(/|\.\.|~)`)

// Shell returns a command that runs a script as a reader would, with this program as tracegate, in a new folder
// that holds the reader's files. Its kubeconfig is that folder's file "kubeconfig", which the caller writes.
func Shell(t *testing.T, program, script string) *exec.Cmd {
	t.Helper()
	require.NotRegexp(t, redirectsOutside, strings.ReplaceAll(script, "/dev/null", "null"), "the test would write outside its folder")
	var text strings.Builder
	for name := range absentPrograms {
		text.WriteString(name + "() { :; }\n")
	}
	ctx, cancel := context.WithTimeout(t.Context(), patience)
	t.Cleanup(cancel)
	shell := exec.CommandContext(ctx, "bash", "-c", text.String()+prelude+script)
	// What the script has started ends with it.
	shell.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	shell.Cancel = func() error { return syscall.Kill(-shell.Process.Pid, syscall.SIGKILL) }
	shell.Dir = writeUsersFiles(t, script)
	shell.Env = []string{
		"DOCS_PROGRAM=" + program, "KUBECONFIG=" + filepath.Join(shell.Dir, "kubeconfig"),
		"BUILD=build-17", "SOURCE=argo-rollouts", "GITHUB_STEP_SUMMARY=summary.md",
	}
	return shell
}
