//go:build e2e

package e2e

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"tracegate.dev/tracegate/api/v1alpha1"
	"tracegate.dev/tracegate/internal/testenv"
)

// shop is examples/shop, running in a namespace of its own.
type shop struct {
	*namespace
	traces volume
	// checks lists every version of the ConfidenceCheck so far.
	checks func() []*v1alpha1.ConfidenceCheck
}

func (n *namespace) newShop() *shop {
	n.t.Helper()
	return &shop{n, n.newClaim("traces", 0o777), record[*v1alpha1.ConfidenceCheck](n, &v1alpha1.ConfidenceCheckList{})}
}

func (s *shop) deploy(overlay string) {
	s.t.Helper()
	s.kubectl("apply", "-k", testenv.Root("examples/shop/deploy/"+overlay))
}

func (s *shop) setVersion(version string) {
	s.t.Helper()
	s.kubectl("set", "env", "deployment/checkout", "VERSION="+version)
}

func (s *shop) check() *v1alpha1.ConfidenceCheck {
	s.t.Helper()
	check := &v1alpha1.ConfidenceCheck{}
	require.NoError(s.t, cluster.Get(s.t.Context(), client.ObjectKey{Namespace: s.name, Name: "checkout"}, check))
	return check
}

// awaitServing waits until all Pods behind the Service run this version.
func (s *shop) awaitServing(version string) {
	s.t.Helper()
	service := &corev1.Service{}
	s.await("checkout", service, "lead to "+version+" alone", func() bool {
		pods := &corev1.PodList{}
		require.NoError(s.t, cluster.List(s.t.Context(), pods, client.InNamespace(s.name), client.MatchingLabels(service.Spec.Selector)))
		return len(pods.Items) > 0 && !slices.ContainsFunc(pods.Items, func(pod corev1.Pod) bool {
			return !slices.Contains(pod.Spec.Containers[0].Env, corev1.EnvVar{Name: "VERSION", Value: version})
		})
	})
}

// awaitField waits until a field, given as a JSONPath, has this value.
func (s *shop) awaitField(object, path, value string) {
	s.t.Helper()
	s.kubectl("wait", object, "--timeout", patience.String(), "--for", "jsonpath={"+path+"}="+value)
}

// batch is the part of a line of OTLP JSON that a dashboard would use.
type batch struct {
	ResourceSpans []struct {
		Resource   struct{ Attributes []attribute }
		ScopeSpans []struct {
			Spans []struct {
				Name       string
				Start      int64 `json:"startTimeUnixNano,string"`
				End        int64 `json:"endTimeUnixNano,string"`
				Attributes []attribute
			}
		}
	}
}

type attribute struct {
	Key   string
	Value struct{ StringValue, IntValue string }
}

func has(attributes []attribute, key, value string) bool {
	return slices.ContainsFunc(attributes, func(a attribute) bool {
		return a.Key == key && a.Value.StringValue+a.Value.IntValue == value
	})
}

// checkouts reads from the shop's files, without tracegate, how long each
// checkout of a version took, shortest first, and how many did not answer 200.
func (s *shop) checkouts(version string) (durations []time.Duration, failed int) {
	s.t.Helper()
	for _, batch := range s.batches() {
		for _, source := range batch.ResourceSpans {
			for _, scope := range source.ScopeSpans {
				for _, span := range scope.Spans {
					if span.Name != "POST /checkout" || !has(source.Resource.Attributes, "service.version", version) {
						continue
					}
					durations = append(durations, time.Duration(span.End-span.Start))
					if !has(span.Attributes, "http.response.status_code", "200") {
						failed++
					}
				}
			}
		}
	}
	slices.Sort(durations)
	return durations, failed
}

func (s *shop) batches() (batches []batch) {
	s.t.Helper()
	files, err := filepath.Glob(filepath.Join(s.traces.dir, "*.jsonl"))
	require.NoError(s.t, err)
	for _, file := range files {
		content, err := os.ReadFile(file)
		require.NoError(s.t, err)
		finished := content[:bytes.LastIndexByte(content, '\n')+1]
		for line := range bytes.Lines(finished) {
			var next batch
			require.NoError(s.t, json.Unmarshal(line, &next))
			batches = append(batches, next)
		}
	}
	return batches
}
