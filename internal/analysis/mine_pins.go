package analysis

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"
	corev1 "k8s.io/api/core/v1"

	"tracegate.dev/tracegate/api/v1alpha1"
	"tracegate.dev/tracegate/internal/invariant"
	"tracegate.dev/tracegate/internal/invariant/learn"
	"tracegate.dev/tracegate/internal/invariant/workload"
	"tracegate.dev/tracegate/internal/problem"
	"tracegate.dev/tracegate/internal/trace"
)

// pin is the values of a match, by the log's own spelling of their columns.
type pin = map[string]string

// givenMatches is what a mining run is told about invariants.
type givenMatches struct{ pinned, excluded, carried []pin }

func readFeedback(spec *v1alpha1.InvariantSetSpec, log *trace.Log) (given givenMatches, err error) {
	if given.pinned, err = readPins("pinned", spec.Pinned, log.Column); err != nil {
		return given, err
	}
	if given.excluded, err = readPins("excluded", spec.Excluded, log.Column); err != nil {
		return given, err
	}
	for i, excluded := range given.excluded {
		if slices.ContainsFunc(given.pinned, func(pinned pin) bool { return maps.Equal(pinned, excluded) }) {
			return given, alsoPinned(i)
		}
	}
	return given, nil
}

func alsoPinned(excluded int) error {
	return problem.New(problem.InvalidSpec, "excluded[%d] is also pinned; remove one of the two.", excluded)
}

func (g givenMatches) resolve(table *invariant.Table) (feedback learn.Feedback, err error) {
	if feedback.Pinned, err = resolvePins("pinned", g.pinned, table); err != nil {
		return feedback, err
	}
	if feedback.Excluded, err = resolvePins("excluded", g.excluded, table); err != nil {
		return feedback, err
	}
	feedback.Carried, err = resolvePins("status.invariants", g.carried, table)
	return feedback, err
}

// acceptance is what spec.accepted calls normal.
type acceptance struct {
	matches []pin
	rules   []string
}

// readAccepted takes the names of columns from the set, since the mined log may be gone.
func readAccepted(accepted []v1alpha1.Pin, set *Learned) (normal acceptance, err error) {
	rules, err := readRules("accepted", accepted)
	if err != nil {
		return normal, err
	}
	if normal.rules = sentences(rules); len(rules) > 0 && set.Rules == nil {
		return normal, problem.New(problem.InvalidSpec, "accepted has a rule, and this set is of attributes; write match, with the values of a class.")
	}
	normal.matches, err = readPins("accepted", accepted, func(name string) (string, error) {
		if set.Rules != nil {
			return "", problem.New(problem.InvalidSpec, "accepted has a match, and this set is of rules; write rule, with a sentence that a class has broken.")
		}
		columns := set.Baseline.Columns
		place := slices.Index(columns, name)
		if place < 0 {
			place = slices.IndexFunc(columns, func(column string) bool { return strings.EqualFold(column, name) })
		}
		if place < 0 {
			return "", problem.New(problem.InvalidSpec, `In accepted, %.64q is not an attribute; write one of "%.400s".`, name, strings.Join(columns, `", "`))
		}
		return columns[place], nil
	})
	// A rule has left an empty match, which every unit would meet.
	normal.matches = slices.DeleteFunc(normal.matches, func(match pin) bool { return len(match) == 0 })
	spellPins(normal.matches, withLabelColumn(set.Schema))
	return normal, err
}

// spellPins gives values the spelling that they have in a table.
func spellPins(pins []pin, schema *workload.Schema) {
	for _, column := range schema.Columns {
		for _, pin := range pins {
			if value, found := pin[column.Name]; found {
				pin[column.Name] = column.SpellGiven(value)
			}
		}
	}
}

// readPins reads the list of matches in a field of the spec. spelling returns the column that a name stands for.
func readPins(field string, pinned []v1alpha1.Pin, spelling func(name string) (string, error)) ([]pin, error) {
	pins := make([]pin, len(pinned))
	for i, given := range pinned {
		if err := checkPinText(field, i, given); err != nil {
			return nil, err
		}
		pins[i] = pin{}
		for _, name := range slices.Sorted(maps.Keys(given.Match)) {
			column, err := spelling(name)
			if err != nil {
				return nil, err
			}
			if _, twice := pins[i][column]; twice {
				return nil, problem.New(problem.InvalidSpec, "%s[%d] names the column %.64q twice; remove one of them.", field, i, column)
			}
			value, _ := text(given.Match[name])
			// The table's values are trimmed and composed too.
			pins[i][column] = norm.NFC.String(strings.TrimSpace(value))
		}
	}
	return pins, nil
}

func text(raw json.RawMessage) (value string, ok bool) {
	var pointer *string
	if json.Unmarshal(raw, &pointer) != nil || pointer == nil {
		return "", false
	}
	return *pointer, true
}

// checkPinText refuses what YAML has not read as text. How it was spelled is
// lost by then: 010 has become 8, no has become false, and NULL nothing.
func checkPinText(field string, place int, given v1alpha1.Pin) error {
	for _, name := range slices.Sorted(maps.Keys(given.Match)) {
		if _, ok := text(given.Match[name]); !ok {
			read, _ := given.Match[name].MarshalJSON()
			return problem.New(problem.InvalidSpec,
				`In %s[%d], YAML read the value of %.64q as %.64s, not as text; put it in quotes, as in "NULL" or "3", or write "" for a missing value.`,
				field, place, name, read)
		}
	}
	return nil
}

// checkAppliedPins finds the terms that kubectl apply has dropped from a match
// for being null. The API server never sees them, but kubectl's record of the manifest keeps them.
func checkAppliedPins(set *v1alpha1.InvariantSet) error {
	var applied v1alpha1.InvariantSet
	if json.Unmarshal([]byte(set.Annotations[corev1.LastAppliedConfigAnnotation]), &applied) != nil {
		return nil //nolint:nilerr // Without a record there is nothing to compare with.
	}
	return cmp.Or(
		checkAppliedList("pinned", applied.Spec.Pinned, set.Spec.Pinned),
		checkAppliedList("excluded", applied.Spec.Excluded, set.Spec.Excluded),
		checkAppliedList("accepted", applied.Spec.Accepted, set.Spec.Accepted),
	)
}

func checkAppliedList(field string, applied, stored []v1alpha1.Pin) error {
	for i, given := range applied[:min(len(applied), len(stored))] {
		// The record outlives an edit that has put the term back.
		maps.DeleteFunc(given.Match, func(name string, _ json.RawMessage) bool {
			_, kept := stored[i].Match[name]
			return kept
		})
		if err := checkPinText(field, i, given); err != nil {
			return err
		}
	}
	return nil
}

func resolvePins(field string, pins []pin, table *invariant.Table) ([]invariant.Invariant, error) {
	pinned := make([]invariant.Invariant, len(pins))
	for i, values := range pins {
		var err error
		if pinned[i], err = table.Resolve(values); err != nil {
			return nil, problem.New(problem.InvalidSpec, "In %s[%d], %v.", field, i, err)
		}
	}
	return pinned, nil
}
