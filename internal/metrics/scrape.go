package metrics

import (
	"context"
	"net/http"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/common/expfmt"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/log"
	runtimemetrics "sigs.k8s.io/controller-runtime/pkg/metrics"

	"tracegate.dev/tracegate/api/v1alpha1"
)

// cacheTimeout ends a scrape that waits for the cache to fill.
const cacheTimeout = 5 * time.Second

var leader = prometheus.NewDesc("tracegate_leader", "1 on the replica that runs Jobs, 0 on those that stand by.", nil, nil)

// Handler reads the resources at each scrape. It keeps nothing, so every
// replica says the same, and a deleted resource leaves no series.
type Handler struct {
	Cache client.Reader
	// Elected is closed once this replica leads.
	Elected <-chan struct{}
}

// ServeHTTP gathers one family at a time. All at once, as promhttp has them, they would set the operator's peak of memory.
func (h *Handler) ServeHTTP(reply http.ResponseWriter, request *http.Request) {
	resources, err := h.resources(request.Context())
	if err != nil {
		// A scrape that lacked resources would resolve their alerts.
		http.Error(reply, err.Error(), http.StatusInternalServerError)
		return
	}
	parts := []prometheus.Gatherer{runtimemetrics.Registry, gathererOf(func(out chan<- prometheus.Metric) {
		out <- prometheus.MustNewConstMetric(leader, prometheus.GaugeValue, oneIf(h.leads()))
	})}
	for _, family := range families {
		parts = append(parts, gathererOf(func(out chan<- prometheus.Metric) {
			for _, one := range resources {
				one.out, one.family = out, family
				one.collect()
			}
		}))
	}
	format := expfmt.Negotiate(request.Header)
	reply.Header().Set("Content-Type", string(format))
	if err := encode(expfmt.NewEncoder(reply, format), parts); err != nil {
		log.FromContext(request.Context()).Error(err, "A scrape is cut off")
		panic(http.ErrAbortHandler) // so that a part does not pass for the whole
	}
}

func encode(encoder expfmt.Encoder, parts []prometheus.Gatherer) error {
	for _, part := range parts {
		gathered, err := part.Gather()
		if err != nil {
			return err
		}
		for _, family := range gathered {
			if err := encoder.Encode(family); err != nil {
				return err
			}
		}
	}
	return nil
}

func gathererOf(collect prometheus.CollectorFunc) prometheus.Gatherer {
	registry := prometheus.NewRegistry()
	registry.MustRegister(undescribed{collect})
	return registry
}

// undescribed spares a registry from collecting twice.
type undescribed struct{ prometheus.Collector }

func (undescribed) Describe(chan<- *prometheus.Desc) {}

func (h *Handler) resources(ctx context.Context) (all []series, err error) {
	ctx, cancel := context.WithTimeout(ctx, cacheTimeout)
	defer cancel()
	for kind, list := range map[string]client.ObjectList{
		"TraceLog":        &v1alpha1.TraceLogList{},
		"ConfidenceCheck": &v1alpha1.ConfidenceCheckList{},
		"InvariantSet":    &v1alpha1.InvariantSetList{},
	} {
		if err = h.Cache.List(ctx, list, client.UnsafeDisableDeepCopy); err == nil {
			err = meta.EachListItem(list, func(item runtime.Object) error {
				all = append(all, series{kind: kind, resource: item.(v1alpha1.Resource)})
				return nil
			})
		}
		if err != nil {
			return nil, err
		}
	}
	return all, nil
}

func (h *Handler) leads() bool {
	select {
	case <-h.Elected:
		return true
	default:
		return false
	}
}
