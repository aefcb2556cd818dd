package manifest

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	structuralschema "k8s.io/apiextensions-apiserver/pkg/apiserver/schema"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/cel"
	celconfig "k8s.io/apiserver/pkg/apis/cel"
)

// rulesFor compiles the CEL rules of the fields that an object sets, since each rule takes a millisecond and the first several.
// Any other field is absent or has its default, and an API server admits no CRD whose defaults break its rules.
func (s *schema) rulesFor(object map[string]any, trusted []string) *cel.Validator {
	spec, _ := object["spec"].(map[string]any)
	spec = maps.Clone(spec)
	for _, name := range trusted {
		delete(spec, name)
	}
	var choice ruleChoice
	specSchema := choice.narrow(s.structural.Properties["spec"], []any{spec})
	// Each of the spec's own rules holds while no field that it names is set.
	specSchema.XValidations = slices.DeleteFunc(slices.Clone(specSchema.XValidations), func(rule apiextensionsv1.ValidationRule) bool {
		return !choice.note(namesAny(rule.Rule, spec))
	})
	rules, found := s.compiled.Load(string(choice))
	if !found {
		root := *s.structural
		root.Properties = map[string]structuralschema.Structural{"spec": *specSchema}
		rules = cel.NewValidator(&root, true, celconfig.PerCallLimit)
		s.compiled.Store(string(choice), rules)
	}
	return rules.(*cel.Validator)
}

func namesAny(rule string, members map[string]any) bool {
	for name := range members {
		if strings.Contains(rule, "self."+name) {
			return true
		}
	}
	return false
}

// ruleChoice spells out which rules are kept.
type ruleChoice []byte

func (c *ruleChoice) note(keep bool) bool {
	*c = strconv.AppendBool(*c, keep)
	return keep
}

// narrow copies a schema, with the rules of only those fields that one of the values has.
func (c *ruleChoice) narrow(schema structuralschema.Structural, values []any) *structuralschema.Structural {
	if len(schema.XValidations) > 0 && !c.note(len(values) > 0) {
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
