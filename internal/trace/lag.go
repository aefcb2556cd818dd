package trace

import (
	"cmp"
	"regexp"
	"time"

	"tracegate.dev/tracegate/internal/format"
	"tracegate.dev/tracegate/internal/timestamp"
)

// longestJob is how long after its start a job's row may be written.
const longestJob = 7 * 24 * time.Hour

var startName = regexp.MustCompile(`start|submit|creat`)

// Lag returns how old the time of a row may seem when it has just been written.
func (l *Log) Lag() (lag time.Duration) {
	if l.Fields.Zone == nil && timestamp.LacksZone([]byte(cmp.Or(l.samples[l.Fields.Time], l.samples[l.Fields.End]))) {
		lag += timestamp.FurthestWest
	}
	if l.Shape == Table && l.Fields.End == "" && startName.MatchString(format.Key(l.Fields.Time)) {
		lag += longestJob
	}
	return lag
}
