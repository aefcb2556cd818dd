// Package controllers keeps the status of the three kinds up to date, by running Jobs.
package controllers

import (
	"context"
	"errors"
	"net/http"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	authenticationv1 "k8s.io/api/authentication/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/client-go/rest"
	"k8s.io/utils/clock"
	"sigs.k8s.io/controller-runtime/pkg/config"
	"sigs.k8s.io/controller-runtime/pkg/healthz"
	"sigs.k8s.io/controller-runtime/pkg/manager"

	"tracegate.dev/tracegate/api/v1alpha1"
	"tracegate.dev/tracegate/internal/gate"
	"tracegate.dev/tracegate/internal/job"
	"tracegate.dev/tracegate/internal/metrics"
)

// workers is how many resources of each kind take their turn at once. A turn mostly waits for the API server.
const workers = 8

// Options is what the administrator chooses.
type Options struct {
	Worker job.Settings
	// PodLogsRole is bound to the workers that read the logs of Pods.
	PodLogsRole job.RoleName
	// MaxJobs caps the unfinished Jobs of all kinds together. Looks at rollouts may take as many again.
	MaxJobs int
	// StartTimeout is how long a Job may take to start its worker.
	StartTimeout time.Duration
	// Namespaces confines the operator. Empty means all.
	Namespaces  []string
	LeaderElect bool
	// LeaseNamespace holds the leader's lease. Empty means the Pod's own.
	LeaseNamespace string
	ProbeAddress   string
	Metrics        metrics.Options
	GateAddress    string
	Clock          clock.PassiveClock
}

// NewManager returns the operator, ready to be started.
func NewManager(ctx context.Context, cluster *rest.Config, options Options) (manager.Manager, error) {
	scheme := runtime.NewScheme()
	if err := errors.Join(v1alpha1.AddToScheme(scheme), corev1.AddToScheme(scheme), authenticationv1.AddToScheme(scheme),
		appsv1.AddToScheme(scheme), batchv1.AddToScheme(scheme), rbacv1.AddToScheme(scheme)); err != nil {
		return nil, err
	}
	scrapes := &metrics.Handler{}
	mgr, err := manager.New(cluster, manager.Options{
		Scheme:                        scheme,
		Cache:                         cacheOptions(options.Namespaces),
		Metrics:                       options.Metrics.Server(scrapes),
		HealthProbeBindAddress:        options.ProbeAddress,
		LeaderElection:                options.LeaderElect,
		LeaderElectionID:              "tracegate",
		LeaderElectionNamespace:       options.LeaseNamespace,
		LeaderElectionReleaseOnCancel: true,
		// Names repeat when one process makes several managers, as the tests do.
		Controller: config.Controller{MaxConcurrentReconciles: workers, SkipNameValidation: new(true)},
	})
	if err != nil {
		return nil, err
	}
	if err := prepareCache(ctx, mgr.GetCache()); err != nil {
		return nil, err
	}
	scrapes.Cache, scrapes.Elected = mgr.GetCache(), mgr.Elected()
	slots := newSlots(options.MaxJobs, mgr.GetClient())
	for _, kind := range []kind{traceLogs, confidenceChecks, invariantSets} {
		if err := addReconciler(ctx, mgr, kind, slots, options); err != nil {
			return nil, err
		}
	}
	if err := gate.AddTo(mgr, options.GateAddress, options.Clock); err != nil {
		return nil, err
	}
	releaseCode()
	// Much else has run for the last time once the caches are filled and this replica leads.
	if err := mgr.Add(manager.RunnableFunc(func(context.Context) error { releaseCode(); return nil })); err != nil {
		return nil, err
	}
	synced := func(request *http.Request) error {
		if !mgr.GetCache().WaitForCacheSync(request.Context()) {
			return errors.New("the caches are not filled yet")
		}
		return nil
	}
	return mgr, errors.Join(mgr.AddHealthzCheck("ping", healthz.Ping), mgr.AddReadyzCheck("caches", synced))
}
