package format

import (
	"bytes"
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// Editors save whole files without a last line end, so that alone shows no cut. The lines above tell the two apart.

const (
	// evidenceSize is how much text above the last line is looked at.
	evidenceSize = 256 << 10
	// enoughValues show what is usual.
	enoughValues = 30

	cutLine = "the last line has no line end and is shorter than those like it, so the file seems cut short; " +
		"copy it again, or end the line if it is whole"
)

// lineEnder is a syntax in which the start of a line may read as a whole one.
type lineEnder interface {
	// endsEarly says whether the last of some lines, which has no line end, seems to be a part of one.
	endsEarly(lines []string) bool
}

// checkLastLine takes each chunk of a file that is not live.
func (r *Reader) checkLastLine(data []byte) error {
	syntax, ok := r.syntax.(lineEnder)
	if !ok || r.live {
		return nil
	}
	if !r.ended { // The last chunk may have few lines.
		r.above = append(r.above[:0], lastLines(data, headSize/4)...)
		return nil
	}
	start := lastIndex(data, '\n') + 1
	if last := data[start:]; len(trim(last)) == 0 || last[len(last)-1] == '\r' {
		return nil
	}
	text := string(slices.Concat(r.above, lastLines(data[:start], evidenceSize), data[start:]))
	// Half a character of UTF-16 has become the replacement character.
	lines := strings.FieldsFunc(strings.TrimSuffix(text, "\uFFFD"), func(c rune) bool { return c == '\n' || c == '\r' })
	if len(lines) > 1 && syntax.endsEarly(lines) {
		return errorAt(r.line+countLines(data), cutLine)
	}
	return nil
}

// lastLines returns the whole lines within so many bytes of the end.
func lastLines(data []byte, size int) []byte {
	if len(data) > size {
		_, data, _ = bytes.Cut(data[len(data)-size:], []byte{'\n'})
	}
	return data
}

func (t *table) endsEarly(lines []string) bool {
	return !strings.HasSuffix(lines[len(lines)-1], `"`) && lastFieldEndsEarly(lines, t.separator)
}

func lastFieldEndsEarly(lines []string, separator byte) bool {
	return lastValueEndsEarly(lines, func(line string) string {
		return strings.TrimSpace(line[strings.LastIndexByte(line, separator)+1:])
	})
}

func (sequences) endsEarly(lines []string) bool {
	events := func(line string) string {
		_, events, _ := splitSequence([]byte(line))
		return string(events)
	}
	var words []string
	withID := 0
	for _, line := range lines {
		if words = append(words, strings.Fields(events(line))...); strings.ContainsAny(line, ",;\t") {
			withID++
		}
	}
	last := strings.TrimSpace(lines[len(lines)-1])
	endsInID := withID >= enoughValues && withID == len(lines)-1 && !strings.ContainsAny(last, ",;\t #")
	return endsInID || lastValueEndsEarly(lines, events) || len(words) > 1 && lastValueEndsEarly(words, strings.TrimSpace)
}

var wordWithDigit = regexp.MustCompile(`[[:alnum:]]*\d[[:alnum:]:.,/+-]*`)

// endsEarly compares whole lines, but for their times, ids and amounts.
func (textLog) endsEarly(lines []string) bool {
	return lastValueEndsEarly(lines, func(line string) string { return wordWithDigit.ReplaceAllLiteralString(strings.TrimSpace(line), "0") })
}

// lastValueEndsEarly wants a new value that stops inside a known word, or starts a known value where
// new ones are rare, or is shorter than ids or times that all have one width. Among amounts, 12 after 123 is no sign.
func lastValueEndsEarly(lines []string, valueOf func(line string) string) bool {
	earlier, last := lines[:len(lines)-1], valueOf(lines[len(lines)-1])
	counts, widths, single := map[string]int{}, map[int]bool{}, 0
	for _, line := range earlier {
		counts[valueOf(line)]++
	}
	if counts[last] > 0 {
		return false
	}
	for value, count := range counts {
		if widths[len(value)] = true; count == 1 {
			single++
		}
	}
	isKnown, newIsRare := len(earlier) >= enoughValues, 10*single <= len(earlier)
	return slices.ContainsFunc(slices.Collect(maps.Keys(counts)), func(value string) bool {
		if !strings.HasPrefix(value, last) {
			return isKnown && len(counts) >= enoughValues && len(widths) == 1 && len(value) > len(last)
		}
		inWord := last != "" && unicode.IsLetter(rune(last[len(last)-1])) && unicode.IsLower(rune(value[len(last)]))
		return inWord || isKnown && (newIsRare || len(widths) == 1)
	})
}
