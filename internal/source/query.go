package source

import (
	"time"

	"tracegate.dev/tracegate/internal/shard"
)

// Query says what a run needs, so that a remote source can fetch less. It may
// fetch more, since everything is filtered again on arrival.
type Query struct {
	// From lies a margin before the window, so that traces cut by its edge show as such.
	// It is zero where there is no window.
	From time.Time
	// To is now, so that traces still going on show as such.
	To time.Time
	// Equal holds, by column, the values of which every selected row has one, on both sides of a check.
	// A trace without such a row may be left out. Of any other trace, all rows are needed.
	Equal map[string][]string
	// Shards, if set, share the reading, so a source may put off a download until a file is opened.
	Shards shard.Group
	// WholeTraces says that the run takes a server's traces as they are, so each shard may fetch only its own.
	WholeTraces bool
}

// Part returns the share of a server's traces that this process fetches.
func (q Query) Part() shard.Part {
	if !q.WholeTraces {
		return shard.Part{}
	}
	return shard.PartOf(q.Shards)
}
