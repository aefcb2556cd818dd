package analysis

import (
	"context"
	"fmt"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"tracegate.dev/tracegate/api/v1alpha1"
	"tracegate.dev/tracegate/internal/trace"
	"tracegate.dev/tracegate/internal/wording"
)

// profile reads all of a TraceLog, and describes it.
func (r *run) profile(ctx context.Context) (*Result, error) {
	log, err := r.open(ctx, r.Profile)
	if err != nil {
		return nil, err
	}
	stats, err := readAll(ctx, log)
	if err != nil {
		return nil, err
	}
	message := fmt.Sprintf("Read %s of %s.", wording.Counted(stats.Traces, "trace"), wording.Counted(stats.Events, "event"))
	if log.Shape == trace.Table {
		message = fmt.Sprintf("Read a table of %s.", wording.Counted(stats.Rows, "row"))
	}
	used, f := r.Logs[r.Profile].Fields, log.Fields
	used.Trace, used.Event, used.Time, used.End, used.Duration = f.Trace, f.Event, f.Time, f.End, f.Duration
	used.Span, used.Parent, used.Status, used.Weight = f.Span, f.Parent, f.Status, f.Weight
	return &Result{
		Outcome: v1alpha1.Outcome{Reason: v1alpha1.ReasonProfiled, Message: message},
		Digests: map[string]string{r.Profile: stats.Digest},
		Profile: &v1alpha1.Profile{
			Format: string(log.Format), Shape: string(log.Shape), Fields: used,
			Files: stats.Files, Rows: stats.Rows, Traces: stats.Traces, Events: stats.Events, DistinctEvents: stats.DistinctEvents,
			Skipped: stats.Skipped, From: timeOrNil(stats.From), To: timeOrNil(stats.To), Digest: stats.Digest,
		},
	}, nil
}

func readAll(ctx context.Context, log *trace.Log) (*trace.Stats, error) {
	if log.Shape == trace.Table {
		return log.ReadRows(ctx, nil, nil, func() trace.RowSink { return discard{} })
	}
	traces, err := log.ReadTraces(ctx, &trace.Names{})
	if err != nil {
		return nil, err
	}
	defer traces.Close()
	return traces.Each(ctx, func() trace.Visitor { return func(*trace.Trace) error { return nil } })
}

type discard struct{}

func (discard) Add(_ [][][]byte, weights []int64) (int, error) { return len(weights), nil }

func timeOrNil(moment time.Time) *metav1.Time {
	if moment.IsZero() {
		return nil
	}
	return &metav1.Time{Time: moment}
}
