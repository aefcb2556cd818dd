package manifest

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	yamlv3 "go.yaml.in/yaml/v3"
)

// origin says where an object was written. An object that a program made has no document.
type origin struct {
	document *document
	// path leads from the top of the document to the object, if that is in a List.
	path string
	// trusted are the fields of the spec that the program fills by itself, and whose rules so need no check.
	trusted []string
}

func (o origin) child(path string) origin {
	return origin{document: o.document, path: o.path + "." + path}
}

// errorf returns an error about a field of the object, such as spec.select[0].key.
func (o origin) errorf(field, format string, args ...any) error {
	message := fmt.Sprintf(format, args...)
	if o.document == nil {
		return errors.New(message)
	}
	return fmt.Errorf("%s: %s", o.position(field), message)
}

// position returns FILE:LINE of a field, or of the nearest field around it that was written.
func (o origin) position(field string) string {
	if o.document == nil {
		return "the command line"
	}
	line := 1
	var root yamlv3.Node
	if yamlv3.Unmarshal(o.document.text, &root) == nil && len(root.Content) > 0 {
		steps := strings.FieldsFunc(o.child(field).path, func(r rune) bool { return strings.ContainsRune(".[]", r) })
		line = lineOf(root.Content[0], root.Content[0].Line, steps)
	}
	return fmt.Sprintf("%s:%d", o.document.file, o.document.linesAbove+line)
}

func lineOf(node *yamlv3.Node, line int, steps []string) int {
	if len(steps) == 0 {
		return line
	}
	for i, child := range node.Content {
		switch {
		case node.Kind == yamlv3.SequenceNode && strconv.Itoa(i) == steps[0]:
			return lineOf(child, child.Line, steps[1:])
		case node.Kind == yamlv3.MappingNode && i%2 == 0 && child.Value == steps[0]:
			return lineOf(node.Content[i+1], child.Line, steps[1:])
		}
	}
	return line
}
