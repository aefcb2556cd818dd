package search

import (
	"maps"
	"slices"

	"tracegate.dev/tracegate/internal/source"
)

// ServiceKey is the attribute that names a span's service.
const ServiceKey = "service.name"

// TextAttributes are text by OpenTelemetry's conventions, the narrowest first. Another column may be
// a number, a span's own field or a loose spelling, and a server would find nothing by it.
var TextAttributes = []string{
	source.PodKey, "service.instance.id", "k8s.replicaset.name", "service.version", "container.image.tag", "k8s.deployment.name",
	ServiceKey, "k8s.namespace.name", "service.namespace", "deployment.environment", "deployment.environment.name",
}

// Attributes returns the part of a query's equalities that a server can search by.
func Attributes(query source.Query) map[string][]string {
	attributes := maps.Clone(query.Equal)
	maps.DeleteFunc(attributes, func(key string, values []string) bool {
		return len(values) == 0 || !slices.Contains(TextAttributes, key)
	})
	return attributes
}
