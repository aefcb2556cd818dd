package cli

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"tracegate.dev/tracegate/api/v1alpha1"
	"tracegate.dev/tracegate/internal/gate"
)

var kindNames = []string{"confidencecheck", "invariantset", "tracelog"}

// referenceTo returns the KIND/NAME that commands take.
func referenceTo(resource v1alpha1.Resource) string {
	return strings.ToLower(v1alpha1.KindOf(resource)) + "/" + resource.GetName()
}

// read fetches the resource that KIND/NAME or KIND NAME names.
func (f *clusterFlags) read(ctx context.Context, arguments []string) (cluster, v1alpha1.Resource, error) {
	argument := strings.Join(arguments, "/")
	resource := parseResource(argument)
	if resource == nil {
		return cluster{}, nil, namesNoResource(argument)
	}
	cluster, err := f.connect()
	if err != nil {
		return cluster, nil, err
	}
	return cluster, resource, cluster.Get(ctx, client.ObjectKeyFromObject(resource), resource)
}

func namesNoResource(argument string) error {
	return fmt.Errorf("%q names no resource; write confidencecheck/NAME, invariantset/NAME or tracelog/NAME", argument)
}

// list returns the resources of kinds that parseResource knows.
func (c cluster) list(ctx context.Context, kinds []string, options ...client.ListOption) ([]v1alpha1.Resource, error) {
	resources := []v1alpha1.Resource{}
	for _, kind := range kinds {
		list, err := c.Scheme().New(v1alpha1.GroupVersion.WithKind(v1alpha1.KindOf(parseResource(kind+"/any")) + "List"))
		if err != nil {
			return nil, err
		}
		if err := c.List(ctx, list.(client.ObjectList), options...); err != nil {
			return nil, err
		}
		if err := meta.EachListItem(list, func(item runtime.Object) error {
			resources = append(resources, item.(v1alpha1.Resource))
			return nil
		}); err != nil {
			return nil, err
		}
	}
	return resources, nil
}

// current returns the outcome that the gate would give. One that cannot be confirmed is Pending, and says why.
func (c cluster) current(ctx context.Context, resource v1alpha1.Resource) v1alpha1.Outcome {
	outcome, err := gate.Current(ctx, c, resource, time.Now())
	if err != nil {
		outcome.Message = fmt.Sprintf("The verdict cannot be confirmed: %v.", err)
	}
	return outcome
}

func (c cluster) annotate(ctx context.Context, resource v1alpha1.Resource, key, value string) error {
	// The uid keeps the patch off a resource that has replaced this one.
	patch, err := json.Marshal(map[string]any{"metadata": map[string]any{"uid": resource.GetUID(), "annotations": map[string]string{key: value}}})
	if err != nil {
		return err
	}
	return c.Patch(ctx, resource, client.RawPatch(types.MergePatchType, patch))
}
