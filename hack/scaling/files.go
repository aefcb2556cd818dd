package main

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"iter"
	"os"
	"path/filepath"

	"github.com/klauspost/compress/gzip"
)

// input is what a command is given to read.
type input struct {
	arguments []string
	stdin     string
	// bytes is how much the last run had to read.
	bytes func() int64
	close func()
}

// inputMaker may keep files in the folder data.
type inputMaker func(data string, t traffic) (input, error)

// files says how a log is saved.
type files struct {
	encoding encoding
	gzip     bool
	// tracesAFile is 0 for one file.
	tracesAFile int
	// second is a flag that gets a log of another seed.
	second string
	report bool
}

func (f files) make(data string, t traffic) (input, error) {
	folder, err := f.save(data, t)
	in, size := input{arguments: []string{folder}, close: func() {}}, sizeOf(folder)
	if f.second != "" && err == nil {
		t.seed += 1000
		folder, err = f.save(data, t)
		in.arguments, size = append(in.arguments, f.second, folder), size+sizeOf(folder)
	}
	if f.report {
		in.arguments = append(in.arguments, "--report", filepath.Join(data, "scaling-report.html"))
	}
	in.bytes = func() int64 { return size }
	return in, err
}

// save returns a folder with the log, which an earlier run may have left.
func (f files) save(data string, t traffic) (string, error) {
	folder := filepath.Join(data, "scaling", fmt.Sprintf("%s-%t-%d-%d-%d-%d-%d", f.encoding.name, f.gzip, f.tracesAFile, t.length, t.names, t.events, t.seed))
	if _, err := os.Stat(folder); err == nil {
		return folder, nil
	}
	partial := folder + ".partial"
	if err := os.MkdirAll(partial, 0o750); err != nil {
		return "", err
	}
	step := cmp.Or(f.tracesAFile, t.traces())
	for from := 0; from < t.traces(); from += step {
		if err := f.write(filepath.Join(partial, fmt.Sprintf("%09d", from)), t.between(from, from+step)); err != nil {
			return "", err
		}
	}
	return folder, os.Rename(partial, folder)
}

func (f files) write(path string, traces iter.Seq[[]span]) error {
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	buffered := bufio.NewWriterSize(file, 64<<10)
	if f.gzip {
		packer := gzip.NewWriter(buffered)
		err = errors.Join(f.encoding.write(packer, traces), packer.Close())
	} else {
		err = f.encoding.write(buffered, traces)
	}
	return errors.Join(err, buffered.Flush(), file.Close())
}

func sizeOf(folder string) (size int64) {
	entries, _ := os.ReadDir(folder) // The command fails on a folder that cannot be read.
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil {
			size += info.Size()
		}
	}
	return size
}
