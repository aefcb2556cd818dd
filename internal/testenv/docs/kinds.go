package docs

import (
	"regexp"
	"slices"
)

// Kind says what a block needs, and so which test runs it.
type Kind string

// Unknown blocks fail a test, and Illustrations are not for running. "make test" runs Files, and "make e2e" the others.
const (
	Unknown      Kind = "unknown"
	Illustration Kind = "illustration"

	Files      Kind = "files"
	Cluster    Kind = "cluster"
	Install    Kind = "install"
	Uninstall  Kind = "uninstall"
	Release    Kind = "release"
	MidRollout Kind = "mid-rollout"
	Flagger    Kind = "flagger"
	Argo       Kind = "argo"

	// These run in a folder that holds only what "make dist" built.
	ReleaseProgram  Kind = "a release's program"
	ReleaseChart    Kind = "a release's chart"
	ReleaseManifest Kind = "a release's manifest"
	Backup          Kind = "backup"
	Restore         Kind = "restore"

	Manifest  Kind = "manifest"
	Spec      Kind = "part of a spec"
	Container Kind = "part of a container"
	Values    Kind = "chart values"
	Overlay   Kind = "overlay"
	Collector Kind = "collector"
)

// These are all that no test in .ci/run runs.
var (
	// absentPrograms do nothing; the rest of their blocks runs.
	absentPrograms = map[string]string{
		"flux":  "it reports on Flux's controllers, which need a Git server that the cluster can reach",
		"sacct": "it needs a Slurm cluster with its accounting database",
	}
	// NotInCI gives the reason for each kind of block.
	NotInCI = map[Kind]string{
		Argo:      "Argo Rollouts does not build as a Go tool, so these run only under the build tag argo",
		Collector: "this is a part of the OpenTelemetry Collector's configuration, and is only parsed",
	}
)

type rule struct {
	kind    Kind
	pattern string
}

// The first rule that matches wins.
var (
	scriptRules = []rule{
		{ReleaseProgram, `SHA256SUMS`},
		{ReleaseChart, `\$VERSION\.tgz`},
		{ReleaseManifest, `\$VERSION-install\.yaml`},
		{Backup, `> backup\.json`},
		{Restore, `-f backup\.json`},
		{Uninstall, `helm uninstall |kubectl delete crd `},
		{Install, `helm install `},
		{Release, `kubectl rollout undo `},
		{MidRollout, `tracegate approve |curl `},
		{Flagger, ` canary/\w`},
		{Argo, ` rollout/\w`},
		{Cluster, `\b(kubectl|helm|dot) | (-n|-A|--namespace|--from-cluster)\s|tracegate (get|wait|explain|rerun|report) `},
		{Files, `\S`},
	}
	yamlRules = []rule{
		{Overlay, `(?m)^# kustomization\.yaml$`},
		{Manifest, `(?m)^kind:`},
		{Spec, `(?m)^(spec|source):`},
		{Container, `(?m)^env:`},
		{Values, `(?m)^(# values\.yaml$|metrics:)`},
		{Collector, `(?m)^(receivers|processors|exporters):`},
	}
)

// Kind tells from a block's text what it needs.
func (b Block) Kind() Kind {
	rules, text := scriptRules, b.Script()
	switch b.Language {
	case "text", "json", "go", "mermaid":
		return Illustration
	case "yaml":
		rules, text = yamlRules, b.Text
	}
	if i := slices.IndexFunc(rules, func(r rule) bool { return regexp.MustCompile(r.pattern).MatchString(text) }); i >= 0 {
		return rules[i].kind
	}
	return Unknown
}
