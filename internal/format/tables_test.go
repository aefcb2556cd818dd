package format_test

import (
	"bytes"
	"errors"
	"io"
	"math"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/klauspost/compress/zstd"
	"github.com/parquet-go/parquet-go"
	"github.com/parquet-go/parquet-go/deprecated"
	"github.com/stretchr/testify/require"

	"tracegate.dev/tracegate/internal/format"
)

// tableRows returns the rows of a file, with bars between the values of the columns.
func tableRows(file io.Reader, options format.Options, columns string) (rows []string, reader *format.Reader, err error) {
	if reader, err = format.NewReader(file, options); err != nil {
		return nil, nil, err
	}
	defer reader.Close()
	if _, err := reader.Columns(); err != nil {
		return nil, nil, err
	}
	var decoder format.Decoder
	decoder.Start(reader, strings.Fields(columns))
	for buffer := new([]byte); ; {
		chunk, err := reader.Next(buffer)
		if errors.Is(err, io.EOF) {
			return rows, reader, nil
		} else if err == nil {
			err = decoder.Decode(chunk, format.EachRow(func(values [][]byte, _ int64) error {
				rows = append(rows, string(bytes.Join(values, []byte("|"))))
				return nil
			}))
		}
		if err != nil {
			return nil, nil, err
		}
	}
}

func requireTable(t *testing.T, text string, options format.Options, name format.Name, columns string, want ...string) *format.Reader {
	t.Helper()
	rows, reader, err := tableRows(strings.NewReader(text), options, columns)
	require.NoError(t, err)
	require.Equal(t, name, reader.Format)
	require.Equal(t, want, rows)
	return reader
}

func TestSequences(t *testing.T) {
	requireTable(t, "id,events\r\n\"r1\",\"a b  a\"\r\n\r\n# note\r\nr2\t b a,\r\n", format.Options{}, format.Sequences, "trace event",
		"r1|a", "r1|b", "r1|a", "r2|b", "r2|a")
	requireTable(t, "5 5 2\n5 2", format.Options{File: "f"}, format.Sequences, "trace event", "f:1|5", "f:1|5", "f:1|2", "f:2|5", "f:2|2")
	for _, other := range []string{
		"case,activity\n1,send fine\n2,send fine\n", "1,send fine\n1,send fine\n2,send fine\n", "1 2 1\n2 1 2\n",
		"trace,event\nt1,GET /a b\nt2,GET /a b\n", "t1,GET /a\nt2,GET /a\n", "a b a\nb a\n",
		"12:00:00,123 INFO up\n12:00:01,123 INFO up\n12:00:02,123 INFO up\n",
	} {
		if reader, _ := format.NewReader(strings.NewReader(other), format.Options{}); reader != nil {
			require.NotEqual(t, format.Sequences, reader.Format, other)
		}
	}
}

const xesSample = `<?xml version="1.0" encoding="ISO-8859-1"?><!-- note -->
<log xmlns="http://www.xes-standard.org/"><global scope="event"><string key="concept:name" value="global"/></global>
<trace><event><string key="concept:name" value="caf` + "\xe9" + ` &amp; tea"><string key="concept:name" value="nested"/></string>
<list key="l"><values><event><string key="concept:name" value="listed"/></event></values></list></event>
<string key="concept:name" value="late"/><int key="size" value="3"/></trace>
<trace/><trace><event><string key="concept:name" value="b"/></event></trace></log>`

func TestXES(t *testing.T) {
	const columns = "case:concept:name concept:name case:size"
	requireTable(t, xesSample, format.Options{File: "f"}, format.XES, columns, "late|café & tea|3", "f:3|b|")
	cut := strings.TrimSuffix(xesSample, "</trace></log>")
	require.True(t, requireTable(t, cut, format.Options{Live: true}, format.XES, columns, "late|café & tea|3").Cut)
}

func TestSlurm(t *testing.T) {
	const jobs = `JobID|JobName|Submit|Elapsed|Timelimit|NNodes|NCPUS|ReqMem|MaxRSS|State
7|a|b|2026-01-01T00:00:00|1-02:03:04|UNLIMITED|2|8|4Gn||CANCELLED by 12
7.batch|batch|2026-01-01T00:00:00|00:01|| 1|1||2048K|CANCELLED
7.0|step|2026-01-01T00:00:00|00:01||1|1||1G|FAILED
8_1|"x|2026-01-02T00:00:00|00:00:09|01:00:00|1|4|100Mc||COMPLETED
8_1|"x|2026-01-01T00:00:00|00:00:05|01:00:00|1|4|100Mc||NODE_FAIL
8_[2-9]|x|2026-01-01T00:00:00|00:00:00|01:00:00|1|4|0?||PENDING
9|x|2026-01-01T00:00:00|00:00:05|01:00:00|1|4|1G||PREEMPTED
9|x|2026-01-02T00:00:00|00:00:05|01:00:00|1|4|1G||RUNNING
7|reused|2026-06-01T00:00:00|01:30.5|Partition_Limit|1|8|2147486448Mn||FAILED
`
	const columns = "JobID JobName Elapsed Timelimit ReqMem MaxRSS State Requeues"
	want := []string{"7|a|b|93784||8192|1024|CANCELLED|0", "7|reused|90.5||22400||FAILED|0", `8_1|"x|9|3600|400||COMPLETED|1`}
	require.EqualValues(t, 2, requireTable(t, jobs, format.Options{}, format.Slurm, columns, want...).Unfinished)
	requireTable(t, jobs+jobs, format.Options{}, format.Slurm, columns, want...)
	requireTable(t, strings.ReplaceAll(jobs, "\n", "|\r\n"), format.Options{}, format.Slurm, columns, want...)
	header, body, _ := strings.Cut(jobs, "\n")
	requireTable(t, body, format.Options{Columns: strings.Split(header, "|")}, format.Slurm, columns, want...)
	requireTable(t, "JobID           Account      State \n------------ ---------- ---------- \n"+
		"5                       OUT_OF_ME+ \n5.batch             lab  COMPLETED \n6                   lab CANCELLED+ \n",
		format.Options{}, format.Slurm, "JobID Account State", "5||OUT_OF_MEMORY", "6|lab|CANCELLED")
}

func TestSlurmPutsBarsBackOnlyWhereTheyMustBelong(t *testing.T) {
	requireTable(t, "JobID|Constraints|State\n1|intel|amd|FAILED\n", format.Options{}, format.Slurm, "State Constraints", "FAILED|intel|amd")
	for _, header := range []string{"JobName|User|Constraints", "Constraints|User|JobName"} {
		_, _, err := tableRows(strings.NewReader("JobID|State|"+header+"\n1|FAILED|a|bob|intel|amd\n"), format.Options{}, "User")
		require.ErrorContains(t, err, "line 2: there are 5 columns")
	}
}

func TestParquetsLocalTimesHaveNoZone(t *testing.T) {
	type record struct {
		At time.Time `parquet:"at,timestamp(microsecond:local)"`
	}
	var written bytes.Buffer
	require.NoError(t, parquet.Write(&written, []record{{time.Unix(1, 0).UTC()}}))
	requireTable(t, written.String(), format.Options{}, format.Parquet, "at", "1970-01-01T00:00:01")
}

func TestOTLPTakesZeroForNoTimeAndIgnoresUnknownMembers(t *testing.T) {
	const request = `{"resourceSpans":[{"scopeSpans":[{"spans":[{"traceId":"1","spanId":"2","startTimeUnixNano":"0",` +
		`"attributes":[{"key":"k","value":{"stringValue":"a","future":1,"intValue":null}}]}]}]}]}`
	requireTable(t, request, format.Options{}, format.OTLP, "start_time_unix_nano k", "|a")
}

func TestZstdMayStartWithASkippableFrame(t *testing.T) {
	packer, err := zstd.NewWriter(nil)
	require.NoError(t, err)
	file := packer.EncodeAll([]byte("a,b\nx,y\n"), []byte("\x50\x2a\x4d\x18\x04\x00\x00\x00size"))
	requireTable(t, string(file), format.Options{}, format.CSV, "a b", "x|y")
}

func TestColumnsNameATableWithoutAHeader(t *testing.T) {
	options := format.Options{Columns: []string{"trace", "event"}}
	for _, text := range []string{"1;a\n2;b\n", "Trace, Event\n1,a\n2,b"} {
		requireTable(t, text, options, format.CSV, "event trace", "a|1", "b|2")
	}
	requireTable(t, "a, b\nc\n", format.Options{Columns: []string{"event"}}, format.CSV, "event", "a, b", "c")
}

func TestARowOfUnitsIsNoData(t *testing.T) {
	requireTable(t, "job,memory,wait\n,[GB],s\na,1,2\n", format.Options{}, format.CSV, "job memory", "a|1")
	requireTable(t, "job,memory,wait\nb,-,-\na,1,2\n", format.Options{}, format.CSV, "job memory", "b|-", "a|1")
}

func TestTablesThatAreRefused(t *testing.T) {
	named := format.Options{Columns: []string{"trace", "event"}}
	for _, test := range []struct {
		text    string
		options format.Options
		want    string
	}{
		{"1,a,x\n", named, "2 names and the row has 3"},
		{"event,trace\na,1\n", named, "a header that differs"},
		{"r1,a b\nr2,a,b\n", format.Options{Format: format.Sequences}, "line 2: the line is not a sequence"},
		{"a\tb\tc\n", format.Options{Format: format.Sequences}, "line 1: the line is not a sequence"},
		{strings.TrimSuffix(xesSample, "</log>"), format.Options{}, "line 6: the file breaks off"},
		{"<log>\n<trace></event>", format.Options{}, "line 2: the XML is malformed"},
		{"<log><event/></log>", format.Options{}, "in no trace"},
		{"<log>" + strings.Repeat("<list>", 200), format.Options{}, "limit of 128"},
		{"a,b\n", format.Options{Format: format.XES}, "no XML"},
		{"a,b\n", format.Options{Format: format.Parquet}, "not Parquet"},
		{"1|FAILED\n", format.Options{Format: format.Slurm}, "spec.columns"},
		{"JobID|State\n1|FAILED\n2|soon\n", format.Options{}, `line 3: "soon" is not a state`},
		{"JobID|ReqMem|State\n1|4Gc|FAILED\n", format.Options{}, "NNodes and NCPUS"},
	} {
		_, _, err := tableRows(strings.NewReader(test.text), test.options, "event")
		require.ErrorContains(t, err, test.want)
	}
}

type parquetRecord struct {
	Name   *string           `parquet:"name,optional,dict"`
	At     time.Time         `parquet:"at,timestamp(microsecond)"`
	Spark  deprecated.Int96  `parquet:"spark"`
	Day    int32             `parquet:"day,date"`
	Price  int64             `parquet:"price,decimal(2:10)"`
	Big    uint64            `parquet:"big"`
	Load   float64           `parquet:"load"`
	ID     [2]byte           `parquet:"id"`
	Tags   []string          `parquet:"tags,list"`
	Labels map[string]string `parquet:"labels"`
	Pod    struct {
		CPU int32 `parquet:"cpu"`
	} `parquet:"pod"`
}

func parquetSample(t *testing.T, pairs int) (file []byte, columns string, want []string) {
	t.Helper()
	full := parquetRecord{
		Name: new("a"), At: time.Unix(1, 500_000).UTC(), Spark: deprecated.Int96{5, 0, 2440589}, Day: 2, Price: -105, Big: math.MaxUint64,
		Load: 0.25, ID: [2]byte{0xab, 1}, Tags: []string{"x", "y"}, Labels: map[string]string{"app": "shop", "tier": "a,b"},
	}
	full.Pod.CPU = -3
	sparse := parquetRecord{At: time.Unix(0, 0), Spark: deprecated.Int96{0, 0, 2440588}, Load: math.NaN()}
	var records []parquetRecord
	for range pairs {
		records = append(records, full, sparse)
		want = append(want, "a|1970-01-01T00:00:01.0005Z|1970-01-02T00:00:00.000000005Z|1970-01-03|-1.05|18446744073709551615|0.25|ab01|x,y|shop|a,b|-3",
			"|1970-01-01T00:00:00Z|1970-01-01T00:00:00Z|1970-01-01|0.00|0||0000||||0")
	}
	var written bytes.Buffer
	require.NoError(t, parquet.Write(&written, records, parquet.MaxRowsPerRowGroup(701), parquet.PageBufferSize(512), parquet.Compression(&parquet.Snappy)))
	return written.Bytes(), "name at spark day price big load id tags labels.app labels.tier pod.cpu", want
}

func TestParquet(t *testing.T) {
	file, columns, want := parquetSample(t, 1000)
	requireTable(t, string(file), format.Options{}, format.Parquet, columns, want...)
	streamed, _, err := tableRows(bytes.NewBuffer(file), format.Options{}, columns)
	require.NoError(t, err)
	require.Equal(t, want, streamed)

	reader, err := format.NewReader(bytes.NewReader(file), format.Options{})
	require.NoError(t, err)
	found, err := reader.Columns()
	require.NoError(t, err)
	var names []string
	for _, column := range found {
		names = append(names, column.Name)
	}
	require.ElementsMatch(t, strings.Fields(columns), names)
}

func TestParquetThatIsCutShortIsRefused(t *testing.T) {
	file, columns, _ := parquetSample(t, 10)
	random := rand.New(rand.NewPCG(1, 1))
	for range 20 {
		_, _, err := tableRows(bytes.NewReader(file[:5+random.IntN(len(file)-5)]), format.Options{}, columns)
		require.ErrorContains(t, err, "no whole footer")
	}
}
