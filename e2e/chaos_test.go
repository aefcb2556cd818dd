//go:build e2e

package e2e

import (
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tracegate.dev/tracegate/internal/testenv"
)

var (
	chaosSeed   = flag.Uint64("seed", 1, "seed of the chaos run")
	chaosFaults = flag.Int("faults", 0, "faults in the chaos run (default: one wave, beside other tests)")
)

const (
	mostLanes   = 20
	sampleLanes = 4
	// chaosPatience spans several retries and a change of leader on a busy machine.
	chaosPatience = 2 * patience
)

// chaos strikes in waves. In each, every lane suffers one fault and recovers.
type chaos struct {
	source   *replayer
	operator *replicas
	lanes    []*lane
	random   *rand.Rand
	// faults and steps are dealt from shuffled decks, so that each comes up about as often.
	faults []fault
	steps  []step

	mutex sync.Mutex
	// struck counts the faults that a lane has recovered from, by name.
	struck map[string]int
}

// blow strikes all lanes at once. Some of them have first brought a run to a chosen step.
type blow struct {
	name   string
	strike func(*chaos, *testing.T)
}

var blows = []blow{
	{"leader killed", func(c *chaos, t *testing.T) { c.operator.killLeader(t) }},
	{"API server restarted", func(_ *chaos, t *testing.T) { restartAPIServer(t) }},
	{"all replicas killed", func(c *chaos, t *testing.T) { c.operator.killAll(t) }},
}

func testChaos(t *testing.T) {
	start, count, width := time.Now(), *chaosFaults, min(*chaosFaults, mostLanes)
	if count == 0 {
		count, width = sampleLanes, sampleLanes
	}
	checkSubjects(t)
	c := &chaos{source: startReplayer(t), random: rand.New(rand.NewPCG(*chaosSeed, 0)), struck: map[string]int{}}
	var served []string
	for i := range width {
		c.lanes = append(c.lanes, newLane(t, c, subjects[i%len(subjects)]))
		if *chaosFaults == 0 { // the tests beside this one have their own operators
			served = append(served, c.lanes[i].name)
		}
	}
	c.operator = startReplicas(t, served)
	witness(t, c)

	c.inLanes(t, "start", c.lanes, func(_ int, l *lane) { l.populate() })
	for wave := 0; wave*width < count && !t.Failed(); wave++ {
		c.wave(t, wave, c.lanes[:min(width, count-wave*width)])
	}
	if !t.Failed() {
		c.inLanes(t, "end", c.lanes, func(_ int, l *lane) { l.clear() })
	}
	total := 0
	for _, name := range slices.Sorted(maps.Keys(c.struck)) {
		t.Logf("%4d %s", c.struck[name], name)
		total += c.struck[name]
	}
	t.Logf("seed %d: %d faults in %s", *chaosSeed, total, time.Since(start).Round(time.Second))
	assert.Equal(t, count, total)
}

// wave aims a third of the lanes at its blow, and gives each of the others a fault of its own.
func (c *chaos) wave(t *testing.T, number int, lanes []*lane) {
	blow, landed := blows[number%len(blows)], make(chan struct{})
	plan, aiming := make([]fault, len(lanes)), &sync.WaitGroup{}
	for rank, i := range c.random.Perm(len(lanes)) {
		if rank%3 != 0 {
			plan[i] = deal(c.random, &c.faults, faults, func(fault) bool { return true })
			continue
		}
		step := deal(c.random, &c.steps, steps, func(s step) bool { return !s.setsOnly || lanes[i].subject.mines() })
		aiming.Add(1)
		plan[i] = fault{blow.name + ": " + step.name, func(l *lane) {
			aimed := sync.OnceFunc(aiming.Done)
			defer aimed()
			l.stopAt(step, func() { aimed(); <-landed })
		}}
	}
	var striker sync.WaitGroup
	defer striker.Wait()
	striker.Go(func() {
		defer close(landed)
		aiming.Wait()
		t.Run(fmt.Sprint(number, " ", blow.name), func(t *testing.T) { blow.strike(c, t) })
	})
	c.inLanes(t, fmt.Sprint(number), lanes, func(i int, l *lane) {
		l.t.Logf("%s, in %s, to the %s", plan[i].name, l.name, l.subject.name)
		l.trigger = fmt.Sprint("wave-", number)
		plan[i].strike(l)
		l.awaitRecovery()
		l.t.Logf("%s: recovered by way of %v", plan[i].name, l.takeReasons())
		c.mutex.Lock()
		defer c.mutex.Unlock()
		c.struck[plan[i].name]++
	})
}

// deal takes the first card that fits from a deck, to which it adds a shuffled set when none does.
func deal[T any](random *rand.Rand, deck *[]T, set []T, fits func(T) bool) T {
	if !slices.ContainsFunc(*deck, fits) {
		for _, i := range random.Perm(len(set)) {
			*deck = append(*deck, set[i])
		}
	}
	i := slices.IndexFunc(*deck, fits)
	card := (*deck)[i]
	*deck = slices.Delete(*deck, i, i+1)
	return card
}

// inLanes runs subtests side by side, whatever -parallel says, since they wait for each other.
func (c *chaos) inLanes(t *testing.T, name string, lanes []*lane, work func(int, *lane)) {
	var running sync.WaitGroup
	for i, l := range lanes {
		running.Go(func() {
			t.Run(fmt.Sprint(name, " lane ", i), func(t *testing.T) {
				l.t = t
				t.Cleanup(l.explainFailure)
				work(i, l)
			})
		})
	}
	running.Wait()
}

func restartAPIServer(t *testing.T) {
	run(t, testenv.Root("hack/cluster.sh"), "restart-api")
	require.Eventually(t, func() bool {
		_, err := execute("", "kubectl", "get", "--raw", "/readyz", "--request-timeout", "5s")
		return err == nil
	}, chaosPatience, time.Second, "the API server does not come back")
}
