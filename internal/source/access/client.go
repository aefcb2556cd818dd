// Package access is the HTTP client of all remote sources. It keeps credentials
// out of messages and away from other hosts, and takes none from the environment.
package access

import (
	"context"
	"errors"
	"io"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"

	"tracegate.dev/tracegate/api/v1alpha1"
	"tracegate.dev/tracegate/internal/problem"
	"tracegate.dev/tracegate/internal/source"
)

const (
	defaultSilence = time.Minute
	maxRedirects   = 10
	maxErrorBody   = 16 << 10
)

// Client makes requests below one URL. Goroutines may share it.
type Client struct {
	// Name is the URL without its user and query, for messages.
	Name string
	// Header goes with each request, but not to another host.
	Header http.Header

	base      *url.URL
	transport *http.Transport
	silence   time.Duration
	hidden    []string
}

// ForService returns the client of a service that takes its tenant in the given header.
func ForService(mounts source.Mounts, spec v1alpha1.Service, tenantHeader string) (*Client, error) {
	client, err := New(mounts, spec.URL, spec.HTTPAccess)
	if err == nil && spec.Tenant != "" {
		client.Header.Set(tenantHeader, spec.Tenant)
	}
	return client, err
}

// New returns the client of a URL.
func New(mounts source.Mounts, address string, spec v1alpha1.HTTPAccess) (*Client, error) {
	base, err := url.Parse(strings.TrimSpace(address))
	// A password with a slash in it would be taken for a port and a path.
	if err != nil || base.Host == "" || base.Scheme != "http" && base.Scheme != "https" || hasStrayUser(base) {
		return nil, problem.New(problem.InvalidSpec,
			"An address in spec.source is not a URL; write it as https://HOST/PATH, and put credentials in a Secret.")
	}
	c := &Client{
		Name: (&url.URL{Scheme: base.Scheme, Host: base.Host, Path: base.Path}).String(), Header: http.Header{"User-Agent": {"tracegate"}},
		base: base, transport: newTransport(), silence: defaultSilence,
	}
	if spec.Timeout != nil {
		c.silence = spec.Timeout.Duration
	}
	if spec.CA != nil {
		if err := trust(c.transport, mounts, *spec.CA); err != nil {
			return nil, err
		}
	}
	if spec.SecretRef != nil {
		if err := c.authenticate(mounts, spec); err != nil {
			return nil, err
		}
	}
	return c, nil
}

func hasStrayUser(address *url.URL) bool {
	return strings.HasSuffix(address.Host, ":") && strings.Contains(address.Path, "@")
}

// Transport serves an SDK, whose calls belong inside Retry. It adds no header.
func (c *Client) Transport() http.RoundTripper { return watchful{c.transport, c.silence} }

// Get gives read the body of a 200 answer from a path below the client's URL. After a
// broken transfer it calls read again, from the start. Other errors of read come back as they are.
func (c *Client) Get(ctx context.Context, path string, query url.Values, read func(body io.Reader) error) error {
	return c.GetResponse(ctx, path, query, func(response *http.Response) error { return read(response.Body) })
}

// GetResponse is Get for a reader that needs the headers too.
func (c *Client) GetResponse(ctx context.Context, path string, query url.Values, read func(*http.Response) error) error {
	address := *c.base
	if path != "" {
		address = *c.base.JoinPath(path)
	}
	if len(query) > 0 {
		address.RawQuery = strings.TrimPrefix(address.RawQuery+"&"+query.Encode(), "&")
	}
	return c.Retry(ctx, func() error {
		response, err := c.send(ctx, address.String())
		if err != nil {
			return err
		}
		defer response.Body.Close()
		if err := refusal(response); err != nil {
			return err
		}
		return read(response)
	})
}

func (c *Client) send(ctx context.Context, address string) (*http.Response, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err == nil {
		request.Header = c.Header.Clone()
		var response *http.Response
		if response, err = (&http.Client{Transport: c.Transport(), CheckRedirect: c.redirect}).Do(request); err == nil {
			return response, nil
		}
	}
	return nil, transferError{errors.Unwrap(err)} // a *url.Error spells out the query
}

func (c *Client) redirect(next *http.Request, before []*http.Request) error {
	if len(before) >= maxRedirects || before[len(before)-1].URL.Scheme == "https" && next.URL.Scheme != "https" {
		return problem.New(problem.SourceRefused, "%s redirects in a circle, or from https to http; give the final address.", c.Name)
	}
	next.Header.Del("Referer") // it holds the query
	if next.URL.Scheme != c.base.Scheme || !strings.EqualFold(next.URL.Host, c.base.Host) {
		next.Header = http.Header{"User-Agent": c.Header["User-Agent"], "Accept": c.Header["Accept"]}
	}
	return nil
}

func refusal(response *http.Response) error {
	if response.StatusCode != http.StatusOK {
		body, _ := io.ReadAll(io.LimitReader(response.Body, maxErrorBody)) // the status says enough
		return &StatusError{Code: response.StatusCode, Body: string(body), retryAfter: retryAfter(response.Header.Get("Retry-After"))}
	}
	return nil
}

func retryAfter(header string) time.Duration {
	if seconds, err := strconv.ParseInt(header, 10, 32); err == nil {
		return time.Duration(seconds) * time.Second
	}
	if moment, err := http.ParseTime(header); err == nil {
		return time.Until(moment)
	}
	return 0
}
