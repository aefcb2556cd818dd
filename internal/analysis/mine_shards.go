package analysis

import (
	"context"

	"tracegate.dev/tracegate/internal/shard"
)

// onlyReads says that this shard has no use for the set: the first one answers, and no monitored log is judged by it.
func (r *run) onlyReads() bool { return shard.PartOf(r.Shards).Index > 0 && r.Set.Monitor == nil }

// readMonitoredTogether gives all shards the problem that any of them meets. It does not end the run, so the others would not learn of it.
func (r *run) readMonitoredTogether(ctx context.Context, set *Learned, digests map[string]string) (read *monitored, err error) {
	err = shard.Together(ctx, r.Shards, func(group shard.Group) error {
		reader := *r
		reader.Shards = group
		read, err = reader.readMonitored(ctx, set, digests)
		return err
	})
	return read, err
}
