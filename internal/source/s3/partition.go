package s3

import (
	"regexp"
	"slices"
	"strings"
	"time"

	"tracegate.dev/tracegate/internal/source"
)

const (
	// slack allows for clocks that differ, and for the time that an upload takes.
	slack = 15 * time.Minute
	// A writer names its folders by its own clock, which is at most this far from UTC.
	westmost, eastmost = -12 * time.Hour, 14 * time.Hour
	// longestPartitioned is the window past which one listing of everything takes the place of one an hour.
	longestPartitioned = 92 * 24 * time.Hour
)

var (
	fieldLayouts = map[string]string{"%Y": "2006", "%m": "01", "%d": "02", "%H": "15"}
	field        = regexp.MustCompile(`%[YmdH]`)
	belowHours   = regexp.MustCompile(`%[MS].*`)
)

// partitions returns the starts of the keys, below the source's prefix, that a writer in any
// time zone has used during the query's period. An event is uploaded after it has happened.
func partitions(layout string, query source.Query) (prefixes []string) {
	if query.From.IsZero() || query.To.Sub(query.From) > longestPartitioned {
		return []string{""}
	}
	layout = belowHours.ReplaceAllString(strings.TrimLeft(layout, "/"), "")
	last := query.To.Add(eastmost + slack)
	for hour := query.From.Add(westmost - slack).UTC().Truncate(time.Hour); !hour.After(last); hour = hour.Add(time.Hour) {
		prefixes = append(prefixes, field.ReplaceAllStringFunc(layout, func(field string) string { return hour.Format(fieldLayouts[field]) }))
	}
	slices.Sort(prefixes)
	return slices.Compact(prefixes)
}
