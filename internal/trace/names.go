package trace

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"tracegate.dev/tracegate/internal/problem"
)

// ErrorMark ends the name of an event whose status is an error.
const ErrorMark = " (error)"

const (
	maxNames     = 500_000
	maxNamesText = 64 << 20
)

// Name is the number of an event's name. Numbers depend on the timing of
// goroutines, so whatever is shown must be ordered by text.
type Name int32

// Names numbers the names of events. Logs that are compared share one.
// Its methods may be called once reading has ended.
type Names struct {
	mutex   sync.Mutex
	numbers map[string]Name
	texts   []string
	bases   []Name
	size    int // of texts
}

// Len returns the number of names.
func (n *Names) Len() int { return len(n.texts) }

// Text returns the text of a name.
func (n *Names) Text(name Name) string { return n.texts[name] }

// Base returns a name without its error mark.
func (n *Names) Base(name Name) Name { return n.bases[name] }

// IsError says whether a name has the error mark.
func (n *Names) IsError(name Name) bool { return n.bases[name] != name }

// Add returns the number of a name, with the error mark if failed. Any goroutine may call it during reading.
func (n *Names) Add(text string, failed bool) (Name, error) {
	n.mutex.Lock()
	defer n.mutex.Unlock()
	marked := text
	if failed {
		marked += ErrorMark
	}
	if name, known := n.numbers[marked]; known {
		return name, nil
	}
	if len(n.texts) >= maxNames || n.size+len(text) > maxNamesText {
		return 0, problem.New(problem.LimitExceeded,
			"The log's different events are past the limit of %d, or of %d MiB of names; set spec.fields.event to columns that hold no ids.",
			maxNames, maxNamesText>>20)
	}
	base := n.number(text, Name(len(n.texts)))
	if failed {
		return n.number(marked, base), nil
	}
	return base, nil
}

// addErrorMarks gives every name its form with the error mark, which a late fragment may call for.
func (n *Names) addErrorMarks() {
	n.mutex.Lock()
	defer n.mutex.Unlock()
	for _, base := range n.bases {
		n.number(n.texts[base]+ErrorMark, base)
	}
}

// withError returns a name with the error mark, which must have been added.
func (n *Names) withError(name Name) Name { return n.numbers[n.Text(n.Base(name))+ErrorMark] }

func (n *Names) number(text string, base Name) Name {
	name, known := n.numbers[text]
	if !known {
		if n.numbers == nil {
			n.numbers = map[string]Name{}
		}
		name, n.size = Name(len(n.texts)), n.size+len(text)
		n.numbers[text], n.texts, n.bases = name, append(n.texts, text), append(n.bases, base)
	}
	return name
}

// ranks returns each name's place in the order of their texts.
func (n *Names) ranks() []int32 {
	ordered := make([]Name, n.Len())
	for i := range ordered {
		ordered[i] = Name(i)
	}
	slices.SortFunc(ordered, func(a, b Name) int {
		return cmp.Or(strings.Compare(n.Text(n.Base(a)), n.Text(n.Base(b))), strings.Compare(n.Text(a), n.Text(b)))
	})
	ranks := make([]int32, len(ordered))
	for rank, name := range ordered {
		ranks[name] = int32(rank)
	}
	return ranks
}
