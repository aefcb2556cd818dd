// Command schemas writes what the command line needs of each CRD: its schema as JSON, without
// status and descriptions. Parsing the CRDs themselves would take longer than a small check.
//
//	go run ./hack/schemas config/crd internal/manifest/schemas
package main

import (
	"encoding/json"
	"log"
	"os"
	"path/filepath"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"sigs.k8s.io/yaml"
)

func main() {
	if len(os.Args) != 3 {
		log.Fatal("give the folder of the CRDs, and the folder to write to")
	}
	schemas, err := compact(os.Args[1])
	if err != nil {
		log.Fatal(err)
	}
	for name, text := range schemas {
		if err := os.WriteFile(filepath.Join(os.Args[2], name), text, 0o600); err != nil {
			log.Fatal(err)
		}
	}
}

// compact returns the schemas of the CRDs in a folder, by the names of their files.
func compact(folder string) (map[string][]byte, error) {
	paths, err := filepath.Glob(filepath.Join(folder, "*.yaml"))
	if err != nil {
		return nil, err
	}
	schemas := map[string][]byte{}
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			return nil, err
		}
		var definition apiextensionsv1.CustomResourceDefinition
		if err := yaml.Unmarshal(text, &definition); err != nil {
			return nil, err
		}
		root := definition.Spec.Versions[0].Schema.OpenAPIV3Schema
		delete(root.Properties, "status")
		dropDescriptions(root)
		if schemas[definition.Spec.Names.Kind+".json"], err = json.Marshal(root); err != nil {
			return nil, err
		}
	}
	return schemas, nil
}

func dropDescriptions(schema *apiextensionsv1.JSONSchemaProps) {
	schema.Description = ""
	for name, property := range schema.Properties {
		dropDescriptions(&property)
		schema.Properties[name] = property
	}
	if schema.Items != nil {
		dropDescriptions(schema.Items.Schema)
	}
}
