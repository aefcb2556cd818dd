package metrics

import (
	"context"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"tracegate.dev/tracegate/api/v1alpha1"
)

// cacheTimeout ends a scrape that waits for the cache to fill.
const cacheTimeout = 5 * time.Second

var leader = prometheus.NewDesc("tracegate_leader", "1 on the replica that runs Jobs, 0 on those that stand by.", nil, nil)

// Collector reads the resources at each scrape. It keeps nothing, so every
// replica says the same, and a deleted resource leaves no series.
type Collector struct {
	Cache client.Reader
	// Elected is closed once this replica leads.
	Elected <-chan struct{}
}

// Describe implements prometheus.Collector. It names nothing, since the series depend on the resources.
func (Collector) Describe(chan<- *prometheus.Desc) {}

// Collect implements prometheus.Collector.
func (c Collector) Collect(out chan<- prometheus.Metric) {
	ctx, cancel := context.WithTimeout(context.Background(), cacheTimeout)
	defer cancel()
	for kind, list := range map[string]client.ObjectList{
		"TraceLog":        &v1alpha1.TraceLogList{},
		"ConfidenceCheck": &v1alpha1.ConfidenceCheckList{},
		"InvariantSet":    &v1alpha1.InvariantSetList{},
	} {
		err := c.Cache.List(ctx, list, client.UnsafeDisableDeepCopy)
		if err == nil {
			err = meta.EachListItem(list, func(item runtime.Object) error {
				newSeries(out, kind, item.(v1alpha1.Resource)).collect()
				return nil
			})
		}
		if err != nil {
			// This fails the scrape: one that lacked resources would resolve their alerts.
			out <- prometheus.NewInvalidMetric(leader, err)
			return
		}
	}
	out <- prometheus.MustNewConstMetric(leader, prometheus.GaugeValue, oneIf(c.leads()))
}

func (c Collector) leads() bool {
	select {
	case <-c.Elected:
		return true
	default:
		return false
	}
}
