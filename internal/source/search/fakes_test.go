package search_test

import (
	"cmp"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"hash/maphash"
	"math/rand/v2"
	"net/http"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
)

// The fakes keep the limits that each service documents, and answer in a new order every time.

type object = map[string]any

func reply(w http.ResponseWriter, status int, body any) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(body) // The client may have given up.
}

func number(r *http.Request, name string, otherwise int64) int64 {
	if value, err := strconv.ParseInt(r.FormValue(name), 10, 64); err == nil {
		return value
	}
	return otherwise
}

func shuffled[T any](items []T) []T {
	items = slices.Clone(items)
	rand.Shuffle(len(items), func(i, j int) { items[i], items[j] = items[j], items[i] })
	return items
}

// anyOf returns at most limit traces with a span that matches.
func anyOf(traces [][]span, limit int64, matches func(span) bool) (found [][]span) {
	for _, trace := range shuffled(traces) {
		if int64(len(found)) < limit && slices.ContainsFunc(trace, matches) {
			found = append(found, trace)
		}
	}
	return found
}

// fakeJaeger is Jaeger 2: one merged reply, 404 for no match, and from 2.19 a search by attributes.
type fakeJaeger struct {
	traces [][]span
	// onCassandra reads three rows of each attribute's index of spans for each trace that is asked for, and excludes both ends of a range.
	onCassandra bool
	// skipsWhenFull fails to read one trace of a full reply, and leaves it out, as the Cassandra store does.
	skipsWhenFull bool
}

func (f fakeJaeger) handler() http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /api/v3/services", func(w http.ResponseWriter, _ *http.Request) {
		reply(w, http.StatusOK, object{"services": shuffled([]string{"front", "cart", "jaeger"})})
	})
	mux.HandleFunc("GET /api/v3/traces", f.search)
	return mux
}

func (f fakeJaeger) search(w http.ResponseWriter, r *http.Request) {
	fail := func(status int, message string) {
		reply(w, status, object{"error": object{"httpCode": status, "message": message}})
	}
	from, badFrom := time.Parse(time.RFC3339Nano, r.FormValue("query.start_time_min"))
	to, badTo := time.Parse(time.RFC3339Nano, r.FormValue("query.start_time_max"))
	var wanted map[string]string
	if err := cmp.Or(badFrom, badTo, json.Unmarshal([]byte(cmp.Or(r.FormValue("query.attributes"), "{}")), &wanted)); err != nil {
		fail(http.StatusBadRequest, err.Error())
		return
	}
	if f.onCassandra {
		from, to = from.Add(time.Microsecond), to.Add(-time.Microsecond)
	}
	limit := number(r, "query.num_traces", 0)
	if limit == 0 {
		fail(http.StatusInternalServerError, "search depth must be greater than 0")
		return
	}
	having := func(attributes map[string]string) func(span) bool {
		return func(s span) bool {
			for key, value := range attributes {
				if s.attributes()[key] != value {
					return false
				}
			}
			return s.service == r.FormValue("query.service_name") && !s.start.Before(from) && !s.start.After(to)
		}
	}
	traces := f.traces
	if f.onCassandra {
		indexes := []map[string]string{nil}
		if len(wanted) > 0 {
			indexes = nil
		}
		for key, value := range wanted {
			indexes = append(indexes, map[string]string{key: value})
		}
		for _, index := range indexes {
			read := f.firstRows(3*limit, having(index))
			traces = slices.DeleteFunc(slices.Clone(traces), func(trace []span) bool { return !read[trace[0].trace] })
		}
	}
	traces = anyOf(traces, limit, having(wanted))
	if f.skipsWhenFull && int64(len(traces)) == limit {
		traces = traces[1:]
	}
	spans := slices.Concat(traces...)
	if len(spans) == 0 {
		fail(http.StatusNotFound, "No traces found")
		return
	}
	reply(w, http.StatusOK, object{"result": object{"resourceSpans": resourceSpans(shuffled(spans), hexID)}})
}

// firstRows returns the traces of the first spans that match.
func (f fakeJaeger) firstRows(rows int64, matches func(span) bool) map[uint64]bool {
	traces := map[uint64]bool{}
	for _, s := range slices.Concat(f.traces...) {
		if rows > 0 && matches(s) {
			traces[s.trace], rows = true, rows-1
		}
	}
	return traces
}

type fakeTempo struct {
	traces [][]span
	// isOld has no second version of the API.
	isOld bool
	// partial and missing are the numbers of traces that search finds, and that are not to be had whole.
	partial, missing uint64
	// givesUpOver is the length of range over which a search stops early.
	givesUpOver time.Duration
	// maxDuration is the longest range, if not the default.
	maxDuration time.Duration
	// prunes has span_pruning_enabled_by_default.
	prunes bool
}

func (f fakeTempo) handler() http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /api/search", f.search)
	mux.HandleFunc("GET /api/traces/{id}", func(w http.ResponseWriter, r *http.Request) {
		switch id, batches := f.find(r); id {
		case f.partial:
			http.Error(w, "trace exceeds max size", http.StatusUnprocessableEntity)
		case f.missing:
			w.WriteHeader(http.StatusNotFound)
		default:
			reply(w, http.StatusOK, object{"batches": batches})
		}
	})
	if f.isOld {
		return mux
	}
	mux.HandleFunc("GET /api/v2/traces/{id}", func(w http.ResponseWriter, r *http.Request) {
		switch id, batches := f.find(r); {
		case id == f.partial, f.prunes && r.FormValue("span_pruning") != "false":
			reply(w, http.StatusOK, object{"trace": object{"resourceSpans": batches[:1]}, "status": "PARTIAL"})
		case id == f.missing:
			reply(w, http.StatusOK, object{"trace": object{}})
		default:
			reply(w, http.StatusOK, object{"trace": object{"resourceSpans": batches}})
		}
	})
	return mux
}

func (f fakeTempo) find(r *http.Request) (uint64, []object) {
	id, _ := strconv.ParseUint(r.PathValue("id"), 16, 64)
	at := slices.IndexFunc(f.traces, func(trace []span) bool { return trace[0].trace == id })
	return id, resourceSpans(shuffled(f.traces[at]), base64.StdEncoding.EncodeToString)
}

func (f fakeTempo) search(w http.ResponseWriter, r *http.Request) {
	from, to := time.Unix(number(r, "start", 0), 0), time.Unix(number(r, "end", 0), 0)
	limit, cutoff := number(r, "limit", 20), now.Add(-30*time.Second)
	matches, isValid := parseTraceQL(r.FormValue("q"))
	if !isValid || !from.Before(to) || !from.Before(cutoff) {
		http.Error(w, "invalid query or range", http.StatusBadRequest)
		return
	}
	if longest := cmp.Or(f.maxDuration, 168*time.Hour); to.Sub(from) > longest {
		http.Error(w, fmt.Sprintf("range specified by start and end exceeds %s. received start=%d end=%d", longest, from.Unix(), to.Unix()), http.StatusBadRequest)
		return
	}
	answer := object{"metrics": object{"completedJobs": 3, "totalJobs": 3}}
	if f.givesUpOver > 0 && to.Sub(from) > f.givesUpOver {
		limit, answer["metrics"] = 1, object{"completedJobs": 1, "totalJobs": 3}
	}
	var found []object
	for _, trace := range anyOf(f.traces, limit, func(s span) bool {
		return matches(s) && !s.end.Before(from) && !s.start.After(to) && s.start.Before(cutoff)
	}) {
		found = append(found, object{"traceID": strconv.FormatUint(trace[0].trace, 16)})
	}
	if found != nil {
		answer["traces"] = found
	}
	reply(w, http.StatusOK, answer)
}

var traceQLEquality = regexp.MustCompile(`(?:resource)?\.([\w.]+) = ("(?:[^"\\]|\\.)*")`)

// parseTraceQL knows a filter of the form { (a || b) && (c) }.
func parseTraceQL(query string) (matches func(span) bool, isValid bool) {
	wanted := map[string][]string{}
	for _, equality := range traceQLEquality.FindAllStringSubmatch(query, -1) {
		value, _ := strconv.Unquote(equality[2])
		wanted[equality[1]] = append(wanted[equality[1]], value)
	}
	isValid = regexp.MustCompile(`^\{ ?(\(=( \|\| =)*\)( && )?)* ?\}$`).MatchString(traceQLEquality.ReplaceAllString(query, "="))
	return func(s span) bool {
		for key, values := range wanted {
			if !slices.Contains(values, s.attributes()[key]) {
				return false
			}
		}
		return true
	}, isValid
}

type entry struct {
	time   time.Time
	labels map[string]string
	line   string
}

type fakeLoki []entry

func (f fakeLoki) handler() http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /loki/api/v1/query_range", f.query)
	return mux
}

func (f fakeLoki) query(w http.ResponseWriter, r *http.Request) {
	from, to, limit := time.Unix(0, number(r, "start", 0)), time.Unix(0, number(r, "end", 0)), number(r, "limit", 100)
	switch {
	case limit > 5000 || to.Sub(from) > 721*time.Hour:
		http.Error(w, "the query exceeds a limit", http.StatusBadRequest)
		return
	case !strings.HasPrefix(r.FormValue("query"), "{"):
		reply(w, http.StatusOK, object{"status": "success", "data": object{"resultType": "matrix", "result": []object{{"values": [][]any{{1, "1"}}}}}})
		return
	}
	found := slices.DeleteFunc(slices.Clone(f), func(e entry) bool { return e.time.Before(from) || !e.time.Before(to) })
	seed := maphash.MakeSeed() // Equal times keep their order only within a stream.
	slices.SortStableFunc(found, func(a, b entry) int {
		return cmp.Or(a.time.Compare(b.time), cmp.Compare(maphash.String(seed, a.labels["pod"]), maphash.String(seed, b.labels["pod"])))
	})
	if r.FormValue("direction") != "forward" {
		slices.Reverse(found)
	}
	streams, at := []object{}, map[string]int{}
	for _, e := range found[:min(int64(len(found)), limit)] {
		key := fmt.Sprint(e.labels)
		if _, known := at[key]; !known {
			at[key], streams = len(streams), append(streams, object{"stream": e.labels, "values": [][]string{}})
		}
		stream := streams[at[key]]
		stream["values"] = append(stream["values"].([][]string), []string{strconv.FormatInt(e.time.UnixNano(), 10), e.line})
	}
	reply(w, http.StatusOK, object{"status": "success", "data": object{"resultType": "streams", "result": shuffled(streams)}})
}
