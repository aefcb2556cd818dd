package cli

import (
	"cmp"
	"os"
	"strconv"

	"github.com/spf13/cobra"
	corev1client "k8s.io/client-go/kubernetes/typed/core/v1"
	"k8s.io/client-go/rest"
	"k8s.io/utils/clock"

	"tracegate.dev/tracegate/internal/job"
	"tracegate.dev/tracegate/internal/source/kube"
)

func newWorkerCommand() *cobra.Command {
	return &cobra.Command{
		Use:    "worker",
		Short:  "Carry out one run, inside a Job that the operator made",
		Hidden: true,
		Args:   cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			order, err := job.DecodeOrder(os.Getenv(job.OrderVariable))
			if err != nil {
				return err
			}
			paceCollector(len(order.Shards))
			shard, err := strconv.Atoi(cmp.Or(os.Getenv(job.IndexVariable), "0"))
			if err != nil {
				return err
			}
			cluster, err := rest.InClusterConfig()
			if err != nil {
				return err
			}
			cluster.QPS, cluster.Burst = 50, 100 // a round reads the ConfigMap of each shard
			client, err := corev1client.NewForConfig(cluster)
			if err != nil {
				return err
			}
			namespace, err := kube.Connect(cluster, order.Namespace)
			if err != nil {
				return err
			}
			worker := job.Worker{Order: order, Shard: shard, Client: client, Cluster: namespace, Root: "/", Clock: clock.RealClock{}}
			if err = worker.Run(command.Context()); err != nil && command.Context().Err() != nil {
				return reportedError{exitCode(job.ExitStopped)} // unlike a crash, this has a shard retried
			}
			return err
		},
	}
}
