package controllers_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	kstatus "sigs.k8s.io/cli-utils/pkg/kstatus/status"

	"tracegate.dev/tracegate/api/v1alpha1"
	"tracegate.dev/tracegate/internal/gate"
	"tracegate.dev/tracegate/internal/problem"
)

func (w *world) configMap(name, content string) *corev1.ConfigMap {
	configMap := &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Namespace: w.namespace, Name: name}, Data: map[string]string{"data.csv": content}}
	require.NoError(w, server.Admin.Create(w.Context(), configMap))
	return configMap
}

// configMapLog makes a ConfigMap, and a TraceLog of the same name that reads it.
func (w *world) configMapLog(name, content string) (*corev1.ConfigMap, *v1alpha1.TraceLog) {
	return w.configMap(name, content), create(w, &v1alpha1.TraceLog{}, name, "source: {configMap: {name: "+name+"}}")
}

func (w *world) edit(configMap *corev1.ConfigMap, content string) {
	w.patch(configMap, fmt.Sprintf("data: {data.csv: %q}", content))
}

// atGate returns what the gate makes of a resource now.
func (w *world) atGate(resource v1alpha1.Resource) v1alpha1.Outcome {
	require.NoError(w, w.get(resource.GetName(), resource))
	outcome, err := gate.Current(w.Context(), server.Admin, resource, w.clock.Now())
	require.NoError(w, err)
	return outcome
}

func TestChangeOfAConfigMapDropsThePass(t *testing.T) {
	t.Parallel()
	for name, test := range map[string]struct {
		change func(*world, *corev1.ConfigMap)
		reason string
		health kstatus.Status
	}{
		"edited": {func(w *world, data *corev1.ConfigMap) { w.edit(data, orders(10)) }, v1alpha1.ReasonNotEnoughTraces, waits},
		"deleted": {func(w *world, data *corev1.ConfigMap) {
			require.NoError(w, server.Admin.Delete(w.Context(), data))
		}, problem.SourceNotFound, stalls},
	} {
		for _, isDown := range []bool{false, true} {
			t.Run(fmt.Sprintf("%s, operator down %t", name, isDown), func(t *testing.T) {
				w := newWorld(t)
				data, log := w.configMapLog("orders", orders(enough))
				check := w.check()
				for _, reader := range []v1alpha1.Resource{log, check} {
					w.work(reader, 1)
					w.ended(reader, 1)
				}
				require.Equal(t, v1alpha1.Pass, w.atGate(check).Verdict)
				if isDown {
					w.stop()
				}
				test.change(w, data)
				require.Equal(t, v1alpha1.Pending, w.atGate(check).Verdict)
				if isDown {
					w.start()
				}
				w.expect(check, v1alpha1.Pending, v1alpha1.ReasonRunning, waits)
				w.work(check, 2)
				w.expect(check, v1alpha1.Pending, test.reason, test.health)
				w.job(log, 2)
			})
		}
	}
}

func TestResultOfAConfigMapThatHasSinceChangedIsNotTaken(t *testing.T) {
	w := newWorld(t)
	data, _ := w.configMapLog("orders", orders(enough))
	check := w.check()
	first := w.job(check, 1)
	w.stop()
	w.runWorker(first)
	w.edit(data, orders(10))
	w.start()
	w.job(check, 2)
	w.expect(check, v1alpha1.Pending, v1alpha1.ReasonRunning, waits)
}

func TestUnrelatedConfigMapsCostNoCall(t *testing.T) {
	w := newWorld(t)
	_, log := w.configMapLog("orders", orders(enough))
	w.work(log, 1)
	w.ended(log, 1)
	w.jobsAre()
	w.staysAt(log, 1)
	w.network.count()
	w.edit(w.configMap("other", "a"), "b")
	w.staysAt(log, 1)
	assert.Empty(t, w.network.count())
}

func TestAFrozenSetFollowsOnlyTheConfigMapThatItMonitors(t *testing.T) {
	w := newWorld(t)
	mined, _ := w.configMapLog("mined", jobTable(0))
	// Only its rows tell that a ConfigMap's data is fresh.
	stamp := w.clock.Now().Format(time.RFC3339)
	today, _ := w.configMapLog("today", strings.Replace(strings.ReplaceAll(jobTable(0), "\n", ","+stamp+"\n"), stamp, "time", 1))
	set := create(w, &v1alpha1.InvariantSet{}, "jobs", monitorSpec)
	w.look(set, v1alpha1.Pass, v1alpha1.ReasonInvariantsHold)
	w.staysAt(set, 1)

	w.patch(mined, "metadata: {labels: {team: shop}}")
	w.edit(mined, jobTable(50))
	require.NoError(t, server.Admin.Delete(t.Context(), mined))
	w.staysAt(set, 1)
	assert.Equal(t, v1alpha1.Pass, w.atGate(set).Verdict)

	w.configMap("mined", jobTable(50))
	w.edit(today, jobTable(50))
	w.look(set, v1alpha1.Fail, v1alpha1.ReasonNewViolationClass)
	assert.EqualValues(t, 1, set.Status.Revision.Number)
}

func TestTargetFollowsItsConfigMapUntilTheAttemptIsOver(t *testing.T) {
	s := newShop(t, v1alpha1.TargetRollout)
	data := s.configMap("traffic", s.traffic)
	s.patch(&v1alpha1.TraceLog{ObjectMeta: metav1.ObjectMeta{Namespace: s.namespace, Name: "orders"}}, "spec: {source: {volume: null, configMap: {name: traffic}}}")
	s.release("bbbbbb")
	s.begun()
	s.serve(sound)
	for _, traffic := range []string{s.traffic, s.traffic + "cut,20"} {
		s.await(func() bool { return s.gated.Status.Run.Number > 0 })
		before := s.gated.Status.Run.Number
		s.edit(data, traffic)
		s.await(func() bool { return s.gated.Status.Run.Number > before })
		assert.Equal(t, v1alpha1.Pending, s.gated.Status.Verdict)
		s.lookOnce()
		s.shows(v1alpha1.Pass, v1alpha1.ReasonEnoughTraces)
	}
	s.promote()
	s.await(func() bool { return s.gated.Status.Attempt.Phase == v1alpha1.AttemptPromoted })
	require.NoError(t, server.Admin.Delete(t.Context(), data))
	time.Sleep(aWhile)
	assert.Equal(t, v1alpha1.Pass, s.atGate(s.gated).Verdict)
}
