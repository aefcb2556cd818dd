package manifest

import (
	"embed"
	"encoding/json"
	"sync"

	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	structuralschema "k8s.io/apiextensions-apiserver/pkg/apiserver/schema"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/validation"

	"tracegate.dev/tracegate/api/v1alpha1"
)

// schemaFiles are written from the CRDs by "make generate".
//
//go:embed schemas/*.json
var schemaFiles embed.FS

// schema is one CRD, ready for use.
type schema struct {
	empty      v1alpha1.Resource
	structural *structuralschema.Structural
	values     validation.SchemaValidator
	// compiled holds a *cel.Validator for each choice of rules so far.
	compiled sync.Map
}

// schemas loads each kind's CRD when it is first needed.
var schemas = map[string]func() (*schema, error){
	traceLogKind:      lazySchema(traceLogKind, &v1alpha1.TraceLog{}),
	"ConfidenceCheck": lazySchema("ConfidenceCheck", &v1alpha1.ConfidenceCheck{}),
	"InvariantSet":    lazySchema("InvariantSet", &v1alpha1.InvariantSet{}),
}

func lazySchema(kind string, empty v1alpha1.Resource) func() (*schema, error) {
	return sync.OnceValues(func() (*schema, error) {
		properties, err := readProperties(kind)
		if err != nil {
			return nil, err
		}
		structural, err := structuralschema.NewStructural(properties)
		if err != nil {
			return nil, err
		}
		return &schema{empty: empty, structural: structural, values: validation.NewSchemaValidatorFromOpenAPI(structural.ToKubeOpenAPI())}, nil
	})
}

func readProperties(kind string) (*apiextensions.JSONSchemaProps, error) {
	text, err := schemaFiles.ReadFile("schemas/" + kind + ".json")
	if err != nil {
		return nil, err
	}
	var root apiextensionsv1.JSONSchemaProps
	if err := json.Unmarshal(text, &root); err != nil {
		return nil, err
	}
	var properties apiextensions.JSONSchemaProps
	err = apiextensionsv1.Convert_v1_JSONSchemaProps_To_apiextensions_JSONSchemaProps(&root, &properties, nil)
	return &properties, err
}
