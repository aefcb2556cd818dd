package manifest

import (
	"bytes"
	"errors"
	"io"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/require"
	"go.yaml.in/yaml/v3"
)

// mappingsIn returns the first key of each document that is a mapping, as the library finds them.
func mappingsIn(text []byte) (keys []string, err error) {
	for decoder := yaml.NewDecoder(bytes.NewReader(text)); ; {
		var document yaml.Node
		if err := decoder.Decode(&document); errors.Is(err, io.EOF) {
			return keys, nil
		} else if err != nil {
			return nil, err
		}
		if root := document.Content[0]; root.Kind == yaml.MappingNode && len(root.Content) > 0 {
			keys = append(keys, root.Content[0].Value)
		}
	}
}

// FuzzDocuments checks the split of a file against the YAML library: a second document in one part would be lost.
func FuzzDocuments(f *testing.F) {
	f.Add([]byte("a: 1\n--- # next\nb: |\n  ---\n---\r\n---x: 2\n...\n---\n"))
	f.Add([]byte(`{"a": 1}`))
	f.Add([]byte("a: 1\r---\rb: 2\r"))             // lines that end in a bare return
	f.Add([]byte("a: 1\u2028---\u0085b: 2\u2029")) // YAML's other line ends
	f.Fuzz(func(t *testing.T, text []byte) {
		documents := split("f", text)
		want, err := mappingsIn(text)
		if err != nil || !utf8.Valid(text) {
			return
		}
		var got []string
		for _, document := range documents {
			value, err := document.decode()
			if _, isObject := value.(map[string]any); err != nil || value != nil && !isObject {
				return // The file is refused.
			}
			keys, _ := mappingsIn(document.text) // JSON that is no YAML has none.
			require.LessOrEqual(t, len(keys), 1)
			got = append(got, keys...)
		}
		require.Equal(t, want, got)
	})
}
