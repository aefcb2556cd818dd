package cli

import (
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"tracegate.dev/tracegate/api/v1alpha1"
	"tracegate.dev/tracegate/internal/manifest"
)

// outputFormat is the value of -o. Empty is the summary.
type outputFormat string

const (
	outputJSON outputFormat = "json"
	outputYAML outputFormat = "yaml"
)

func (f *outputFormat) addFlag(command *cobra.Command) {
	command.Flags().VarP(f, "output", "o", "print a List of the resources with their status")
}

func (f *outputFormat) String() string { return string(*f) }
func (f *outputFormat) Type() string   { return "json|yaml" }

func (f *outputFormat) Set(value string) error {
	if *f = outputFormat(value); *f != outputJSON && *f != outputYAML {
		return errors.New("use json or yaml")
	}
	return nil
}

func (f *outputFormat) print(out io.Writer, resources []v1alpha1.Resource, summary summariser) error {
	if *f == "" {
		_, err := io.WriteString(out, summary(resources))
		return err
	}
	return f.printList(out, resources)
}

func (f *outputFormat) printList(out io.Writer, items any) error {
	return f.printValue(out, map[string]any{"apiVersion": "v1", "kind": "List", "items": items})
}

func (f *outputFormat) printValue(out io.Writer, value any) error {
	encode := manifest.JSON
	if *f == outputYAML {
		encode = manifest.YAML
	}
	text, err := encode(value)
	if err != nil {
		return err
	}
	_, err = io.WriteString(out, text)
	return err
}

// printDocuments prints objects as a stream of YAML documents.
func printDocuments(out io.Writer, objects []map[string]any) error {
	for _, object := range objects {
		if _, err := fmt.Fprintln(out, "---"); err != nil {
			return err
		}
		if err := new(outputYAML).printValue(out, object); err != nil {
			return err
		}
	}
	return nil
}
