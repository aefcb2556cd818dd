package cli

import (
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"tracegate.dev/tracegate/api/v1alpha1"
	"tracegate.dev/tracegate/internal/analysis"
	"tracegate.dev/tracegate/internal/ktails"
	"tracegate.dev/tracegate/internal/manifest"
)

type modelCommand struct {
	inputCommand[*v1alpha1.ConfidenceCheck]
	output, operation string
}

func newModelCommand() *cobra.Command {
	c := &modelCommand{}
	c.Command = &cobra.Command{
		Use:   "model FILE... | -f MANIFESTS [confidencecheck/NAME] | confidencecheck/NAME",
		Short: "Export the k-Tails model as DOT, Mermaid or JSON",
		Long: "Export the k-Tails model of files, of a ConfidenceCheck in manifests, or of one in a cluster.\n" +
			"The exit code is 0 whatever the verdict, and 2 on an error.",
		Example: "  tracegate model traces.csv | dot -Tsvg > model.svg\n  tracegate model ccheck/checkout -n shop -o mermaid",
	}
	c.ownFlags, c.otherKind = []string{"output", "operation"}, "only a ConfidenceCheck has a model"
	c.local, c.stored = c.analyse, c.fetch
	c.Flags().StringVarP(&c.output, "output", "o", "dot", "dot, mermaid or json")
	c.Flags().StringVar(&c.operation, "operation", "", "of span trees, keep the automaton of the operation with this `NAME`")
	c.spec = addCheckFlags(c.Command, &c.files)
	c.manifests.add(c.Command)
	c.RunE = func(_ *cobra.Command, arguments []string) error { return c.run(arguments) }
	return c.Command
}

func (c *modelCommand) run(arguments []string) error {
	if modelFormats[c.output] == nil {
		return fmt.Errorf("--output is %q; use dot, mermaid or json", c.output)
	}
	return c.read(arguments)
}

func (c *modelCommand) fetch(cluster cluster, check *v1alpha1.ConfidenceCheck) error {
	result, err := cluster.lastResult(c.Context(), check)
	if err != nil {
		return err
	}
	if !isCurrent(check) {
		c.PrintErrln("This is the last good result; a newer run is due, under way or has failed.")
	}
	return c.export(result)
}

func (c *modelCommand) analyse(w world, check v1alpha1.Resource) error {
	result, err := w.analyse(c.Context(), check, time.Now())
	if err != nil {
		return err
	}
	return c.export(result)
}

func (c *modelCommand) export(result *analysis.Result) error {
	model := result.Model
	if model == nil || len(model.Automata) == 0 {
		return errors.New("the result holds no model: " + result.Message)
	}
	if c.operation != "" {
		if model = model.Narrow(c.operation); model == nil {
			return unknownOperation(result.Model, c.operation)
		}
	}
	text, shown := modelFormats[c.output](model)
	if shown.Cut {
		c.PrintErrln(shown.CutNotice())
	}
	_, err := io.WriteString(c.OutOrStdout(), text)
	return err
}

// modelFormats return a model's text, and as much of the model as that shows.
var modelFormats = map[string]func(*ktails.Model) (string, *ktails.Model){
	"dot": func(model *ktails.Model) (string, *ktails.Model) { return model.DOT(), model },
	"mermaid": func(model *ktails.Model) (string, *ktails.Model) {
		model = model.FitMermaid()
		return model.Mermaid(), model
	},
	"json": func(model *ktails.Model) (string, *ktails.Model) {
		text, _ := manifest.JSON(model) // Texts and integers cannot fail.
		return text, model
	},
}

func unknownOperation(model *ktails.Model, wanted string) error {
	const shown = 10
	var all, alike []string
	for _, automaton := range model.Automata {
		if automaton.Operation == "" {
			return errors.New("these traces are flat, and have no operations; leave out --operation")
		}
		all = append(all, strconv.Quote(automaton.Operation))
		if strings.Contains(strings.ToLower(automaton.Operation), strings.ToLower(wanted)) {
			alike = append(alike, strconv.Quote(automaton.Operation))
		}
	}
	if alike == nil {
		alike = all
	}
	return errors.New(strings.TrimSpace(fmt.Sprintf("the model has no operation %q; -o json lists its %d, such as %s. %s",
		wanted, len(all), strings.Join(alike[:min(shown, len(alike))], ", "), model.CutNotice())))
}
