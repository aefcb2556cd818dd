package main

import (
	"fmt"
	"strings"

	"tracegate.dev/tracegate/internal/testenv"
)

const (
	mib        = 1 << 20
	flatHeader = "trace_id,event\n"
	spanHeader = "trace_id,span_id,parent_span_id,name\n"
	// sacctLine has 130 bytes, so that the most jobs also have nearly the most text.
	sacctLine = "#|someone|batch|2026-01-01T00:00:00|2026-01-01T00:00:00|2026-01-01T00:10:00|00:10:00|4|8G|a-name-for-the-nightly-job|COMPLETED\n"
)

func csvOfLine(size int) writer {
	return join(text("trace_id,event,note\nt,a,x\nt,b,"), repeat(size, "x"), text("\nt,c,x\n"))
}

func jsonOfRecords(count, size int) writer {
	return each(count, func(int) writer {
		return join(text(`{"trace_id":"t","event":"a","note":"`), repeat(size, "x"), text("\"}\n"))
	})
}

func jsonOfDepth(depth int) writer {
	return join(text(`{"trace_id":"t","event":"a","note":`), repeat(depth-1, "["), text("1"), repeat(depth-1, "]"), text("}\n"))
}

func csvOfColumns(count int) writer {
	return join(text("trace_id,event"), numbered(count, ",c#"), text("\n"), each(1000, func(int) writer {
		return join(text("t,a"), repeat(count, ",1"), text("\n"))
	}))
}

// padded has rows of 64 KiB, which differ only as far as noise does.
func padded(size int, noise writer) writer {
	return join(text("trace_id,event,note\nt,a,x\n"), each(size>>16, func(int) writer {
		return join(text("t,a,"), noise, repeat(1<<16, "x"), text("\n"))
	}))
}

func gzipOfRepeats(mebibytes int) writer {
	rows := strings.Repeat("t,a,"+strings.Repeat("x", 1<<16)+"\n", 16)
	return join(gzipped(text("trace_id,event,note\nt,a,x\n")), repeat(mebibytes, string(testenv.Gzipped(rows))))
}

func counting() writer {
	count := 0
	return each(100, func(int) writer {
		count++
		return text(fmt.Sprintf("%x", uint32(count)*2654435761))
	})
}

func longTraces(traces, events int) writer {
	return join(text(flatHeader), each(traces, func(i int) writer { return repeat(events/2, fmt.Sprintf("%d,a\n%[1]d,b\n", i)) }))
}

// chainOfSpans is as deep as it is long.
func chainOfSpans(traces, spans int) writer {
	return join(text(spanHeader), each(traces*spans, func(i int) writer { return text(fmt.Sprintf("%d,%d,%d,a\n", i/spans, i%spans+1, i%spans)) }))
}

// pairs has so many different pairs of events, and a few thousand more with the ends of traces.
func pairs(count int) writer {
	const names = 2100
	return join(text(flatHeader), each(count, func(i int) writer { return text(fmt.Sprintf("%d,a%d\n%[1]d,b%[3]d\n", i, i/names, i%names)) }))
}

func xesOfTrace(size int) writer {
	const event = "<event><string key=\"concept:name\" value=\"a\"/></event>\n"
	return join(text(`<log><trace><string key="concept:name" value="t"/>`), repeat(size/len(event), event), text("</trace></log>\n"))
}

func sacct(jobs int) writer {
	return join(text("JobID|User|Partition|Submit|Start|End|Elapsed|NCPUS|ReqMem|JobName|State\n"), numbered(jobs, sacctLine))
}

func patterns(count int) writer {
	return join(text("a,b\n"), each(count, func(i int) writer { return text(fmt.Sprintf("a%d,b%d\n", i/1000, i%1000)) }))
}

func counted(field string, count int) string { return fmt.Sprintf(`"%s": %d,`, field, count) }

var (
	mineUsers = []string{"mine", "--attribute", "User", "--attribute", "Partition"}
	minePairs = []string{"mine", "--attribute", "a", "--attribute", "b", "--algorithm", "Apriori"}
)

var cases = []limitCase{
	{name: "within: a line, in 12 files", write: csvOfLine(16*mib - 100), copies: 12, want: counted("traces", 1)},
	{name: "past: a line", write: csvOfLine(17 * mib), want: "input, line 3: the record is longer than the limit of 16 MiB"},
	{name: "within: a header", write: csvOfColumns(10_000), want: counted("traces", 1)},
	{name: "past: a header", write: csvOfColumns(12_000), want: "input, line 1: the header is longer than the limit of 64 KiB"},
	{name: "within: JSON records, in 4 files", write: jsonOfRecords(2, 255*mib), copies: 4, want: counted("traces", 1)},
	{name: "past: a JSON record, in 12 files", write: jsonOfRecords(1, 257*mib), copies: 12, want: "input, line 1: the record is longer than the limit of 256 MiB"},
	{name: "past: a protobuf record", write: join(protobufRecord(300*mib), repeat(300*mib, "x")), want: "limit of 256 MiB"},
	{name: "past: a message", write: text("\x04\x00\x00\x01\n"), want: "input, line 1: a message is longer than the limit of 64 MiB"},
	{name: "within: JSON nesting", write: jsonOfDepth(128), want: counted("traces", 1)},
	{name: "past: JSON nesting", write: jsonOfDepth(129), want: "input, line 1: the JSON is nested deeper than the limit of 128"},
	{name: "past: XES nesting", write: join(text("<log>"), repeat(mib, "<list>")), want: "input, line 1: elements nest deeper than the limit of 128"},
	{name: "within: an XES trace, in 3 files", write: xesOfTrace(28 * mib), copies: 3, want: counted("traces", 1)},
	{name: "past: an XES trace", write: join(text(`<log><trace><string value="`), repeat(40*mib, "x")), want: "input, line 1: a trace is longer than the limit of 32 MiB"},
	{name: "within: unpacked gzip", write: gzipped(padded(600*mib, counting())), want: counted("traces", 1)},
	{name: "past: unpacked gzip", write: gzipOfRepeats(600), want: "over 512 MiB and over 500 times its size"},
	{name: "past: unpacked zstd", write: inZstd(20, padded(600*mib, text(""))), want: "over 512 MiB and over 500 times its size"},
	{name: "within: a zstd window, in 12 files", write: inZstd(27, padded(300*mib, text(""))), copies: 12, want: counted("traces", 1)},
	{name: "past: a zstd window", write: inZstd(28, padded(8*mib, text(""))), want: "input, line 1: zstd needs a window of over 128 MiB"},
	{name: "past: a Parquet page", write: parquetOfPage(2047 * mib), want: "input, record 1: a page unpacks to over 128 MiB"},
	{name: "within: Slurm jobs, in 2 files", write: sacct(2_000_000), copies: 2, command: mineUsers, want: counted("units", 4_000_000)},
	{name: "past: Slurm jobs", write: sacct(2_000_001), command: mineUsers, want: "input, line 2000002: the file's jobs are past the limit of 2000000"},
	{name: "within: events of 6 traces", write: longTraces(6, 5_000_000), want: counted("traces", 6)},
	{name: "past: events of a trace", write: longTraces(1, 5_000_002), want: "over 5000000 events"},
	{name: "past: events of a trace, 4 times", write: longTraces(1, 20_000_000), want: "over 5000000 events"},
	{name: "past: events of a trace, 100 times", write: longTraces(1, 5_000_000), copies: 100, want: "check spec.fields.trace"},
	{name: "within: spans of 6 traces", write: chainOfSpans(6, 1_000_000), want: counted("traces", 6)},
	{name: "past: spans of a trace", write: chainOfSpans(1, 1_000_001), want: "over 1000000 spans"},
	{name: "within: different events", write: join(text(flatHeader), numbered(500_000, fmt.Sprintf("#,e#%0120d\n", 0))), want: counted("traces", 500_000)},
	{name: "past: different events", write: join(text(flatHeader), numbered(500_001, "#,e#\n")), want: "past the limit of 500000"},
	{name: "past: names of events", write: join(text(flatHeader), numbered(2000, fmt.Sprintf("#,e#%040000d\n", 0))), want: "64 MiB of names"},
	{name: "within: sequences", write: pairs(3_990_000), want: counted("traces", 3_990_000)},
	{name: "past: sequences", write: pairs(4_000_000), want: "over 4000000 different sequences"},
	{name: "within: patterns", write: patterns(500_000), command: minePairs, want: counted("patterns", 500_000)},
	{name: "past: patterns", write: patterns(500_001), command: minePairs, want: "patterns"},
}
