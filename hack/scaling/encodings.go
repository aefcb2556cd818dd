package main

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"io"
	"iter"
	"strings"
	"time"

	"github.com/parquet-go/parquet-go"
	"google.golang.org/protobuf/encoding/protowire"
)

// encoding writes a file of one format.
type encoding struct {
	name  string
	write func(io.Writer, iter.Seq[[]span]) error
}

// joined makes an encoding of what comes before, between and after the traces.
func joined(name, head, separator, tail string, trace func([]byte, []span) []byte) encoding {
	return encoding{name, func(to io.Writer, traces iter.Seq[[]span]) error {
		text, before := []byte(head), ""
		for spans := range traces {
			if _, err := to.Write(text); err != nil {
				return err
			}
			text, before = trace(append(text[:0], before...), spans), separator
		}
		_, err := to.Write(append(text, tail...))
		return err
	}}
}

func eachSpan(separator string, one func([]byte, span) []byte) func([]byte, []span) []byte {
	return func(text []byte, spans []span) []byte {
		for i, s := range spans {
			if i > 0 {
				text = append(text, separator...)
			}
			text = one(text, s)
		}
		return text
	}
}

func lines(name, header string, line func([]byte, span) []byte) encoding {
	return joined(name, header, "\n", "\n", eachSpan("\n", line))
}

func (s span) time() string { return s.start.Format("2006-01-02T15:04:05.000000Z") }

func (s span) message() string {
	return fmt.Sprintf("%s handled order %d from 10.0.%d.%d in %d us", s.name, s.id%1e6, s.id>>20%256, s.id>>30%256, s.duration.Microseconds())
}

// parentAs fills a layout with the parent's id, unless the span is a root.
func (s span) parentAs(layout string) string {
	if s.parent == 0 {
		return ""
	}
	return fmt.Sprintf(layout, s.parent)
}

var csvLog = lines("csv", "trace_id,timestamp,event,duration_ms\n", func(text []byte, s span) []byte {
	return fmt.Appendf(text, "%016x,%s,%s,0.%d", s.trace, s.time(), s.name, s.duration.Microseconds())
})

const textPattern = `^(?P<time>\S+) (?P<level>\w+) \[(?P<trace>\w*)\] (?P<message>.*)`

var textLog = lines("log", "", func(text []byte, s span) []byte {
	return fmt.Appendf(text, "%s INFO [%016x] %s", s.time(), s.trace, s.message())
})

var logfmtLog = lines("logfmt", "", func(text []byte, s span) []byte {
	return fmt.Appendf(text, `ts=%s level=info trace_id=%016x msg="%s"`, s.time(), s.trace, s.message())
})

var sequenceLines = joined("seq", "", "\n", "\n", func(text []byte, spans []span) []byte {
	return eachSpan(" ", func(text []byte, s span) []byte { return append(text, s.name...) })(fmt.Appendf(text, "t%d,", spans[0].trace), spans)
})

var xesLog = joined("xes", "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<log xes.version=\"1.0\">\n", "", "</log>\n", func(text []byte, spans []span) []byte {
	text = fmt.Appendf(text, "<trace>\n\t<string key=\"concept:name\" value=\"%x\"/>\n", spans[0].trace)
	for _, s := range spans {
		text = fmt.Appendf(text, "\t<event>\n\t\t<string key=\"concept:name\" value=%q/>\n\t\t<string key=\"org:resource\" value=%q/>\n"+
			"\t\t<date key=\"time:timestamp\" value=%q/>\n\t</event>\n", s.name, s.service, s.time())
	}
	return append(text, "</trace>\n"...)
})

// sacctTable has a job for each span. Large jobs of one partition fail more often.
var sacctTable = lines("sacct", "JobID|User|Partition|Submit|Start|End|Elapsed|NCPUS|ReqMem|State\n", func(text []byte, s span) []byte {
	cpus, state := 1<<(s.id>>8%7), "COMPLETED"
	if s.id>>16%50 == 0 || s.service == "pay" && cpus > 8 {
		state = "FAILED"
	}
	const layout = "2006-01-02T15:04:05"
	elapsed := s.duration * 1e6
	return fmt.Appendf(text, "%d|%s|%s|%s|%[4]s|%s|%s|%d|%dG|%s", s.id>>12, s.name, s.service, s.start.Format(layout),
		s.start.Add(elapsed).Format(layout), time.Time{}.Add(elapsed).Format(time.TimeOnly), cpus, 1<<(s.id>>24%5), state)
})

var resourceSpans = eachSpan(",", func(text []byte, s span) []byte {
	return fmt.Appendf(text, `{"resource":{"attributes":[{"key":"service.name","value":{"stringValue":"%s"}}]},"scopeSpans":[{"spans":[`+
		`{"traceId":"%032x","spanId":"%016x",%s"name":"%s","kind":2,"startTimeUnixNano":"%d","endTimeUnixNano":"%d","status":{}}]}]}`,
		s.service, s.trace, s.id, s.parentAs(`"parentSpanId":"%016x",`), s.name, s.start.UnixNano(), s.start.Add(s.duration).UnixNano())
})

var otlpJSON = joined("otlp", `{"resourceSpans":[`, "]}\n"+`{"resourceSpans":[`, "]}\n", resourceSpans)

var indentedOTLP = joined("indented", "{\n  \"resourceSpans\": [", ",", "]\n}\n", func(text []byte, spans []span) []byte {
	var indented bytes.Buffer
	_ = json.Indent(&indented, append(resourceSpans([]byte("["), spans), ']'), "", " ") // It is valid.
	return append(text, bytes.Trim(indented.Bytes(), "[]")...)
})

var jaegerJSON = joined("jaeger", `{"data":[`, ",", `],"total":0,"limit":0,"offset":0,"errors":null}`, func(text []byte, spans []span) []byte {
	text = eachSpan(",", func(text []byte, s span) []byte {
		return fmt.Appendf(text, `{"traceID":"%016x","spanID":"%016x","operationName":"%s","references":[%s],"startTime":%d,"duration":%d,`+
			`"tags":[{"key":"span.kind","type":"string","value":"server"}],"logs":[],"processID":"%s"}`, s.trace, s.id, s.name,
			s.parentAs(fmt.Sprintf(`{"refType":"CHILD_OF","traceID":"%016x","spanID":"%%016x"}`, s.trace)), s.start.UnixMicro(), s.duration.Microseconds(), s.service)
	})(fmt.Appendf(text, `{"traceID":"%016x","spans":[`, spans[0].trace), spans)
	var processes []string
	for _, service := range services {
		processes = append(processes, fmt.Sprintf(`%q:{"serviceName":%[1]q,"tags":[]}`, service))
	}
	return fmt.Appendf(text, `],"processes":{%s}}`, strings.Join(processes, ","))
})

var zipkinJSON = joined("zipkin", "[[", "],[", "]]", eachSpan(",", func(text []byte, s span) []byte {
	return fmt.Appendf(text, `{"traceId":"%016x",%s"id":"%016x","kind":"SERVER","name":"%s","timestamp":%d,"duration":%d,"localEndpoint":{"serviceName":"%s"}}`,
		s.trace, s.parentAs(`"parentId":"%016x",`), s.id, s.name, s.start.UnixMicro(), s.duration.Microseconds(), s.service)
}))

var otlpProtobuf = joined("binpb", "", "", "", eachSpan("", func(data []byte, s span) []byte {
	field := func(number protowire.Number, parts ...[]byte) []byte {
		return protowire.AppendBytes(protowire.AppendTag(nil, number, protowire.BytesType), bytes.Join(parts, nil))
	}
	moment := func(number protowire.Number, at time.Time) []byte {
		return protowire.AppendFixed64(protowire.AppendTag(nil, number, protowire.Fixed64Type), uint64(at.UnixNano()))
	}
	id := func(value uint64) []byte { return binary.BigEndian.AppendUint64(nil, value) }
	var parent []byte
	if s.parent != 0 {
		parent = field(4, id(s.parent))
	}
	resource := field(1, field(1, field(1, []byte("service.name")), field(2, field(1, []byte(s.service)))))
	one := field(2, field(1, id(0), id(s.trace)), field(2, id(s.id)), parent, field(5, []byte(s.name)), moment(7, s.start), moment(8, s.start.Add(s.duration)))
	return append(data, field(1, resource, field(2, one))...)
}))

var parquetLog = encoding{"parquet", func(to io.Writer, traces iter.Seq[[]span]) error {
	type row struct {
		Trace    string    `parquet:"trace_id"`
		Time     time.Time `parquet:"timestamp,timestamp(microsecond)"`
		Event    string    `parquet:"event,dict"`
		Duration float64   `parquet:"duration_ms"`
	}
	writer := parquet.NewGenericWriter[row](to, parquet.Compression(&parquet.Snappy), parquet.MaxRowsPerRowGroup(122_880))
	for spans := range traces {
		var rows []row
		for _, s := range spans {
			rows = append(rows, row{fmt.Sprintf("%016x", s.trace), s.start, s.name, float64(s.duration) / 1e6})
		}
		if _, err := writer.Write(rows); err != nil {
			return err
		}
	}
	return writer.Close()
}}
