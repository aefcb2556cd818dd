package analysis

import (
	"context"
	"maps"
	"slices"
	"sync"
	"time"

	"tracegate.dev/tracegate/api/v1alpha1"
	"tracegate.dev/tracegate/internal/shard"
	"tracegate.dev/tracegate/internal/trace"
)

// pulseSlot is the precision of a pause. It is small beside any grace, and keeps a long attempt's pulse small.
const pulseSlot = 10 * time.Second

// pulse guards against a Pass from the traces of new pods that have since hung, or whose traces no longer
// arrive. A look reads all since the attempt's start, so those would pass at every later look.
type pulse struct {
	mutex sync.Mutex
	// latest has, for each slot of time in which a trace ended, the last such end.
	latest map[int64]int64
}

func newPulse() *pulse { return &pulse{latest: map[int64]int64{}} }

// note takes a trace that counts. There is no pulse outside a look, or yet while the baseline is read.
func (p *pulse) note(t *trace.Trace) {
	if p == nil {
		return
	}
	end := int64(trace.NoTime)
	for i := range t.Events {
		end = max(end, t.Events[i].Start, t.Events[i].End)
	}
	p.add(end)
}

func (p *pulse) add(end int64) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	slot := end / int64(pulseSlot)
	p.latest[slot] = max(p.latest[slot], end)
}

// pool adds the pulse of the other shards.
func (p *pulse) pool(ctx context.Context, shards shard.Group) error {
	if p == nil {
		return nil
	}
	all, err := shard.Exchange(ctx, shards, p.ends())
	for _, end := range slices.Concat(all...) {
		p.add(end)
	}
	return err
}

func (p *pulse) ends() []int64 { return slices.Sorted(maps.Values(p.latest)) }

// usualSilence is twice the second longest pause. Unlike a mean rate, that allows for bursts; the longest is
// left out, as it may have been an outage. After n traces at random times, a pause outlasts it with chance 6/(n(n+1)).
func usualSilence(ends []int64) time.Duration {
	var longest, second int64
	for i := 1; i < len(ends); i++ {
		pause := ends[i] - ends[i-1]
		longest, second = max(longest, pause), max(second, min(longest, pause))
	}
	return 2 * time.Duration(second)
}

// holdBack lets a Pass stand only if the silence up to the settled moment is a usual one, or within the grace.
func (p *pulse) holdBack(result *Result, settled time.Time, grace time.Duration) {
	if result.Verdict != v1alpha1.Pass {
		return
	}
	ends := p.ends()
	last, allowed := time.Unix(0, ends[len(ends)-1]), max(grace, usualSilence(ends))
	if settled.Sub(last) > allowed {
		result.Evidence.TracesNeeded = nil
		result.Outcome = Pending(v1alpha1.ReasonStale, "The new pods have had no trace since %s, and at most %s of silence fits their traffic; "+
			"send them traffic, check that they answer and that traces still arrive, or raise the TraceLog's settle if those come late",
			last.UTC().Format(time.RFC3339), allowed.Round(time.Second))
	}
}
