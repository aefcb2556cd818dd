// Command image wraps static Linux programs, one for each architecture, in a
// container image, and saves it as an OCI archive or pushes it. It needs no
// Docker daemon and no base image.
//
//	image -tag NAME [-archive FILE] [-licenses FOLDER] PROGRAM...
package main

import (
	"bytes"
	"debug/buildinfo"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"

	"github.com/google/go-containerregistry/pkg/authn"
	"github.com/google/go-containerregistry/pkg/name"
	"github.com/google/go-containerregistry/pkg/v1/remote"
)

func main() {
	tag := flag.String("tag", "", "the image's `name`, as REGISTRY/REPOSITORY:TAG")
	file := flag.String("archive", "", "save the image in this `file`, and do not push it")
	folder := flag.String("licenses", "", "a `folder` whose files go beside the program")
	flag.Parse()
	log.SetFlags(0)

	programs, err := readPrograms(flag.Args())
	if err != nil {
		log.Fatal(err)
	}
	licenses, err := readLicenses(*folder)
	if err != nil {
		log.Fatal(err)
	}
	reference, err := publish(programs, licenses, *tag, *file, authn.DefaultKeychain)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(reference)
}

func readPrograms(paths []string) (programs []binaryFile, err error) {
	if len(paths) == 0 {
		return nil, errors.New("an image needs a program for Linux")
	}
	for _, path := range paths {
		content, err := os.ReadFile(path)
		if err != nil {
			return nil, err
		}
		info, err := buildinfo.Read(bytes.NewReader(content))
		if err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		for _, setting := range info.Settings {
			if setting.Key == "GOARCH" {
				programs = append(programs, binaryFile{filepath.Base(path), setting.Value, content})
			}
		}
	}
	return programs, nil
}

func readLicenses(folder string) (licenses []entry, err error) {
	if folder == "" {
		return nil, nil
	}
	files, err := os.ReadDir(folder)
	for _, file := range files {
		content, err := os.ReadFile(filepath.Join(folder, file.Name()))
		if err != nil {
			return nil, err
		}
		licenses = append(licenses, entry{file.Name(), 0o644, content})
	}
	return licenses, err
}

// publish returns the reference under which a cluster finds the image.
func publish(programs []binaryFile, licenses []entry, tag, file string, keychain authn.Keychain) (string, error) {
	// Otherwise a name without a registry would mean Docker Hub, and one without a tag "latest".
	reference, err := name.NewTag(tag, name.StrictValidation)
	if err != nil {
		return "", fmt.Errorf("name the image in full, as REGISTRY/REPOSITORY:TAG: %w", err)
	}
	index, err := buildIndex(programs, licenses)
	if err != nil {
		return "", err
	}
	if file != "" {
		return tag, save(index, tag, file)
	}
	digest, err := index.Digest()
	if err != nil {
		return "", err
	}
	return tag + "@" + digest.String(), remote.WriteIndex(reference, index, remote.WithAuthFromKeychain(keychain))
}
