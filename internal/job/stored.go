package job

import (
	"errors"

	corev1 "k8s.io/api/core/v1"

	"tracegate.dev/tracegate/internal/analysis"
)

// LastResult returns the last good result in a resource's ConfigMap, or nil if no run has left one.
func LastResult(configMap *corev1.ConfigMap) (*analysis.Result, error) {
	packed, found := configMap.BinaryData[ResultKey]
	if !found {
		return nil, nil
	}
	answer, err := unpack[answer](packed)
	if err != nil {
		return nil, err
	}
	if answer.Result == nil {
		return nil, errors.New("it is empty")
	}
	return answer.Result, joinDetails(answer.Result, configMap.BinaryData[DetailsKey])
}
