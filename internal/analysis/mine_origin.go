package analysis

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"strings"

	"tracegate.dev/tracegate/api/v1alpha1"
)

// Origin says what a set was mined for: a hash of the spec's mining fields, a dot, and a hash of the remine annotation.
type Origin string

// OriginOf returns the origin that a set would have if it were mined now. Frozen sets are mined again
// if a release gives the same manifest another origin, so a new mining field has no default in the CRD.
func OriginOf(set *v1alpha1.InvariantSet) Origin {
	spec := set.Spec
	spec.Upkeep, spec.Job = v1alpha1.Upkeep{}, nil
	remine := set.Annotations[v1alpha1.AnnotationRemine]
	if remine != "" {
		remine = hashOf(remine)
	}
	return Origin(hashOf(spec) + "." + remine)
}

// Serves says whether a set of this origin is still the one wanted. Taking the annotation
// away asks for nothing, since a tool that replaces the resource does that unasked.
func (o Origin) Serves(wanted Origin) bool {
	return o == wanted || strings.HasSuffix(string(wanted), ".") && strings.HasPrefix(string(o), string(wanted))
}

// Frozen says whether the request is to be answered with the kept set, and without the mined log.
func (r Request) Frozen() bool { return r.keptServes() && r.Set.Update == v1alpha1.UpdateFrozen }

func (r Request) keptServes() bool { return r.Kept != nil && r.Kept.Set.Origin.Serves(r.Origin) }

func hashOf(value any) string {
	text, _ := json.Marshal(value) // Specs and texts come from JSON.
	sum := sha256.Sum256(text)
	return hex.EncodeToString(sum[:8])
}
