package main

import (
	"bytes"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"time"
)

// The servers stand in for the real ones on loopback. They answer at once, so the figures are those of tracegate alone.

const manifests = `{apiVersion: tracegate.dev/v1alpha1, kind: TraceLog, metadata: {name: log}, spec: {source: {%s}}}
---
{apiVersion: tracegate.dev/v1alpha1, kind: ConfidenceCheck, metadata: {name: check}, spec: {traceLogRef: {name: log}}}`

// serve answers each request with what answer gives, or with 404 for nil. source is that field of the TraceLog, with %s for the URL.
func serve(source string, answer func(*http.Request) []byte) input {
	var sent atomic.Int64
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body := answer(r)
		if body == nil {
			http.Error(w, `{"error":{"httpCode":404,"message":"No traces found"}}`, http.StatusNotFound)
			return
		}
		sent.Add(int64(len(body)))
		w.Header().Set("Content-Type", "application/json")
		http.ServeContent(w, r, "", time.Unix(1, 0), bytes.NewReader(body))
	}))
	return input{
		arguments: []string{"-f", "-"}, stdin: fmt.Sprintf(manifests, strings.ReplaceAll(source, "%s", server.URL)),
		bytes: func() int64 { return sent.Swap(0) }, close: server.Close,
	}
}

// serveFiles saves the log as OTLP, and serves the files by name, and under any other name a bucket's listing.
func serveFiles(data string, t traffic, tracesAFile int, source func(names []string) string) (input, error) {
	folder, err := files{encoding: otlpJSON, gzip: true, tracesAFile: tracesAFile}.save(data, t)
	if err != nil {
		return input{}, err
	}
	entries, err := os.ReadDir(folder)
	var names []string
	listing := []byte("<ListBucketResult>")
	for _, entry := range entries {
		names = append(names, entry.Name())
		listing = fmt.Appendf(listing, "<Contents><Key>%s</Key><Size>1</Size></Contents>", entry.Name())
	}
	listing = append(listing, "</ListBucketResult>"...)
	return serve(source(names), func(r *http.Request) []byte {
		if content, err := os.ReadFile(filepath.Join(folder, path.Base(r.URL.Path))); err == nil {
			return content
		}
		return listing
	}), err
}

func s3Source(data string, t traffic) (input, error) {
	return serveFiles(data, t, 100, func([]string) string { return `s3: {endpoint: "%s", bucket: traces, region: us-east-1}` })
}

func httpSource(data string, t traffic) (input, error) {
	return serveFiles(data, t, t.traces()/4+1, func(names []string) string {
		return `http: {urls: ["%s/` + strings.Join(names, `", "%s/`) + `"]}`
	})
}

// recent moves a log into the last hour, which is what a search reads.
func recent(t traffic) traffic {
	t.start = time.Now().Add(-period - 15*time.Minute).Truncate(time.Second)
	return t
}

func number(r *http.Request, name string) int64 {
	value, _ := strconv.ParseInt(r.FormValue(name), 10, 64)
	return value
}

// search returns the first traces with a span that starts in a range, of a service unless that is empty.
func (t traffic) search(from, to time.Time, service string, limit int64, each func([]byte, []span) []byte) []byte {
	var found []byte
	for spans := range t.near(from, to) {
		if slices.ContainsFunc(spans, func(s span) bool {
			return (service == "" || s.service == service) && !s.start.Before(from) && !s.start.After(to)
		}) {
			found = append(each(found, spans), ',')
			if limit--; limit == 0 {
				break
			}
		}
	}
	return bytes.TrimSuffix(found, []byte(","))
}

func jaegerSource(_ string, t traffic) (input, error) {
	t = recent(t)
	// Every trace starts at the first service.
	return serve(`jaeger: {url: "%s", service: `+services[0]+`}`, func(r *http.Request) []byte {
		from, _ := time.Parse(time.RFC3339Nano, r.FormValue("query.start_time_min"))
		to, _ := time.Parse(time.RFC3339Nano, r.FormValue("query.start_time_max"))
		if found := t.search(from, to, r.FormValue("query.service_name"), number(r, "query.num_traces"), resourceSpans); len(found) > 0 {
			return fmt.Appendf(nil, `{"result":{"resourceSpans":[%s]}}`, found)
		}
		return nil
	}), nil
}

func tempoSource(_ string, t traffic) (input, error) {
	t = recent(t)
	return serve(`tempo: {url: "%s"}`, func(r *http.Request) []byte {
		if id, err := strconv.ParseUint(path.Base(r.URL.Path), 16, 64); err == nil {
			return fmt.Appendf(nil, `{"trace":{"resourceSpans":[%s]}}`, resourceSpans(nil, t.trace(int(uint32(id))-1)))
		}
		return fmt.Appendf(nil, `{"traces":[%s]}`, t.search(time.Unix(number(r, "start"), 0), time.Unix(number(r, "end"), 0), "", number(r, "limit"),
			func(text []byte, spans []span) []byte { return fmt.Appendf(text, `{"traceID":"%x"}`, spans[0].trace) }))
	}), nil
}

// lokiSource relies on traces that do not overlap in time.
func lokiSource(_ string, t traffic) (input, error) {
	t = recent(t)
	return serve(`loki: {url: "%s", query: '{app="shop"}'}`, func(r *http.Request) []byte {
		from, to, left := time.Unix(0, number(r, "start")), time.Unix(0, number(r, "end")), number(r, "limit")
		var values []byte
		for spans := range t.near(from, to) {
			for _, s := range spans {
				if left > 0 && !s.start.Before(from) && s.start.Before(to) {
					values = fmt.Appendf(values, `["%d","{\"trace_id\":\"%016x\",\"msg\":\"%s\"}"],`, s.start.UnixNano(), s.trace, s.message())
					left--
				}
			}
			if left == 0 {
				break
			}
		}
		return fmt.Appendf(nil, `{"status":"success","data":{"resultType":"streams","result":[{"stream":{"app":"shop"},"values":[%s]}]}}`,
			bytes.TrimSuffix(values, []byte(",")))
	}), nil
}
