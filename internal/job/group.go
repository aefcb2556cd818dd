package job

import (
	"bytes"
	"context"
	"crypto/ed25519"
	"errors"
	"fmt"
	"math"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/apimachinery/pkg/watch"
	corev1client "k8s.io/client-go/kubernetes/typed/core/v1"
	"k8s.io/client-go/util/retry"
)

const (
	// maxRounds is the room for one shard's messages, within a ConfigMap's 1 MiB.
	maxRounds = 1000 << 10
	// rewatchPause is the least time between two starts of a watch.
	rewatchPause = time.Second
)

var errOutgrown = errors.New("its summaries outgrow a ConfigMap")

// group is a shard.Group in which each shard adds its messages to a ConfigMap of its own.
// A message ends with its signature, and is never changed. An empty one stands for one that did not fit.
type group struct {
	api   corev1client.ConfigMapInterface
	run   string
	key   Key
	names []string
	index int
	round int
}

func (g *group) Index() int { return g.index }
func (g *group) Count() int { return len(g.names) }

func (g *group) Gather(ctx context.Context, mine []byte) ([][]byte, error) {
	key := fmt.Sprintf("%s.%d", g.run, g.round)
	g.round++
	packed, err := compress(mine)
	if err != nil {
		return nil, err
	}
	packed = append(packed, g.key.signature(g.names[g.index]+"/"+key, packed)...)
	if err := persist(ctx, func() error { return g.handIn(ctx, key, packed) }); err != nil {
		return nil, fmt.Errorf("handing in a summary: %w", err)
	}
	messages := make([][]byte, len(g.names))
	for index, name := range g.names {
		packed, err := g.await(ctx, name, key)
		if err == nil {
			messages[index], err = g.open(name+"/"+key, packed)
		}
		if err != nil {
			return nil, fmt.Errorf("shard %d: %w", index, err)
		}
	}
	return messages, nil
}

func (g *group) open(place string, message []byte) ([]byte, error) {
	if len(message) == 0 {
		return nil, errOutgrown
	}
	end := max(len(message)-ed25519.SignatureSize, 0)
	if !signedBy(g.key.RunID(), place, message[:end], message[end:]) {
		return nil, InvalidResult(errors.New("no shard of the run has signed the summary in ConfigMap " + place))
	}
	return decompress(&bytes.Buffer{}, message[:end], math.MaxInt32)
}

// persist outlasts a failing API server, and the moment between the creation of a Job and that of its ConfigMaps.
func persist(ctx context.Context, call func() error) error {
	err := retry.OnError(saveBackoff, func(error) bool { return ctx.Err() == nil }, call)
	if apierrors.IsNotFound(err) {
		return Interrupted(err.Error())
	}
	return err
}

// handIn stores a message, unless an earlier Pod of this shard has. The version keeps two that run at once from both doing so.
func (g *group) handIn(ctx context.Context, key string, packed []byte) error {
	own, err := g.api.Get(ctx, g.names[g.index], metav1.GetOptions{})
	if err != nil {
		return err
	}
	if _, stored := own.BinaryData[key]; stored {
		return nil
	}
	size := len(packed)
	for _, earlier := range own.BinaryData {
		size += len(earlier)
	}
	if size > maxRounds {
		packed = []byte{}
	}
	return merge(ctx, g.api, own.Name, &corev1.ConfigMap{
		ObjectMeta: metav1.ObjectMeta{ResourceVersion: own.ResourceVersion}, BinaryData: map[string][]byte{key: packed},
	})
}

// await returns a message once it is there.
func (g *group) await(ctx context.Context, name, key string) (packed []byte, err error) {
	err = wait.PollUntilContextCancel(ctx, rewatchPause, true, func(ctx context.Context) (found bool, err error) {
		err = persist(ctx, func() (err error) {
			packed, found, err = g.follow(ctx, name, key)
			return err
		})
		return found, err
	})
	return packed, err
}

// follow looks for a message for as long as one watch lasts.
func (g *group) follow(ctx context.Context, name, key string) (packed []byte, found bool, err error) {
	configMap, err := g.api.Get(ctx, name, metav1.GetOptions{})
	if err != nil {
		return nil, false, err
	}
	if packed, found = configMap.BinaryData[key]; found {
		return packed, true, nil
	}
	changes, err := g.api.Watch(ctx, metav1.SingleObject(configMap.ObjectMeta))
	if err != nil {
		return nil, false, err
	}
	defer changes.Stop()
	for change := range changes.ResultChan() {
		if change.Type != watch.Modified {
			break
		}
		if packed, found = change.Object.(*corev1.ConfigMap).BinaryData[key]; found {
			break
		}
	}
	return packed, found, nil
}
