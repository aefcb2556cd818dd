package analysis

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"slices"
	"strconv"
	"strings"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"tracegate.dev/tracegate/api/v1alpha1"
	"tracegate.dev/tracegate/internal/invariant"
	"tracegate.dev/tracegate/internal/invariant/monitor"
	"tracegate.dev/tracegate/internal/invariant/workload"
)

// What is kept travels with each request, so it must be small.
const (
	maxKeptRows   = 50_000
	maxKeptText   = 4 << 20
	maxKeptPacked = 64 << 10
	// changeBytes is for each of the lists in status.revision.
	changeBytes = 512
)

// Kept is what one run of an InvariantSet hands to the next. It is stored as JSON.
type Kept struct {
	Set  *Learned `json:"set"`
	Look Look     `json:"look,omitzero"`
}

// Learned is a set of invariants, with all that is needed of the log that it was mined from.
type Learned struct {
	Origin   Origin              `json:"origin"`
	Schema   *workload.Schema    `json:"schema"`
	Selected []map[string]string `json:"selected"`
	// Rules is set if Selected are rules over traces, each under ruleKey.
	Rules *RuleSet `json:"rules,omitempty"`
	// Baseline is absent from the result of a single run that has no use for it.
	Baseline *monitor.Log `json:"baseline"`
	// Data changes with the mined units.
	Data     string            `json:"data"`
	Revision v1alpha1.Revision `json:"revision"`
	Message  string            `json:"message"`
	Mining   *v1alpha1.Mining  `json:"mining"`
}

// Whole says whether a later run can work with what was kept.
func (k *Kept) Whole() bool {
	if k == nil || k.Set == nil || k.Set.Schema == nil || k.Set.Mining == nil || k.Set.Baseline == nil {
		return false
	}
	log := k.Set.Baseline
	if rules := k.Set.Rules; rules != nil && (len(rules.MaxShares) != len(k.Set.Selected) || rules.Pinned < 0 || rules.Pinned > len(rules.MaxShares)) {
		return false
	}
	return len(log.ByValue) == len(log.Columns) &&
		!slices.ContainsFunc(log.Rows, func(row monitor.Row) bool { return len(row.Values) != len(log.Columns) })
}

// fingerprint changes with a table's units.
func fingerprint(table *invariant.Table) string {
	hash := sha256.New()
	var line []byte
	for _, pattern := range table.Patterns {
		line = line[:0]
		for i, code := range pattern.Codes {
			line = append(append(line, table.Attributes[i].Values[code]...), 0)
		}
		line = strconv.AppendInt(append(line, '{'), pattern.Correct, 10)
		line = strconv.AppendInt(append(line, ' '), pattern.Anomalous, 10)
		line = append(append(append(line, "} ["...), strings.Join(pattern.Examples, " ")...), ']')
		hash.Write(line)
	}
	return hex.EncodeToString(hash.Sum(nil)[:8])
}

// shrink drops the least telling rows of the baseline until the set fits into a request.
func (l *Learned) shrink() {
	for len(l.Baseline.Rows) > maxKeptRows || len(l.Baseline.Rows) > 0 && !l.fits() {
		l.Baseline.Halve()
	}
}

func (l *Learned) fits() bool {
	text, _ := json.Marshal(l) // What cannot be encoded is refused when it is stored.
	if len(text) > maxKeptText {
		return false
	}
	var packed bytes.Buffer
	writer := gzip.NewWriter(&packed)
	_, _ = writer.Write(text) // A Buffer cannot fail.
	_ = writer.Close()
	return packed.Len() <= maxKeptPacked
}

// revise says how the selected invariants differ from those kept.
func revise(kept *Kept, selected []map[string]string, now time.Time) v1alpha1.Revision {
	revision := v1alpha1.Revision{Number: 1}
	if kept != nil {
		revision = kept.Set.Revision
		added, removed := missingFrom(kept.Set.Selected, selected), missingFrom(selected, kept.Set.Selected)
		if len(added)+len(removed) > 0 {
			revision = v1alpha1.Revision{
				Number:     revision.Number + 1,
				AddedCount: int64(len(added)), Added: fit(len(added), changeBytes, func(i int) map[string]string { return added[i] }),
				RemovedCount: int64(len(removed)), Removed: fit(len(removed), changeBytes, func(i int) map[string]string { return removed[i] }),
			}
		}
	}
	revision.MinedTime = metav1.NewTime(now)
	return revision
}

func missingFrom(set, matches []map[string]string) []map[string]string {
	present := map[string]bool{}
	for _, match := range set {
		present[hashOf(match)] = true
	}
	return slices.DeleteFunc(slices.Clone(matches), func(match map[string]string) bool { return present[hashOf(match)] })
}

// Pins returns the selected invariants as a spec pins them.
func (l *Learned) Pins() []v1alpha1.Pin {
	pins := make([]v1alpha1.Pin, len(l.Selected))
	for i, values := range l.Selected {
		if l.Rules != nil {
			pins[i] = v1alpha1.Pin{Rule: values[ruleKey], MaxShare: l.Rules.MaxShares[i]}
			continue
		}
		pins[i].Match = map[string]json.RawMessage{}
		for name, value := range values {
			pins[i].Match[name], _ = json.Marshal(value) // Text cannot fail.
		}
	}
	return pins
}

// Attributes returns the attributes of a spec that cuts a log as the mined one was cut.
func (l *Learned) Attributes() (attributes []v1alpha1.Attribute) {
	for _, column := range l.Schema.Columns {
		attribute := v1alpha1.Attribute{Name: column.Name, Bounds: column.Bounds, Labels: column.Labels}
		if column.Numeric {
			attribute.Type = v1alpha1.AttributeNumericCategory
		} else if len(column.Bounds) == 0 {
			attribute.Type = v1alpha1.AttributeCategory
		}
		attributes = append(attributes, attribute)
	}
	return attributes
}
