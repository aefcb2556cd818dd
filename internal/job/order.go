package job

import (
	"encoding/base64"
	"errors"
	"fmt"
	"strings"
	"time"

	"tracegate.dev/tracegate/internal/analysis"
	"tracegate.dev/tracegate/internal/problem"
)

// OrderVariable is the environment variable that carries a worker's Order.
const OrderVariable = "TRACEGATE_ORDER"

const (
	// maxOrder bounds a packed Order, and a packed set.
	maxOrder = 90 << 10
	// maxVariable keeps the two together, in base64, under Linux's 128 KiB for one variable.
	maxVariable = 95 << 10
	// keptMark is no digit of base64.
	keptMark = "."
)

// Order tells a worker what to do, and where to leave the answer.
type Order struct {
	Run       string           `json:"run"`
	Key       Key              `json:"key"`
	Namespace string           `json:"namespace"`
	ConfigMap string           `json:"configMap"`
	Request   analysis.Request `json:"request"`
	// Shards names the ConfigMap of each, and Now is the moment that they share. A worker that is alone has neither.
	Shards []string  `json:"shards,omitempty"`
	Now    time.Time `json:"now,omitzero"`
}

// encode uses base64, in which the kubelet finds no $(NAME) to expand. A kept
// set follows as it is stored, so that the operator need not decode it.
func (o Order) encode(kept []byte) (string, error) {
	packed, err := pack(o, min(maxOrder, maxVariable-len(kept)))
	if errors.Is(err, errTooLarge) {
		return "", problem.New(problem.LimitExceeded,
			"The spec, its TraceLogs' and any kept set take over %d KiB when compressed; shorten their lists.", maxOrder>>10)
	}
	value := base64.StdEncoding.EncodeToString(packed)
	if kept != nil {
		value += keptMark + base64.StdEncoding.EncodeToString(kept)
	}
	return value, err
}

// DecodeOrder reads the value of OrderVariable.
func DecodeOrder(value string) (Order, error) {
	value, kept, hasKept := strings.Cut(value, keptMark)
	order, err := decode[Order](value)
	if err == nil && hasKept {
		order.Request.Kept, err = decode[*analysis.Kept](kept)
	}
	if err != nil {
		return Order{}, fmt.Errorf("%s holds no order from an operator of this version: %w", OrderVariable, err)
	}
	return order, nil
}

func decode[T any](value string) (content T, err error) {
	packed, err := base64.StdEncoding.DecodeString(value)
	if err != nil {
		return content, err
	}
	return unpack[T](packed)
}
