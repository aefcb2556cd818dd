// Package wording writes numbers and users' text for messages.
package wording

import (
	"strconv"
	"strings"
	"time"

	"github.com/dustin/go-humanize"
)

// Grouped writes 12345 as 12,345.
func Grouped(count int64) string { return humanize.Comma(count) }

// Counted writes a count and its noun.
func Counted(count int64, noun string) string {
	if count != 1 {
		noun += "s"
	}
	return Grouped(count) + " " + noun
}

func threeDigits(value float64) float64 {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(value, 'g', 3, 64), 64)
	return rounded
}

// Percent writes a share with three digits.
func Percent(share float64) string {
	return strconv.FormatFloat(threeDigits(100*share), 'f', -1, 64) + "%"
}

// Rounded returns a duration of so many nanoseconds, to three digits.
func Rounded(nanos float64) time.Duration { return time.Duration(threeDigits(nanos)) }

// maxName is in bytes, and keeps status small whatever things are called.
const maxName = 120

// Clipped cuts a long name.
func Clipped(name string) string { return ClippedTo(name, maxName) }

// ClippedTo cuts a text after so many bytes, and marks the cut.
func ClippedTo(text string, bytes int) string {
	if len(text) > bytes {
		return strings.ToValidUTF8(text[:bytes], "") + "…"
	}
	return text
}

// Quoted sets a name apart from the sentence around it.
func Quoted(name string) string { return strconv.Quote(Clipped(name)) }
