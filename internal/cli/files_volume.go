package cli

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
)

// expandPatterns does what the shells of Windows leave to the program. A name that exists is no pattern.
func expandPatterns(arguments []string) (paths []string) {
	for _, argument := range arguments {
		matches, _ := filepath.Glob(argument) // A bad pattern is reported as a missing file.
		if _, err := os.Stat(argument); err == nil || len(matches) == 0 {
			matches = []string{argument}
		}
		paths = append(paths, matches...)
	}
	return paths
}

// asVolume returns the deepest folder that holds all the paths, and their names in it.
// These need no escaping: a source takes a path that exists literally.
func asVolume(paths []string) (folder string, names []string, err error) {
	resolved := make([]string, len(paths))
	for i, path := range paths {
		if resolved[i], err = resolve(path); err != nil {
			return "", nil, err
		}
	}
	folder = filepath.Dir(resolved[0])
	for _, path := range resolved {
		for folder != filepath.Dir(folder) && !strings.HasPrefix(path, folder+string(filepath.Separator)) {
			folder = filepath.Dir(folder)
		}
	}
	for _, path := range resolved {
		relative, err := filepath.Rel(folder, path)
		if err != nil {
			return "", nil, fmt.Errorf("%s and %s are on different drives; copy the files to one", resolved[0], path)
		}
		names = append(names, filepath.ToSlash(relative))
	}
	return folder, names, nil
}

// resolve gives a file its one true name, so that it is read once however often it is named.
func resolve(path string) (string, error) {
	info, err := os.Stat(path)
	if err != nil {
		return "", err
	}
	if !info.IsDir() && !info.Mode().IsRegular() {
		return "", fmt.Errorf("%s is a device; give a file, a pipe, or - for standard input", path)
	}
	if runtime.GOOS == "windows" {
		// There \a.csv and D:a.csv are neither absolute nor in the working folder.
		if path, err = filepath.Abs(path); err != nil {
			return "", err
		}
	} else if !filepath.IsAbs(path) {
		workdir, err := os.Getwd()
		if err != nil {
			return "", err
		}
		// filepath.Abs would drop "link/.." before the link is followed.
		path = workdir + string(filepath.Separator) + path
	}
	return filepath.EvalSymlinks(path)
}
