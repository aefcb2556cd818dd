package analysis_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tracegate.dev/tracegate/api/v1alpha1"
	"tracegate.dev/tracegate/internal/analysis"
	"tracegate.dev/tracegate/internal/problem"
	"tracegate.dev/tracegate/internal/shard"
	"tracegate.dev/tracegate/internal/shard/shardtest"
)

// shardedSet runs a set again and again, each time both alone and in shards.
type shardedSet struct {
	files fs.FS
	// paths has the files of each TraceLog.
	paths  map[string]string
	fields v1alpha1.Fields
	kept   *analysis.Kept
	// group is that of the last run.
	group *shardtest.Local
}

var shardedSetTime = time.Date(2024, time.May, 1, 12, 0, 0, 0, time.UTC)

func (s *shardedSet) request(t *testing.T, spec string) analysis.Request {
	t.Helper()
	set, err := admitSet(spec)
	require.NoError(t, err)
	request, err := analysis.NextRequest(set, s.kept, func(name string) *v1alpha1.TraceLog {
		return &v1alpha1.TraceLog{Spec: v1alpha1.TraceLogSpec{
			Source: v1alpha1.Source{Volume: &v1alpha1.VolumeSource{ClaimName: "data", Paths: []string{s.paths[name]}}},
			Format: v1alpha1.FormatAuto, Fields: s.fields,
		}}
	})
	require.NoError(t, err)
	return request
}

// answer returns a result or a problem as JSON. Like a worker, it has a copy of the request to itself.
func (s *shardedSet) answer(ctx context.Context, order []byte, group shard.Group) (string, error) {
	var request analysis.Request
	if err := json.Unmarshal(order, &request); err != nil {
		return "", err
	}
	result, err := analysis.Run(ctx, request, analysis.Environment{Mounts: unitFile{files: s.files}, Now: shardedSetTime, Shards: group})
	var answer setAnswer
	if answer.Result = result; err != nil && !errors.As(err, &answer.Problem) {
		return "", err
	}
	text, err := json.MarshalIndent(answer, "", " ")
	return string(text), err
}

type setAnswer struct {
	Result  *analysis.Result
	Problem *problem.Error
}

// run requires the same answer of one process, of so many shards, and of a retry of the first shard.
func (s *shardedSet) run(t *testing.T, count int, spec string) (answer setAnswer) {
	t.Helper()
	order, err := json.Marshal(s.request(t, spec))
	require.NoError(t, err)
	want, err := s.answer(t.Context(), order, nil)
	require.NoError(t, err)
	got := make([]string, count)
	s.group = shardtest.NewLocal(count)
	require.NoError(t, s.group.Run(t.Context(), func(ctx context.Context, group shard.Group) (err error) {
		got[group.Index()], err = s.answer(ctx, order, group)
		return err
	}))
	require.Equal(t, want, got[0], spec)
	retried, err := s.answer(t.Context(), order, s.group.Shard(0))
	require.NoError(t, err)
	require.Equal(t, want, retried, spec)
	require.NoError(t, json.Unmarshal([]byte(want), &answer))
	if answer.Result != nil {
		s.kept = answer.Result.Kept
	}
	return answer
}

// dealtLogs is a set whose logs are folders of files in memory.
func dealtLogs() (*shardedSet, fstest.MapFS) {
	files := fstest.MapFS{}
	return &shardedSet{files: files, paths: map[string]string{"units": "units/*", "today": "today/*"}}, files
}

// dealRows writes rows into eight files, so that every shard has some.
func dealRows(files fstest.MapFS, log, header string, rows []string) {
	const count = 8
	for i := range count {
		text := header + "\n" + strings.Join(rows[i*len(rows)/count:(i+1)*len(rows)/count], "")
		files[fmt.Sprintf("%s/%d.csv", log, i)] = &fstest.MapFile{Data: []byte(text), ModTime: shardedSetTime}
	}
}

const (
	randomJobsHeader  = "job_id,queue,wait_s,count,status"
	randomSpansHeader = "trace_id,span_id,parent_id,name,start,duration_ms,status"
	randomStepsHeader = "trace_id,event,status"
)

func randomJobRows(random *rand.Rand, jobs int) (rows []string) {
	for range jobs {
		queue, status := random.IntN(4), "ok"
		if random.IntN(12) <= queue*queue {
			status = []string{"lost", "failed"}[random.IntN(2)]
		}
		rows = append(rows, fmt.Sprintf("%d,q%d,%.1f,%d,%s\n", random.IntN(5000), queue, 60*random.ExpFloat64(), random.IntN(4), status))
	}
	return rows
}

// randomEventRows returns shuffled rows, of spans or of flat traces. A few are lost, fail, or have a rare name.
func randomEventRows(random *rand.Rand, traces int, areSpans bool) (rows []string) {
	for id := range traces {
		for step, name := range []string{"open", "reserve", "pay", "pay", "close"} {
			status := "ok"
			switch random.IntN(300) {
			case 0:
				continue
			case 1, 2, 3:
				status = "error"
			case 4:
				name = fmt.Sprint("rare", random.IntN(1000))
			}
			row := fmt.Sprintf("t%d,%s,%s\n", id, name, status)
			if areSpans {
				parent, start := []string{"", "s0", "s0", "s0", "s2"}[step], shardedSetTime.Add(time.Duration(min(step, 2)-id-60)*time.Second)
				row = fmt.Sprintf("t%d,s%d,%s,%s,%s,%d,%s\n", id, step, parent, name, start.Format(time.RFC3339), random.IntN(1100), status)
			}
			rows = append(rows, row)
		}
	}
	if areSpans {
		random.Shuffle(len(rows), func(i, j int) { rows[i], rows[j] = rows[j], rows[i] })
	}
	return rows
}

func TestShardsGiveTheSetOfOneProcess(t *testing.T) {
	const byStatus, byError = "label: {field: status, correct: [ok]}", `label: {field: error, correct: ["false"]}`
	for seed, c := range []struct {
		header, spec string
		units        int
	}{
		{randomJobsHeader, byStatus, 600},
		{randomJobsHeader, "algorithm: Apriori, update: Frozen", 600},
		{randomJobsHeader, "algorithm: Apriori, update: Merge, select: [{key: status, values: [ok]}]", 300},
		{randomJobsHeader, "algorithm: None, pinned: [{match: {queue: q1}}, {match: {queue: q9}}], accepted: [{match: {queue: q2}}], " + byStatus, 300},
		{randomStepsHeader, "update: Frozen", 400},
		{randomStepsHeader, "algorithm: Counts, update: Merge, " + byError, 400},
		{randomJobsHeader, "algorithm: KMedoids", 5},
		{randomStepsHeader, "algorithm: Temporal", 2},
		{randomSpansHeader, "algorithm: Auto, " + byError, 400},
		{randomSpansHeader, "algorithm: Auto, select: [{key: name, values: [pay]}]", 400},
		{randomSpansHeader, "algorithm: Apriori, " + byError, 400},
	} {
		t.Run(c.spec, func(t *testing.T) {
			random := rand.New(rand.NewPCG(uint64(seed), 9))
			set, files := dealtLogs()
			if c.header == randomJobsHeader {
				set.fields.Weight = "count"
			}
			write := func(log string) {
				rows := randomJobRows(random, c.units)
				if c.header != randomJobsHeader {
					rows = randomEventRows(random, c.units, c.header == randomSpansHeader)
				}
				dealRows(files, log, c.header, rows)
			}
			// The set is mined, monitors while its log stays the same, and again once that has changed.
			for step, logs := range [][]string{{"units"}, {"today"}, {"units", "today"}} {
				for _, log := range logs {
					write(log)
				}
				spec := c.spec
				if step > 0 {
					spec += ", " + monitorToday
				}
				answer := set.run(t, 2+(seed+step)%6, spec)
				require.Nil(t, answer.Problem)
				assert.Equal(t, step > 0, answer.Result.Mining.Monitor != nil, answer.Result.Message)
			}
		})
	}
}

func TestShardsGiveTheProblemsOfOneProcess(t *testing.T) {
	const bounded = "algorithm: Apriori, attributes: [{name: queue}, {name: wait_s, bounds: [10]}]"
	random := rand.New(rand.NewPCG(1, 9))
	rows := randomJobRows(random, 200)
	spoilt := slices.Clone(rows)
	spoilt[90], spoilt[110] = "1,q1,soon,1,ok\n", "1,q1,later,1,ok\n"
	for _, c := range []struct {
		spec, message string
		rows          []string
	}{
		{bounded, `3.csv, line 17: column "wait_s" holds "soon"`, spoilt},
		{"label: {field: status, correct: [fine]}", `["ok" "lost" "failed"]`, rows},
		{"select: [{key: queue, values: [q9]}]", "meets select", rows},
		{"algorithm: Apriori", "holds no units", nil},
		// The first shard alone meets this one.
		{"algorithm: PART, label: {field: status, correct: [ok, lost, failed]}", "Every unit is correct", rows},
	} {
		set, files := dealtLogs()
		dealRows(files, "units", randomJobsHeader, c.rows)
		answer := set.run(t, 2+random.IntN(6), c.spec)
		require.NotNil(t, answer.Problem, c.spec)
		assert.Contains(t, answer.Problem.Message, c.message)
	}

	set, files := dealtLogs()
	dealRows(files, "units", randomJobsHeader, rows)
	assert.Contains(t, set.run(t, 3, bounded+", "+monitorToday).Result.Message, "The monitored log cannot be judged")
	dealRows(files, "today", randomJobsHeader, spoilt)
	assert.Contains(t, set.run(t, 3, bounded+", "+monitorToday).Result.Message, `holds "soon"`)
}

func TestAMonitoredLogThatOneShardCannotReadGivesPending(t *testing.T) {
	set, files := dealtLogs()
	rows := randomJobRows(rand.New(rand.NewPCG(1, 9)), 200)
	dealRows(files, "units", randomJobsHeader, rows)
	mounts := []fs.FS{files, maps.Clone(files)}
	dealRows(files, "today", randomJobsHeader, rows)
	request := set.request(t, "algorithm: Apriori, "+monitorToday)
	results := make([]*analysis.Result, len(mounts))
	require.NoError(t, shardtest.NewLocal(len(mounts)).Run(t.Context(), func(ctx context.Context, group shard.Group) (err error) {
		at := group.Index()
		results[at], err = analysis.Run(ctx, request, analysis.Environment{Mounts: unitFile{files: mounts[at]}, Now: shardedSetTime, Shards: group})
		return err
	}))
	assert.Equal(t, v1alpha1.Pending, results[0].Verdict)
	assert.Contains(t, results[0].Message, "The monitored log cannot be judged")
}
