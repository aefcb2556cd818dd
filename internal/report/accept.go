package report

import (
	"slices"
	"strings"
	"unicode"

	"al.essio.dev/pkg/shellescape"

	"tracegate.dev/tracegate/api/v1alpha1"
	"tracegate.dev/tracegate/internal/manifest"
	"tracegate.dev/tracegate/internal/wording"
)

// Acceptance is how to say that a change is intended. Its YAML keeps what the spec's list already has.
type Acceptance struct{ Effect, YAML, Flag string }

func specYAML(field string, value any) string {
	text, _ := manifest.YAML(map[string]any{"spec": map[string]any{field: value}}) // It came from JSON.
	return strings.TrimSuffix(text, "\n")
}

// AcceptFindings returns the narrowest setting for findings, or nil without any. It allows
// the events that they name. Only if they name none does it make warnings of their types.
func AcceptFindings(check *v1alpha1.ConfidenceCheck, findings ...v1alpha1.Finding) *Acceptance {
	var events, types []string
	for _, finding := range findings {
		types = appendNew(types, string(finding.Type))
		if finding.Event != "" && !strings.ContainsFunc(finding.Event, unicode.IsControl) {
			events = appendNew(events, finding.Event)
		}
	}
	switch {
	case len(events) > 0:
		return &Acceptance{
			"This takes " + joined(events, " and ", wording.Quoted) + " out of both sides, with all that is called from there. The rest is still judged.",
			specYAML("allow", slices.Concat(check.Spec.Allow, events)), "--allow " + joined(events, " --allow ", shellescape.Quote),
		}
	case len(types) > 0:
		warnOnly := slices.Clone(check.Spec.WarnOnly)
		for _, kind := range types {
			warnOnly = appendNew(warnOnly, v1alpha1.FindingType(kind))
		}
		return &Acceptance{
			"This makes every " + strings.Join(types, " or ") + " finding a warning, whatever it is about. Take it out after the release.",
			specYAML("warnOnly", warnOnly), "--warn-only " + joined(types, " --warn-only ", shellescape.Quote),
		}
	default:
		return nil
	}
}

// AcceptClasses returns the setting that makes classes normal, or nil if there is none.
func AcceptClasses(set *v1alpha1.InvariantSet, classes ...v1alpha1.ViolationClass) *Acceptance {
	var pins []any
	for _, pin := range set.Spec.Accepted {
		pins = append(pins, pin)
	}
	effect := "Units with all the values of a match then count as normal."
	var rules []string
	for _, class := range classes {
		if rules = append(rules, class.Broken...); set.Status.Chance == nil && len(class.Values) > 0 {
			pins = append(pins, map[string]any{"match": class.Values})
		}
	}
	for _, rule := range slices.Compact(slices.Sorted(slices.Values(rules))) {
		pins, effect = append(pins, v1alpha1.Pin{Rule: rule}), "Any trace may then break these rules. The other rules still apply."
	}
	if len(pins) == len(set.Spec.Accepted) {
		return nil
	}
	return &Acceptance{Effect: effect, YAML: specYAML("accepted", pins)}
}

func appendNew[T comparable](list []T, item T) []T {
	if slices.Contains(list, item) {
		return list
	}
	return append(list, item)
}

func joined(texts []string, separator string, quote func(string) string) string {
	quoted := make([]string, len(texts))
	for i, text := range texts {
		quoted[i] = quote(text)
	}
	return strings.Join(quoted, separator)
}
