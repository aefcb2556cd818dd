// Package cli holds the commands, one to a file.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"tracegate.dev/tracegate/internal/wording"
)

type exitCode int

const (
	exitPass    exitCode = 0
	exitFail    exitCode = 1
	exitError   exitCode = 2
	exitPending exitCode = 3
)

// reportedError has been printed already, and only sets the exit code.
type reportedError struct{ code exitCode }

func (e reportedError) Error() string { return fmt.Sprintf("exit code %d", e.code) }

// Main runs the command line and returns the exit code.
func Main(args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	context.AfterFunc(ctx, stop) // A second signal kills, even during a read of stdin.

	root := newRoot()
	root.SetArgs(actAs(os.Args[0], root, args))
	root.SetIn(stdin)
	root.SetOut(stdout)
	root.SetErr(stderr)
	command, err := root.ExecuteContextC(withProgressOn(ctx, stderr))

	if reported, found := errors.AsType[reportedError](err); found {
		return int(reported.code)
	}
	if err != nil {
		root.PrintErrln("Error:", wording.PrintableLines(withRemedy(command, err)))
		return int(exitError)
	}
	return int(exitPass)
}

func newRoot() *cobra.Command {
	root := &cobra.Command{
		Use:           "tracegate",
		Short:         "Judge a system by its own traces",
		Example:       "  tracegate check canary.json --baseline stable.json\n  tracegate get -A\n  tracegate explain ccheck/checkout -n shop",
		SilenceUsage:  true,
		SilenceErrors: true,
		PersistentPreRun: func(command *cobra.Command, _ []string) {
			if name := command.Name(); name != "operator" && name != "worker" {
				paceCollector(1)
			}
		},
	}
	root.AddCommand(
		newRunCommand(), newCheckCommand(), newMineCommand(), newModelCommand(), newExportCommand(), newInitCommand(),
		newGetCommand(), newExplainCommand(), newReportCommand(), newWaitCommand(), newRerunCommand(), newApproveCommand(),
		newOperatorCommand(), newWorkerCommand(), newVersionCommand(),
	)
	root.SetFlagErrorFunc(withUsage)
	for _, command := range root.Commands() {
		if validate := command.Args; validate != nil {
			command.Args = func(command *cobra.Command, arguments []string) error {
				return withUsage(command, validate(command, arguments))
			}
		}
	}
	return root
}
