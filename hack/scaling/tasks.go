package main

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
)

// task is a row of the table. events is the usual size of its log.
type task struct {
	name    string
	events  int
	shape   shape
	input   inputMaker
	command []string
}

// hasRead looks for the number of traces in a status, since a command that reads less than it is given would look fast.
func (t task) hasRead(log traffic, output []byte) bool {
	return !slices.Contains(t.command, "json") || bytes.Contains(output, fmt.Appendf(nil, `"traces": %d,`, log.traces()))
}

var (
	usual    = shape{length: 12, names: 40}
	long     = shape{length: 10_000, names: 40}
	distinct = shape{length: 12, names: 20_000}
)

func words(line string) []string { return strings.Fields(line) }

func check(flags ...string) []string { return append(words("check -o json"), flags...) }

var (
	plainCSV  = files{encoding: csvLog}.make
	plainOTLP = files{encoding: otlpJSON}.make
	twoCSVs   = files{encoding: csvLog, second: "--baseline"}.make
	twoOTLPs  = files{encoding: otlpJSON, second: "--baseline"}.make
	sequences = files{encoding: sequenceLines}.make
	run       = words("run -o json")
)

var tasks = []task{
	{"CSV", 300_000, usual, plainCSV, check()},
	{"Text, pattern", 100_000, usual, files{encoding: textLog}.make, check("--pattern", textPattern)},
	{"Text, logfmt", 100_000, usual, files{encoding: logfmtLog}.make, check()},
	{"Sequences", 300_000, usual, sequences, check()},
	{"XES", 50_000, usual, files{encoding: xesLog}.make, check()},
	{"Parquet", 300_000, usual, files{encoding: parquetLog}.make, check()},
	{"Slurm", 50_000, usual, files{encoding: sacctTable}.make, words("mine --label State=COMPLETED --algorithm Apriori")},
	{"OTLP JSON", 50_000, usual, plainOTLP, check()},
	{"OTLP JSON, indented", 50_000, usual, files{encoding: indentedOTLP}.make, check()},
	{"OTLP protobuf", 50_000, usual, files{encoding: otlpProtobuf}.make, check()},
	{"Jaeger file", 50_000, usual, files{encoding: jaegerJSON}.make, check()},
	{"Zipkin file", 50_000, usual, files{encoding: zipkinJSON}.make, check()},

	{"gzip, CSV", 300_000, usual, files{encoding: csvLog, gzip: true}.make, check()},
	{"gzip, OTLP", 50_000, usual, files{encoding: otlpJSON, gzip: true}.make, check()},
	{"small files, CSV", 30_000, usual, files{encoding: csvLog, tracesAFile: 5}.make, check()},
	{"small files, OTLP gzip", 30_000, usual, files{encoding: otlpJSON, tracesAFile: 5, gzip: true}.make, check()},
	{"long traces, CSV", 300_000, long, plainCSV, check()},
	{"long traces, OTLP", 50_000, long, plainOTLP, check()},
	{"distinct events", 300_000, distinct, plainCSV, check()},
	{"k 5", 300_000, usual, plainCSV, check("--k", "5")},
	{"k 5, long traces", 300_000, long, plainCSV, check("--k", "5")},
	{"k 5, distinct events", 100_000, distinct, plainCSV, check("--k", "5")},

	{"S3", 50_000, usual, s3Source, run},
	{"HTTP", 50_000, usual, httpSource, run},
	{"Jaeger", 10_000, usual, jaegerSource, run},
	{"Tempo", 10_000, usual, tempoSource, run},
	{"Loki", 30_000, usual, lokiSource, run},

	{"compare, CSV", 300_000, usual, twoCSVs, check()},
	{"compare, OTLP", 50_000, usual, twoOTLPs, check()},
	{"compare, long traces", 50_000, long, twoOTLPs, check()},
	{"compare, distinct, k 5", 50_000, distinct, twoCSVs, check("--k", "5")},
	{"mine Auto, table", 50_000, usual, files{encoding: sacctTable}.make, words("mine --label State=COMPLETED")},
	{"mine Auto, traces", 100_000, usual, plainCSV, words("mine")},
	{"Temporal", 100_000, usual, plainCSV, words("mine --algorithm Temporal")},
	{"Temporal, long traces", 100_000, long, plainCSV, words("mine --algorithm Temporal")},
	{"Temporal, distinct", 100_000, distinct, plainCSV, words("mine --algorithm Temporal")},
	{"Counts", 100_000, usual, plainCSV, words("mine --algorithm Counts")},
	{"Counts, distinct", 100_000, distinct, plainCSV, words("mine --algorithm Counts")},
	{"GSP", 50_000, usual, files{encoding: sacctTable}.make, words("mine --label State=COMPLETED --algorithm GSP")},
	{"monitor", 100_000, usual, files{encoding: csvLog, second: "--monitor"}.make, words("mine")},
	{"export", 100_000, usual, plainCSV, words("export")},
	{"model", 300_000, usual, plainCSV, words("model")},
	{"model, distinct, k 5", 50_000, distinct, plainCSV, words("model --k 5")},
	{"report", 50_000, usual, files{encoding: otlpJSON, second: "--baseline", report: true}.make, check()},
	{"report, distinct", 50_000, distinct, files{encoding: csvLog, second: "--baseline", report: true}.make, check()},
}
