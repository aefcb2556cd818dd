package analysis_test

import (
	"context"
	"fmt"
	"io/fs"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"testing/fstest"
	"time"

	"github.com/parquet-go/parquet-go"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"sigs.k8s.io/yaml"

	"tracegate.dev/tracegate/api/v1alpha1"
	"tracegate.dev/tracegate/internal/analysis"
	"tracegate.dev/tracegate/internal/shard"
	"tracegate.dev/tracegate/internal/shard/shardtest"
)

// shardRequest takes the insides of YAML flow mappings: the spec of each of the logs "log"
// and "old", and that of a check. Without a check it asks for the profile of "log".
func shardRequest(t *testing.T, log, check string) analysis.Request {
	t.Helper()
	request := analysis.Request{Profile: "log", Logs: map[string]v1alpha1.TraceLogSpec{}}
	for _, name := range []string{"log", "old"} {
		var spec v1alpha1.TraceLogSpec
		require.NoError(t, yaml.UnmarshalStrict(fmt.Appendf(nil, "{source: {volume: {claimName: %s, paths: [.]}}, %s}", name, log), &spec))
		request.Logs[name] = spec
	}
	if check != "" {
		request.Profile, request.Check = "", &v1alpha1.ConfidenceCheckSpec{
			K: 2, Rule: v1alpha1.RuleNovelty, MaxNovelty: 0.1, MaxShift: 0.05, MaxSlowdown: 0.2, MinConfidence: 0.9, MinCoverage: 0.9, MinTraces: 10,
		}
		require.NoError(t, yaml.UnmarshalStrict([]byte("{traceLogRef: {name: log}, "+check+"}"), request.Check))
	}
	return request
}

func shardRun(request analysis.Request, logs volumes) shardtest.Run {
	return func(ctx context.Context, group shard.Group) (any, error) {
		result, err := analysis.Run(ctx, request, analysis.Environment{Mounts: logs, Now: shopNow, Shards: group})
		if err == nil {
			result.Looked.Finished = time.Time{}
		}
		return result, err
	}
}

const (
	newPods = "select: [{key: k8s.pod.name, values: [new-a, new-b]}]"
	oldPods = "baseline: {select: [{key: k8s.pod.name, values: [old-a, old-b]}]}"
	oldLog  = "baseline: {traceLogRef: {name: old}}"
)

func TestShardsCheckAsOneProcessDoes(t *testing.T) {
	formats := slices.Concat(slices.Sorted(maps.Keys(rowFormats)), slices.Sorted(maps.Keys(recordFormats)))
	var answers strings.Builder
	for seed, name := range formats {
		t.Run(name, func(t *testing.T) {
			random := rand.New(rand.NewPCG(uint64(seed), 9))
			logs := volumes{"log": shopLog(t, random, name, shopTraces(random, 240)), "old": shopLog(t, random, name, shopTraces(random, 160))}
			cases := [][2]string{{"", ""}, {"ignore: [tax]", "k: 3"}, {"", "rule: KConfidence, k: 1"}, {"", "k: 5, allow: ['rare1*'], " + oldLog}, {"", "rule: Coverage, " + oldLog}}
			if !strings.HasPrefix(name, "Sequences") {
				cases = append(cases, [][2]string{
					{"window: 40m, settle: 5m", ""}, {"", newPods + ", " + oldPods}, {"", newPods + ", baseline: {}"}, {"window: 50m", newPods + ", " + oldLog},
				}...)
				look := shardRequest(t, "", newPods+", "+oldPods)
				start := shopNow.Add(-45 * time.Minute)
				look.Look = &analysis.AttemptLook{Start: start, From: start, BaselineFrom: start.Add(-5 * time.Minute), Warmup: 7 * time.Minute, Namespace: "shop"}
				require.Contains(t, shardRun(look, logs).RequireSame(t, 2+random.IntN(6)), `"digests": {`)
			}
			for _, c := range cases {
				answer := shardRun(shardRequest(t, c[0], c[1]), logs).RequireSame(t, 2+random.IntN(6))
				require.Contains(t, answer, `"digests": {`, c)
				answers.WriteString(answer)
			}
			few := volumes{"log": shopLog(t, random, name, shopTraces(random, 2)), "old": logs["old"]}
			shardRun(shardRequest(t, "", oldLog), few).RequireSame(t, 7)
		})
	}
	for _, part := range []string{`"Pass"`, `"Fail"`, `"Pending"`, `"latencies"`, `"examples"`, `"gaps"`, `"curves"`, `"model"`, `"duplicateTrace"`, `"duplicateSpan"`, `"noTrace"`} {
		assert.Positive(t, strings.Count(answers.String(), part), "no case has %s", part)
	}
}

func TestShardsAgreeOnTheEarliestTracesOfALargeLog(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	many := inFiles(shopTraces(random, 12_000), 1, recordFormats["Sequences"])
	require.Contains(t, shardRun(shardRequest(t, "", "k: 2"), volumes{"log": many}).RequireSame(t, 2, 7), `"searched": 5000`)

	// Here the limit is on the sequences of those traces.
	var long strings.Builder
	for id := range 3000 {
		fmt.Fprint(&long, "\nt", id, ",")
		for range 500 {
			fmt.Fprint(&long, "e", random.IntN(40), " ")
		}
	}
	require.Regexp(t, `"searched": 2\d\d\d`, shardRun(shardRequest(t, "", "k: 2"), volumes{"log": oneFile(long.String())}).RequireSame(t, 3))
}

func textFiles(texts ...string) fstest.MapFS {
	return inFiles(texts, len(texts), func(texts []string) string { return texts[0] })
}

func TestShardsGiveTheProblemOrProfileOfOneProcess(t *testing.T) {
	rows := func(format string, from, to int) (text string) {
		for i := from; i < to; i++ {
			text += fmt.Sprintf(format+"\n", i)
		}
		return text
	}
	const events, jobs = "trace,event,time\n", "queue,count,end_time\n"
	good, job := rows("t%d,a,1700000000", 0, 30), rows("q%d,2,2025-03-04T11:30:00Z", 0, 30)
	dates := events + rows("t%d,a,03/04/2025 10:00:00", 0, 30)
	slurm := "JobID|State|Submit|End\n" + rows("%d|COMPLETED|2025-03-04T10:00:00|2025-03-04T11:00:00", 1, 30) + "99|RUNNING|2025-03-04T10:00:00|Unknown\n"
	for name, c := range map[string]struct {
		files            []string
		log, check, want string
	}{
		"the first of many bad rows": {files: []string{events + good + rows("x%d,a,never", 0, 20)}, want: "line 32"},
		"a bad row before bad text":  {files: []string{events + good + "x,,1700000000\n\"open\n"}, want: "names no event"},
		"bad text before a bad row":  {files: []string{events + good + "x,\"a\"b,1\nx,,1700000000\n"}, want: "closing quote"},
		"the first of bad files":     {files: []string{events + good, events + good + "x,a,never\n", events + "y,a,never\n", "other\n1\n"}, want: "part-001"},
		"the first of bad tables":    {files: []string{jobs + job, jobs + job + "q,-1,\n", jobs + "q,x,\n"}, want: "part-001"},
		"the first bad record":       {files: []string{"t1,a b\n", "t2,a b\nt3,a,b\n", "t4,a,b\n"}, log: "format: Sequences", want: "part-001"},
		"a cycle":                    {files: []string{"trace,span,parent,name\n" + rows("t%d,1,,a", 0, 30) + "x,1,2,a\nx,2,1,b\n"}, want: "own ancestor"},
		"no trace ids":               {files: []string{events + rows(",a,%d", 0, 9)}, want: "no row with a value"},
		"ambiguous dates":            {files: []string{dates, dates}, want: "dateOrder"},
		"one date that tells":        {files: []string{dates, dates + "x,a,25/04/2025 10:00:00\n", dates}, want: `"from": "2025-04-03`},
		"no line matches":            {files: []string{"a\nb\n", "c\n"}, log: `pattern: '^(?P<trace>\d+) (?P<event>\w+)'`, want: "3 were tried"},
		"a column that none has":     {files: []string{rows(`{"trace":"t%d","event":"a"}`, 0, 30)}, check: "select: [{key: zone, values: [x]}]", want: "no record with"},
		"a column that one has":      {files: []string{rows(`{"trace":"t%d","event":"a"}`, 0, 30) + `{"trace":"x","event":"a","zone":"x"}`}, check: "select: [{key: zone, values: [x]}]", want: `"traces": 1,`},
		"no data":                    {files: []string{"", " "}, want: "NoData"},
		"empty and cut files":        {files: []string{"", events + good + "x,a", "", events + good}, log: "settle: 1m", want: `"cutRecord": 1`},
		"a table in a window":        {files: []string{"", jobs + job, jobs + "q,1,2025-03-04T09:00:00Z\nq,1,2025-03-04T13:00:00Z\nq,1,2025-03-04T11:45:00Z\n"}, log: "window: 1h", want: `"unsettled": 1`},
		"a table with a bad time":    {files: []string{jobs + job, jobs + "q,1,soon\n"}, want: `"rows": 31`},
		"Slurm":                      {files: []string{slurm, slurm, slurm}, want: `"unfinishedJob": 3`},
		"a trace a file":             {files: []string{"event\na\nb\n", "event\na\n", "event\nc\n"}, log: "fields: {trace: '@file'}", check: "k: 2", want: `"traces": 3,`},
	} {
		t.Run(name, func(t *testing.T) {
			require.Contains(t, shardRun(shardRequest(t, c.log, c.check), volumes{"log": textFiles(c.files...)}).RequireSame(t, 2, 3, 7), c.want)
		})
	}
}

func TestAShardedLookAtALogThatIsNotThereYetIsPending(t *testing.T) {
	look := shardRequest(t, "", newPods+", "+oldPods)
	look.Look = &analysis.AttemptLook{Start: shopNow, From: shopNow, BaselineFrom: shopNow}
	for _, files := range []fs.FS{fstest.MapFS{}, textFiles("")} {
		require.Contains(t, shardRun(look, volumes{"log": files}).RequireSame(t, 3), "There are no traces yet")
	}
}

// metered counts the bytes that are read from its files.
type metered struct {
	fstest.MapFS
	bytes atomic.Int64
}

type randomAccessFile interface {
	fs.File
	ReadAt(into []byte, at int64) (int, error)
	Seek(offset int64, whence int) (int64, error)
}

type meteredFile struct {
	randomAccessFile
	bytes *atomic.Int64
}

func (m *metered) Open(name string) (fs.File, error) {
	file, err := m.MapFS.Open(name)
	if plain, ok := file.(randomAccessFile); ok {
		return meteredFile{plain, &m.bytes}, nil
	}
	return file, err
}

func (f meteredFile) Read(into []byte) (int, error) {
	n, err := f.randomAccessFile.Read(into)
	f.bytes.Add(int64(n))
	return n, err
}

func (f meteredFile) ReadAt(into []byte, at int64) (int, error) {
	n, err := f.randomAccessFile.ReadAt(into, at)
	f.bytes.Add(int64(n))
	return n, err
}

func TestAShardReadsOnlyItsPartWhereItCan(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	traces := shopTraces(random, 800)
	counted := slices.Clone(traces)
	for i, trace := range counted {
		counted[i] = slices.Clone(trace)
		counted[i][0].Trace = fmt.Sprint(i)
	}
	type job struct{ Queue, Memory int64 }
	jobs := make([]job, 200_000)
	for i := range jobs {
		jobs[i] = job{int64(i % 7), random.Int64()}
	}
	var columnar strings.Builder
	require.NoError(t, parquet.Write(&columnar, jobs, parquet.MaxRowsPerRowGroup(5000)))
	table := func(jobs []job) string {
		return "queue,memory\n" + eachOf(jobs, func(j job) string { return fmt.Sprintf("%d,%d\n", j.Queue, j.Memory) })
	}
	for name, c := range map[string]struct {
		files fstest.MapFS
		log   string
		// least and most bound the share of the bytes that a shard of four reads. Each looks at the first file.
		least, most float64
	}{
		"tables": {inFiles(jobs[:4000], 40, table), "", 0.2, 0.3},
		// Its own chunks twice, of which the first time finds their ends, and the last chunk.
		"one large table": {textFiles("queue,note\n" + strings.Repeat("a,"+strings.Repeat(".", 4000)+"\n", 17_000)), "", 0.4, 0.6},
		// Its own row groups, to check their pages, and then their columns in use.
		"row groups":             {textFiles(columnar.String()), "", 0.2, 0.6},
		"a trace a file":         {inFiles(slices.Concat(traces...), 40, rowFormats["CSV flat"]), "fields: {trace: '@file'}", 0.2, 0.3},
		"records without ids":    {inFiles(traces, 40, recordFormats["Sequences without ids"]), "", 0.2, 0.3},
		"records that count up":  {inFiles(counted, 40, recordFormats["XES"]), "", 0.2, 0.3},
		"records with a copy":    {inFiles(append(counted, counted[30]), 40, recordFormats["XES"]), "", 1, 1.3},
		"traces across the rows": {inFiles(slices.Concat(traces...), 40, rowFormats["CSV flat"]), "", 1, 1.1},
	} {
		t.Run(name, func(t *testing.T) {
			request, meters, size := shardRequest(t, c.log, ""), make([]metered, 4), 0
			for _, file := range c.files {
				size += len(file.Data)
			}
			require.Contains(t, shardtest.Run(func(ctx context.Context, group shard.Group) (any, error) {
				meter := &metered{}
				if group != nil {
					meter = &meters[group.Index()]
				}
				meter.MapFS = c.files
				return shardRun(request, volumes{"log": meter})(ctx, group)
			}).RequireSame(t, len(meters)), "Profiled")
			for i := range meters {
				assert.InDelta(t, (c.least+c.most)/2, float64(meters[i].bytes.Load())/float64(size), (c.most-c.least)/2)
			}
		})
	}
}

func TestShardsTakeTurnsAtTheChunksOfOneTable(t *testing.T) {
	const header = "queue,count,note\n"
	dots := strings.Repeat(".", 1000)
	plain, quoted := strings.Repeat("a,1,"+dots+"\n", 9000), strings.Repeat("a,1,\"two\nlines"+dots+"\"\n", 9000)
	for _, c := range []struct{ text, want string }{
		{header + plain + quoted, `"rows": 18000`},
		{header + plain + quoted + "a,many,\n", "line 27002"},
		{header + plain + "a,many,\n" + plain, "line 9002"},
		{"\ufeff" + header + plain + plain, `"rows": 18000`},
		{strings.Repeat(`{"queue":"`+dots+`"}`+"\n", 18_000), `"rows": 18000`},
	} {
		require.Contains(t, shardRun(shardRequest(t, "", ""), volumes{"log": oneFile(c.text)}).RequireSame(t, 2, 3), c.want)
	}
}

func TestARetriedShardGivesTheSameAnswerOrNone(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	request := shardRequest(t, "", newPods+", "+oldPods)
	spans := slices.Concat(shopTraces(random, 300)...)
	run := shardRun(request, volumes{"log": inFiles(spans, 4, rowFormats["CSV spans"])})
	want := run.RequireSame(t)
	local := run.RequireAnswer(t, want, 3)
	for index := range 3 {
		answer, err := run.Answer(t.Context(), local.Shard(index))
		require.NoError(t, err)
		require.Equal(t, want, answer)
	}
	for _, changed := range []fs.FS{inFiles(spans[1:], 4, rowFormats["CSV spans"]), inFiles(spans, 5, rowFormats["CSV spans"])} {
		_, err := shardRun(request, volumes{"log": changed})(t.Context(), local.Shard(1))
		require.ErrorIs(t, err, shard.ErrChanged)
	}
}

func TestShardsThatSeeOtherData(t *testing.T) {
	const header = "trace,event,time\n"
	first, second := header+"t1,a,1700000000\nt2,a,1700000000\nt3,b,1700000000\n", header+"t4,c,1700000000\n"
	seeing := func(log string, views ...fs.FS) shardtest.Run {
		request := shardRequest(t, log, "")
		return func(ctx context.Context, group shard.Group) (any, error) {
			return shardRun(request, volumes{"log": views[shard.PartOf(group).Index]})(ctx, group)
		}
	}
	// A file that came after one shard's listing counts in none.
	seeing("", textFiles(first), textFiles(first, second)).RequireSame(t, 2)
	// A live file may grow by what has not settled.
	seeing("settle: 1m", textFiles(first+"t3,a,1900000000\n"), textFiles(first+"t3,a,1900000000\nt3,a,1900000001\n")).RequireSame(t, 2)
	for _, run := range []shardtest.Run{seeing("", textFiles(first), textFiles(second)), seeing("settle: 1m", textFiles(first), oneFile(first))} {
		require.ErrorIs(t, shardtest.NewLocal(2).Run(t.Context(), func(ctx context.Context, group shard.Group) error {
			_, err := run(ctx, group)
			return err
		}), shard.ErrChanged)
	}
}
