//go:build e2e

package e2e

import (
	"context"
	"reflect"
	"slices"
	"sync"
	"time"

	"github.com/stretchr/testify/require"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/wait"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"tracegate.dev/tracegate/api/v1alpha1"
)

// patience only ends a test that has failed: no test asserts how long something takes.
const patience = 3 * time.Minute

// await reads the named object until done says so.
func (n *namespace) await(name string, object client.Object, goal string, done func() bool) {
	n.t.Helper()
	err := wait.PollUntilContextTimeout(n.t.Context(), 100*time.Millisecond, patience, true, func(ctx context.Context) (bool, error) {
		reflect.ValueOf(object).Elem().SetZero() // decoding keeps fields that have since gone
		if err := cluster.Get(ctx, client.ObjectKey{Namespace: n.name, Name: name}, object); err != nil {
			return false, client.IgnoreNotFound(err)
		}
		return done(), nil
	})
	require.NoError(n.t, err, "waiting for %T %s to %s", object, name, goal)
}

// awaitReason waits until the status describes the present spec and gives this reason.
func (n *namespace) awaitReason(name string, resource v1alpha1.Resource, reason string) {
	n.t.Helper()
	n.await(name, resource, "give reason "+reason, func() bool {
		status := resource.CommonStatus()
		return status.ObservedGeneration == resource.GetGeneration() && status.Reason == reason
	})
}

// fromCache starts a watch at the cache's own version, which spares a wait for it to catch up with etcd.
func fromCache() client.ListOption {
	return &client.ListOptions{Raw: &metav1.ListOptions{ResourceVersion: "0"}}
}

// record watches a kind. The function that it returns lists every version of
// every object so far, however short-lived.
func record[T client.Object](n *namespace, list client.ObjectList) func() []T {
	n.t.Helper()
	watcher, err := cluster.Watch(n.t.Context(), list, fromCache(), client.InNamespace(n.name))
	require.NoError(n.t, err)
	var (
		mutex    sync.Mutex
		versions []T
		ended    bool
	)
	go func() {
		for event := range watcher.ResultChan() {
			mutex.Lock()
			if object, ok := event.Object.(T); ok {
				versions = append(versions, object)
			}
			mutex.Unlock()
		}
		mutex.Lock()
		defer mutex.Unlock()
		ended = true
	}()
	return func() []T {
		mutex.Lock()
		defer mutex.Unlock()
		require.False(n.t, ended, "the watch ended early")
		require.NotEmpty(n.t, versions, "the watch saw nothing")
		return slices.Clone(versions)
	}
}
