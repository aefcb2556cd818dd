package main

import (
	"archive/tar"
	"bytes"
	"encoding/pem"
	"io"
	"strings"

	v1 "github.com/google/go-containerregistry/pkg/v1"
	"github.com/google/go-containerregistry/pkg/v1/empty"
	"github.com/google/go-containerregistry/pkg/v1/mutate"
	"github.com/google/go-containerregistry/pkg/v1/tarball"
	"github.com/google/go-containerregistry/pkg/v1/types"
	"golang.org/x/crypto/x509roots/fallback/bundle"
)

// binaryFile is the program that an image runs, as /name.
type binaryFile struct {
	name, arch string
	content    []byte
}

// entry is a file, or a folder if its path ends in a slash.
type entry struct {
	path    string
	mode    int64
	content []byte
}

// buildIndex returns one image for the architectures of all the programs.
func buildIndex(programs []binaryFile, licenses []entry) (v1.ImageIndex, error) {
	var index v1.ImageIndex = empty.Index
	for _, program := range programs {
		image, err := build(program, licenses)
		if err != nil {
			return nil, err
		}
		platform := &v1.Platform{OS: "linux", Architecture: program.arch}
		index = mutate.AppendManifests(index, mutate.IndexAddendum{Add: image, Descriptor: v1.Descriptor{Platform: platform}})
	}
	return index, nil
}

// build records no time and nothing of this machine: the same program gives the same digest.
func build(program binaryFile, licenses []entry) (v1.Image, error) {
	system, err := layer(
		entry{"etc/", 0o755, nil},
		entry{"etc/passwd", 0o644, []byte("nonroot:x:65532:65532::/tmp:/sbin/nologin\n")},
		entry{"etc/group", 0o644, []byte("nonroot:x:65532:\n")},
		entry{"etc/ssl/", 0o755, nil},
		entry{"etc/ssl/certs/", 0o755, nil},
		entry{"etc/ssl/certs/ca-certificates.crt", 0o644, certificates()},
		entry{"tmp/", 0o1777, nil},
	)
	if err != nil {
		return nil, err
	}
	application, err := layer(append([]entry{{program.name, 0o755, program.content}}, licenses...)...)
	if err != nil {
		return nil, err
	}
	base := mutate.ConfigMediaType(mutate.MediaType(empty.Image, types.OCIManifestSchema1), types.OCIConfigJSON)
	image, err := mutate.ConfigFile(base, &v1.ConfigFile{
		OS: "linux", Architecture: program.arch, RootFS: v1.RootFS{Type: "layers"},
		Config: v1.Config{
			User:       "65532:65532",
			Entrypoint: []string{"/" + program.name},
			Labels: map[string]string{
				"org.opencontainers.image.title":    program.name,
				"org.opencontainers.image.licenses": "Apache-2.0",
			},
		},
	})
	if err != nil {
		return nil, err
	}
	return mutate.AppendLayers(image, system, application)
}

// certificates returns Mozilla's roots, less those trusted only under a constraint, which PEM cannot express.
func certificates() (file []byte) {
	for root := range bundle.Roots() {
		if root.Constraint == nil {
			file = append(file, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: root.Certificate})...)
		}
	}
	return file
}

func layer(entries ...entry) (v1.Layer, error) {
	var archive bytes.Buffer
	writer := tar.NewWriter(&archive)
	for _, entry := range entries {
		header := &tar.Header{Typeflag: tar.TypeReg, Name: entry.path, Mode: entry.mode, Size: int64(len(entry.content))}
		if strings.HasSuffix(entry.path, "/") {
			header.Typeflag = tar.TypeDir
		}
		if err := writer.WriteHeader(header); err != nil {
			return nil, err
		}
		if _, err := writer.Write(entry.content); err != nil {
			return nil, err
		}
	}
	if err := writer.Close(); err != nil {
		return nil, err
	}
	open := func() (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(archive.Bytes())), nil }
	return tarball.LayerFromOpener(open, tarball.WithCompressedCaching, tarball.WithMediaType(types.OCILayer))
}
