package main

import (
	"iter"
	"math/rand/v2"
	"time"
)

// shape is the mean length of a log's traces, and the number of its distinct events.
type shape struct{ length, names int }

// traffic is a log. Each trace follows from its number, so that nothing is held:
// Linux counts a parent's memory towards the peak of its child.
type traffic struct {
	shape
	seed   uint64
	events int
	start  time.Time
}

func newTraffic(shape shape, seed uint64, events int) traffic {
	return traffic{shape, seed, events, time.Date(2026, 3, 2, 9, 0, 0, 0, time.UTC)}
}

// period is the time over which traces start.
const period = 40 * time.Minute

type span struct {
	trace, id, parent uint64
	name, service     string
	start             time.Time
	duration          time.Duration
}

var services = []string{"front", "cart", "stock", "pay", "mail"}

func (t traffic) traces() int { return max(1, t.events/t.length) }

func (t traffic) gap() time.Duration { return period / time.Duration(t.traces()) }

// trace walks a graph in which each event has one likely successor and two others.
func (t traffic) trace(number int) []span {
	random := rand.New(rand.NewPCG(t.seed, uint64(number)*0x9e3779b97f4a7c15))
	spans := make([]span, min(t.events, t.length/2+random.IntN(t.length+1)))
	id, at := random.Uint64()<<32|uint64(number+1), t.start.Add(time.Duration(number)*t.gap())
	event := random.IntN(t.names/10) * 10
	for i := range spans {
		spans[i] = span{trace: id, id: random.Uint64() | 1, name: eventName(event), service: services[event%len(services)], start: at,
			duration: time.Duration(200+random.IntN(700)) * time.Microsecond}
		if i > 0 {
			spans[i].parent = spans[(i-1)/4].id
		}
		at = at.Add(time.Millisecond)
		event = (event + []int{1, 1, 1, 1, 1, 1, 1, 1, 2, 7}[random.IntN(10)]) % t.names
	}
	return spans
}

// eventName has no digits, which templates would mask.
func eventName(event int) string {
	name := []byte("step_")
	for ; event > 0 || len(name) == len("step_"); event /= 20 {
		name = append(name, byte('g'+event%20))
	}
	return string(name)
}

// between yields the traces of the numbers from from up to to.
func (t traffic) between(from, to int) iter.Seq[[]span] {
	return func(yield func([]span) bool) {
		for number := max(0, from); number < min(to, t.traces()); number++ {
			if !yield(t.trace(number)) {
				return
			}
		}
	}
}

// near yields the traces of usual length that may have a span in a range of time.
func (t traffic) near(from, to time.Time) iter.Seq[[]span] {
	longest := 2 * time.Duration(t.length) * time.Millisecond
	return t.between(int((from.Sub(t.start)-longest)/t.gap()), int(to.Sub(t.start)/t.gap())+1)
}
