package main

import (
	"archive/tar"
	"crypto/x509"
	"errors"
	"io"
	"io/fs"
	"log"
	"net/http/httptest"
	"os/exec"
	"path"
	"path/filepath"
	"testing"

	"github.com/google/go-containerregistry/pkg/authn"
	"github.com/google/go-containerregistry/pkg/name"
	"github.com/google/go-containerregistry/pkg/registry"
	v1 "github.com/google/go-containerregistry/pkg/v1"
	"github.com/google/go-containerregistry/pkg/v1/layout"
	"github.com/google/go-containerregistry/pkg/v1/mutate"
	"github.com/google/go-containerregistry/pkg/v1/remote"
	"github.com/google/go-containerregistry/pkg/v1/validate"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var (
	programs  = []binaryFile{{"tracegate", "amd64", []byte("a program")}, {"tracegate", "arm64", []byte("another")}}
	licenses  = []entry{{"LICENSE", 0o644, []byte("the terms")}}
	anonymous = authn.NewMultiKeychain()
)

func TestArchiveHoldsOneImageForAllArchitectures(t *testing.T) {
	folder := t.TempDir()
	file := filepath.Join(folder, "image.tar")
	_, err := publish(programs, licenses, "localhost/tracegate:1", file, anonymous)
	require.NoError(t, err)
	require.NoError(t, exec.Command("tar", "-xf", file, "-C", folder).Run())
	top, err := layout.ImageIndexFromPath(folder)
	require.NoError(t, err)
	named := entriesOf(t, top)
	require.Len(t, named, 1)
	assert.Equal(t, "localhost/tracegate:1", named[0].Annotations["io.containerd.image.name"])

	index, err := top.ImageIndex(named[0].Digest)
	require.NoError(t, err)
	require.NoError(t, validate.Index(index))
	images := entriesOf(t, index)
	require.Len(t, images, len(programs))
	for i, program := range programs {
		assert.Equal(t, "linux/"+program.arch, images[i].Platform.String())
		image, err := index.Image(images[i].Digest)
		require.NoError(t, err)
		assertRuns(t, image, program)
	}
}

func entriesOf(t *testing.T, index v1.ImageIndex) []v1.Descriptor {
	manifest, err := index.IndexManifest()
	require.NoError(t, err)
	return manifest.Manifests
}

func assertRuns(t *testing.T, image v1.Image, program binaryFile) {
	config, err := image.ConfigFile()
	require.NoError(t, err)

	contents, modes := map[string][]byte{}, map[string]fs.FileMode{}
	archive := tar.NewReader(mutate.Extract(image))
	for header, err := archive.Next(); !errors.Is(err, io.EOF); header, err = archive.Next() {
		require.NoError(t, err)
		name := path.Join("/", header.Name)
		modes[name] = header.FileInfo().Mode()
		contents[name], err = io.ReadAll(archive)
		require.NoError(t, err)
	}
	assert.Equal(t, "65532:65532", config.Config.User)
	assert.Equal(t, program.arch, config.Architecture)
	assert.Equal(t, "the terms", string(contents["/LICENSE"]))
	assert.Equal(t, program.content, contents[config.Config.Entrypoint[0]])
	assert.Equal(t, fs.ModeDir|fs.ModeSticky|0o777, modes["/tmp"])
	assert.True(t, x509.NewCertPool().AppendCertsFromPEM(contents["/etc/ssl/certs/ca-certificates.crt"]))
}

func TestPushedImageIsFoundByItsDigestWhichIsReproducible(t *testing.T) {
	server := httptest.NewServer(registry.New(registry.Logger(log.New(io.Discard, "", 0))))
	defer server.Close()
	tag := server.Listener.Addr().String() + "/tracegate:1"

	first, err := publish(programs, licenses, tag, "", anonymous)
	require.NoError(t, err)
	reference, err := name.NewDigest(first)
	require.NoError(t, err)
	_, err = remote.Index(reference)
	require.NoError(t, err)

	second, err := publish(programs, licenses, tag, "", anonymous)
	require.NoError(t, err)
	assert.Equal(t, first, second)
}

func TestNameNeedsRegistryAndTag(t *testing.T) {
	for _, tag := range []string{"", "tracegate:1", "team/tracegate:1", "localhost/tracegate"} {
		_, err := publish(programs, licenses, tag, filepath.Join(t.TempDir(), "image.tar"), anonymous)
		assert.ErrorContains(t, err, "REGISTRY/REPOSITORY:TAG", tag)
	}
}
