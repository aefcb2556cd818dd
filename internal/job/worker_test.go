package job

import (
	"context"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/client-go/kubernetes/scheme"
	"k8s.io/client-go/kubernetes/typed/core/v1/fake"
	clienttesting "k8s.io/client-go/testing"
	clocktesting "k8s.io/utils/clock/testing"
)

// The controllers' tests run the worker against a real API server. These need one that fails on cue.
type bench struct {
	Worker
	api   *fake.FakeCoreV1
	clock *clocktesting.FakeClock
}

func newBench(t *testing.T) bench {
	tracker := clienttesting.NewObjectTracker(scheme.Scheme, scheme.Codecs.UniversalDecoder())
	require.NoError(t, tracker.Add(&corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Namespace: "shop", Name: "result"}}))
	b := bench{api: &fake.FakeCoreV1{Fake: &clienttesting.Fake{}}, clock: clocktesting.NewFakeClock(time.Now())}
	b.api.AddReactor("*", "*", clienttesting.ObjectReaction(tracker))
	_, request := ownerOf(t, "source: {configMap: {name: absent}}")
	b.Worker = Worker{Order: Order{Run: "mine", Namespace: "shop", ConfigMap: "result", Request: request}, Client: b.api, Root: t.TempDir(), Clock: b.clock}
	return b
}

func (b bench) written(t *testing.T) *corev1.ConfigMap {
	configMap, err := b.api.ConfigMaps("shop").Get(t.Context(), "result", metav1.GetOptions{})
	assert.NoError(t, err)
	return configMap
}

func TestWorkerOutlastsAnOutage(t *testing.T) {
	b, refusals := newBench(t), 2
	b.api.PrependReactor("patch", "*", func(clienttesting.Action) (bool, runtime.Object, error) {
		refusals--
		return refusals >= 0, nil, apierrors.NewServiceUnavailable("restarting")
	})
	require.NoError(t, b.Run(t.Context()))
	assert.True(t, Answered(b.written(t), "mine"))
}

func TestStoppedWorkerLeavesNoAnswer(t *testing.T) {
	b := newBench(t)
	ctx, stop := context.WithCancel(t.Context())
	stop()
	assert.ErrorIs(t, b.Run(ctx), context.Canceled)
	assert.False(t, Answered(b.written(t), "mine"))
}

func TestWorkerReportsProgress(t *testing.T) {
	b := newBench(t)
	var rows atomic.Int64
	rows.Store(42)
	go b.reportProgress(t.Context(), &rows)
	assert.Eventually(t, func() bool {
		b.clock.Step(progressPeriod)
		return Progress(b.written(t), "mine") == 42
	}, time.Minute, time.Millisecond)
}
