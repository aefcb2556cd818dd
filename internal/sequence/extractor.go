package sequence

import (
	"tracegate.dev/tracegate/internal/intern"
	"tracegate.dev/tracegate/internal/trace"
)

// Extractor finds the sequences of one trace after another, for one goroutine.
type Extractor struct {
	k       int
	numbers *intern.Memo[ID]
	// follows remembers which sequence an event makes of the one before.
	follows [1 << followBits]follow
	// lastIn says for each sequence in which trace it was last found.
	lastIn []int64
	traces int64

	run   []trace.Name
	key   []byte
	found []ID
}

const (
	followBits = 14
	spread     = 0x9e3779b97f4a7c15
)

type follow struct {
	from uint64 // the sequence before plus one, and the event
	to   ID
}

// NewExtractor returns an extractor that numbers sequences in the dictionary.
func (d *Dictionary) NewExtractor() *Extractor {
	return &Extractor{k: d.k, numbers: intern.NewMemo(d.number)}
}

// Distinct returns each sequence of a trace once. The slice is valid until the next call.
func (e *Extractor) Distinct(t *trace.Trace) ([]ID, error) {
	e.traces++
	e.found = e.found[:0]
	if !t.IsTree {
		err := e.addRuns(Top, t.Events)
		return e.distinct(), err
	}
	for i, span := range t.Events {
		if err := e.addRuns(span.Name, t.Events[i+1:i+int(span.Size)]); err != nil {
			return nil, err
		}
	}
	if t.IsIncomplete() {
		id, err := e.number(Top, []trace.Name{Incomplete})
		e.found = append(e.found, id)
		return e.distinct(), err
	}
	return e.distinct(), nil
}

// addRuns adds the runs among the topmost of the given events.
func (e *Extractor) addRuns(within trace.Name, events []trace.Event) error {
	run := e.run[:0]
	run = append(run, Start)
	for at := 0; at < len(events); at++ {
		run = append(run, events[at].Name)
		if size := events[at].Size; size > 1 { // A branch, unlike a sum, need not wait for the size.
			at += int(size) - 1
		}
	}
	run = append(run, End)
	e.run = run

	k := min(e.k, len(run))
	id, err := e.number(within, run[:k])
	found := e.found
	found = append(found, id)
	// The place in follows comes from the latest k+1 events alone, so no look-up waits for the one before.
	latest, shift := uint64(0), uint(64+k)/uint(k+1)%64
	for _, name := range run[:k] {
		latest = latest<<shift ^ uint64(uint32(name))
	}
	for next := k; next < len(run) && err == nil; next++ {
		latest = latest<<shift ^ uint64(uint32(run[next]))
		from := uint64(id+1)<<32 | uint64(uint32(run[next]))
		known := &e.follows[(latest*spread+uint64(within))*spread>>(64-followBits)]
		if known.from != from {
			id, err = e.number(within, run[next+1-k:next+1])
			*known = follow{from, id}
		}
		id = known.to
		found = append(found, id)
	}
	e.found = found
	return err
}

func (e *Extractor) number(within trace.Name, events []trace.Name) (ID, error) {
	key := appendName(e.key[:0], within)
	for _, event := range events {
		key = appendName(key, event)
	}
	e.key = key
	id, err := e.numbers.Get(key)
	e.lastIn = extend(e.lastIn, id)
	return id, err
}

// distinct keeps each sequence found once, without a branch on whether it is new, which a processor could not predict.
func (e *Extractor) distinct() []ID {
	found, lastIn, kept := e.found, e.lastIn, 0
	for _, id := range found {
		found[kept] = id
		if lastIn[id] != e.traces {
			kept++
		}
		lastIn[id] = e.traces
	}
	return found[:kept]
}

// extend makes room for a sequence in a slice that is indexed by them.
func extend[T any](values []T, id ID) []T {
	if int(id) < len(values) {
		return values
	}
	return append(values, make([]T, int(id)+1-len(values))...)
}
