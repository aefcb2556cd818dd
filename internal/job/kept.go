package job

import (
	"encoding/json"
	"errors"

	corev1 "k8s.io/api/core/v1"

	"tracegate.dev/tracegate/internal/analysis"
	"tracegate.dev/tracegate/internal/problem"
)

// KeptKey is the key under which an InvariantSet's ConfigMap holds its set.
const KeptKey = "set.json.gz"

// KeptName is the name of the ConfigMap that holds the owner's set of invariants. No Role
// names it, so no worker can write it. It has no UID in it, so that it outlasts a restore.
func (o Owner) KeptName() string { return o.shortName() + "-set-" + Hash(o.GetName()) }

// keptAs is analysis.Kept for those who need not decode the set, which is nearly all of it.
type keptAs[Set any] struct {
	Set  Set           `json:"set"`
	Look analysis.Look `json:"look,omitzero"`
}

// KeptConfigMap returns that ConfigMap.
func (o Owner) KeptConfigMap(kept *analysis.Kept) (*corev1.ConfigMap, error) {
	return o.keptConfigMap(kept)
}

// KeptAfter returns that ConfigMap with the same set as before, and a new look.
func (o Owner) KeptAfter(before *corev1.ConfigMap, look analysis.Look) (*corev1.ConfigMap, error) {
	kept, err := unpack[keptAs[json.RawMessage]](before.BinaryData[KeptKey])
	if err != nil {
		return nil, err
	}
	kept.Look = look
	return o.keptConfigMap(kept)
}

func (o Owner) keptConfigMap(kept any) (*corev1.ConfigMap, error) {
	packed, err := pack(kept, maxOrder)
	if errors.Is(err, errTooLarge) {
		return nil, errSetTooLarge
	}
	return &corev1.ConfigMap{ObjectMeta: o.meta(o.KeptName()), BinaryData: map[string][]byte{KeptKey: packed}}, err
}

var errSetTooLarge = problem.New(problem.LimitExceeded, "The selected invariants are too large to keep; lower count, or list fewer attributes.")

// ReadKept returns what such a ConfigMap holds.
func ReadKept(configMap *corev1.ConfigMap) (*analysis.Kept, error) {
	kept, err := unpack[*analysis.Kept](configMap.BinaryData[KeptKey])
	if err != nil {
		return nil, err
	}
	if !kept.Whole() {
		return nil, errors.New("it is incomplete")
	}
	return kept, nil
}
