package manifest

import (
	"encoding/json"

	"sigs.k8s.io/yaml"

	"tracegate.dev/tracegate/internal/wording"
)

// JSON returns a value as lines that a terminal does not act on.
func JSON(value any) (string, error) {
	text, err := json.MarshalIndent(value, "", "  ")
	// JSON leaves DEL and the C1 controls raw.
	return wording.PrintableLines(string(text)) + "\n", err
}

// YAML returns a value as lines that a terminal does not act on.
func YAML(value any) (string, error) {
	asJSON, err := JSON(value)
	if err != nil {
		return "", err
	}
	text, err := yaml.JSONToYAML([]byte(asJSON))
	// The encoder leaves bidirectional controls raw. Then the JSON stays, which is YAML too.
	if wording.PrintableLines(string(text)) != string(text) {
		return asJSON, err
	}
	return string(text), err
}
