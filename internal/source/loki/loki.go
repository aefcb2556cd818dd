// Package loki fetches log lines from Grafana Loki.
package loki

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"tracegate.dev/tracegate/api/v1alpha1"
	"tracegate.dev/tracegate/internal/problem"
	"tracegate.dev/tracegate/internal/source"
	"tracegate.dev/tracegate/internal/source/search"
)

const (
	defaultLimit = 5000
	longestRange = 721 * time.Hour
	queryPath    = "loki/api/v1/query_range"
)

type fetcher struct {
	search.Server
	limit int
	query string
}

// Fetch returns the entries in the query's range. Its equalities are not used: a line that
// meets them brings in its trace's other lines, from any stream.
func Fetch(ctx context.Context, spec v1alpha1.LokiSource, query source.Query, mounts source.Mounts, spool *source.Spool) (*Entries, error) {
	server, err := search.Connect(mounts, spec.Service, "Loki", search.GrafanaTenant)
	if err != nil {
		return nil, err
	}
	f := &fetcher{Server: server, limit: int(cmp.Or(spec.Limit, defaultLimit)), query: spec.Query}
	length := min(longestRange, max(time.Minute, query.To.Sub(query.From)/source.Parallel))
	entries := &Entries{}
	entries.Lines, err = f.OrEmpty(search.Collect(spool, f.Name, func(lines *search.Store) (err error) {
		entries.objects, err = search.Collect(spool, f.Name, func(objects *search.Store) error {
			return search.Each(ctx, search.Range{From: query.From, To: query.To}.Cut(length), func(ctx context.Context, part search.Range) error {
				return f.pageThrough(ctx, part, func(page []entry) error {
					return cmp.Or(addLines(lines, page), entries.addObjects(objects, page))
				})
			})
		})
		return err
	}))
	return entries, err
}

// pageThrough leaves the newest entries of a full page to the next, since more may share their time.
// Where pages are too large in bytes, it asks for fewer entries.
func (f *fetcher) pageThrough(ctx context.Context, part search.Range, add func([]entry) error) error {
	for limit := f.limit; ; {
		page, isFull, err := f.page(ctx, part, limit)
		if limit > 1 && isTooLarge(err) {
			limit /= 2
			continue
		}
		if err != nil || len(page) == 0 {
			return err
		}
		if !isFull {
			return add(page)
		}
		newest := page[len(page)-1].time
		older := page[:slices.IndexFunc(page, func(e entry) bool { return e.time == newest })]
		if len(older) == 0 {
			return problem.New(problem.LimitExceeded,
				"Loki has %d lines or more at %s, which no query can page through; raise spec.source.loki.limit and Loki's max_entries_limit_per_query, or narrow the query.",
				limit, moment(newest))
		}
		if err := add(older); err != nil {
			return err
		}
		part.From = time.Unix(0, newest)
	}
}

// isTooLarge also knows a page that does not fit a gRPC message between two parts of Loki.
func isTooLarge(err error) bool {
	return errors.Is(err, search.ErrTooLarge) || search.Status(err) == http.StatusRequestEntityTooLarge || search.Says(err, "message larger than max")
}

// page returns the first entries of a range, in order of time, then of stream.
func (f *fetcher) page(ctx context.Context, part search.Range, limit int) (entries []entry, isFull bool, err error) {
	var reply struct {
		Status string
		Data   struct {
			ResultType string
			Result     json.RawMessage
		}
	}
	from, to := part.From.UnixNano(), part.To.UnixNano()
	err = f.Decode(ctx, queryPath, url.Values{
		"query": {f.query}, "limit": {strconv.Itoa(limit)}, "direction": {"forward"},
		"start": {strconv.FormatInt(from, 10)}, "end": {strconv.FormatInt(to, 10)},
	}, &reply)
	if err != nil {
		return nil, false, err
	}
	if reply.Status == "success" && reply.Data.ResultType != "streams" {
		return nil, false, problem.New(problem.InvalidSpec,
			`The query gives numbers, not lines; set spec.source.loki.query to a log query, such as {app="cart"}.`)
	}
	if entries, err = parseStreams(reply.Data.Result); err != nil || reply.Status != "success" {
		return nil, false, f.Foreign(queryPath)
	}
	isFull = len(entries) >= limit
	entries = slices.DeleteFunc(entries, func(e entry) bool { return e.time < from || e.time >= to })
	if isFull && len(entries) == 0 {
		return nil, false, f.Foreign(queryPath)
	}
	slices.SortStableFunc(entries, func(a, b entry) int {
		return cmp.Or(cmp.Compare(a.time, b.time), strings.Compare(a.stream.members, b.stream.members))
	})
	return entries, isFull, nil
}

func parseStreams(text []byte) (entries []entry, err error) {
	var results []struct {
		Stream map[string]string
		Values [][2]string
	}
	if err := json.Unmarshal(text, &results); err != nil {
		return nil, err
	}
	for _, result := range results {
		stream := newStream(result.Stream)
		for _, value := range result.Values {
			nanoseconds, err := strconv.ParseInt(value[0], 10, 64)
			if err != nil {
				return nil, err
			}
			entries = append(entries, entry{time: nanoseconds, stream: stream, line: strings.TrimRight(value[1], "\r\n")})
		}
	}
	return entries, nil
}
