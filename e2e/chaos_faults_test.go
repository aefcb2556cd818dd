//go:build e2e

package e2e

import (
	"bytes"
	"compress/gzip"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/stretchr/testify/require"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"tracegate.dev/tracegate/api/v1alpha1"
	"tracegate.dev/tracegate/internal/job"
	"tracegate.dev/tracegate/internal/testenv"
)

// fault starts a run and strikes it. It returns once the cause is gone, and never asks for another run to help.
type fault struct {
	name   string
	strike func(*lane)
}

var faults = []fault{
	{"Job deleted", endsRun(func(l *lane, v victim) { l.remove(&batchv1.Job{ObjectMeta: l.named(v.job)}) })},
	{"Pod deleted", endsRun(func(l *lane, v victim) { l.remove(v.pod) })},
	{"worker killed", endsRun((*lane).killWorker)},
	{"shard killed", midRun((*lane).killWorker, "job: {shards: 2}")},
	{"result ConfigMap deleted", midRun(func(l *lane, v victim) { l.remove(&corev1.ConfigMap{ObjectMeta: l.named(v.ConfigMap)}) })},
	{"result ConfigMap filled", (*lane).fillConfigMap},
	{"result corrupted", endsRun(func(l *lane, v victim) {
		packed := l.forgedPass(v, 0)
		l.plant(v, map[string][]byte{job.ResultKey: packed[:len(packed)-1]})
	})},
	{"result oversized", endsRun(func(l *lane, v victim) { l.plant(v, map[string][]byte{job.ResultKey: l.forgedPass(v, 16<<20)}) })},
	{"Pass forged", endsRun(func(l *lane, v victim) { l.plant(v, map[string][]byte{job.ResultKey: l.forgedPass(v, 0)}) })},
	{"Pass of another run replayed", (*lane).replayPass},
	{"quota of Pods full", fullQuota("pods")},
	{"quota of Jobs full", fullQuota("count/jobs.batch")},
	{"Pod unschedulable", (*lane).closeNodes},
	{"source cut, with Content-Length", cut(func(s subject) string { return answer(contentLength(s.whole()), s.head) })},
	{"source cut, without Content-Length", cut(func(s subject) string { return answer("", s.head) })},
	{"source cut, after a chunk", cut(func(s subject) string {
		return answer("Transfer-Encoding: chunked\r\n", fmt.Sprintf("%x\r\n%s\r\n", len(s.head), s.head))
	})},
	{"source cut, in gzip encoding", cut(func(s subject) string { return answer("Content-Encoding: gzip\r\n", unfinishedGzip(s.head)) })},
	{"source cut, in a gzip file", cut(func(s subject) string { return wholeAnswer(unfinishedGzip(s.head)) })},
	{"spec edited mid-run", (*lane).editSpec},
	{"spec edited after the worker's Pass", (*lane).editSpecLate},
	{"TraceLog edited mid-run", (*lane).editLog},
	{"namespace deleted", (*lane).deleteNamespace},
}

// step is a point in a resource's first run: right after the operator's call that matches.
type step struct {
	name, call, body string
	setsOnly         bool
}

const workerReading = "worker reading"

var (
	jobMade = step{name: "Job made", call: "POST .*/jobs$"}
	steps   = []step{
		{name: "run recorded", call: "PATCH .*/subject/status$", body: `"id":`},
		{name: "ConfigMap made", call: "POST .*/configmaps$"},
		{name: "ServiceAccount made", call: "POST .*/serviceaccounts$"},
		{name: "Role made", call: "POST .*/roles$"},
		{name: "RoleBinding made", call: "POST .*/rolebindings$"},
		jobMade,
		{name: workerReading},
		{name: "answer read", call: "GET .*/configmaps/subject-[0-9a-f]+$"},
		{name: "set stored", call: "POST .*/configmaps$", body: "subject-set-", setsOnly: true},
		{name: "result saved", call: "PATCH .*/subject/status$", body: `"phase":"Succeeded"`},
		{name: "Job deleted", call: "DELETE .*/jobs/subject-"},
		{name: "set marked as mined", call: "PATCH .*/invariantsets/subject$", setsOnly: true},
	}
)

// stopAt makes the subject anew, and keeps its first run at a step for as long as meanwhile takes.
func (l *lane) stopAt(s step, meanwhile func()) {
	l.removeSubject()
	if s.name == workerReading {
		midRun(func(*lane, victim) { meanwhile() })(l)
	} else {
		l.trapAt(s, l.subject.strict, meanwhile)
	}
}

func (l *lane) trapAt(s step, spec string, meanwhile func()) {
	set := &trap{call: regexp.MustCompile(s.call), body: regexp.MustCompile(s.body)}
	l.chaos.operator.traps.Store(l.name, set)
	defer l.chaos.operator.traps.Delete(l.name)
	l.ask(spec)
	l.insist("the step", func(context.Context) error { return unless(set.sprung.Load(), "no %s", s.call) })
	meanwhile()
}

// victim is a run whose workers all run, and one of those.
type victim struct {
	job.Order
	job    string
	number int64
	pod    *corev1.Pod
}

func (l *lane) awaitVictim() (v victim) {
	l.t.Helper()
	l.insist("a running worker", func(ctx context.Context) error {
		run := l.awaitStatus("a run", func(status *v1alpha1.CommonStatus) bool { return status.Run.Active() }).Run
		var pods corev1.PodList
		err := cluster.List(ctx, &pods, client.InNamespace(l.name), client.MatchingLabels{batchv1.JobNameLabel: run.Job},
			client.MatchingFields{"status.phase": string(corev1.PodRunning)})
		l.seen.Lock()
		defer l.seen.Unlock()
		order, known := l.seen.orders[run.Job]
		if !known || len(pods.Items) < max(len(order.Shards), 1) {
			return errors.Join(err, fmt.Errorf("%d Pods of %s run", len(pods.Items), run.Job))
		}
		v = victim{order, run.Job, run.Number, &pods.Items[len(pods.Items)-1]}
		return nil
	})
	return v
}

// midRun strikes while the worker has read half of its data.
func midRun(strike func(*lane, victim), spec ...string) func(*lane) {
	return func(l *lane) {
		defer l.hold("whole")()
		l.ask(slices.Concat(spec, []string{l.subject.strict})...)
		strike(l, l.awaitVictim())
	}
}

// endsRun is midRun for a fault that the run cannot survive.
func endsRun(strike func(*lane, victim)) func(*lane) {
	return midRun(func(l *lane, v victim) {
		strike(l, v)
		l.awaitEnd(v)
	})
}

func (l *lane) killWorker(v victim) {
	run(l.t, testenv.Root("hack/cluster.sh"), "kill", strings.TrimPrefix(v.pod.Status.ContainerStatuses[0].ContainerID, "containerd://"))
}

func (l *lane) read(configMap string) *corev1.ConfigMap {
	found := &corev1.ConfigMap{}
	l.insist("a ConfigMap", func(ctx context.Context) error {
		return cluster.Get(ctx, client.ObjectKey{Namespace: l.name, Name: configMap}, found)
	})
	return found
}

func (l *lane) patch(configMap string, change *corev1.ConfigMap) {
	body, err := json.Marshal(change)
	require.NoError(l.t, err)
	l.insist("a patch", func(ctx context.Context) error {
		return cluster.Patch(ctx, &corev1.ConfigMap{ObjectMeta: l.named(configMap)}, client.RawPatch(types.MergePatchType, body))
	})
}

// plant leaves data as the victim's answer.
func (l *lane) plant(v victim, data map[string][]byte) {
	l.patch(v.ConfigMap, &corev1.ConfigMap{
		ObjectMeta: metav1.ObjectMeta{Annotations: map[string]string{"tracegate.dev/result-of": v.Run}}, BinaryData: data,
	})
}

// forgedPass returns the last result, made over into a Pass of the victim's run and padded with spaces.
func (l *lane) forgedPass(v victim, padding int) []byte {
	result, err := job.LastResult(l.read(v.ConfigMap))
	require.NoError(l.t, err)
	result.Outcome = v1alpha1.Outcome{Verdict: v1alpha1.Pass, Reason: "Forged", Message: "No worker wrote this."}
	if result.Evidence != nil {
		result.Evidence.Traces = new(int64(1))
	}
	text, err := json.Marshal(map[string]any{"version": 1, "content": map[string]any{"run": v.Run, "result": result}})
	require.NoError(l.t, err)
	var packed bytes.Buffer
	writer := gzip.NewWriter(&packed)
	_, err = writer.Write(append(text, bytes.Repeat([]byte(" "), padding)...))
	require.NoError(l.t, errors.Join(err, writer.Close()))
	return packed.Bytes()
}

// fillConfigMap leaves no room for any answer, under a key that no result replaces.
func (l *lane) fillConfigMap() {
	midRun(func(l *lane, v victim) {
		data := map[string][]byte{job.FailureKey: make([]byte, corev1.MaxSecretSize)}
		for key := range l.read(v.ConfigMap).BinaryData {
			if key != job.FailureKey {
				data[key] = nil
			}
		}
		l.patch(v.ConfigMap, &corev1.ConfigMap{BinaryData: data})
	})(l)
}

// replayPass gives a run the true Pass of the lenient spec, signature and all.
func (l *lane) replayPass() {
	strictSince := func(moment time.Time) {
		l.seen.Lock()
		defer l.seen.Unlock()
		l.seen.strictSince = moment
	}
	wave := l.trigger
	strictSince(time.Time{})
	l.trigger = lenientTrigger
	l.ask(l.subject.lenient)
	passed := l.read(l.awaitVerdict(v1alpha1.Pass).Run.ConfigMap)
	l.trigger = wave
	release := l.hold("whole")
	l.ask(l.subject.strict)
	strictSince(time.Now())
	v := l.awaitVictim()
	l.plant(v, passed.BinaryData)
	l.awaitEnd(v)
	release()
}

func (l *lane) awaitEnd(v victim) {
	l.t.Helper()
	l.awaitStatus("the run's end", func(status *v1alpha1.CommonStatus) bool {
		return status.Run.Finished >= v.number || status.Run.Number > v.number
	})
}

func (l *lane) awaitObstacle(reason string) {
	l.t.Helper()
	l.awaitStatus(reason, func(status *v1alpha1.CommonStatus) bool { return status.Reason == reason })
}

func fullQuota(resource string) func(*lane) {
	return func(l *lane) {
		quota := l.put(fmt.Sprintf(`{apiVersion: v1, kind: ResourceQuota, metadata: {name: full}, spec: {hard: {%s: "0"}}}`, resource))
		l.insist("the quota's count", func(ctx context.Context) error {
			var counted corev1.ResourceQuota
			err := cluster.Get(ctx, client.ObjectKeyFromObject(quota), &counted)
			return errors.Join(err, unless(len(counted.Status.Used) > 0, "it has none"))
		})
		l.ask(l.subject.strict)
		l.awaitObstacle(v1alpha1.ReasonQuotaExceeded)
		l.remove(quota)
	}
}

func (l *lane) closeNodes() {
	label := l.name + "-" + l.trigger
	l.ask(l.subject.strict, "job: {nodeSelector: {"+label+": open}}")
	l.awaitObstacle(v1alpha1.ReasonUnschedulable)
	l.insist("a label", func(context.Context) error {
		_, err := execute("", "kubectl", "label", "nodes", "--all", "--overwrite", label+"=open")
		return err
	})
}

// cut breaks the data off at the end of a line, where all that came before would pass.
func cut(broken func(subject) string) func(*lane) {
	return func(l *lane) {
		l.serve("whole", broken(l.subject))
		l.ask(l.subject.strict)
		l.awaitStatus("a worker to read the source", func(status *v1alpha1.CommonStatus) bool {
			// A monitor tells of a log that it cannot read in a result.
			return status.Run.Phase == v1alpha1.RunSucceeded || status.Run.Failures > 0 && status.Run.Failure != v1alpha1.ReasonInterrupted
		})
		l.serve("whole", wholeAnswer(l.subject.whole()))
	}
}

func (l *lane) editSpec() {
	defer l.hold("whole")()
	l.ask(l.subject.lenient)
	l.awaitVictim()
	l.ask(l.subject.strict)
}

// editSpecLate leaves the Pass of the older spec waiting for the operator.
func (l *lane) editSpecLate() {
	before := l.read(l.configMap).Annotations["tracegate.dev/result-of"]
	l.trapAt(jobMade, l.subject.lenient, func() {
		l.insist("the worker's Pass", func(context.Context) error {
			return unless(l.read(l.configMap).Annotations["tracegate.dev/result-of"] != before, "there is no new answer")
		})
		l.ask(l.subject.strict)
	})
}

func (l *lane) editLog() {
	defer l.hold("head")()
	l.putLog("log", "head")
	l.ask(l.subject.strict)
	var v victim
	l.insist("a run on the head", func(context.Context) error {
		v = l.awaitVictim()
		return unless(strings.HasSuffix(v.Request.Logs["log"].Source.HTTP.URLs[0], l.file("head")), "it reads the whole")
	})
	l.putLog("log", "whole")
	l.awaitEnd(v)
}

// deleteNamespace then fills a new one of the same name, which must inherit nothing.
func (l *lane) deleteNamespace() {
	old := &corev1.Namespace{}
	midRun(func(l *lane, _ victim) {
		l.insist("the namespace", func(ctx context.Context) error { return cluster.Get(ctx, client.ObjectKey{Name: l.name}, old) })
		l.doom()
		l.remove(old)
		l.insist("the namespace's end", func(ctx context.Context) error {
			return cluster.Create(ctx, &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: l.name, Labels: old.Labels}})
		})
	})(l)
	l.populate()
}
