//go:build e2e

// Package e2e tests the chart, the image and real Jobs on the throwaway cluster
// that "make e2e" starts. Tests share one default install, and each works in a
// namespace of its own.
package e2e

import (
	"cmp"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"k8s.io/client-go/kubernetes/scheme"
	"k8s.io/client-go/tools/clientcmd"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"tracegate.dev/tracegate/api/v1alpha1"
	"tracegate.dev/tracegate/internal/testenv"
)

const (
	release         = "tracegate"
	systemNamespace = "tracegate-system"
)

var (
	clusterDir = os.Getenv("CLUSTER_DIR")
	image      = os.Getenv("IMAGE")
	chart      = cmp.Or(os.Getenv("CHART"), testenv.Root("charts/tracegate"))
	cluster    client.WithWatch
)

func TestMain(m *testing.M) {
	// The tests install and delete things, so they refuse any cluster of the user's own.
	kubeconfig := filepath.Join(clusterDir, "kubeconfig")
	if clusterDir == "" || image == "" || os.Getenv("KUBECONFIG") != kubeconfig {
		log.Fatal(`these tests need their own cluster: run "make e2e"`)
	}
	if err := connect(kubeconfig); err != nil {
		log.Fatal(err)
	}
	if err := installDefault(); err != nil {
		log.Fatal(err)
	}
	os.Exit(m.Run())
}

func connect(kubeconfig string) error {
	config, err := clientcmd.BuildConfigFromFlags("", kubeconfig)
	if err != nil {
		return err
	}
	config.QPS = -1
	if err := v1alpha1.AddToScheme(scheme.Scheme); err != nil {
		return err
	}
	cluster, err = client.NewWithWatch(config, client.Options{})
	return err
}

func installDefault() error {
	if _, err := execute("", "kubectl", "apply", "-f", testenv.Root("config/manager/namespace.yaml")); err != nil {
		return err
	}
	if _, err := execute("", "helm", chartArgs(systemNamespace, "install")...); err != nil {
		logs, _ := execute("", "kubectl", "logs", "-n", systemNamespace, "deployment/"+release)
		return fmt.Errorf("%w\n%s", err, logs)
	}
	return nil
}

// chartArgs are the arguments of a helm command that puts the chart, with the image under test, in a namespace.
func chartArgs(namespace string, command ...string) []string {
	colon := strings.LastIndex(image, ":")
	return append(command, release, chart, "--namespace", namespace, "--wait", "--timeout", patience.String(),
		"--set", "image.repository="+image[:colon]+",image.tag="+image[colon+1:])
}

// execute returns a program's standard output, even if it fails.
func execute(stdin, program string, args ...string) (string, error) {
	var stderr strings.Builder
	command := exec.Command(program, args...)
	command.Stdin, command.Stderr = strings.NewReader(stdin), &stderr
	stdout, err := command.Output()
	if err != nil {
		err = fmt.Errorf("%s: %w: %s", command, err, &stderr)
	}
	return string(stdout), err
}

func run(t *testing.T, program string, args ...string) string {
	t.Helper()
	stdout, err := execute("", program, args...)
	require.NoError(t, err)
	return stdout
}
