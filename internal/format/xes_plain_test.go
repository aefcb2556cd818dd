package format_test

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"tracegate.dev/tracegate/internal/format"
)

// A space in <event > leaves every event to the XML decoder.
func TestPlainEventsReadAsTheXMLDecoderReadsThem(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	pick := func(usual string, others ...string) string {
		if random.IntN(8) > 0 {
			return usual
		}
		return others[random.IntN(len(others))]
	}
	refused := 0
	for range 500 {
		parts := []string{pick("", `<?xml version="1.0" encoding="ISO-8859-1"?>`) + "<log><trace>"}
		for range 6 {
			parts = append(parts, pick("\n\t", "", "\r\n", "<!-- <event></event> -->")+"<event>"+pick("\n", "", "text")+
				`<string key="a" value="`+pick("x", " é ", "&amp;", "a\r\nb", "", ">", "<", "\xff", "\uffff", strings.Repeat("y", 5000))+`"`+
				pick("/>", " />", `><int key="a" value="nested"/></string>`, ` value2="z"/>`)+pick("", `<int key="b" value="1"/>`)+"\n</event>")
		}
		text := strings.Join(parts, "") + pick("</trace></log>", "</log>", "")
		got, _, gotErr := tableRows(strings.NewReader(text), format.Options{}, "a b")
		want, _, wantErr := tableRows(strings.NewReader(strings.ReplaceAll(text, "<event>", "<event >")), format.Options{}, "a b")
		require.Equal(t, want, got, text)
		require.Equal(t, wantErr, gotErr, text)
		if wantErr != nil {
			refused++
		}
	}
	require.InDelta(t, 150, refused, 100)
}
