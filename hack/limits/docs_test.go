package main

import (
	"go/ast"
	"go/constant"
	"go/parser"
	"go/token"
	"go/types"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// constants gives, for the start of each row of the table, the package and the name of its constant.
var constants = map[string]string{
	"A line or record":      "format.maxLine",
	"The header":            "format.headSize",
	"A record of JSON":      "format.maxDocument",
	"A message":             "format.maxMessage",
	"A trace of XES":        "format.maxXESTrace",
	"Levels of JSON":        "format.maxJSONDepth",
	"Levels of XES":         "format.maxXESDepth",
	"A page":                "format.maxPage",
	"The footer":            "format.maxFooter",
	"Unpacked size":         "expansion.anyRatio",
	"Beyond that":           "expansion.maxRatio",
	"The window":            "format.maxWindow",
	"Jobs in":               "format.maxSlurmRuns",
	"Text of those jobs":    "format.maxSlurmText",
	"Standard input":        "format.maxCopy",
	"Files":                 "trace.maxFiles",
	"Objects":               "source/s3.maxListed",
	"Downloads":             "source.maxSpooled",
	"A reply":               "source/search.MaxReply",
	"Traces from":           "source/search.maxRecords",
	"A line of a Pod's log": "source/kube.maxLine",
	"Events in":             "trace.maxTraceEvents",
	"Spans in":              "trace.maxTraceSpans",
	"Zipkin spans":          "trace.maxSpansOfOneID",
	"Different events":      "trace.maxNames",
	"Their names":           "trace.maxNamesText",
	"Different sequences":   "sequence.maxSequences",
	"Stored events":         "trace.maxPartition",
	"Attributes":            "invariant/workload.MaxColumns",
	"Categories":            "invariant/workload.maxValues",
	"A category":            "invariant/workload.maxValueLength",
	"Patterns":              "invariant/workload.maxPatterns",
	"Units":                 "invariant/workload.maxUnits",
	"A spec":                "job.maxOrder",
	"A file of manifests":   "manifest.maxFileSize",
	"A result or":           "job.maxUnpacked",
	"A result in":           "job.maxAnswer",
}

var limitRow = regexp.MustCompile(`(?m)^\|[^|]*\| ([^|]+) \| ([\d,]+)(.*) \|$`)

func TestTheTableStatesTheConstants(t *testing.T) {
	page, err := os.ReadFile("../../docs/limits.md")
	require.NoError(t, err)
	section, _, _ := strings.Cut(string(page), "\n## ")
	rows, starts := limitRow.FindAllStringSubmatch(section, -1), slices.Collect(maps.Keys(constants))
	require.Len(t, rows, len(constants))
	shifts := map[string]int{" KiB": 10, " MiB": 20, " GiB": 30, "<sup>50</sup>": 49}
	for _, row := range rows {
		at := slices.IndexFunc(starts, func(start string) bool { return strings.HasPrefix(row[1], start) })
		require.GreaterOrEqual(t, at, 0, row[1])
		number, err := strconv.ParseInt(strings.ReplaceAll(row[2], ",", ""), 10, 64)
		require.NoError(t, err)
		assert.Equal(t, valueOf(t, constants[starts[at]]), number<<shifts[row[3]], row[1])
	}
}

// valueOf reads a constant from the source, since most are not exported.
func valueOf(t *testing.T, qualified string) int64 {
	folder, name, _ := strings.Cut(qualified, ".")
	paths, err := filepath.Glob(filepath.Join("../../internal", folder, "*.go"))
	require.NoError(t, err)
	set := token.NewFileSet()
	var files []*ast.File
	for _, path := range slices.DeleteFunc(paths, func(path string) bool { return strings.HasSuffix(path, "_test.go") }) {
		file, err := parser.ParseFile(set, path, nil, 0)
		require.NoError(t, err)
		files = append(files, file)
	}
	checker := types.Config{IgnoreFuncBodies: true, Error: func(error) {}}
	checked, _ := checker.Check(folder, set, files, nil) // Imports fail, and no limit needs one.
	found, ok := checked.Scope().Lookup(name).(*types.Const)
	require.True(t, ok, qualified)
	value, _ := constant.Int64Val(found.Val())
	return value
}
