package search

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"net/url"
	"strings"

	"tracegate.dev/tracegate/api/v1alpha1"
	"tracegate.dev/tracegate/internal/problem"
	"tracegate.dev/tracegate/internal/source"
	"tracegate.dev/tracegate/internal/source/access"
)

// MaxReply is the size in bytes of the largest reply that is read.
const MaxReply = 32 << 20

// GrafanaTenant is the header in which Tempo and Loki take their tenant.
const GrafanaTenant = "X-Scope-OrgID"

// ErrTooLarge stands for a reply over MaxReply.
var ErrTooLarge = problem.New(problem.LimitExceeded, "A reply of the source is over %d MiB; lower its limit, or narrow it.", MaxReply>>20)

// Server is one product's JSON API.
type Server struct {
	*access.Client
	product string
}

// Connect returns the server of a spec, without asking it anything.
func Connect(mounts source.Mounts, spec v1alpha1.Service, product, tenantHeader string) (Server, error) {
	client, err := access.ForService(mounts, spec, tenantHeader)
	if err == nil {
		client.Header.Set("Accept", "application/json")
	}
	return Server{client, product}, err
}

// Read returns the body of a reply.
func (s Server) Read(ctx context.Context, path string, query url.Values) (body []byte, err error) {
	err = s.Get(ctx, path, query, func(reply io.Reader) (err error) {
		if body, err = io.ReadAll(io.LimitReader(reply, MaxReply+1)); len(body) > MaxReply {
			return ErrTooLarge
		}
		return err
	})
	return body, err
}

// Decode reads a reply from a path that the product always has.
func (s Server) Decode(ctx context.Context, path string, query url.Values, into any) error {
	body, err := s.Read(ctx, path, query)
	if Status(err) == http.StatusNotFound || err == nil && json.Unmarshal(body, into) != nil {
		return s.Foreign(path)
	}
	return err
}

// Foreign is the problem of a reply that the product does not give.
func (s Server) Foreign(path string) error {
	return problem.New(problem.SourceRefused,
		"%s does not answer /%s as %s does; set url to the address of its HTTP API, without that path.", s.Name, path, s.product)
}

// OrEmpty takes what Collect returns, and makes a problem of no file.
func (s Server) OrEmpty(files []source.File, err error) ([]source.File, error) {
	if err == nil && len(files) == 0 {
		return nil, problem.New(problem.SourceEmpty,
			"%s at %s has nothing that matches in the window; send traffic, or correct the source, its tenant or select.", s.product, s.Name)
	}
	return files, err
}

// Status returns the HTTP status behind an error, or 0.
func Status(err error) int {
	if answer, ok := errors.AsType[*access.StatusError](err); ok {
		return answer.Code
	}
	return 0
}

// Says reports whether a server's refusal is behind an error, and holds some words.
func Says(err error, words string) bool {
	answer, isAnswer := errors.AsType[*access.StatusError](err)
	return isAnswer && strings.Contains(answer.Body, words)
}
