package controllers_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	kstatus "sigs.k8s.io/cli-utils/pkg/kstatus/status"

	"tracegate.dev/tracegate/api/v1alpha1"
	"tracegate.dev/tracegate/controllers"
)

func patientWithJobs(options *controllers.Options) { options.StartTimeout = 24 * time.Hour }

func TestPassExpiresWhenRerunsStop(t *testing.T) {
	t.Parallel()
	for name, passing := range map[string]func(*world) v1alpha1.Resource{
		"check": func(w *world) v1alpha1.Resource {
			_, check := w.passed("interval: 10m")
			return check
		},
		"monitor": func(w *world) v1alpha1.Resource {
			set, _ := w.monitoring()
			return set
		},
		"check of a log with an interval": func(w *world) v1alpha1.Resource {
			w.work(w.log("interval: 10m"), 1)
			check := w.check()
			w.work(check, 1)
			w.ended(check, 1)
			return check
		},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t, patientWithJobs)
			resource := passing(w)
			w.stop()
			w.skip(resource, 28*time.Minute)
			require.Equal(t, v1alpha1.Pass, w.atGate(resource).Verdict)
			w.skip(resource, 2*time.Minute)
			assert.Equal(t, v1alpha1.ReasonOverdue, w.atGate(resource).Reason)
			w.start()
			w.expect(resource, v1alpha1.Pending, v1alpha1.ReasonOverdue, waits)
			w.work(resource, 2)
			w.ended(resource, 2)
			assert.NotEqual(t, v1alpha1.ReasonOverdue, w.atGate(resource).Reason)
		})
	}
}

func TestPassExpiresWhileItsRerunWaitsForASlot(t *testing.T) {
	w := newWorld(t, patientWithJobs, func(options *controllers.Options) { options.MaxJobs = 1 })
	log, check := w.passed("interval: 10m")
	w.rerun(log, "again")
	w.pod(w.job(log, 2), running)
	w.skip(check, 30*time.Minute)
	w.expect(check, v1alpha1.Pending, v1alpha1.ReasonOverdue, waits)
	w.staysAt(check, 1)
}

func TestLogThatFindsTheSameDataRenewsThePass(t *testing.T) {
	w := newWorld(t)
	log, check := w.log("interval: 10m"), w.check()
	w.work(check, 1)
	w.ended(check, 1)
	for number := range int64(5) {
		w.work(log, number+1)
		w.ended(log, number+1)
		w.skip(log, 10*time.Minute)
	}
	w.staysAt(check, 1)
	assert.Equal(t, v1alpha1.Pass, w.atGate(check).Verdict)
}

func TestResultThatWaitedForTheOperatorIsNoFresher(t *testing.T) {
	t.Parallel()
	for _, name := range []string{"Pod ended", "Pod gone"} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t)
			w.profiled()
			check := w.check("interval: 10m")
			first := w.job(check, 1)
			w.stop()
			w.runWorker(first)
			if name == "Pod ended" {
				w.pod(first, container(`terminated: {exitCode: 0, finishedAt: "`+time.Now().UTC().Format(time.RFC3339)+`"}`))
			}
			w.skip(check, time.Hour)
			w.start()
			w.ended(check, 1)
			assert.Equal(t, v1alpha1.Pending, check.Status.Verdict)
			w.work(check, 2)
			w.expect(check, v1alpha1.Pass, v1alpha1.ReasonEnoughTraces, kstatus.CurrentStatus)
		})
	}
}
