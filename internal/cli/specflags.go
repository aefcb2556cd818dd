package cli

import (
	"errors"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"tracegate.dev/tracegate/api/v1alpha1"
)

// specFlags declares flags that write into a spec. Only flags that are given
// write, so defaults and limits are the CRD's alone.
type specFlags struct {
	command *cobra.Command
	values  map[string]any
}

func newSpecFlags(command *cobra.Command) specFlags { return specFlags{command, map[string]any{}} }

// add declares a flag for the field at a dotted path. parse gets the field's value so far.
func (s specFlags) add(name, path, usage string, parse func(text string, earlier []any) (any, error)) {
	steps := strings.Split(path, ".")
	s.command.Flags().Func(name, usage, func(text string) error {
		earlier, _, _ := unstructured.NestedSlice(s.values, steps...)
		value, err := parse(text, earlier)
		if err != nil {
			return err
		}
		return unstructured.SetNestedField(s.values, value, steps...)
	})
	s.command.Flags().Lookup(name).Annotations = map[string][]string{fieldAnnotation: {"spec." + path}}
}

const fieldAnnotation = "field"

var specField = regexp.MustCompile(`spec(\.\w+)+`)

// explainFields says which flags set the fields that a message names, for a user who has no manifest.
func explainFields(command *cobra.Command, message string) {
	var pairs []string
	for _, field := range specField.FindAllString(message, -1) {
		command.Flags().VisitAll(func(flag *pflag.Flag) {
			if slices.Contains(flag.Annotations[fieldAnnotation], field) {
				pairs = append(pairs, field+" is --"+flag.Name)
			}
		})
	}
	if len(pairs) > 0 {
		command.PrintErrln("On the command line, " + strings.Join(pairs, ", ") + ".")
	}
}

func (s specFlags) text(name, path, usage string) {
	s.add(name, path, usage, func(text string, _ []any) (any, error) { return text, nil })
}

func (s specFlags) integer(name, path, usage string) {
	s.add(name, path, usage, func(text string, _ []any) (any, error) {
		value, err := strconv.ParseInt(text, 10, 64)
		if err != nil {
			return nil, errors.New("give a whole number")
		}
		return value, nil
	})
}

func (s specFlags) number(name, path, usage string) {
	s.add(name, path, usage, func(text string, _ []any) (any, error) { return parseNumber(text) })
}

func parseNumber(text string) (float64, error) {
	value, err := strconv.ParseFloat(text, 64)
	if err != nil || math.IsNaN(value) || math.IsInf(value, 0) {
		return 0, errors.New("give a plain number, such as 0.01")
	}
	return value, nil
}

// list adds an item each time. An empty one adds none, and so can make an empty list.
func (s specFlags) list(name, path, usage string) {
	s.add(name, path, usage, func(text string, earlier []any) (any, error) {
		if text == "" {
			return append([]any{}, earlier...), nil
		}
		return append(earlier, text), nil
	})
}

func (s specFlags) commaList(name, path, usage string) {
	s.add(name, path, usage, func(text string, earlier []any) (any, error) {
		for item := range strings.SplitSeq(text, ",") {
			earlier = append(earlier, strings.TrimSpace(item))
		}
		return earlier, nil
	})
}

func (s specFlags) terms(name, path, usage string) {
	s.add(name, path, usage, func(text string, earlier []any) (any, error) {
		term, err := parseTerm(text)
		return append(earlier, term), err
	})
}

func parseTerm(text string) (map[string]any, error) {
	key, value, _ := strings.Cut(text, "=")
	key, negated := strings.CutSuffix(key, "!")
	pattern, isPattern := strings.CutPrefix(value, "~")
	operator, values := v1alpha1.OperatorIn, strings.Split(strings.TrimPrefix(value, "="), ",")
	switch {
	case strings.TrimSpace(key) == "" || pattern == "" || negated && isPattern:
		return nil, errors.New("write KEY=A,B or KEY!=A,B or KEY=~REGEXP")
	case isPattern:
		operator, values = v1alpha1.OperatorMatches, []string{pattern}
	case negated:
		operator = v1alpha1.OperatorNotIn
	}
	for i := range values {
		values[i] = strings.TrimSpace(values[i])
	}
	return map[string]any{"key": strings.TrimSpace(key), "operator": string(operator), "values": anySlice(values)}, nil
}

func anySlice[T any](texts []T) []any {
	values := make([]any, len(texts))
	for i, text := range texts {
		values[i] = text
	}
	return values
}
