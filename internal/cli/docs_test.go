package cli

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"k8s.io/apimachinery/pkg/util/yaml"

	"tracegate.dev/tracegate/internal/manifest"
	"tracegate.dev/tracegate/internal/testenv/docs"
)

var (
	codeSpan     = regexp.MustCompile("`[^`]+`")
	markdownLink = regexp.MustCompile(`(?:\]\(|\b(?:src|srcset|href)=")([^)"\s]+)`)
	heading      = regexp.MustCompile(`(?m)^#+ (.*)$`)
	notInAnchor  = regexp.MustCompile(`[^\pL\pN_ -]`)
)

// The end-to-end tests apply these too. This one answers without a cluster.
func TestDocsManifestsAreAdmitted(t *testing.T) {
	for _, block := range docs.Blocks(t, docs.Manifest, docs.Spec) {
		if block.Kind() == docs.Spec || strings.Contains(block.Text, "apiVersion: tracegate") {
			assert.Empty(t, faultsOf(t, block), block.Place)
		}
	}
	assert.NotEmpty(t, faultsOf(t, docs.Block{Language: "yaml", Text: "spec: {window: 1h, setle: 1m}"}))
	for _, block := range docs.Blocks(t, docs.Collector) {
		assert.NoError(t, yaml.Unmarshal([]byte(block.Text), new(any)), block.Place)
	}
}

// faultsOf returns nothing if the CRDs admit some manifest that the block may stand for.
func faultsOf(t *testing.T, block docs.Block) (faults []error) {
	for _, whole := range block.Wholes(t) {
		_, err := manifest.Load([]string{"-"}, strings.NewReader(whole))
		if err == nil {
			return nil
		}
		faults = append(faults, err)
	}
	return faults
}

func TestDocsLinksLeadSomewhere(t *testing.T) {
	for path, page := range docs.Pages(t) {
		prose := codeSpan.ReplaceAllString(docs.Prose(page), "")
		for _, link := range markdownLink.FindAllStringSubmatch(prose, -1) {
			if strings.Contains(link[1], ":") {
				continue
			}
			file, anchor, _ := strings.Cut(link[1], "#")
			linked := path
			if file != "" {
				linked = filepath.Join(filepath.Dir(path), file)
			}
			if _, err := os.Stat(linked); assert.NoError(t, err, path) && anchor != "" {
				assert.Contains(t, anchorsOf(docs.Read(t, linked)), anchor, "%s links to %s", path, link[1])
			}
		}
	}
}

// anchorsOf names a page's headings as GitHub does.
func anchorsOf(page string) (anchors []string) {
	for _, title := range heading.FindAllStringSubmatch(docs.Prose(page), -1) {
		anchors = append(anchors, strings.ReplaceAll(notInAnchor.ReplaceAllString(strings.ToLower(title[1]), ""), " ", "-"))
	}
	return anchors
}
