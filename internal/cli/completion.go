package cli

import (
	"maps"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	corev1 "k8s.io/api/core/v1"

	"tracegate.dev/tracegate/internal/wording"
)

// completionTimeout keeps a shell from hanging on a cluster that does not answer.
const completionTimeout = "2s"

// completeResources offers the kinds, and then the names that the cluster has, as KIND/NAME or KIND NAME.
func (f *clusterFlags) completeResources(kinds ...string) cobra.CompletionFunc {
	return func(command *cobra.Command, arguments []string, typed string) ([]string, cobra.ShellCompDirective) {
		kind, _, hasKind := strings.Cut(typed, "/")
		prefix := kind + "/"
		switch {
		case len(arguments) > 0:
			kind, prefix = strings.Join(arguments, "/"), ""
		case !hasKind:
			var offers []string
			for _, kind := range kinds {
				offers = append(offers, kind+"/")
			}
			return startingWith(typed, offers), cobra.ShellCompDirectiveNoFileComp | cobra.ShellCompDirectiveNoSpace
		}
		var offers []string
		if cluster, err := f.connectBriefly(); err == nil && parseResource(kind+"/any") != nil {
			resources, _ := cluster.list(command.Context(), []string{kind}) // A shell has no place for an error.
			for _, resource := range resources {
				offers = append(offers, prefix+resource.GetName())
			}
		}
		return startingWith(typed, offers), cobra.ShellCompDirectiveNoFileComp
	}
}

func (f *clusterFlags) completeNamespaces(command *cobra.Command, _ []string, typed string) ([]string, cobra.ShellCompDirective) {
	var offers []string
	var list corev1.NamespaceList
	if cluster, err := f.connectBriefly(); err == nil && cluster.whole.List(command.Context(), &list) == nil {
		for _, namespace := range list.Items {
			offers = append(offers, namespace.Name)
		}
	}
	return startingWith(typed, offers), cobra.ShellCompDirectiveNoFileComp
}

func (f *clusterFlags) completeContexts(_ *cobra.Command, _ []string, typed string) ([]string, cobra.ShellCompDirective) {
	config, _ := f.loader().RawConfig() // A shell has no place for an error.
	return startingWith(typed, slices.Sorted(maps.Keys(config.Contexts))), cobra.ShellCompDirectiveNoFileComp
}

func (f *clusterFlags) connectBriefly() (cluster, error) {
	f.overrides.Timeout = completionTimeout
	return f.connect()
}

func startingWith(typed string, offers []string) []string {
	return slices.DeleteFunc(offers, func(offer string) bool { return !strings.HasPrefix(offer, typed) || wording.Printable(offer) != offer })
}
