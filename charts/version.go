// Package charts gives the program the project's version, which the chart states.
package charts

import (
	_ "embed"

	"sigs.k8s.io/yaml"
)

//go:embed tracegate/Chart.yaml
var description []byte

// Version returns the version of the program, its image and its chart.
func Version() (string, error) {
	var chart struct{ Version string }
	err := yaml.Unmarshal(description, &chart)
	return chart.Version, err
}
