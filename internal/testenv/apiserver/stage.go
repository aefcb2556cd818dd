package apiserver

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/envtest"

	"tracegate.dev/tracegate/api/v1alpha1"
	"tracegate.dev/tracegate/internal/analysis"
	"tracegate.dev/tracegate/internal/job"
	"tracegate.dev/tracegate/internal/status"
	"tracegate.dev/tracegate/internal/target"
)

// Cause is the message of every verdict that Judge writes.
const Cause = "The call to payment is skipped."

// Stage is a namespace in which a test writes the verdicts, so that no operator notices what changes after.
type Stage struct {
	Namespace string
	server    *Server
	t         testing.TB
}

// Stage makes a namespace with the TraceLog that its checks and monitors read.
func (s *Server) Stage(t testing.TB) *Stage {
	stage, log := &Stage{s.Namespace(t, nil), s, t}, &v1alpha1.TraceLog{}
	log.Spec.Source.Volume = &v1alpha1.VolumeSource{ClaimName: "traces", Paths: []string{"a.csv"}}
	stage.create("log", log)
	return stage
}

func (s *Stage) create(name string, object client.Object) {
	object.SetNamespace(s.Namespace)
	object.SetName(name)
	require.NoError(s.t, s.server.Admin.Create(s.t.Context(), object))
}

// Patch applies a JSON merge patch.
func (s *Stage) Patch(object client.Object, patch string) {
	object.SetNamespace(s.Namespace)
	require.NoError(s.t, s.server.Admin.Patch(s.t.Context(), object, client.RawPatch(types.MergePatchType, []byte(patch))))
}

func (s *Stage) delete(object client.Object) {
	object.SetNamespace(s.Namespace)
	require.NoError(s.t, s.server.Admin.Delete(s.t.Context(), object))
}

// Log reads the TraceLog.
func (s *Stage) Log() *v1alpha1.TraceLog {
	log := &v1alpha1.TraceLog{}
	require.NoError(s.t, s.server.Admin.Get(s.t.Context(), client.ObjectKey{Namespace: s.Namespace, Name: "log"}, log))
	return log
}

// Monitor makes an InvariantSet that monitors at the default interval.
func (s *Stage) Monitor(name string) *v1alpha1.InvariantSet {
	set := &v1alpha1.InvariantSet{}
	set.Spec.TraceLogRef.Name = "log"
	set.Spec.Monitor = &v1alpha1.Monitor{TraceLogRef: set.Spec.TraceLogRef}
	s.create(name, set)
	return set
}

// Check makes a check with no target.
func (s *Stage) Check(name string) *v1alpha1.ConfidenceCheck { return s.check(name, nil) }

func (s *Stage) check(name string, watched *v1alpha1.Target) *v1alpha1.ConfidenceCheck {
	check := &v1alpha1.ConfidenceCheck{}
	check.Spec.TraceLogRef.Name, check.Spec.Target = "log", watched
	s.create(name, check)
	return check
}

// Rollout makes a Deployment and a check that targets it.
func (s *Stage) Rollout(name string) *v1alpha1.ConfidenceCheck {
	s.create(name, Deployment(name))
	return s.check(name, &v1alpha1.Target{Kind: v1alpha1.TargetDeployment, Name: name})
}

// Canary makes a Flagger Canary, under a CRD that accepts anything, and a check that targets it.
func (s *Stage) Canary(name string) *v1alpha1.ConfidenceCheck {
	kind := target.Kinds[v1alpha1.TargetCanary]
	anything := &apiextensionsv1.CustomResourceValidation{OpenAPIV3Schema: &apiextensionsv1.JSONSchemaProps{Type: "object", XPreserveUnknownFields: new(true)}}
	_, err := envtest.InstallCRDs(s.server.environment.Config, envtest.CRDInstallOptions{CRDs: []*apiextensionsv1.CustomResourceDefinition{{
		ObjectMeta: metav1.ObjectMeta{Name: "canaries." + kind.Group},
		Spec: apiextensionsv1.CustomResourceDefinitionSpec{
			Group: kind.Group, Scope: apiextensionsv1.NamespaceScoped,
			Names:    apiextensionsv1.CustomResourceDefinitionNames{Kind: kind.Kind, Plural: "canaries"},
			Versions: []apiextensionsv1.CustomResourceDefinitionVersion{{Name: kind.Version, Served: true, Storage: true, Schema: anything}},
		},
	}}})
	require.NoError(s.t, err)
	canary := &unstructured.Unstructured{Object: map[string]any{"spec": map[string]any{"targetRef": map[string]any{"kind": "Deployment", "name": name}}}}
	canary.SetGroupVersionKind(kind)
	s.create(name, canary)
	s.create(name, Deployment(name))
	return s.check(name, &v1alpha1.Target{Kind: v1alpha1.TargetCanary, Name: name})
}

// Deployment returns one that runs the image "shop".
func Deployment(name string) *appsv1.Deployment {
	labels := map[string]string{"app": name}
	return &appsv1.Deployment{
		TypeMeta: metav1.TypeMeta{APIVersion: "apps/v1", Kind: "Deployment"}, ObjectMeta: metav1.ObjectMeta{Name: name},
		Spec: appsv1.DeploymentSpec{Selector: &metav1.LabelSelector{MatchLabels: labels}, Template: corev1.PodTemplateSpec{
			ObjectMeta: metav1.ObjectMeta{Labels: labels}, Spec: corev1.PodSpec{Containers: []corev1.Container{{Name: "shop", Image: "shop"}}},
		}},
	}
}

// Judge saves the status of a run that has just given a verdict.
func (s *Stage) Judge(resource v1alpha1.Resource, verdict v1alpha1.Verdict) {
	ctx, admin, now := s.t.Context(), s.server.Admin, time.Now()
	if check, isCheck := resource.(*v1alpha1.ConfidenceCheck); isCheck && check.Spec.Target != nil {
		require.NoError(s.t, target.Follow(ctx, admin, check, now, true))
		check.Status.Revision, check.Status.Attempt.Phase = "5d8f7c9b6", v1alpha1.AttemptProgressing // no controller makes ReplicaSets here
	}
	logs, err := job.ReadLogs(ctx, admin, resource)
	require.NoError(s.t, err)
	resource.CommonStatus().Run = &v1alpha1.RunStatus{
		Phase: v1alpha1.RunSucceeded, Inputs: job.Inputs(resource, logs), Trigger: status.Trigger(resource),
		FinishTime: metav1.NewMicroTime(now), ResultTime: metav1.NewMicroTime(now),
	}
	status.Report(resource, &analysis.Result{Outcome: v1alpha1.Outcome{Verdict: verdict, Reason: "Judged", Message: Cause}}, now)
	require.NoError(s.t, admin.Status().Update(ctx, resource))
}

// Changes are the ways to outdate the verdict of a check from Rollout.
var Changes = map[string]func(*Stage, *v1alpha1.ConfidenceCheck){
	"spec changed": func(s *Stage, c *v1alpha1.ConfidenceCheck) { s.Patch(c, `{"spec": {"k": 3}}`) },
	"run asked for": func(s *Stage, c *v1alpha1.ConfidenceCheck) {
		s.Patch(c, `{"metadata": {"annotations": {"tracegate.dev/run": "again"}}}`)
	},
	"check deleted": func(s *Stage, c *v1alpha1.ConfidenceCheck) { s.delete(c) },
	"check finalizing": func(s *Stage, c *v1alpha1.ConfidenceCheck) {
		s.Patch(c, `{"metadata": {"finalizers": ["tracegate.dev/test"]}}`)
		s.delete(c)
	},
	"log changed": func(s *Stage, _ *v1alpha1.ConfidenceCheck) { s.Patch(s.Log(), `{"spec": {"format": "CSV"}}`) },
	"log deleted": func(s *Stage, _ *v1alpha1.ConfidenceCheck) { s.delete(s.Log()) },
	"log replaced": func(s *Stage, _ *v1alpha1.ConfidenceCheck) {
		log := s.Log()
		s.delete(log)
		s.create(log.Name, &v1alpha1.TraceLog{Spec: log.Spec})
	},
	"new release": func(s *Stage, c *v1alpha1.ConfidenceCheck) {
		s.Patch(Deployment(c.Name), `{"spec": {"template": {"spec": {"containers": [{"name": "shop", "image": "shop:next"}]}}}}`)
	},
	"target deleted": func(s *Stage, c *v1alpha1.ConfidenceCheck) { s.delete(Deployment(c.Name)) },
}
