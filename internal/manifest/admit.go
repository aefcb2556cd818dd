package manifest

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	structuralschema "k8s.io/apiextensions-apiserver/pkg/apiserver/schema"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/defaulting"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/listtype"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/pruning"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/validation"
	metavalidation "k8s.io/apimachinery/pkg/api/validation"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/validation/field"
	celconfig "k8s.io/apiserver/pkg/apis/cel"

	"tracegate.dev/tracegate/api/v1alpha1"
)

const maxFaultsShown = 10

// admit does to one of our resources what the API server does on create.
func admit(object *unstructured.Unstructured, at origin) (v1alpha1.Resource, error) {
	schema, err := schemaOf(object, at)
	if err != nil {
		return nil, err
	}
	delete(object.Object, "status")
	if faults := schema.defaultAndValidate(object.Object, at.trusted); len(faults) > 0 {
		return nil, explain(object, faults, at)
	}
	resource := schema.empty.DeepCopyObject().(v1alpha1.Resource)
	if err := decodeStrictly(object, resource, at); err != nil {
		return nil, err
	}
	resource.SetNamespace(namespaceOf(object))
	resource.SetGeneration(1)
	faults := metavalidation.ValidateObjectMetaAccessor(resource, true, metavalidation.NameIsDNSSubdomain, field.NewPath("metadata"))
	return resource, explain(object, faults, at)
}

func schemaOf(object *unstructured.Unstructured, at origin) (*schema, error) {
	load := schemas[object.GetKind()]
	if load == nil {
		return nil, at.errorf("kind", "there is no kind %q; use one of %v", object.GetKind(), slices.Sorted(maps.Keys(schemas)))
	}
	if version := v1alpha1.GroupVersion.String(); object.GetAPIVersion() != version {
		return nil, at.errorf("apiVersion", "%s has apiVersion %q; use %s", describe(object), object.GetAPIVersion(), version)
	}
	return load()
}

func (s *schema) defaultAndValidate(object map[string]any, trusted []string) field.ErrorList {
	var faults field.ErrorList
	options := structuralschema.UnknownFieldPathOptions{TrackUnknownFieldPaths: true}
	for _, path := range pruning.PruneWithOptions(object, s.structural, true, options) {
		faults = append(faults, field.Forbidden(field.NewPath(path), "unknown field; check its spelling and indentation"))
	}
	spec := s.structural.Properties["spec"]
	faults = append(faults, nullValues(field.NewPath("spec"), object["spec"], &spec)...)
	if len(faults) > 0 {
		return faults
	}
	rules := s.rulesFor(object, trusted)
	defaulting.PruneNonNullableNullsWithoutDefaults(object, s.structural)
	defaulting.Default(object, s.structural)
	faults = append(validation.ValidateCustomResource(nil, object, s.values), listtype.ValidateListSetsAndMaps(nil, s.structural, object)...)
	if len(faults) > 0 {
		return faults // The rules presume the right types.
	}
	faults, _ = rules.Validate(context.Background(), nil, s.structural, object, nil, celconfig.RuntimeCELCostBudget)
	return faults
}

// nullValues finds nulls in the place of single values. The API server drops
// those in silence, so that {reason: NULL} would match everything.
func nullValues(path *field.Path, value any, schema *structuralschema.Structural) (faults field.ErrorList) {
	if schema == nil {
		return nil
	}
	switch value := value.(type) {
	case nil:
		if schema.Type != "object" && schema.Type != "array" {
			return field.ErrorList{field.Required(path, `it is empty or null; give a value, in quotes if you mean the text "null"`)}
		}
	case []any:
		for i, item := range value {
			faults = append(faults, nullValues(path.Index(i), item, schema.Items)...)
		}
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(value)) {
			if property, found := schema.Properties[key]; found {
				faults = append(faults, nullValues(path.Child(key), value[key], &property)...)
			} else if schema.XPreserveUnknownFields {
				faults = append(faults, nullValues(path.Child(key), value[key], &structuralschema.Structural{})...)
			} else if schema.AdditionalProperties != nil {
				faults = append(faults, nullValues(path.Child(key), value[key], schema.AdditionalProperties.Structural)...)
			}
		}
	}
	return faults
}

func explain(object *unstructured.Unstructured, faults field.ErrorList, at origin) error {
	var errs []error
	for _, fault := range faults[:min(len(faults), maxFaultsShown)] {
		errs = append(errs, at.errorf(fault.Field, "%s: %v", describe(object), fault))
	}
	return errors.Join(errs...)
}

func describe(object *unstructured.Unstructured) string {
	return fmt.Sprintf("%s %q", object.GetKind(), object.GetName())
}
