package job

import (
	"encoding/base64"
	"errors"
	"fmt"
	"time"

	"tracegate.dev/tracegate/internal/analysis"
	"tracegate.dev/tracegate/internal/problem"
)

// OrderVariable is the environment variable that carries a worker's Order.
const OrderVariable = "TRACEGATE_ORDER"

// maxOrder keeps an Order, in base64, under Linux's 128 KiB for one variable.
const maxOrder = 90 << 10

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

// encode uses base64, in which the kubelet finds no $(NAME) to expand.
func (o Order) encode() (string, error) {
	packed, err := pack(o, maxOrder)
	if errors.Is(err, errTooLarge) {
		return "", problem.New(problem.LimitExceeded,
			"The spec, its TraceLogs' and any kept set take over %d KiB when compressed; shorten their lists.", maxOrder>>10)
	}
	return base64.StdEncoding.EncodeToString(packed), err
}

// DecodeOrder reads the value of OrderVariable.
func DecodeOrder(value string) (order Order, err error) {
	packed, err := base64.StdEncoding.DecodeString(value)
	if err == nil {
		order, err = unpack[Order](packed)
	}
	if err != nil {
		return Order{}, fmt.Errorf("%s holds no order from an operator of this version: %w", OrderVariable, err)
	}
	return order, nil
}
