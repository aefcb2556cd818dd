package analysis

import (
	"cmp"
	"context"
	"slices"

	"tracegate.dev/tracegate/api/v1alpha1"
	"tracegate.dev/tracegate/internal/format"
	"tracegate.dev/tracegate/internal/problem"
	"tracegate.dev/tracegate/internal/shard"
	"tracegate.dev/tracegate/internal/source"
	"tracegate.dev/tracegate/internal/source/kube"
	"tracegate.dev/tracegate/internal/trace"
)

// openCluster opens a log that the Kubernetes API holds.
func (r *run) openCluster(ctx context.Context, name string, options trace.Options) (*trace.Log, error) {
	spec := r.Logs[name]
	if r.Cluster == nil {
		return nil, problem.New(problem.SourceNotFound,
			"The TraceLog reads from a cluster; add --from-cluster to read it with your kubeconfig, or apply the manifests there.")
	}
	if workloads := spec.Source.Kubernetes; workloads != nil {
		files, err := r.Cluster.Units(ctx, *workloads, r.spool)
		if err != nil {
			return nil, err
		}
		options.Format = format.CSV
		return trace.Open(ctx, files, options)
	}
	logs, err := r.Cluster.PodLogs(ctx, *spec.Source.PodLogs, r.query(options, nil).From, r.spool)
	if err != nil {
		return nil, err
	}
	// Each shard has listed the Pods at a moment of its own, and all go by the last turnover that any has seen.
	turnovers, err := shard.Exchange(ctx, r.Shards, logs.Turnovers)
	if err != nil {
		return nil, err
	}
	r.turnovers[name] = slices.Concat(turnovers...)
	if options.Format == format.JSONLines || options.Format == format.OTLP || options.Format == format.Auto && spec.Pattern == "" && logs.MostlyJSON {
		logs.KeepJSON()
	}
	if logs.Growing || len(logs.Gaps) > 0 {
		options.Live = true
	}
	if logs.Growing {
		options.To, options.Now = r.settled(spec), r.Now
	}
	// A trace may be quiet for as long as settle, so one that is this near a gap may reach into it.
	quiet := r.Now.Sub(r.settled(spec))
	for _, gap := range logs.Gaps {
		options.Gaps = append(options.Gaps, source.Gap{From: gap.From.Add(-quiet), To: gap.To.Add(quiet)})
	}
	return trace.Open(ctx, logs.Files, options)
}

// lastTurnover returns nil unless the terms select from the logs of replicas.
func (r *run) lastTurnover(name string, terms []v1alpha1.Term) (*kube.Turnover, error) {
	selector, err := newSelector(terms)
	selected := slices.DeleteFunc(slices.Clone(r.turnovers[name]), func(t kube.Turnover) bool { return !selector.Allows(PodKey, t.Pod) })
	if len(selected) == 0 {
		return nil, err
	}
	return new(slices.MaxFunc(selected, func(a, b kube.Turnover) int { return cmp.Or(a.Time.Compare(b.Time), cmp.Compare(a.Sign, b.Sign)) })), err
}
