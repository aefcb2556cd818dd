package template_test

import (
	"regexp"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/require"

	"tracegate.dev/tracegate/internal/template"
)

var (
	notPlain      = regexp.MustCompile(`[^qxzé0-9_ \t\n,:(=]`)
	oneWord       = regexp.MustCompile(`^[qxzé0-9_]*$`)
	wordWithDigit = regexp.MustCompile(`[qxzé_]*\d[qxzé0-9_]*`)
	listOfMasks   = regexp.MustCompile(`\*([ ,:]*\*)+`)
)

// FuzzTemplate checks what holds for any message. Then it turns the message's letters into
// some that spell no known word, and checks the masks against regular expressions.
func FuzzTemplate(f *testing.F) {
	f.Add("sent 5.2 KB to 10.0.0.1:80, blk_1,  blk_2 (é3)")
	f.Add(`"GET http://pay:80/v2/items/17?a=b HTTP/1.1" 200 user=ann job-17-failed Jan 2 订单123`)
	f.Add("lost\n  File \"a.py\"\n\tat a.B(B.java:1)\nerror ORA-1 " + strings.Repeat("é ", 200))
	f.Fuzz(func(t *testing.T, message string) {
		got := of(message)
		require.Equal(t, "* "+got, string(template.Append([]byte("* "), []byte(message))))
		require.True(t, utf8.ValidString(got) || !utf8.ValidString(message), got)

		plain := notPlain.ReplaceAllString(message, "q")
		want := plain
		if !oneWord.MatchString(plain) {
			want = listOfMasks.ReplaceAllString(wordWithDigit.ReplaceAllString(strings.Join(strings.Fields(plain), " "), "*"), "*")
		}
		if start, _, isShortened := strings.Cut(of(plain), "… "); isShortened {
			require.True(t, len(start) < len(want) && strings.HasPrefix(want, start), start)
		} else {
			require.Equal(t, want, start)
		}
	})
}
