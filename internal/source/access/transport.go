package access

import (
	"context"
	"crypto/tls"
	"errors"
	"io"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"strings"
	"syscall"
	"time"

	"github.com/klauspost/compress/gzip"

	"tracegate.dev/tracegate/internal/expansion"
	"tracegate.dev/tracegate/internal/problem"
	"tracegate.dev/tracegate/internal/source"
)

var (
	errSilent   = errors.New("the server is silent")
	errCutShort = errors.New("the answer was cut short")
)

// newTransport uses no proxy, whatever the environment says.
func newTransport() *http.Transport {
	return &http.Transport{
		DialContext:         (&net.Dialer{Control: refuseMetadata}).DialContext,
		TLSClientConfig:     &tls.Config{},
		ForceAttemptHTTP2:   true,
		MaxIdleConnsPerHost: 2 * source.Parallel,
		IdleConnTimeout:     30 * time.Second,
	}
}

// otherMetadata are the metadata services outside the link-local ranges: AWS's and Google's on IPv6, and Alibaba's.
var otherMetadata = map[string]bool{"fd00:ec2::254": true, "fd20:ce::254": true, "100.100.100.200": true}

// refuseMetadata keeps URLs, redirects and DNS answers from leading to where a node's credentials are.
func refuseMetadata(_, address string, _ syscall.RawConn) error {
	target, err := netip.ParseAddrPort(address)
	if ip := target.Addr().Unmap(); ip.IsLinkLocalUnicast() || otherMetadata[ip.String()] {
		return problem.New(problem.InvalidSpec, "The source leads to %s, a link-local or metadata address; give the address of the data.", ip)
	}
	return err
}

// watchful ends a request whose server has been silent for too long, and marks the failures of bodies.
type watchful struct {
	next    http.RoundTripper
	silence time.Duration
}

func (w watchful) RoundTrip(request *http.Request) (*http.Response, error) {
	ctx, cancel := context.WithCancelCause(request.Context())
	timer := time.AfterFunc(w.silence, func() { cancel(errSilent) })
	request = request.Clone(ctx)
	// Go's transport would ask for gzip too, but undo it without a limit.
	asksForGzip := request.Header.Get("Accept-Encoding") == ""
	if asksForGzip {
		request.Header.Set("Accept-Encoding", "gzip")
	}
	response, err := w.next.RoundTrip(request)
	timer.Stop()
	if err != nil {
		defer cancel(nil)
		return nil, broken(ctx, err)
	}
	if asksForGzip && strings.EqualFold(response.Header.Get("Content-Encoding"), "gzip") {
		gunzip(response, request.URL)
	}
	response.Body = &watchedBody{response.Body, ctx, cancel, timer, w.silence}
	if err := checkFraming(response, request.URL.Host); err != nil {
		defer response.Body.Close()
		return nil, err
	}
	return response, nil
}

func gunzip(response *http.Response, address *url.URL) {
	response.Body = gunzipped{expansion.NewReader(response.Body, gzip.NewReader), response.Body, address.Host + address.Path}
	response.Header.Del("Content-Encoding")
	response.Header.Del("Content-Length")
	response.ContentLength, response.Uncompressed = -1, true
}

type gunzipped struct {
	text io.Reader
	io.Closer
	name string
}

func (g gunzipped) Read(into []byte) (int, error) {
	n, err := g.text.Read(into)
	if errors.Is(err, expansion.ErrTooLarge) {
		return n, problem.New(problem.LimitExceeded, "In the answer of %s, %v.", g.name, err)
	}
	return n, err
}

// checkFraming refuses data that cannot be unpacked, or told from a part of it. The transport undoes gzip, and the formats zstd.
func checkFraming(response *http.Response, host string) error {
	switch encoding := response.Header.Get("Content-Encoding"); {
	case response.StatusCode != http.StatusOK:
	case encoding == "br" || encoding == "deflate":
		return problem.New(problem.SourceUnreadable, "%s sends data with Content-Encoding %s; store it plain, or with gzip or zstd.", host, encoding)
	case response.ProtoMajor == 1 && response.ContentLength < 0 && len(response.TransferEncoding) == 0 && !response.Uncompressed:
		return problem.New(problem.SourceUnreadable,
			"%s does not mark where its answer ends, so a cut one would look whole; have it send Content-Length, chunks or gzip.", host)
	}
	return nil
}

type watchedBody struct {
	io.ReadCloser
	ctx     context.Context
	cancel  context.CancelCauseFunc
	timer   *time.Timer
	silence time.Duration
}

func (b *watchedBody) Read(into []byte) (int, error) {
	b.timer.Reset(b.silence)
	n, err := b.ReadCloser.Read(into)
	b.timer.Stop()
	if err != nil && !errors.Is(err, io.EOF) {
		err = broken(b.ctx, err)
	}
	return n, err
}

func (b *watchedBody) Close() error {
	defer b.cancel(nil)
	return b.ReadCloser.Close()
}

// transferError is a failure of the connection, as against one of what it carried.
type transferError struct{ error }

func (e transferError) Unwrap() error { return e.error }

func broken(ctx context.Context, err error) error {
	if errors.Is(context.Cause(ctx), errSilent) {
		err = errSilent
	} else if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		err = errCutShort // readers may take either for the end of the data
	}
	return transferError{err}
}
