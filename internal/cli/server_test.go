package cli

import (
	"context"
	"fmt"
	"os"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"

	"tracegate.dev/tracegate/internal/testenv/apiserver"
)

var (
	started     *apiserver.Server
	startServer = sync.OnceValue(func() (err error) {
		started, err = apiserver.Start(context.Background())
		return err
	})
)

// TestMain is also the program that kubectl runs, through a link to this binary, and the one that the docs call.
func TestMain(m *testing.M) {
	if strings.HasSuffix(os.Args[0], "-tracegate") {
		os.Exit(Main(os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
	}
	if os.Getenv("ACT_AS_TRACEGATE") != "" {
		os.Exit(Main(os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
	}
	code := m.Run()
	if started != nil {
		if err := started.Stop(); err != nil {
			fmt.Fprintln(os.Stderr, err)
			code = 1
		}
	}
	os.Exit(code)
}

// useServer points KUBECONFIG at the API server that all tests share.
func useServer(t *testing.T) *apiserver.Server {
	require.NoError(t, startServer())
	t.Setenv("KUBECONFIG", writeKubeconfig(t, started.As("")))
	return started
}

func invokeIn(stage *apiserver.Stage, arguments string) invocation {
	return invoke("", append(strings.Fields(arguments), "-n", stage.Namespace)...)
}
