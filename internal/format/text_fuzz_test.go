package format

import (
	"encoding/json"
	"log/slog"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// FuzzLogfmt reads back what log/slog writes, and a value that is quoted as in JSON.
func FuzzLogfmt(f *testing.F) {
	f.Add("cart saved", `b=1 "c"\`)
	f.Add("", "é\n\x00\xff/😀")
	f.Fuzz(func(t *testing.T, first, second string) {
		var line strings.Builder
		slog.New(slog.NewTextHandler(&line, nil)).Info(first, "a", second, "b", first)
		valid := strings.ToValidUTF8(second, "")
		quoted, err := json.Marshal(valid)
		require.NoError(t, err)
		text := "c=" + strings.ReplaceAll(string(quoted), "/", `\/`) + " " + line.String()
		got, err := decode(textLog{lineSyntax: logfmt{}}, text, "msg", "a", "b", "c")
		require.NoError(t, err)
		first = strings.TrimSpace(first)
		require.Equal(t, [][]string{{first, strings.TrimSpace(second), first, strings.TrimSpace(valid)}}, valuesOf(got))
	})
}

// FuzzTextCut checks a log that is cut where a chunk ends against the whole one.
func FuzzTextCut(f *testing.F) {
	for left := range uint16(8) {
		f.Add("a=1 msg=lost it\njava.io.IOException: no\n\tat b\r\n\nCaused by: c\nnoise\n d\na=\"2\\\"\" msg=ok\n", 9*left)
	}
	f.Fuzz(func(t *testing.T, text string, left uint16) {
		log := textLog{logfmt{}, func() bool { return false }}
		length := log.cut([]byte(text[:len(text)-int(left)%(len(text)+1)]))
		want, wantErr := decode(log, text, "a", "msg")
		got, err := decodeChunks(log, []string{text[:length], text[length:]}, []string{"a", "msg"})
		if require.Equal(t, wantErr, err); err == nil {
			require.Equal(t, want, got)
		}
	})
}

// FuzzGreedyPattern checks the groups of each match against package regexp.
func FuzzGreedyPattern(f *testing.F) {
	f.Add(`^(\S+) (\d{2,4})-?(.*)$`, "é1 234-x y")
	f.Add(`(?i)a([^é]*)(\w)`, "Abc")
	f.Add(`(?U)(a+)([^ ]{2})\x{FFFD}`, "aa\xffb\ufffd")
	f.Add(`\x{D800}(a)`, "\ufffda") // half of a surrogate pair is no character
	f.Fuzz(func(t *testing.T, pattern, line string) {
		greedy := newGreedyPattern(pattern)
		if greedy == nil {
			return
		}
		expression, err := regexp.Compile(pattern)
		require.NoError(t, err)
		if got := make([]int, 2*expression.NumSubexp()+2); greedy.match([]byte(line), got) {
			want := expression.FindSubmatchIndex([]byte(line))
			require.NotNil(t, want)
			require.Equal(t, want[2:], got[2:])
		}
	})
}
