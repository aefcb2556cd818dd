package cli

import (
	"errors"
	"fmt"
	"net/url"
	"slices"

	"al.essio.dev/pkg/shellescape"
	"github.com/spf13/cobra"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"

	"tracegate.dev/tracegate/api/v1alpha1"
	"tracegate.dev/tracegate/internal/problem"
	"tracegate.dev/tracegate/internal/wording"
)

// withRemedy adds what to do to the errors of Kubernetes' client, which give only the cause.
func withRemedy(command *cobra.Command, err error) string {
	refusal, _ := errors.AsType[*apierrors.StatusError](err)
	_, isUnreachable := errors.AsType[*url.Error](err)
	_, hasRemedy := errors.AsType[*problem.Error](err)
	remedy := ""
	switch {
	case hasRemedy || command.Flags().Lookup("kubeconfig") == nil || command.Context().Err() != nil:
	case meta.IsNoMatchError(err):
		remedy = "; install tracegate in this cluster, or choose another with --context"
	case apierrors.IsNotFound(err) && refusal != nil && refusal.ErrStatus.Details != nil && refusal.ErrStatus.Details.Group == v1alpha1.GroupVersion.Group:
		remedy = fmt.Sprintf("; check the name and -n, or list all with: %s get -A", command.Root().DisplayName())
	case apierrors.IsForbidden(err):
		remedy = "; ask the cluster's administrator for that right"
	case apierrors.IsUnauthorized(err):
		remedy = "; log in to the cluster again"
	case isUnreachable:
		remedy = "; see that the cluster is up, or choose another with --context"
	}
	return err.Error() + remedy
}

func withUsage(command *cobra.Command, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%w; see %s --help", err, command.CommandPath())
}

// commandOn returns a command of ours on a resource, ready to paste.
func commandOn(from *cobra.Command, verb string, resource v1alpha1.Resource, more ...string) string {
	return from.Root().DisplayName() + " " + argumentsOn(from, verb, resource, more)
}

func kubectlOn(from *cobra.Command, verb string, resource v1alpha1.Resource, more ...string) string {
	return "kubectl " + argumentsOn(from, verb, resource, more)
}

// argumentsOn repeats the flags that chose the cluster, so that a pasted command goes to the same one. A token is not printed.
func argumentsOn(from *cobra.Command, verb string, resource v1alpha1.Resource, more []string) string {
	words := slices.Concat([]string{verb, referenceTo(resource)}, more, []string{"-n", resource.GetNamespace()})
	for _, name := range []string{"kubeconfig", "context", "cluster", "server", "user", "as"} {
		if flag := from.Flags().Lookup(name); flag != nil && flag.Changed {
			words = append(words, "--"+name, flag.Value.String())
		}
	}
	for i, word := range words {
		words[i] = wording.Printable(word)
	}
	return shellescape.QuoteCommand(words)
}
