// Package gate tells rollout controllers and pipelines the verdict that holds right now.
package gate

import (
	"context"
	"errors"
	"fmt"
	"net"

	"golang.org/x/net/netutil"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/utils/clock"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/log"
	"sigs.k8s.io/controller-runtime/pkg/manager"

	"tracegate.dev/tracegate/api/v1alpha1"
)

// The reasons for Pending that the gate adds to those in status.
const (
	reasonNotFound      = "NotFound"
	reasonOtherRevision = "OtherRevision"
	reasonOtherTarget   = "OtherTarget"
	reasonUnavailable   = "Unavailable"
	reasonRateLimited   = "RateLimited"
	reasonUnknownPath   = "UnknownPath"
	reasonBadRequest    = "BadRequest"
	reasonUsePassOrFail = "UsePassOrFail"
)

// maxConnections keeps callers from using up the operator's memory.
const maxConnections = 4096

// Reply is all that the gate tells. It has no message, since callers are not authenticated.
type Reply struct {
	Verdict v1alpha1.Verdict `json:"verdict"`
	Reason  string           `json:"reason"`
	// Revision is the one that the evidence is about.
	Revision string `json:"revision"`
}

func pending(reason string) Reply { return Reply{Verdict: v1alpha1.Pending, Reason: reason} }

// Gate says Pending from a cache, and Pass or Fail only after asking the API server.
type Gate struct {
	cached, live client.Reader
	clock        clock.PassiveClock
	reads        *batcher[subject, reading]
}

// New returns a gate that reads through a cache and through an uncached reader.
func New(cached, live client.Reader, clock clock.PassiveClock) *Gate {
	g := &Gate{cached: cached, live: live, clock: clock}
	g.reads = newBatcher(g.readLive)
	return g
}

// AddTo has a manager serve the gate whether it leads or not, and finish open requests when it stops.
// An empty address, or "0", serves none.
func AddTo(mgr manager.Manager, address string, clock clock.PassiveClock) error {
	if address == "" || address == "0" {
		return nil
	}
	listener, err := net.Listen("tcp", address)
	if err != nil {
		return fmt.Errorf("the gate cannot listen (%w); give another --gate-bind-address", err)
	}
	return mgr.Add(&manager.Server{
		Name: "gate", Server: New(mgr.GetCache(), mgr.GetAPIReader(), clock).Server(),
		Listener: netutil.LimitListener(listener, maxConnections), ShutdownTimeout: new(2 * answerTimeout),
	})
}

// subject names a resource.
type subject struct {
	plural string
	key    client.ObjectKey
}

func (s subject) get(ctx context.Context, reader client.Reader, options ...client.GetOption) (v1alpha1.Resource, error) {
	var resource v1alpha1.Resource = &v1alpha1.ConfidenceCheck{}
	if s.plural == "invariantsets" {
		resource = &v1alpha1.InvariantSet{}
	}
	return resource, reader.Get(ctx, s.key, resource, options...)
}

// reading is a resource with the outcome that was found for it.
type reading struct {
	resource v1alpha1.Resource
	outcome  v1alpha1.Outcome
}

type question struct {
	subject  subject
	revision string
	caller   hook
}

func (g *Gate) answer(ctx context.Context, q question) Reply {
	resource, err := q.subject.get(ctx, g.cached, client.UnsafeDisableDeepCopy)
	if err != nil {
		return failed(err)
	}
	if reply := q.reply(reading{resource, ownOutcome(resource)}); reply.Verdict == v1alpha1.Pending {
		return reply
	}
	found, err := g.reads.get(ctx, q.subject)
	if err != nil {
		return failed(err)
	}
	return q.reply(found)
}

func (g *Gate) readLive(ctx context.Context, s subject) (found reading, err error) {
	if found.resource, err = s.get(ctx, g.live); err == nil {
		found.outcome, err = Current(ctx, g.live, found.resource, g.clock.Now())
	}
	if client.IgnoreNotFound(err) != nil {
		log.Log.Error(err, "The gate cannot confirm a verdict", "resource", s.plural, "name", s.key)
	}
	return found, err
}

func failed(err error) Reply {
	switch {
	case apierrors.IsNotFound(err):
		return pending(reasonNotFound)
	case errors.Is(err, errRateLimited):
		return pending(reasonRateLimited)
	default:
		return pending(reasonUnavailable)
	}
}

func (q question) reply(found reading) Reply {
	outcome := ForRevision(found.resource, found.outcome, q.revision)
	if !q.caller.isJudgedBy(found.resource) {
		outcome = v1alpha1.Outcome{Verdict: v1alpha1.Pending, Reason: reasonOtherTarget}
	}
	if outcome.Verdict == "" {
		outcome.Verdict = v1alpha1.Pending // nothing judged is no leave to go on
	}
	return Reply{outcome.Verdict, outcome.Reason, revisionOf(found.resource)}
}

// isJudgedBy keeps a hook that was copied from another Canary from promoting this one.
func (h hook) isJudgedBy(resource v1alpha1.Resource) bool {
	check, isCheck := resource.(*v1alpha1.ConfidenceCheck)
	if !isCheck || !h.fromFlagger() || h.Metadata.AnyTarget == "true" {
		return true
	}
	watched := check.Spec.Target
	return watched != nil && watched.Kind == v1alpha1.TargetCanary && watched.Name == h.Name && check.Namespace == h.Namespace
}
