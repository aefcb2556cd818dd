// Package metrics serves the status of the resources to Prometheus.
package metrics

import (
	"cmp"
	"crypto/tls"
	"net/http"

	"github.com/go-logr/logr"
	"github.com/klauspost/compress/gzhttp"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/metrics/filters"
	"sigs.k8s.io/controller-runtime/pkg/metrics/server"
)

// Options says where and to whom metrics are served.
type Options struct {
	// Address is where /metrics listens. Empty or "0" turns it off.
	Address string
	// Insecure serves plain HTTP to anyone.
	Insecure bool
	// CertDir holds tls.crt and tls.key. Without them the certificate is self-signed.
	CertDir string
}

// Server returns the settings of a manager that serves own in place of controller-runtime's handler.
func (o Options) Server(own http.Handler) server.Options {
	handler := gzhttp.GzipHandler(own)
	return server.Options{
		BindAddress:   cmp.Or(o.Address, "0"),
		SecureServing: !o.Insecure,
		CertDir:       o.CertDir,
		// A scrape gains nothing from HTTP/2, whose streams are cheap to flood.
		TLSOpts: []func(*tls.Config){func(config *tls.Config) { config.NextProtos = []string{"http/1.1"} }},
		FilterProvider: func(cluster *rest.Config, client *http.Client) (server.Filter, error) {
			if o.Insecure {
				return func(logr.Logger, http.Handler) (http.Handler, error) { return handler, nil }, nil
			}
			protect, err := filters.WithAuthenticationAndAuthorization(cluster, client)
			return func(log logr.Logger, _ http.Handler) (http.Handler, error) { return protect(log, handler) }, err
		},
	}
}
