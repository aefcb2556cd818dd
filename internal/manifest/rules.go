package manifest

import (
	"maps"
	"slices"

	structuralschema "k8s.io/apiextensions-apiserver/pkg/apiserver/schema"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/cel"
	celconfig "k8s.io/apiserver/pkg/apis/cel"
)

// rulesFor compiles the CEL rules of the fields that an object sets, since each rule takes a millisecond.
// Any other field is absent or has its default, and an API server admits no CRD whose defaults break its rules.
func (s *schema) rulesFor(object map[string]any) *cel.Validator {
	var choice ruleChoice
	narrowed := choice.narrow(*s.structural, []any{object})
	rules, found := s.compiled.Load(string(choice))
	if !found {
		rules = cel.NewValidator(narrowed, true, celconfig.PerCallLimit)
		s.compiled.Store(string(choice), rules)
	}
	return rules.(*cel.Validator)
}

// ruleChoice has a byte for each field with rules, which says whether they are kept.
type ruleChoice []byte

// narrow copies a schema, with the rules of only those fields that one of the values has.
func (c *ruleChoice) narrow(schema structuralschema.Structural, values []any) *structuralschema.Structural {
	if len(schema.XValidations) > 0 {
		*c = append(*c, byte(min(len(values), 1)))
	}
	if len(values) == 0 {
		schema.XValidations = nil
	}
	var items []any
	members := map[string][]any{}
	for _, value := range values {
		switch value := value.(type) {
		case []any:
			items = append(items, value...)
		case map[string]any:
			for name, member := range value {
				members[name] = append(members[name], member)
			}
		}
	}
	if schema.Items != nil {
		schema.Items = c.narrow(*schema.Items, items)
	}
	schema.Properties = maps.Clone(schema.Properties)
	for _, name := range slices.Sorted(maps.Keys(schema.Properties)) {
		schema.Properties[name] = *c.narrow(schema.Properties[name], members[name])
	}
	return &schema
}
