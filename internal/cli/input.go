package cli

import (
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"tracegate.dev/tracegate/api/v1alpha1"
)

// inputCommand is a command that takes one resource of kind R from files, from manifests or from a cluster.
type inputCommand[R v1alpha1.Resource] struct {
	*cobra.Command
	files     fileCommand
	spec      specFlags
	manifests manifestFlags

	// ownFlags apply to every input.
	ownFlags []string
	// otherKind is the error for a resource of another kind.
	otherKind string
	// local gets a resource from files or manifests, and stored one from a cluster, with only its name.
	local  func(world, v1alpha1.Resource) error
	stored func(cluster, R) error
}

func (c *inputCommand[R]) kind() string { return v1alpha1.KindOf(*new(R)) }

func (c *inputCommand[R]) read(arguments []string) error {
	var named v1alpha1.Resource
	if len(arguments) == 1 {
		// A file wins over a resource of the same spelling.
		if _, err := os.Stat(arguments[0]); err != nil {
			named = parseResource(arguments[0])
		}
	}
	typed, fits := named.(R)
	hasFiles, hasManifests := len(arguments) > 0 && named == nil, len(c.manifests.paths) > 0
	switch {
	case named != nil && !fits:
		return fmt.Errorf("%s; write %s/NAME", c.otherKind, strings.ToLower(c.kind()))
	case hasManifests && !hasFiles:
		return c.fromManifests(named)
	case named != nil:
		return c.fromCluster(typed)
	case hasFiles:
		return c.fromFiles(arguments)
	default:
		return fmt.Errorf("there is nothing to %s; give files, -f MANIFESTS or %s/NAME", c.Name(), strings.ToLower(c.kind()))
	}
}

func (c *inputCommand[R]) refuseFlags(input string, refused func(name string) bool) error {
	return refuseFlags(c.Command, input, func(name string) bool { return !slices.Contains(c.ownFlags, name) && refused(name) })
}

// refuseFlags stops at a flag that would have no effect on this kind of input.
func refuseFlags(command *cobra.Command, input string, refused func(name string) bool) (err error) {
	command.Flags().Visit(func(flag *pflag.Flag) {
		if refused(flag.Name) {
			err = fmt.Errorf("--%s does not apply to %s; leave it out", flag.Name, input)
		}
	})
	return err
}

var (
	manifestFlagNames = []string{"filename", "volume", "namespace"}
	clusterFlagNames  = []string{"kubeconfig", "context", "namespace", "cluster", "user", "server", "token", "as", "as-group", "request-timeout"}
)

func (c *inputCommand[R]) fromFiles(paths []string) error {
	others := slices.Concat(manifestFlagNames, clusterFlagNames)
	if err := c.refuseFlags("files", func(name string) bool { return slices.Contains(others, name) }); err != nil {
		return err
	}
	c.files.use = c.local
	return c.files.run(c.Command, paths, c.kind(), c.spec.values)
}

func (c *inputCommand[R]) fromManifests(named v1alpha1.Resource) error {
	if err := c.refuseFlags("manifests", func(name string) bool { return !slices.Contains(manifestFlagNames, name) }); err != nil {
		return err
	}
	return c.manifests.open(c.Command, func(w world) error {
		found := slices.DeleteFunc(slices.Clone(w.manifests.Resources), func(r v1alpha1.Resource) bool {
			_, fits := r.(R)
			return !fits || named != nil && r.GetName() != named.GetName() || c.manifests.cluster.namespace != "" && r.GetNamespace() != c.manifests.cluster.namespace
		})
		if len(found) != 1 {
			return fmt.Errorf("%d %ss in the manifests fit; choose one with %s/NAME and -n", len(found), c.kind(), strings.ToLower(c.kind()))
		}
		return c.local(w, found[0])
	})
}

func (c *inputCommand[R]) fromCluster(resource R) error {
	if err := c.refuseFlags("a stored result", func(name string) bool { return !slices.Contains(clusterFlagNames, name) }); err != nil {
		return err
	}
	cluster, err := c.manifests.cluster.connect()
	if err != nil {
		return err
	}
	return c.stored(cluster, resource)
}
