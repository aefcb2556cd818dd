//go:build e2e

package e2e

import (
	"compress/gzip"
	"fmt"
	"net/http"
	"path/filepath"
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
)

// replayer is the Pod that serves the lanes' data, from answers that they write to its volume.
type replayer struct{ dir, url string }

func startReplayer(t *testing.T) *replayer {
	loadImage(t, "replayer")
	n, pod := newNamespace(t), &corev1.Pod{}
	data := n.newVolume()
	n.apply(`
apiVersion: v1
kind: Pod
metadata: {name: replayer}
spec:
  securityContext: {runAsNonRoot: true, seccompProfile: {type: RuntimeDefault}}
  volumes: [{name: data, persistentVolumeClaim: {claimName: data}}]
  containers:
    - name: replayer
      image: localhost/replayer:dev
      volumeMounts: [{name: data, mountPath: /data}]
      securityContext: {allowPrivilegeEscalation: false, capabilities: {drop: [ALL]}}`)
	n.await("replayer", pod, "run", func() bool { return pod.Status.Phase == corev1.PodRunning })
	return &replayer{data.dir, "http://" + pod.Status.PodIP + ":8080/"}
}

func (r *replayer) path(name string) string { return filepath.Join(r.dir, name) }

// answer returns an HTTP response. Each header ends with its own line break.
func answer(headers, body string) string {
	return "HTTP/1.1 200 OK\r\nConnection: close\r\nLast-Modified: " + time.Now().UTC().Format(http.TimeFormat) + "\r\n" + headers + "\r\n" + body
}

func contentLength(body string) string { return fmt.Sprintf("Content-Length: %d\r\n", len(body)) }

func wholeAnswer(body string) string { return answer(contentLength(body), body) }

// unfinishedGzip holds all of a text, and lacks only the end of the stream.
func unfinishedGzip(text string) string {
	var packed strings.Builder
	writer := gzip.NewWriter(&packed)
	_, _ = writer.Write([]byte(text)) // a Builder cannot fail
	_ = writer.Flush()
	return packed.String()
}
