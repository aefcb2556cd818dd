// Package jaeger fetches traces through version 3 of Jaeger's HTTP API.
package jaeger

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"sync/atomic"
	"time"

	"tracegate.dev/tracegate/api/v1alpha1"
	"tracegate.dev/tracegate/internal/format"
	"tracegate.dev/tracegate/internal/problem"
	"tracegate.dev/tracegate/internal/source"
	"tracegate.dev/tracegate/internal/source/access"
	"tracegate.dev/tracegate/internal/source/search"
)

const (
	defaultLimit = 500
	tracesPath   = "api/v3/traces"
	// On Cassandra, Jaeger stops after this many spans for each trace asked for, however few traces they make.
	indexRowsATrace = 3
	// On Cassandra, Jaeger leaves out a trace that it fails to read, so a full reply may be short by one in this many.
	unreadShare = 10
	noMatch     = "No traces found"
)

// ownServices are the names under which Jaeger traces itself, and so our searches.
var ownServices = []string{"jaeger", "jaeger-query", "jaeger-all-in-one"}

type fetcher struct {
	search.Server
	limit int
	store *search.Store
	// attributes is a JSON object, or empty. Old servers refuse it, and most others ignore it.
	attributes        string
	refusesAttributes atomic.Bool
}

// Fetch returns the traces with a span that starts in the query's range, as OTLP.
func Fetch(ctx context.Context, spec v1alpha1.JaegerSource, query source.Query, mounts source.Mounts, spool *source.Spool) ([]source.File, error) {
	server, err := search.Connect(mounts, spec.Service, "Jaeger", "X-Tenant")
	if err != nil {
		return nil, err
	}
	f := &fetcher{Server: server, limit: int(cmp.Or(spec.Limit, defaultLimit))}
	wanted := search.Attributes(query)
	services, err := f.services(ctx, spec.ServiceName, wanted[search.ServiceKey])
	if err != nil {
		return nil, err
	}
	// Jaeger wants the service and the attributes on one span, and select may mean a span of another service.
	if spec.ServiceName == "" || slices.Equal(services, wanted[search.ServiceKey]) {
		f.attributes = oneAttribute(wanted)
	}
	var parts []search.Part
	slice := search.Range{From: query.From, To: query.To}.Widen(time.Millisecond).Slice(query.Part(), time.Millisecond)
	for _, service := range services {
		parts = append(parts, search.Part{Range: slice, Subject: service})
	}
	return f.OrEmpty(search.CollectTraces(ctx, query, &slice, spool, f.Name, func(store *search.Store) error {
		f.store = store
		return search.Splitter{Step: time.Millisecond, Ask: f.ask, Stuck: f.stuck}.Cover(ctx, parts)
	}))
}

func (f *fetcher) services(ctx context.Context, named string, selected []string) ([]string, error) {
	switch {
	case named != "":
		return []string{named}, nil
	case len(selected) > 0:
		return selected, nil
	}
	var reply struct{ Services []string }
	err := f.Decode(ctx, "api/v3/services", nil, &reply)
	return slices.DeleteFunc(reply.Services, func(service string) bool { return slices.Contains(ownServices, service) }), err
}

// oneAttribute returns the narrowest that has a single value, since Jaeger has no "or". Given two, its Cassandra
// store cuts the matches of each at the limit and returns what they share: a short reply that looks whole.
func oneAttribute(wanted map[string][]string) string {
	for _, key := range search.TextAttributes {
		if values := wanted[key]; len(values) == 1 && key != search.ServiceKey {
			text, _ := json.Marshal(map[string]string{key: values[0]}) // Text cannot fail.
			return string(text)
		}
	}
	return ""
}

func (f *fetcher) ask(ctx context.Context, part search.Part) (isWhole bool, err error) {
	body, err := f.find(ctx, part)
	if errors.Is(err, search.ErrTooLarge) {
		return false, nil
	} else if err != nil {
		return false, err
	}
	traces, err := f.parse(body)
	spans := 0
	for _, trace := range traces {
		spans += trace.SpansIn(part)
	}
	if err != nil || len(traces) >= f.limit-f.limit/unreadShare || spans >= indexRowsATrace*f.limit {
		return false, err
	}
	for _, trace := range traces {
		if !trace.HasService(part.Subject) {
			continue
		}
		if err := f.store.Add(trace.Record()); err != nil {
			return false, err
		}
	}
	return true, nil
}

func (f *fetcher) stuck(part search.Part) error {
	return problem.New(problem.LimitExceeded,
		"Jaeger has more of %.60q in the millisecond %s than fits a reply of %d traces or %d MiB; raise spec.source.jaeger.limit, or sample fewer traces.",
		part.Subject, part.Range, f.limit, search.MaxReply>>20)
}

// find returns nothing where there is no match.
func (f *fetcher) find(ctx context.Context, part search.Part) ([]byte, error) {
	query := url.Values{
		"query.service_name": {part.Subject}, "query.num_traces": {strconv.Itoa(f.limit)}, "query.raw_traces": {"true"},
		// Some stores exclude both ends.
		"query.start_time_min": {part.From.Add(-time.Microsecond).UTC().Format(time.RFC3339Nano)},
		"query.start_time_max": {part.To.Add(time.Microsecond).UTC().Format(time.RFC3339Nano)},
	}
	if f.attributes != "" && !f.refusesAttributes.Load() {
		query.Set("query.attributes", f.attributes)
	}
	body, err := f.Read(ctx, tracesPath, query)
	switch answer, isAnswer := errors.AsType[*access.StatusError](err); {
	case isAnswer && answer.Code == http.StatusBadRequest && query.Has("query.attributes"):
		f.refusesAttributes.Store(true)
		return f.find(ctx, part)
	case isAnswer && answer.Code == http.StatusNotFound:
		var reply struct{ Error *failure }
		if json.Unmarshal([]byte(answer.Body), &reply) != nil || reply.Error == nil || reply.Error.HTTPCode != http.StatusNotFound {
			return nil, f.Foreign(tracesPath)
		}
		if reply.Error.Message != noMatch { // A store that has lost one of the traces gives 404 too.
			return nil, f.brokeOff(reply.Error)
		}
		return nil, nil
	}
	return body, err
}

type failure struct {
	HTTPCode int
	Message  string
}

func (f *fetcher) brokeOff(cause *failure) error {
	return problem.New(problem.SourceUnavailable,
		"Jaeger at %s broke off its reply (%s); the run is repeated, so if this persists, check its storage.", f.Name, f.Quote(cause.Message))
}

// parse reads one message with all traces or, from old servers, one for each.
func (f *fetcher) parse(body []byte) ([]search.Trace, error) {
	if format.JaegerCutNotice.Match(body) {
		return nil, problem.New(problem.SourceRefused,
			"Jaeger at %s gives only the first spans of a trace; raise its max_trace_size, so that traces are whole.", f.Name)
	}
	reply, err := format.ReadRawReply(body)
	if err != nil {
		return nil, f.Foreign(tracesPath)
	}
	for _, message := range reply.Objects {
		var broken *failure
		switch text := message["error"]; {
		case text != nil && json.Unmarshal(text, &broken) != nil, broken == nil && !bytes.HasPrefix(message["result"], []byte("{")):
			return nil, f.Foreign(tracesPath)
		case broken != nil:
			return nil, f.brokeOff(broken)
		}
	}
	traces, err := search.Group(reply.Spans)
	if err != nil {
		return nil, f.Foreign(tracesPath)
	}
	return traces, nil
}
