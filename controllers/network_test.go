package controllers_test

import (
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"path"
	"strings"
	"sync"
	"time"

	"tracegate.dev/tracegate/internal/testenv/apiserver"
)

// network lies between an operator and the API server. It notes calls, and
// can fail them or hold watches back, which makes a cache stale.
type network struct {
	mutex  sync.Mutex
	calls  []string
	faults map[string]bool
	// refusals are the codes with which calls are answered, in place of the server.
	refusals sync.Map
	// stalls picks the requests that get no reply. It is set while no operator runs.
	stalls func(*http.Request) bool
}

func (n *network) wrap(next http.RoundTripper) http.RoundTripper {
	return apiserver.RoundTripper(func(request *http.Request) (*http.Response, error) {
		if n.stalls != nil && n.stalls(request) {
			<-request.Context().Done()
			return nil, request.Context().Err()
		}
		call := callOf(request)
		watch := strings.HasPrefix(call, "WATCH")
		if !watch && n.faulty(call) {
			return nil, errors.New("the network is down")
		}
		n.mutex.Lock()
		n.calls = append(n.calls, call)
		n.mutex.Unlock()
		if code, refused := n.refusals.Load(call); refused {
			reply := httptest.NewRecorder()
			http.Error(reply, "not today", code.(int))
			return reply.Result(), nil
		}
		response, err := next.RoundTrip(request)
		if err == nil && watch {
			response.Body = heldBody{response.Body, func() bool { return n.faulty(call) && request.Context().Err() == nil }}
		}
		return response, err
	})
}

// callOf names a call like "POST jobs", "PATCH status" or "WATCH pods".
func callOf(request *http.Request) string {
	_, inNamespace, _ := strings.Cut(request.URL.Path, "/namespaces/")
	parts := append(strings.Split(inNamespace, "/"), "")
	switch {
	case request.URL.Query().Has("watch"):
		return "WATCH " + parts[1]
	case request.Method == http.MethodGet && path.Base(inNamespace) == parts[1]:
		return "LIST " + parts[1]
	case path.Base(inNamespace) == "status":
		return request.Method + " status"
	}
	return request.Method + " " + parts[1]
}

func (n *network) faulty(call string) bool {
	n.mutex.Lock()
	defer n.mutex.Unlock()
	return n.faults[call]
}

// disturb breaks these calls, and mends all others.
func (n *network) disturb(calls ...string) {
	n.mutex.Lock()
	defer n.mutex.Unlock()
	n.faults = map[string]bool{}
	for _, call := range calls {
		n.faults[call] = true
	}
}

// count returns the calls since the last count.
func (n *network) count() map[string]int {
	n.mutex.Lock()
	defer n.mutex.Unlock()
	counts := map[string]int{}
	for _, call := range n.calls {
		counts[call]++
	}
	n.calls = nil
	return counts
}

type heldBody struct {
	io.ReadCloser
	held func() bool
}

func (b heldBody) Read(buffer []byte) (int, error) {
	count, err := b.ReadCloser.Read(buffer)
	for b.held() {
		time.Sleep(poll)
	}
	return count, err
}
