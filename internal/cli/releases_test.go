package cli

import (
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"tracegate.dev/tracegate/api/v1alpha1"
	"tracegate.dev/tracegate/internal/job"
	"tracegate.dev/tracegate/internal/testenv/docs"
	"tracegate.dev/tracegate/internal/testenv/releases"
)

func TestResourcesOfReleasesAreReportedAndExplained(t *testing.T) {
	server := useServer(t)
	t.Chdir(t.TempDir())
	releases.Each(t, func(t *testing.T, release releases.Release) {
		namespace := server.Namespace(t, nil)
		release.Restore(t, server.Admin, namespace, true)
		for _, saved := range release.Objects(t) {
			name := saved.GetKind() + "/" + saved.GetName()
			resource := parseResource(name)
			if resource == nil {
				continue
			}
			require.NoError(t, runtime.DefaultUnstructuredConverter.FromUnstructuredWithValidation(saved.Object, resource, true), name)
			require.NoError(t, server.Admin.Get(t.Context(), client.ObjectKey{Namespace: namespace, Name: saved.GetName()}, resource))
			makeCurrent(t, server.Admin, resource)

			status := resource.CommonStatus()
			assert.Contains(t, invoke("", "explain", name, "-n", namespace).stdout, status.Message, name)
			got := invoke("", "report", name, "-n", namespace, "--report", "page.html")
			require.Equal(t, exitPass, got.code, got.stderr)
			assert.Contains(t, wordsOf(docs.Read(t, "page.html")), wordsOf(status.Message), name)
			if status.Run.Phase == v1alpha1.RunSucceeded {
				assert.Empty(t, got.stderr, "the report on %s draws on the stored result", name)
			}
		}
	})
}

var notWords = regexp.MustCompile(`<[^>]*>|&#?\w+;|\W`)

// wordsOf leaves what a message and a page that sets it have in common.
func wordsOf(text string) string { return strings.ToLower(notWords.ReplaceAllString(text, "")) }

// makeCurrent undoes what new UIDs and the passing of time do to a status, as if the cluster had only been upgraded.
func makeCurrent(t *testing.T, cluster client.Client, resource v1alpha1.Resource) {
	logs, err := job.ReadLogs(t.Context(), cluster, resource)
	require.NoError(t, err)
	run := resource.CommonStatus().Run
	run.Inputs, run.FinishTime, run.ResultTime = job.Inputs(resource, logs), metav1.NowMicro(), metav1.NowMicro()
	require.NoError(t, cluster.Status().Update(t.Context(), resource))
}
