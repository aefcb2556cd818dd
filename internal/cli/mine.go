package cli

import (
	"errors"
	"maps"
	"regexp"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"tracegate.dev/tracegate/api/v1alpha1"
	"tracegate.dev/tracegate/internal/invariant/tracerules"
)

func newMineCommand() *cobra.Command {
	var files fileCommand
	command := &cobra.Command{
		Use:   "mine FILE...",
		Short: "Find what holds in normal runs, and the runs that break it",
		Long: "Mine an InvariantSet from files or folders, with no manifests.\n" +
			"A flag that is left out has the default of its field.\n\n" + exitCodesHelp,
		Example: "  tracegate mine jobs.csv --label status=FINISHED\n  tracegate mine jobs.csv --label status=FINISHED --compare\n" +
			"  tracegate mine jobs.csv --attribute queue --attribute tasks=10,1000 --algorithm Apriori\n" +
			"  tracegate mine last-week.jsonl --monitor today.jsonl",
		Args: cobra.MinimumNArgs(1),
	}
	spec := addMineFlags(command, &files)
	files.addSecondFlag(command, "monitor", "`FILE` or folder to judge by what was mined (repeatable)")
	spec.number("tolerance", "monitor.tolerance", "how far the share of violations may rise, for --monitor")
	compare := command.Flags().Bool("compare", false, "show all algorithms side by side")
	for _, flag := range []string{"algorithm", "clusters", "radius", "min-share", "support", "monitor"} {
		command.MarkFlagsMutuallyExclusive("compare", flag)
	}
	files.addOutputFlags(command)
	command.RunE = func(command *cobra.Command, paths []string) error {
		if command.Flags().Changed("tolerance") && len(files.second) == 0 {
			return errors.New("--tolerance needs files to judge; add --monitor FILE")
		}
		if !*compare {
			return files.run(command, paths, "InvariantSet", spec.values)
		}
		return files.runAll(command, paths, summariseMiners, setPerAlgorithm(spec.values)...)
	}
	return command
}

func addMineFlags(command *cobra.Command, files *fileCommand) specFlags {
	spec := newSpecFlags(command)
	spec.add("label", "label", "the column of outcomes and those of correct units, as `FIELD=A,B`", parseLabel)
	spec.add("attribute", "attributes", "`COLUMN` that describes a unit; COLUMN=10,1000 gives bounds, COLUMN=Category a type (repeatable)", parseAttribute)
	spec.terms("select", "select", "keep what meets a `TERM`: KEY=A,B or KEY!=A,B or KEY=~REGEXP (repeatable)")
	spec.text("algorithm", "algorithm", "Auto, KMedoids, DBSCAN, Apriori, GSP, PART, DTNB, Temporal, Counts or None")
	spec.integer("clusters", "parameters.clusters", "number of clusters, for KMedoids")
	spec.integer("radius", "parameters.radius", "attributes in which neighbours may differ, for DBSCAN")
	spec.number("min-share", "parameters.minShare", "share of units that makes a neighbourhood dense, for DBSCAN")
	spec.number("support", "parameters.support", "least share of units that an invariant matches, for Apriori and GSP")
	spec.text("selection", "selection", "how many invariants to keep: Knee or BestF1")
	spec.integer("count", "count", "keep this many invariants")
	spec.add("pin", "pinned", "`INVARIANT` or rule to keep, written as mine prints it (repeatable)", parsePin)
	spec.add("exclude", "excluded", "`INVARIANT` or rule to leave out, written as mine prints it (repeatable)", parsePin)
	files.addLogFlags(command)
	files.log.text("weight", "fields.weight", "column that says how many units a row stands for")
	return spec
}

// setPerAlgorithm returns a set for each algorithm that can run on the spec.
func setPerAlgorithm(spec map[string]any) (sets []map[string]any) {
	algorithms := []v1alpha1.Algorithm{v1alpha1.AlgorithmKMedoids, v1alpha1.AlgorithmDBSCAN, v1alpha1.AlgorithmApriori, v1alpha1.AlgorithmGSP}
	if spec["label"] != nil {
		algorithms = append(algorithms, v1alpha1.AlgorithmPART, v1alpha1.AlgorithmDTNB, v1alpha1.AlgorithmAuto)
	}
	for _, algorithm := range algorithms {
		own := maps.Clone(spec)
		own["algorithm"] = string(algorithm)
		sets = append(sets, newObject("InvariantSet", strings.ToLower(string(algorithm)), own))
	}
	return sets
}

func parseLabel(text string, _ []any) (any, error) {
	term, err := parseTerm(text)
	if err != nil || term["operator"] != string(v1alpha1.OperatorIn) {
		return nil, errors.New("write the column and the outcomes of correct units, as in status=FINISHED or exit_code=0,143")
	}
	return map[string]any{"field": term["key"], "correct": term["values"]}, nil
}

func parseAttribute(text string, earlier []any) (any, error) {
	name, rest, more := strings.Cut(text, "=")
	attribute := map[string]any{"name": strings.TrimSpace(name)}
	switch {
	case rest == string(v1alpha1.AttributeCategory), rest == string(v1alpha1.AttributeNumericCategory):
		attribute["type"] = rest
	case more:
		var bounds []any
		for field := range strings.SplitSeq(rest, ",") {
			bound, err := parseNumber(strings.TrimSpace(field))
			if err != nil {
				return nil, errors.New("write COLUMN or COLUMN=10,1000 or COLUMN=Category")
			}
			bounds = append(bounds, bound)
		}
		attribute["bounds"] = bounds
	}
	return append(earlier, attribute), nil
}

// parsePin reads a rule or a match. A match has a sign right after a name; a sentence
// that is neither goes for a rule, and the analysis says what is wrong with it.
func parsePin(text string, earlier []any) (any, error) {
	if _, err := tracerules.Parse(text); err != nil && (!strings.Contains(strings.TrimSpace(text), " ") || startsAsMatch.MatchString(text)) {
		return parseMatch(text, earlier)
	}
	return append(earlier, map[string]any{"rule": text}), nil
}

var startsAsMatch = regexp.MustCompile(`^[^"=<>]*[^"=<> ][=<>]`)

// parseMatch reads an invariant as the summary prints it.
func parseMatch(text string, earlier []any) (any, error) {
	malformed := errors.New(`write it as mine prints it, as in 'queue=batch tasks<=10 reason="out of memory"', with each attribute once`)
	match := map[string]any{}
	for text = strings.TrimSpace(text); text != ""; text = strings.TrimSpace(text) {
		end := strings.IndexAny(text, "=<>")
		if end < 1 || match[text[:end]] != nil {
			return nil, malformed
		}
		name, rest := text[:end], strings.TrimPrefix(text[end:], "=")
		if !strings.HasPrefix(rest, `"`) {
			match[name], text, _ = strings.Cut(rest, " ")
			continue
		}
		quoted, err := strconv.QuotedPrefix(rest)
		if err != nil {
			return nil, malformed
		}
		match[name], _ = strconv.Unquote(quoted)
		text = rest[len(quoted):]
	}
	return append(earlier, map[string]any{"match": match}), nil
}
