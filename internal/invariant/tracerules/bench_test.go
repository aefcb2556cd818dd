package tracerules

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"testing/fstest"
	"time"

	"github.com/stretchr/testify/require"

	"tracegate.dev/tracegate/internal/source"
	"tracegate.dev/tracegate/internal/trace"
)

// BenchmarkMine mines five million events of 200 names. Reading is decoding a CSV file and handing out each trace once.
func BenchmarkMine(b *testing.B) {
	for _, shape := range []struct {
		name   string
		events func(*rand.Rand) []string
	}{
		{"planted", func(random *rand.Rand) []string { return plantedEvents(random, 186) }},
		{"workflows", func(random *rand.Rand) []string { return steps(random, 20*random.IntN(10), 20) }},
		{"long", func(random *rand.Rand) []string { return steps(random, 0, 200) }},
	} {
		b.Run(shape.name, func(b *testing.B) {
			random, text := rand.New(rand.NewPCG(8, 8)), []byte("trace,time,event\n")
			for id, events := 0, 0; events < 5_000_000; id++ {
				for _, event := range shape.events(random) {
					text, events = fmt.Appendf(text, "t%d,%d,%s\n", id, 1_700_000_000_000+events, event), events+1
				}
			}
			files, err := source.Find(fstest.MapFS{"log.csv": {Data: text}}, "the benchmark", []string{"."})
			require.NoError(b, err)
			var reading, mining time.Duration
			for b.Loop() {
				read, mined := timeMining(b, files)
				reading, mining = reading+read, mining+mined
			}
			b.ReportMetric(reading.Seconds()/float64(b.N), "read-s")
			b.ReportMetric(mining.Seconds()/reading.Seconds(), "mine/read")
		})
	}
}

// steps is a workflow in which every third step is optional.
func steps(random *rand.Rand, first, count int) (events []string) {
	for step := first; step < first+count; step++ {
		if step%3 > 0 || random.IntN(2) == 0 {
			events = append(events, fmt.Sprintf("step_%c%c", 'a'+step/26, 'a'+step%26))
		}
	}
	return events
}

func timeMining(b *testing.B, files []source.File) (reading, mining time.Duration) {
	b.Helper()
	start := time.Now()
	log, err := trace.Open(b.Context(), files, trace.Options{})
	require.NoError(b, err)
	traces, err := log.ReadTraces(b.Context(), &trace.Names{})
	require.NoError(b, err)
	defer traces.Close()
	each := func(newVisitor func() trace.Visitor) error {
		_, err := traces.Each(b.Context(), newVisitor)
		return err
	}
	require.NoError(b, each(func() trace.Visitor { return func(*trace.Trace) error { return nil } }))
	reading = time.Since(start)
	mined, err := Mine(b.Context(), Log{Each: each, Names: traces.Names()}, both)
	require.NoError(b, err)
	require.Len(b, mined.Rules[slices.IndexFunc(mined.Rules, func(r Ranked) bool { return r.Rule.Kind == NoNewEvent })].Rule.Known, 200)
	return reading, time.Since(start) - reading
}
