// Package tempo searches Grafana Tempo, and fetches each trace that it finds.
package tempo

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"maps"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"tracegate.dev/tracegate/api/v1alpha1"
	"tracegate.dev/tracegate/internal/format"
	"tracegate.dev/tracegate/internal/problem"
	"tracegate.dev/tracegate/internal/source"
	"tracegate.dev/tracegate/internal/source/search"
)

// Lag is how far before now Tempo's search ends.
const Lag = 30 * time.Second

const (
	defaultLimit = 10_000
	longestRange = 168 * time.Hour
	searchPath   = "api/search"
	idDigits     = 32
	// rangeTooLong is the refusal of a server or tenant that allows less than longestRange.
	rangeTooLong = "range specified by start and end exceeds"
)

var isTraceID = regexp.MustCompile(`^[0-9a-fA-F]{1,32}$`).MatchString

// unpruned overrides a server or tenant that by default sums up similar spans in one.
var unpruned = url.Values{"span_pruning": {"false"}}

type fetcher struct {
	search.Server
	limit          int
	query, service string
	lacksV2        atomic.Bool

	mutex sync.Mutex
	found map[string]bool
}

// Fetch returns the traces that reach into the query's range, as OTLP.
func Fetch(ctx context.Context, spec v1alpha1.TempoSource, query source.Query, mounts source.Mounts, spool *source.Spool) ([]source.File, error) {
	server, err := search.Connect(mounts, spec.Service, "Tempo", search.GrafanaTenant)
	if err != nil {
		return nil, err
	}
	f := &fetcher{
		Server: server, limit: int(cmp.Or(spec.Limit, defaultLimit)), service: spec.ServiceName, found: map[string]bool{},
		query: cmp.Or(spec.Query, traceQL(spec.ServiceName, search.Attributes(query))),
	}
	var parts []search.Part
	for _, part := range (search.Range{From: query.From, To: query.To.Add(-Lag)}).Widen(time.Second).Cut(longestRange) {
		parts = append(parts, search.Part{Range: part})
	}
	if err := (search.Splitter{Step: time.Second, Ask: f.ask, Stuck: f.stuck}).Cover(ctx, parts); err != nil {
		return nil, err
	}
	own := slices.DeleteFunc(slices.Sorted(maps.Keys(f.found)), func(id string) bool { return !query.Part().HasKey([]byte(id)) })
	return f.OrEmpty(search.CollectTraces(ctx, query, nil, spool, f.Name, func(store *search.Store) error {
		return search.Each(ctx, own, func(ctx context.Context, id string) error {
			trace, err := f.wholeTrace(ctx, id)
			if err != nil || f.service != "" && !trace.HasService(f.service) {
				return err
			}
			return store.Add(trace.Record())
		})
	}))
}

func (f *fetcher) ask(ctx context.Context, part search.Part) (isWhole bool, err error) {
	var reply struct {
		Traces  []struct{ TraceID string }
		Metrics struct{ CompletedJobs, TotalJobs int }
	}
	err = f.Decode(ctx, searchPath, url.Values{
		"q": {f.query}, "limit": {strconv.Itoa(f.limit)}, "spss": {"1"},
		"start": {strconv.FormatInt(part.From.Unix(), 10)}, "end": {strconv.FormatInt(part.To.Unix(), 10)},
	}, &reply)
	switch {
	case errors.Is(err, search.ErrTooLarge), search.Says(err, rangeTooLong):
		return false, nil
	case err != nil, len(reply.Traces) >= f.limit, reply.Metrics.CompletedJobs < reply.Metrics.TotalJobs:
		return false, err
	}
	f.mutex.Lock()
	defer f.mutex.Unlock()
	for _, trace := range reply.Traces {
		if !isTraceID(trace.TraceID) {
			return false, f.Foreign(searchPath)
		}
		f.found[strings.Repeat("0", idDigits-len(trace.TraceID))+strings.ToLower(trace.TraceID)] = true
	}
	return true, search.CheckCount(len(f.found))
}

func (f *fetcher) stuck(part search.Part) error {
	return problem.New(problem.LimitExceeded,
		"Tempo finds %d traces or more, or stops searching early, in the one second %s; raise spec.source.tempo.limit, or narrow the search.",
		f.limit, part.Range)
}

// wholeTrace fails where it could leave a trace out: the one that is too large may be the one that shows a fault.
func (f *fetcher) wholeTrace(ctx context.Context, id string) (search.Trace, error) {
	body, err := f.readTrace(ctx, id)
	traces, state, isTempos := parseTrace(body)
	if err == nil && !isTempos {
		return nil, f.Foreign("api/traces/" + id)
	}
	switch status := search.Status(err); {
	case status == http.StatusUnprocessableEntity, errors.Is(err, search.ErrTooLarge), state != "" && state != "COMPLETE":
		return nil, problem.New(problem.SourceRefused,
			"Tempo does not give trace %s whole, or it is over %d MiB; raise Tempo's max_bytes_per_trace, or leave the trace out with spec.source.tempo.query.",
			id, search.MaxReply>>20)
	case err != nil && status != http.StatusNotFound:
		return nil, err
	case len(traces) != 1:
		return nil, problem.New(problem.SourceUnavailable,
			"Tempo's search finds trace %s, but it cannot be fetched; the run is repeated, so if this persists, check Tempo's health and retention.", id)
	}
	return traces[0], nil
}

func parseTrace(body []byte) (traces []search.Trace, status string, ok bool) {
	reply, err := format.ReadRawReply(body)
	if err != nil || len(reply.Objects) != 1 {
		return nil, "", false
	}
	if text := reply.Objects[0]["status"]; text != nil && json.Unmarshal(text, &status) != nil {
		return nil, "", false
	}
	traces, err = search.Group(reply.Spans)
	return traces, status, err == nil
}

// readTrace prefers the second version of the API, which says when a trace is partial, and never answers 404.
func (f *fetcher) readTrace(ctx context.Context, id string) ([]byte, error) {
	if !f.lacksV2.Load() {
		if body, err := f.Read(ctx, "api/v2/traces/"+id, unpruned); search.Status(err) != http.StatusNotFound {
			return body, err
		}
		f.lacksV2.Store(true)
	}
	return f.Read(ctx, "api/traces/"+id, nil)
}
