package cli

import (
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"tracegate.dev/tracegate/internal/testenv"
	"tracegate.dev/tracegate/internal/testenv/docs"
)

var (
	makeCall     = regexp.MustCompile("(?m)(?:^\\s*|`|[;&|(] *)(?:\\w*step |\\w+=\\S+ )*make((?: [a-z][a-z0-9-]*)+)([^`#\n]*)")
	makeVariable = regexp.MustCompile(` ([A-Z_]+)=`)
)

// targetsInCI returns the make targets that .ci/run calls, and those that they depend on.
func targetsInCI(t *testing.T, makefile string) (targets []string) {
	scripts := docs.Read(t, testenv.Root(".ci/run")) + docs.Read(t, testenv.Root("hack/verify.sh"))
	for _, call := range makeCall.FindAllStringSubmatch(regexp.MustCompile(`(?m)^\s*#.*`).ReplaceAllString(scripts, ""), -1) {
		for target := range strings.FieldsSeq(call[1]) {
			if rule := regexp.MustCompile("(?m)^" + target + ":([^#\n]*)").FindStringSubmatch(makefile); assert.NotNil(t, rule, target) {
				targets = append(append(targets, target), strings.Fields(rule[1])...)
			}
		}
	}
	return targets
}

func TestDocsMakeTargetsRunInCI(t *testing.T) {
	makefile, code := docs.Read(t, testenv.Root("Makefile")), []string{}
	for _, page := range docs.Pages(t) {
		code = append(code, codeSpan.FindAllString(docs.Prose(page), -1)...)
	}
	for _, block := range docs.All(t) {
		code = append(code, block.Script())
	}
	// The end-to-end test of the install runs image-push, and make e2e runs the test of chaos at a small size.
	run := append(targetsInCI(t, makefile), "image-push", "chaos")
	readers := makefile + docs.Read(t, testenv.Root("hack/cluster.sh")) + docs.Read(t, testenv.Root("e2e/argo_test.go"))
	calls := makeCall.FindAllStringSubmatch(strings.Join(code, "\n"), -1)
	assert.NotEmpty(t, calls)
	for _, call := range calls {
		assert.Subset(t, run, strings.Fields(call[1]), ".ci/run does not run make%s", call[1])
		for _, variable := range makeVariable.FindAllStringSubmatch(call[2], -1) {
			assert.True(t, regexp.MustCompile(`[({"]`+variable[1]+`\b`).MatchString(readers), "make%s reads no %s", call[1], variable[1])
		}
	}
}
