package intern

import "slices"

const (
	maxMemoKeys  = 1 << 16
	maxMemoBytes = 8 << 20
)

// Memo remembers what a costly function gave for recent keys, for one goroutine.
type Memo[V any] struct {
	compute func(key []byte) (V, error)
	keys    Table
	values  []V
	numbers []int32
}

// NewMemo returns a Memo of compute.
func NewMemo[V any](compute func(key []byte) (V, error)) *Memo[V] {
	return &Memo[V]{compute: compute}
}

// Get returns compute(key).
func (m *Memo[V]) Get(key []byte) (V, error) {
	id, added := m.keys.Intern(key)
	if !added {
		return m.values[id], nil
	}
	value, err := m.compute(key)
	m.values = append(m.values, value)
	m.forgetIf(err != nil)
	return value, err
}

// GetAll is Get for several keys. It stops at the first that fails, and then returns its place and no values.
func (m *Memo[V]) GetAll(keys [][]byte, values []V) (int, error) {
	m.numbers = slices.Grow(m.numbers[:0], len(keys))[:len(keys)]
	m.keys.InternAll(keys, m.numbers)
	for i := 0; len(m.values) < m.keys.Len(); i++ {
		if int(m.numbers[i]) == len(m.values) {
			value, err := m.compute(keys[i])
			if m.values = append(m.values, value); err != nil {
				m.forgetIf(true)
				return i, err
			}
		}
	}
	known, values := m.values, values[:len(m.numbers)]
	for i, number := range m.numbers {
		values[i] = known[number]
	}
	m.forgetIf(false)
	return len(keys), nil
}

// forgetIf also forgets a memo that is full.
func (m *Memo[V]) forgetIf(failed bool) {
	if failed || m.keys.Len() > maxMemoKeys || m.keys.Size() > maxMemoBytes {
		m.keys.Reset()
		m.values = m.values[:0]
	}
}
