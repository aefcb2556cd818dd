package analysis_test

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/rest"

	"tracegate.dev/tracegate/api/v1alpha1"
	"tracegate.dev/tracegate/internal/analysis"
	"tracegate.dev/tracegate/internal/manifest"
	"tracegate.dev/tracegate/internal/problem"
	"tracegate.dev/tracegate/internal/shard"
	"tracegate.dev/tracegate/internal/shard/shardtest"
	"tracegate.dev/tracegate/internal/source/kube"
)

// podLife is a kubelet's two Pods. Trace i opens in Pod a at second 10i, and closes in Pod b 5 s later.
type podLife struct {
	// rotated is the second before which Pod a has lost its lines.
	rotated int
	// restarted is the second at which Pod a's third life began, if it has had three.
	restarted int
	refusal   int
	// blank is how often Pod a's log is still to be served empty.
	blank *atomic.Int32
	// successor is a Pod that has not started yet.
	successor *corev1.Pod
	// shrunk, if set, is the second at which a ReplicaSet of this name lost its last Pod.
	shrunk     int
	replicaSet string
	// broken is the second at which the API server loses the kubelet while it relays a log, if it does.
	broken int
}

const podLifeSeconds = 1000

func podSecond(second int) time.Time { return time.Unix(int64(1_700_000_000+second), 0) }

func (p podLife) servePods(w http.ResponseWriter, r *http.Request) {
	pod := corev1.Pod{ObjectMeta: metav1.ObjectMeta{Name: "b", CreationTimestamp: metav1.NewTime(podSecond(0))}}
	list, status := corev1.PodList{}, corev1.ContainerStatus{Name: "main"}
	status.State.Running = &corev1.ContainerStateRunning{StartedAt: pod.CreationTimestamp}
	if r.FormValue("continue") == "" {
		pod.Name, list.Continue = "a", "b"
		if p.restarted > 0 {
			status.RestartCount, status.State.Running.StartedAt = 2, metav1.NewTime(podSecond(p.restarted))
		}
	}
	pod.Spec.Containers, pod.Status.ContainerStatuses = []corev1.Container{{Name: "main"}}, []corev1.ContainerStatus{status}
	list.Items = append(list.Items, pod)
	if p.successor != nil && pod.Name == "b" {
		list.Items = append(list.Items, *p.successor)
	}
	w.Header().Set("Content-Type", "application/json")
	_ = json.NewEncoder(w).Encode(list)
}

func (p podLife) serveControllers(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Content-Type", "application/json")
	if r.PathValue("kind") != "replicasets" || p.shrunk == 0 {
		fmt.Fprint(w, "{}")
		return
	}
	fmt.Fprintf(w, `{"items":[{"metadata":{"name":%q,"managedFields":[{"subresource":"status","time":%q}]}}]}`,
		p.replicaSet, podSecond(p.shrunk).Format(time.RFC3339))
}

func (p podLife) serveLog(w http.ResponseWriter, r *http.Request) {
	if p.refusal != 0 {
		w.WriteHeader(p.refusal)
		return
	}
	canBeBlank, lastLine := p.blank != nil && r.PathValue("pod") == "a", podSecond(podLifeSeconds).Format(time.RFC3339Nano)+" not JSON\n"
	if r.FormValue("tailLines") == "1" {
		if !canBeBlank || p.blank.Load() <= 0 {
			fmt.Fprint(w, lastLine)
		}
		return
	}
	if canBeBlank && p.blank.Add(-1) >= 0 {
		return
	}
	first, event := max(p.rotated, p.restarted), "open"
	if r.PathValue("pod") == "b" {
		first, event = 5, "close"
	}
	since, _ := time.Parse(time.RFC3339, r.FormValue("sinceTime"))
	var log strings.Builder
	for second := first; second < cmp.Or(p.broken, podLifeSeconds); second += 10 {
		if at := podSecond(second); !at.Before(since) {
			fmt.Fprintf(&log, `%s {"trace_id":"t%d","time":%d,"event":%q}`+"\n", at.Format(time.RFC3339Nano), second/10, at.Unix(), event)
		}
	}
	if p.broken == 0 {
		log.WriteString(lastLine)
	}
	text := log.String()
	if limit, err := strconv.Atoi(r.FormValue("limitBytes")); err == nil {
		text = text[:limit]
	}
	_, _ = w.Write([]byte(text))
}

func (p podLife) profile(t *testing.T, window *metav1.Duration) (*analysis.Result, error) {
	t.Helper()
	return p.run(t, podLogsRequest(window))
}

func (p podLife) run(t *testing.T, request analysis.Request) (*analysis.Result, error) {
	t.Helper()
	mux := http.NewServeMux()
	mux.HandleFunc("/api/v1/namespaces/shop/pods", p.servePods)
	mux.HandleFunc("/api/v1/namespaces/shop/pods/{pod}/log", p.serveLog)
	mux.HandleFunc("/api/v1/namespaces/shop/replicationcontrollers", p.serveControllers)
	mux.HandleFunc("/apis/apps/v1/namespaces/shop/{kind}", p.serveControllers)
	server := httptest.NewServer(mux)
	defer server.Close()
	cluster, err := kube.Connect(&rest.Config{Host: server.URL}, "shop")
	require.NoError(t, err)
	run := func(ctx context.Context, group shard.Group) (*analysis.Result, error) {
		return analysis.Run(ctx, request, analysis.Environment{Cluster: cluster, Now: podSecond(podLifeSeconds), Shards: group})
	}
	if p.blank == nil && p.refusal == 0 && p.broken == 0 {
		shardtest.Run(func(ctx context.Context, group shard.Group) (any, error) { return run(ctx, group) }).RequireSame(t, 3)
	}
	return run(t.Context(), nil)
}

func podLogsRequest(window *metav1.Duration) analysis.Request {
	spec := v1alpha1.TraceLogSpec{Source: v1alpha1.Source{PodLogs: &v1alpha1.PodLogsSource{}}, Format: v1alpha1.FormatAuto, Window: window}
	return analysis.Request{Profile: "log", Logs: map[string]v1alpha1.TraceLogSpec{"log": spec}}
}

func TestPodLogsCountOnlyWholeTraces(t *testing.T) {
	// The last three traces have not settled, so the last that counts is 96.
	for name, test := range map[string]struct {
		life   podLife
		window *metav1.Duration
		first  int64
	}{
		"whole logs":                {first: 0},
		"rotated":                   {life: podLife{rotated: 400}, first: 44},
		"restarted twice":           {life: podLife{restarted: 400}, first: 44},
		"window":                    {window: &metav1.Duration{Duration: 498 * time.Second}, first: 51},
		"rotated inside the window": {life: podLife{rotated: 700}, window: &metav1.Duration{Duration: 498 * time.Second}, first: 74},
		"rotated before the window": {life: podLife{rotated: 100}, window: &metav1.Duration{Duration: 498 * time.Second}, first: 51},
	} {
		result, err := test.life.profile(t, test.window)
		require.NoError(t, err, name)
		assert.Equal(t, 97-test.first, result.Profile.Traces, name)
		assert.Equal(t, 2*result.Profile.Traces, result.Profile.Events, name)
	}
}

func TestPodLogsSayWhyTheyFail(t *testing.T) {
	var cause *problem.Error
	for status, reason := range map[int]string{http.StatusForbidden: problem.SourceRefused, http.StatusBadGateway: problem.SourceUnavailable} {
		_, err := podLife{refusal: status}.profile(t, nil)
		require.ErrorAs(t, err, &cause)
		assert.Equal(t, reason, cause.Reason)
	}
	_, err := podLife{broken: 500}.profile(t, nil)
	assert.ErrorContains(t, err, "ends before its newest line")
	_, err = analysis.Run(t.Context(), podLogsRequest(nil), analysis.Environment{})
	assert.ErrorContains(t, err, "--from-cluster")
}

func TestAnEmptyPodLogIsAGapUnlessItStaysEmpty(t *testing.T) {
	for name, test := range map[string]struct {
		blank  int32
		traces int64
	}{"just rotated": {1, 3}, "silent": {2, 97}} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			life := podLife{rotated: 910, blank: &atomic.Int32{}}
			life.blank.Store(test.blank)
			result, err := life.profile(t, nil)
			require.NoError(t, err)
			assert.Equal(t, test.traces, result.Profile.Traces)
		})
	}
}

func TestAPassNeedsTracesFromAfterTheYoungestPod(t *testing.T) {
	// At this maxNovelty a Pass takes over 30 traces, of the 97.
	for name, test := range map[string]struct {
		owner   string
		created int
		terms   []v1alpha1.Term
		verdict v1alpha1.Verdict
	}{
		"just replaced":     {"ReplicaSet", 900, nil, v1alpha1.Pending},
		"replaced long ago": {"ReplicaSet", 300, nil, v1alpha1.Pass},
		"a Job's next Pod":  {"Job", 900, nil, v1alpha1.Pass},
		"not selected":      {"ReplicaSet", 900, []v1alpha1.Term{{Key: analysis.PodKey, Values: []string{"a", "b"}}}, v1alpha1.Pass},
	} {
		successor := &corev1.Pod{Spec: corev1.PodSpec{Containers: []corev1.Container{{Name: "main"}}}, ObjectMeta: metav1.ObjectMeta{
			Name: "c", CreationTimestamp: metav1.NewTime(podSecond(test.created)),
			OwnerReferences: []metav1.OwnerReference{{Kind: test.owner, Controller: new(true)}},
		}}
		request := podLogsRequest(nil)
		request.Profile, request.Check = "", &v1alpha1.ConfidenceCheckSpec{TraceLogRef: v1alpha1.TraceLogRef{Name: "log"}, Select: test.terms, K: 2, MaxNovelty: 0.1}
		result, err := podLife{successor: successor}.run(t, request)
		require.NoError(t, err, name)
		assert.Equal(t, test.verdict, result.Verdict, "%s: %s", name, result.Message)
	}
}

func TestAPassNeedsTracesFromAfterAPodWentWithoutSuccessor(t *testing.T) {
	terms := []v1alpha1.Term{{Key: analysis.PodKey, Operator: v1alpha1.OperatorMatches, Values: []string{"a|b|shop-[a-z0-9]{5}"}}}
	log := v1alpha1.TraceLogRef{Name: "log"}
	check := podLogsRequest(nil)
	check.Profile, check.Check = "", &v1alpha1.ConfidenceCheckSpec{TraceLogRef: log, Select: terms, K: 2, MaxNovelty: 0.1}
	set, err := manifest.Load([]string{"-"}, strings.NewReader(`{apiVersion: tracegate.dev/v1alpha1, kind: InvariantSet, metadata: {name: set},
		spec: {traceLogRef: {name: log}, monitor: {traceLogRef: {name: log}, tolerance: 0.1}}}`))
	require.NoError(t, err)
	monitor := podLogsRequest(nil)
	monitor.Profile, monitor.Set = "", &set.Resources[0].(*v1alpha1.InvariantSet).Spec
	monitor.Set.Select = terms
	for name, test := range map[string]struct {
		life    podLife
		verdict v1alpha1.Verdict
	}{
		"just now":     {podLife{replicaSet: "shop", shrunk: 900}, v1alpha1.Pending},
		"after all":    {podLife{replicaSet: "shop", shrunk: 990}, v1alpha1.Pending},
		"long ago":     {podLife{replicaSet: "shop", shrunk: 300}, v1alpha1.Pass},
		"not selected": {podLife{replicaSet: "other", shrunk: 900}, v1alpha1.Pass},
	} {
		for _, request := range []analysis.Request{check, monitor} {
			result, err := test.life.run(t, request)
			require.NoError(t, err, name)
			assert.Equal(t, test.verdict, result.Verdict, "%s: %s", name, result.Message)
			assert.Equal(t, test.verdict == v1alpha1.Pending, strings.Contains(result.Message, "the Pods of ReplicaSet shop changed"), result.Message)
		}
	}
}
