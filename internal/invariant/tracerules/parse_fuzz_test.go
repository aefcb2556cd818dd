package tracerules

import (
	"go/constant"
	"go/token"
	"go/types"
	"hash/crc32"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

var (
	writtenCount = regexp.MustCompile(`count\("[a-z]*"\)`)
	goComparison = regexp.MustCompile(`^((?:[-+* ]|0\b|[1-9]\d*)+)(==?|<=|>=)((?:[-+* ]|0\b|[1-9]\d*)+)$`)
)

func someCount(event string) int64 { return int64(crc32.ChecksumIEEE([]byte(event))%1000) + 1 }

// FuzzRule checks that a rule reads back from its own sentence, and a formula against Go's arithmetic.
func FuzzRule(f *testing.F) {
	for _, text := range []string{
		` 'Pay' is ALWAYS followed by “Ship”.`, `"b\n" and "a" come together`, `no new event occurs`, `count("a") = 3 if present`,
		`count("b") - 1 <= count("a")+ 2 * count("a")`, `3 >= count("a") - count("b") + 7`,
		`999999 * count("a") + count("a") = 1`, `count("a") = 999999999 + 1`, // sums with more digits than a term may have
	} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		rule, err := Parse(text)
		if err != nil {
			return
		}
		require.Equal(t, rule, mustParse(t, rule.String()))
		parts := goComparison.FindStringSubmatch(writtenCount.ReplaceAllStringFunc(text, func(count string) string {
			return " " + strconv.FormatInt(someCount(strings.Split(count, `"`)[1]), 10) + " "
		}))
		if parts == nil {
			return
		}
		value, err := types.Eval(token.NewFileSet(), nil, token.NoPos, parts[1]+"-("+parts[3]+")")
		if err != nil {
			return // Go wants a star after a factor.
		}
		want, _ := constant.Int64Val(value.Value)
		got := -rule.Constant
		for _, term := range rule.Terms {
			got += term.Factor * someCount(term.Event)
		}
		if rule.Relation == Equal {
			got, want = max(got, -got), max(want, -want)
		} else if string(rule.Relation) != parts[2] {
			got = -got
		}
		require.Equal(t, want, got)
	})
}
