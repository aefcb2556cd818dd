package sourcetest

import (
	"fmt"
	"math/rand/v2"
	"net/http"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"

	"tracegate.dev/tracegate/internal/problem"
	"tracegate.dev/tracegate/internal/testenv"
)

// RefusesCutBodies has a source download from servers that hang up early, in each way of framing a body.
func RefusesCutBodies(t *testing.T, download func(t *testing.T, get http.HandlerFunc) error) {
	text, random := strings.Repeat("a,b\n", 5000), rand.New(rand.NewPCG(1, 1))
	var cases sync.WaitGroup // Each waits between its tries.
	defer cases.Wait()
	for encoding, body := range map[string][]byte{"identity": []byte(text), "gzip": testenv.Gzipped(text)} {
		for _, hasLength := range []bool{false, true} {
			for _, at := range []int{0, 4, random.IntN(len(body)), random.IntN(len(body)), len(body) - 1, len(body)} {
				cases.Go(func() {
					t.Run(fmt.Sprint(encoding, hasLength, at), func(t *testing.T) {
						if err := download(t, sendPart(body, at, encoding, hasLength)); at == len(body) {
							require.NoError(t, err)
						} else {
							RequireProblem(t, err, problem.SourceUnavailable, "cut short")
						}
					})
				})
			}
		}
	}
}

func sendPart(body []byte, length int, encoding string, hasLength bool) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		if w.Header().Set("Content-Encoding", encoding); hasLength {
			w.Header().Set("Content-Length", strconv.Itoa(len(body)))
		}
		_, _ = w.Write(body[:length]) // The client tells what came.
		if w.(http.Flusher).Flush(); length < len(body) {
			panic(http.ErrAbortHandler)
		}
	}
}
