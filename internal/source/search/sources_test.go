package search_test

import (
	"encoding/pem"
	"fmt"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"net/url"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/fstest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tracegate.dev/tracegate/api/v1alpha1"
	"tracegate.dev/tracegate/internal/analysis"
	"tracegate.dev/tracegate/internal/manifest"
	"tracegate.dev/tracegate/internal/problem"
)

// mounted is the keys of every volume, ConfigMap and Secret.
type mounted map[string]string

func (m mounted) Volume(string) (fs.FS, error) {
	files := fstest.MapFS{}
	for name, text := range m {
		files[name] = &fstest.MapFile{Data: []byte(text)}
	}
	return files, nil
}
func (m mounted) ConfigMap(name string) (fs.FS, error) { return m.Volume(name) }
func (m mounted) Secret(name string) (fs.FS, error)    { return m.Volume(name) }

const (
	onVolume = "source: {volume: {claimName: c, paths: [file]}}, window: 1h"

	profile = ""
	rollout = "select: [{key: k8s.pod.name, values: [cart-v2]}], baseline: {select: [{key: k8s.pod.name, values: [cart-v1]}]}"
	oneSide = "select: [{key: k8s.pod.name, values: [cart-v1]}]"
)

// newRequest takes the insides of YAML flow mappings: a TraceLog's spec, and that of a check on it, if any.
func newRequest(t *testing.T, log, check string) analysis.Request {
	t.Helper()
	text := "apiVersion: tracegate.dev/v1alpha1\nkind: TraceLog\nmetadata: {name: log}\nspec: {" + log + "}"
	if check != profile {
		text += "\n---\napiVersion: tracegate.dev/v1alpha1\nkind: ConfidenceCheck\nmetadata: {name: check}\nspec: {traceLogRef: {name: log}, " + check + "}"
	}
	set, err := manifest.Load([]string{"-"}, strings.NewReader(text))
	require.NoError(t, err)
	request, err := analysis.NewRequest(set.Resources[len(set.Resources)-1], func(string) *v1alpha1.TraceLog { return set.Resources[0].(*v1alpha1.TraceLog) })
	require.NoError(t, err)
	return request
}

func run(t *testing.T, mounts mounted, log, check string) (*analysis.Result, error) {
	t.Helper()
	return analysis.Run(t.Context(), newRequest(t, log, check), analysis.Environment{Mounts: mounts, Now: now})
}

func mustRun(t *testing.T, mounts mounted, log, check string) *analysis.Result {
	t.Helper()
	result, err := run(t, mounts, log, check)
	require.NoError(t, err)
	return result
}

func serve(t *testing.T, handler http.Handler) string {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return server.URL
}

// from returns the spec of a log with one source.
func from(kind, address, more string) string {
	if kind == "loki" && !strings.Contains(more, "query:") {
		more = `query: '{app="shop"}', ` + more
	}
	return fmt.Sprintf("source: {%s: {url: %q, %s}}", kind, address, more)
}

func requireProblem(t *testing.T, err error, reason, words string) {
	t.Helper()
	var cause *problem.Error
	require.ErrorAs(t, err, &cause)
	require.Equal(t, reason, cause.Reason, cause.Message)
	require.Contains(t, cause.Message, words)
}

// requireSameAsFile takes a file of traffic(count).
func requireSameAsFile(t *testing.T, count int, file, log string) {
	t.Helper()
	want, got := mustRun(t, mounted{"file": file}, onVolume, profile).Profile, mustRun(t, nil, log, profile).Profile
	require.EqualValues(t, count, got.Traces, "those across the edges do not count")
	require.Equal(t, []any{want.Events, want.DistinctEvents, want.From, want.To}, []any{got.Events, got.DistinctEvents, got.From, got.To})
	require.Zero(t, got.Skipped["duplicateSpan"])
	require.Equal(t, got.Digest, mustRun(t, nil, log, profile).Profile.Digest, "the order of replies must not matter")
	for _, check := range []string{rollout, oneSide} {
		want, got := mustRun(t, mounted{"file": file}, onVolume, check), mustRun(t, nil, log, check)
		if check == rollout {
			sharded(t, log, check).RequireSame(t, 3)
		}
		require.EqualValues(t, count/2, *got.Evidence.Traces)
		require.Equal(t, check == rollout, len(got.Evidence.Findings) > 0)
		want.Digests, got.Digests = nil, nil
		require.Equal(t, want, got)
	}
}

func TestEachSourceAgreesWithAFile(t *testing.T) {
	const count = 120
	traces := traffic(count)
	spans := otlpFile(t, traces)
	entries, lines := logged(traces)
	for name, c := range map[string]struct {
		kind, more, file string
		server           http.Handler
	}{
		"Jaeger":                    {"jaeger", "", spans, fakeJaeger{traces: traces}.handler()},
		"Jaeger in many replies":    {"jaeger", "limit: 10", spans, fakeJaeger{traces: traces}.handler()},
		"Jaeger by another service": {"jaeger", "limit: 10, service: front", spans, fakeJaeger{traces: traces}.handler()},
		"Jaeger on Cassandra":       {"jaeger", "limit: 10, service: cart", spans, fakeJaeger{traces: traces, onCassandra: true}.handler()},
		"Jaeger that skips a trace": {"jaeger", "limit: 10, service: front", spans, fakeJaeger{traces: traces, skipsWhenFull: true}.handler()},
		"Tempo that prunes":         {"tempo", "", spans, fakeTempo{traces: traces, prunes: true}.handler()},
		"Tempo with short ranges":   {"tempo", "", spans, fakeTempo{traces: traces, maxDuration: 20 * time.Minute}.handler()},
		"Tempo in many replies":     {"tempo", "limit: 10", spans, fakeTempo{traces: traces}.handler()},
		"Tempo by another service":  {"tempo", "service: front", spans, fakeTempo{traces: traces}.handler()},
		"old Tempo":                 {"tempo", "", spans, fakeTempo{traces: traces, isOld: true}.handler()},
		"Tempo that stops early":    {"tempo", "", spans, fakeTempo{traces: traces, givesUpOver: 10 * time.Minute}.handler()},
		"Loki":                      {"loki", "", lines, entries.handler()},
		"Loki in many pages":        {"loki", "limit: 10", lines, entries.handler()},
	} {
		t.Run(name, func(t *testing.T) { requireSameAsFile(t, count, c.file, from(c.kind, serve(t, c.server), c.more)) })
	}
}

func fakes(traces [][]span) map[string]http.Handler {
	entries, _ := logged(traces)
	return map[string]http.Handler{"jaeger": fakeJaeger{traces: traces}.handler(), "tempo": fakeTempo{traces: traces}.handler(), "loki": entries.handler()}
}

func TestWindowLongerThanAServerAllows(t *testing.T) {
	for kind, server := range fakes(traffic(10)) {
		require.EqualValues(t, 11, mustRun(t, nil, from(kind, serve(t, server), "")+", window: 9000h", profile).Profile.Traces, kind)
	}
}

func TestCredentialsAuthorityAndTenant(t *testing.T) {
	for kind, fake := range fakes(traffic(4)) {
		header := map[bool]string{true: "X-Tenant", false: "X-Scope-OrgID"}[kind == "jaeger"]
		server := httptest.NewTLSServer(http.StripPrefix("/below", http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if r.Header.Get("Authorization") != "Bearer sesame" || r.Header.Get(header) != "shop" {
				w.WriteHeader(http.StatusUnauthorized)
				return
			}
			fake.ServeHTTP(w, r)
		})))
		t.Cleanup(server.Close)
		mounts := mounted{"token": "sesame", "ca.crt": string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: server.Certificate().Raw}))}
		log := from(kind, server.URL+"/below/", "tenant: shop, secretRef: {name: s}, ca: {configMapName: c}")
		require.EqualValues(t, 4, mustRun(t, mounts, log, profile).Profile.Traces, kind)
	}
}

func TestFailingServerGivesItsCause(t *testing.T) {
	answering := func(status int, body string) string {
		return serve(t, http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { http.Error(w, body, status) }))
	}
	hangsUp := serve(t, http.HandlerFunc(func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }))
	slow := serve(t, http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() }))
	var group sync.WaitGroup
	defer group.Wait()
	for kind, empty := range fakes(nil) {
		more := map[string]string{"jaeger": "service: cart, "}[kind]
		for name, c := range map[string]struct{ address, more, reason, words string }{
			"down":       {hangsUp, "", problem.SourceUnavailable, "Cannot fetch"},
			"overloaded": {answering(http.StatusServiceUnavailable, "busy"), "", problem.SourceUnavailable, "busy"},
			"slow":       {slow, "timeout: 100ms", problem.SourceTimedOut, "silent"},
			"refusing":   {answering(http.StatusForbidden, ""), "", problem.SourceRefused, "403"},
			"empty":      {serve(t, empty), "", problem.SourceEmpty, "nothing that matches"},
			"wrong path": {answering(http.StatusNotFound, "404 page not found"), "", problem.SourceRefused, "set url"},
			"a web page": {answering(http.StatusOK, "<html>"), "", problem.SourceRefused, "set url"},
		} {
			group.Go(func() { // Most only wait, so more run at once than t.Parallel allows.
				t.Run(kind+" "+name, func(t *testing.T) {
					_, err := run(t, nil, from(kind, c.address, more+c.more), oneSide)
					requireProblem(t, err, c.reason, c.words)
				})
			})
		}
	}
}

func TestPartOfAnAnswerIsNeverTakenForAll(t *testing.T) {
	traces, burst := traffic(6), traffic(6)
	for _, trace := range burst {
		for i := range trace {
			trace[i].start, trace[i].end = now.Add(-time.Minute), now.Add(-time.Minute)
		}
	}
	saying := func(body string) http.Handler {
		return http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, body) })
	}
	some := `{"result":` + otlpFile(t, traces[1:2]) + "}\n"
	for name, c := range map[string]struct {
		kind, more    string
		server        http.Handler
		reason, words string
	}{
		"a full millisecond": {"jaeger", "limit: 4", fakes(burst)["jaeger"], problem.LimitExceeded, "jaeger.limit"},
		"a full second":      {"tempo", "limit: 4", fakes(burst)["tempo"], problem.LimitExceeded, "tempo.limit"},
		"a full nanosecond":  {"loki", "limit: 4", fakes(burst)["loki"], problem.LimitExceeded, "loki.limit"},
		"an error midway":    {"jaeger", "service: cart", saying(some + `{"error":{"message":"lost a shard"}}`), problem.SourceUnavailable, "lost a shard"},
		"a lost trace": {"jaeger", "service: cart", http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
			reply(w, http.StatusNotFound, object{"error": object{"httpCode": http.StatusNotFound, "message": "trace not found"}})
		}), problem.SourceUnavailable, "trace not found"},
		"a cut reply": {"jaeger", "service: cart", saying(some + some[:40]), problem.SourceRefused, "does not answer"},
		"a shortened trace": {
			"jaeger", "service: cart", saying(strings.Replace(some, "buy", "trace has more than 2 spans, showing first 2 spans only", 1)),
			problem.SourceRefused, "max_trace_size",
		},
		"never a whole search": {"tempo", "", fakeTempo{traces: traces, givesUpOver: 1}.handler(), problem.LimitExceeded, "stops searching early"},
		"a partial trace":      {"tempo", "", fakeTempo{traces: traces, partial: 3}.handler(), problem.SourceRefused, "03 whole"},
		"a trace too large":    {"tempo", "", fakeTempo{traces: traces, partial: 3, isOld: true}.handler(), problem.SourceRefused, "03 whole"},
		"an empty trace":       {"tempo", "", fakeTempo{traces: traces, missing: 3}.handler(), problem.SourceUnavailable, "cannot be fetched"},
		"a missing trace":      {"tempo", "", fakeTempo{traces: traces, missing: 3, isOld: true}.handler(), problem.SourceUnavailable, "cannot be fetched"},
		"numbers":              {"loki", `query: 'rate({app="shop"}[1m])'`, fakes(traces)["loki"], problem.InvalidSpec, "log query"},
		"a cut line": {
			"loki", "", fakeLoki{{now.Add(-time.Minute), nil, `{"a":1}`}, {now.Add(-time.Minute), nil, `{"a":`}}.handler(),
			problem.MalformedData, "11:59:00Z",
		},
	} {
		t.Run(name, func(t *testing.T) {
			_, err := run(t, nil, from(c.kind, serve(t, c.server), c.more), profile)
			requireProblem(t, err, c.reason, c.words)
		})
	}
}

func TestWhatIsPushedIntoQueries(t *testing.T) {
	const odd = `v"2" || \ }`
	traces := traffic(4)
	for i := range traces[1] {
		traces[1][i].version = odd
	}
	check := "select: [{key: service.name, values: [cart]}, {key: service.version, values: ['" + odd + "']}, {key: name, values: [add]}]"
	for kind, want := range map[string]url.Values{
		"jaeger": {
			"query.service_name": {"cart"}, "query.attributes": {`{"service.version":"v\"2\" || \\ }"}`},
			"query.start_time_min": {"2025-03-04T10:58:59.999999Z"},
		},
		"tempo": {
			"q":   {`{ (resource.service.name = "cart") && (.service.version = "v\"2\" || \\ }") }`},
			"end": {fmt.Sprint(now.Unix() - 30)},
		},
	} {
		fake := fakes(traces)[kind]
		address := serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if r.URL.Path == "/api/search" || r.URL.Path == "/api/v3/traces" {
				for name, values := range want {
					assert.Equal(t, values, r.URL.Query()[name])
				}
			}
			fake.ServeHTTP(w, r)
		}))
		require.EqualValues(t, 1, *mustRun(t, nil, from(kind, address, ""), check).Evidence.Traces, kind)
	}
}

func TestTwoAttributesLoseNoTraceOnCassandra(t *testing.T) {
	const check = "select: [{key: service.name, values: [cart]}, {key: service.version, values: [v2]}, {key: k8s.namespace.name, values: [shop]}]"
	log := from("jaeger", serve(t, fakeJaeger{traces: traffic(120), onCassandra: true}.handler()), "limit: 10")
	require.EqualValues(t, 60, *mustRun(t, nil, log, check).Evidence.Traces)
}

func TestLokiPagesShrinkUntilTheyFit(t *testing.T) {
	entries, _ := logged(traffic(40))
	address := serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if number(r, "limit", 0) > 10 {
			http.Error(w, "response larger than the max message size (5000000 vs 4194304)", http.StatusRequestEntityTooLarge)
			return
		}
		entries.handler().ServeHTTP(w, r)
	}))
	want := mustRun(t, nil, from("loki", serve(t, entries.handler()), ""), profile).Profile
	require.Equal(t, want.Digest, mustRun(t, nil, from("loki", address, ""), profile).Profile.Digest)
}

func TestServiceIsCheckedOnArrival(t *testing.T) {
	traces := traffic(4)
	traces[1] = traces[1][:1]
	log := from("tempo", serve(t, fakeTempo{traces: traces}.handler()), "query: '{ }', service: cart")
	require.EqualValues(t, 3, mustRun(t, nil, log, profile).Profile.Traces)
}

func TestLokiKeepsLinesOfOneMomentAcrossPages(t *testing.T) {
	var entries fakeLoki
	for i := range 90 {
		line := fmt.Sprintf(`{"trace_id":"t%d","event":"%c"}`, i/3, "cba"[i%3])
		entries = append(entries, entry{now.Add(-time.Minute + time.Duration(i/6)), map[string]string{"pod": fmt.Sprint(i / 3 % 2)}, line})
	}
	log := from("loki", serve(t, entries.handler()), "limit: 8")
	require.EqualValues(t, 90, mustRun(t, nil, log, profile).Profile.Events)
	require.Equal(t, mustRun(t, nil, from("loki", serve(t, entries.handler()), ""), "k: 2").Model, mustRun(t, nil, log, "k: 2").Model)
}

func TestLokiColumns(t *testing.T) {
	at := now.Add(-time.Minute)
	for name, c := range map[string]struct {
		entries     fakeLoki
		time, event string
	}{
		"a line's own time": {fakeLoki{{at, nil, `{"ts":"2025-03-04T11:58:00Z","trace_id":"a","msg":"go"}`}}, "ts", "msg"},
		"JSON over lines":   {fakeLoki{{at, nil, "{\n\"trace_id\":\"a\",\n\"msg\":\"go\"}\n"}, {at, nil, "a banner"}, {at, nil, "{ }"}}, "loki_time", "msg"},
		"labelled text":     {fakeLoki{{at, map[string]string{"trace_id": "a"}, "say \"go\"\n"}}, "loki_time", "message"},
		"logfmt":            {fakeLoki{{at, nil, "time=2025-03-04T11:58:00Z trace_id=a msg=go"}}, "time", "msg"},
	} {
		t.Run(name, func(t *testing.T) {
			read := mustRun(t, nil, from("loki", serve(t, c.entries.handler()), ""), profile).Profile
			require.Equal(t, []any{int64(1), c.time, []string{c.event}}, []any{read.Events, read.Fields.Time, read.Fields.Event})
		})
	}
}

func TestLokiTextKeepsItsPod(t *testing.T) {
	const count = 120
	traces := traffic(count)
	_, file := logged(traces)
	for more, layout := range map[string]string{
		"": "time=%s trace_id=t%d event=%s",
		`, pattern: '^(?P<time>\S+) \[(?P<trace>t\d+)\] (?P<event>\w+)$'`: "%s [t%d] %s",
	} {
		var entries fakeLoki
		for _, s := range slices.Concat(traces...) {
			labels := map[string]string{"pod": s.attributes()["k8s.pod.name"], "detected_level": s.name}
			entries = append(entries, entry{s.start, labels, fmt.Sprintf(layout, s.start.Format(time.RFC3339Nano), s.trace, s.name)})
		}
		log := from("loki", serve(t, entries.handler()), "limit: 50") + more
		want, got := mustRun(t, mounted{"file": file}, onVolume, rollout), mustRun(t, nil, log, rollout)
		require.EqualValues(t, count/2, *got.Evidence.Traces)
		require.Equal(t, want.Evidence, got.Evidence)
	}
}
