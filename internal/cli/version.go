package cli

import (
	"fmt"
	"runtime"

	"github.com/spf13/cobra"

	"tracegate.dev/tracegate/charts"
)

func newVersionCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "version",
		Short:   "Print the version",
		Example: "  tracegate version",
		Args:    cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			version, err := charts.Version()
			if err != nil {
				return err
			}
			_, err = fmt.Fprintf(command.OutOrStdout(), "tracegate %s %s %s/%s\n", version, runtime.Version(), runtime.GOOS, runtime.GOARCH)
			return err
		},
	}
}
