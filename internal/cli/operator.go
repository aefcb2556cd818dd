package cli

import (
	"crypto/tls"
	"errors"
	"fmt"
	"log/slog"
	"path/filepath"
	"slices"
	"time"

	"github.com/go-logr/logr"
	"github.com/spf13/cobra"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/klog/v2"
	"k8s.io/utils/clock"
	"sigs.k8s.io/controller-runtime/pkg/client/config"
	"sigs.k8s.io/controller-runtime/pkg/log"

	"tracegate.dev/tracegate/controllers"
)

func newOperatorCommand() *cobra.Command {
	options := controllers.Options{Clock: clock.RealClock{}}
	command := &cobra.Command{
		Use:     "operator --worker-image REF",
		Short:   "Keep the status of the resources in a cluster up to date",
		Example: "  tracegate operator --worker-image localhost/tracegate:dev --watch-namespaces shop",
		Args:    cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			if err := checkOperatorFlags(options); err != nil {
				return err
			}
			logger := logr.FromSlogHandler(slog.NewJSONHandler(command.ErrOrStderr(), nil))
			log.SetLogger(logger)
			klog.SetLogger(logger)
			cluster, err := config.GetConfig() // with no client-side rate limit
			if err != nil {
				return err
			}
			manager, err := controllers.NewManager(command.Context(), cluster, options)
			if err != nil {
				return err
			}
			return manager.Start(command.Context())
		},
	}
	flags := command.Flags()
	flags.StringVar(&options.Worker.Image, "worker-image", "", "image that Jobs run: the operator's own")
	flags.StringVar((*string)(&options.Worker.PullPolicy), "worker-image-pull-policy", "", "Always, IfNotPresent or Never")
	flags.StringSliceVar(&options.Worker.PullSecrets, "worker-image-pull-secrets", nil, "pull secrets, in each Job's namespace")
	flags.Var(&options.PodLogsRole, "pod-logs-role", "Role or ClusterRole to bind to the workers that read the logs of Pods")
	flags.IntVar(&options.MaxJobs, "max-jobs", 10, "most Jobs that may be unfinished at once; looks at rollouts may take as many again")
	flags.DurationVar(&options.StartTimeout, "start-timeout", 5*time.Minute, "how long a Job may take to start")
	flags.StringSliceVar(&options.Namespaces, "watch-namespaces", nil, "namespaces to serve (default all)")
	flags.StringVar(&options.Metrics.Address, "metrics-bind-address", ":8443", "address of /metrics, or 0 for none")
	flags.BoolVar(&options.Metrics.Insecure, "metrics-insecure", false, "serve /metrics over plain HTTP, to anyone")
	flags.StringVar(&options.Metrics.CertDir, "metrics-cert-dir", "", "folder with tls.crt and tls.key for /metrics (default self-signed)")
	flags.StringVar(&options.GateAddress, "gate-bind-address", ":8080", "address of the gate, or 0 for none")
	flags.BoolVar(&options.LeaderElect, "leader-elect", false, "let only one replica work at a time")
	flags.StringVar(&options.LeaseNamespace, "leader-elect-namespace", "", "namespace of the lease (default the Pod's own)")
	flags.StringVar(&options.ProbeAddress, "health-probe-bind-address", ":8081", "address of /healthz and /readyz")
	return command
}

func checkOperatorFlags(options controllers.Options) error {
	policies := []corev1.PullPolicy{"", corev1.PullAlways, corev1.PullIfNotPresent, corev1.PullNever}
	switch {
	case options.Worker.Image == "":
		return errors.New("--worker-image is missing; give the image that the operator itself runs")
	case !slices.Contains(policies, options.Worker.PullPolicy):
		return fmt.Errorf("--worker-image-pull-policy is %q; give Always, IfNotPresent or Never", options.Worker.PullPolicy)
	case options.MaxJobs < 1:
		return errors.New("--max-jobs must be at least 1")
	case options.StartTimeout <= 0:
		return errors.New("--start-timeout must be above 0")
	case slices.Contains(options.Namespaces, ""):
		return errors.New("--watch-namespaces holds an empty name; remove the extra comma")
	}
	// The server would sign a certificate itself, and say nothing.
	if dir := options.Metrics.CertDir; dir != "" {
		if _, err := tls.LoadX509KeyPair(filepath.Join(dir, "tls.crt"), filepath.Join(dir, "tls.key")); err != nil {
			return fmt.Errorf("--metrics-cert-dir holds no certificate (%w); put tls.crt and tls.key there", err)
		}
	}
	return nil
}
