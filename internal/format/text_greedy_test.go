package format

import (
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestAGreedyMatchIsThatOfPackageRegexp(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	some := func(most int, pieces ...string) string {
		var text strings.Builder
		for range 1 + random.IntN(most) {
			text.WriteString(pieces[random.IntN(len(pieces))])
		}
		return text.String()
	}
	matched := 0
	for range 4000 {
		parts := []string{some(1, "", "^", "^", "(?i)", "(?U)")}
		for range 1 + random.IntN(3) {
			part := some(1, `\S`, `\w`, `\d`, ".", "a", "A", " ", "é", `[^a]`, `[^é]`, `\pL`, "(?:a|b1)", "(?:ab)", "(a)") +
				some(1, "", "*", "+", "+", "?", "*?", "{2}", "{2,}", "{0,2}")
			parts = append(parts, some(1, part, "("+part+")", "("+part+")"))
		}
		expression := regexp.MustCompile(strings.Join(parts, "") + some(1, "", "", "$"))
		greedy, got := newGreedyPattern(expression.String()), make([]int, 2*expression.NumSubexp()+2)
		for range 30 {
			if line := []byte(some(6, "a", "a", "A", "b", "1", " ", "é", "語", "\xff")); greedy.match(line, got) {
				want := expression.FindSubmatchIndex(line)
				require.NotNil(t, want, "%s on %q", expression, line)
				require.Equal(t, want[2:], got[2:], "%s on %q", expression, line)
				matched++
			}
		}
	}
	require.Greater(t, matched, 3000)
}
