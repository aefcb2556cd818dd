package loki

import (
	"bytes"
	"encoding/json"
	"maps"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

func membersOf(text []byte) (members map[string]any, err error) {
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.UseNumber()
	err = decoder.Decode(&members)
	return members, err
}

// FuzzEntry checks the object that is spliced from an entry against a merge of maps.
func FuzzEntry(f *testing.F) {
	f.Add("cart", "{\"app\": 1,\n \"b\": {\"c\": [null]}} ")
	f.Add(`"`, "{ }")
	f.Add("", `{"cut":`)
	f.Fuzz(func(t *testing.T, label, line string) {
		reply, err := json.Marshal([]any{map[string]any{"stream": map[string]string{"app": label}, "values": [][]string{{"1", line}}}})
		require.NoError(t, err)
		entries, err := parseStreams(reply)
		require.NoError(t, err)
		require.Len(t, entries, 1)
		object, isJSON := entries[0].appendObject(nil)
		require.True(t, json.Valid(object), "%s", object)
		require.Equal(t, len(object)-1, bytes.IndexAny(object, "\r\n"))

		line = string([]rune(line)) // as in any JSON
		want, bare := map[string]any{timeColumn: "1970-01-01T00:00:00.000000001Z", "app": string([]rune(label))}, []byte(strings.TrimSpace(line))
		own, _ := membersOf(bare)
		if require.Equal(t, own != nil && json.Valid(bare), isJSON); !isJSON {
			own = map[string]any{"message": strings.TrimRight(line, "\r\n")}
		}
		maps.Copy(want, own)
		got, err := membersOf(object)
		require.NoError(t, err)
		require.Equal(t, want, got)
	})
}
