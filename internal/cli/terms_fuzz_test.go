package cli

import (
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

var writtenTerm = regexp.MustCompile(`(?s)^([^=]*?)(!?)=([~=]?)(.*)$`)

// FuzzTerm checks the terms of flags against a regular expression.
func FuzzTerm(f *testing.F) {
	for _, text := range []string{"a=b, c", "a != b", "a==b", "a=~b,c+", "a!=~b", "=b", "a", "a=~", " =b"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		got, err := parseTerm(text)
		parts := writtenTerm.FindStringSubmatch(text)
		if parts == nil || strings.TrimSpace(parts[1]) == "" || parts[4] == "" && parts[3] != "=" || parts[2]+parts[3] == "!~" {
			require.Error(t, err)
			return
		}
		operator, values := map[string]string{"": "In", "!": "NotIn"}[parts[2]], strings.Split(parts[4], ",")
		if parts[3] == "~" {
			operator, values = "Matches", parts[4:]
		}
		var trimmed []any
		for _, value := range values {
			trimmed = append(trimmed, strings.TrimSpace(value))
		}
		require.NoError(t, err)
		require.Equal(t, map[string]any{"key": strings.TrimSpace(parts[1]), "operator": operator, "values": trimmed}, got)
	})
}

var bareValue = regexp.MustCompile(`^[!#-~]+$`)

// FuzzMatch reads back two values, which strconv quotes where they need it.
func FuzzMatch(f *testing.F) {
	f.Add("batch", "out of memory")
	f.Add(`a="b"`, "<=10")
	f.Fuzz(func(t *testing.T, first, second string) {
		_, _ = parsePin(first, nil) // Any text is read or refused.
		spell := func(value string) string {
			if bareValue.MatchString(value) {
				return value
			}
			return strconv.Quote(value)
		}
		got, err := parsePin("a="+spell(first)+" tasks<=10  b c="+spell(second), nil)
		require.NoError(t, err)
		require.Equal(t, []any{map[string]any{"match": map[string]any{"a": first, "tasks": "<=10", "b c": second}}}, got)
	})
}
