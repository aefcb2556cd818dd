// Package docs takes the commands and manifests out of the README and the other pages, for the tests that run them.
package docs

import (
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"tracegate.dev/tracegate/internal/testenv"
)

var (
	fencedBlock  = regexp.MustCompile("(?ms)^ *```(\\w*)[^\n]*\n(.*?)^ *```$")
	consoleInput = regexp.MustCompile(`(?m)^ *\$ ((?:.*\\\n)*.*\n)`)
)

// Read returns a file's text.
func Read(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	require.NoError(t, err)
	return string(text)
}

// Pages returns the text of the README and of each page in docs/ and examples/, by path.
func Pages(t *testing.T) map[string]string {
	pages := map[string]string{}
	for _, root := range []string{"README.md", "docs", "examples"} {
		require.NoError(t, filepath.WalkDir(testenv.Root(root), func(path string, _ fs.DirEntry, err error) error {
			if filepath.Ext(path) == ".md" {
				pages[path] = Read(t, path)
			}
			return err
		}))
	}
	return pages
}

// Prose returns a page without its blocks.
func Prose(page string) string { return fencedBlock.ReplaceAllString(page, "") }

// Block is a fenced block of a page. Place is its file and line.
type Block struct{ Place, Language, Text string }

// Blocks returns the blocks of these kinds, in the pages' order. There must be some.
func Blocks(t *testing.T, kinds ...Kind) []Block {
	t.Helper()
	blocks := slices.DeleteFunc(All(t), func(b Block) bool { return !slices.Contains(kinds, b.Kind()) })
	require.NotEmpty(t, blocks, "the docs have no block of the kinds %v", kinds)
	return blocks
}

// All returns every block, in the pages' order.
func All(t *testing.T) (blocks []Block) {
	pages := Pages(t)
	for _, path := range slices.Sorted(maps.Keys(pages)) {
		page := pages[path]
		for _, at := range fencedBlock.FindAllStringSubmatchIndex(page, -1) {
			place := fmt.Sprintf("%s:%d", filepath.Base(path), strings.Count(page[:at[0]], "\n")+1)
			blocks = append(blocks, Block{place, page[at[2]:at[3]], page[at[4]:at[5]]})
		}
	}
	return blocks
}

// Script returns what a reader would type of a block.
func (b Block) Script() string {
	switch b.Language {
	case "sh", "bash", "shell":
		return b.Text
	case "console":
		var typed strings.Builder
		for _, input := range consoleInput.FindAllStringSubmatch(b.Text, -1) {
			typed.WriteString(input[1])
		}
		return typed.String()
	default:
		return ""
	}
}
