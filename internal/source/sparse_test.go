package source

import (
	"context"
	"errors"
	"io"
	"math/rand/v2"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// origin serves random bytes, and counts the requests and how often each byte is asked for.
type origin struct {
	data     []byte
	asked    []byte
	requests int
	fault    error
}

func (o *origin) fetch(_ context.Context, from, to int64, into io.WriterAt) error {
	o.requests++
	for at := from; at < to; at++ {
		o.asked[at]++
	}
	_, err := into.WriteAt(o.data[from:to], from)
	return errors.Join(o.fault, err)
}

func (o *origin) sent() (bytes int) {
	for _, times := range o.asked {
		bytes += int(times)
	}
	return bytes
}

type openSparse interface {
	io.ReadSeekCloser
	io.ReaderAt
	Fallible
}

func newSparse(t *testing.T, size int) (*origin, File, openSparse) {
	from, spool := &origin{data: make([]byte, size), asked: make([]byte, size)}, &Spool{}
	_, _ = rand.NewChaCha8([32]byte{}).Read(from.data) // It never fails.
	file, err := spool.Sparse("a", int64(size), from.fetch)
	require.NoError(t, err)
	opened, err := file.Open(t.Context())
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, errors.Join(opened.Close(), spool.Close())) })
	return from, file, opened.(openSparse)
}

func TestASparseFileGivesAnyRangeAndDownloadsEachByteOnce(t *testing.T) {
	for seed, size := range []int{1, blockSize, 40*blockSize - 1, 40*blockSize + 1} {
		from, file, opened := newSparse(t, size)
		var readers sync.WaitGroup
		for reader := range uint64(4) {
			random := rand.New(rand.NewPCG(uint64(seed), reader))
			readers.Go(func() {
				for range 5 {
					at, into := random.IntN(size), make([]byte, 1+random.IntN(3*blockSize))
					n, err := opened.ReadAt(into, int64(at))
					assert.Equal(t, from.data[at:min(size, at+len(into))], into[:n])
					assert.Equal(t, at+len(into) > size, errors.Is(err, io.EOF))
				}
			})
		}
		readers.Wait()
		require.NoError(t, file.Fetch(t.Context(), true))
		assert.Equal(t, size, from.sent())
		all, err := io.ReadAll(opened)
		require.NoError(t, err)
		assert.Equal(t, from.data, all)
		assert.Equal(t, size, from.sent())
	}
}

func TestReadingStraightOnTakesFewRequestsAndLittleMore(t *testing.T) {
	const wanted = 200 * blockSize
	from, _, opened := newSparse(t, 2*wanted)
	_, err := io.CopyN(io.Discard, opened, wanted)
	require.NoError(t, err)
	assert.Less(t, from.requests, 30)
	assert.LessOrEqual(t, from.sent(), wanted+wanted/4)
}

func TestAFailedDownloadIsNeitherReadNorForgotten(t *testing.T) {
	from, file, opened := newSparse(t, 3*blockSize)
	outage := errors.New("outage")
	for _, from.fault = range []error{outage, nil} {
		n, err := opened.Read(make([]byte, 10))
		assert.Zero(t, n)
		assert.ErrorIs(t, err, outage)
	}
	assert.ErrorIs(t, opened.Fault(), outage)
	assert.ErrorIs(t, file.Fetch(t.Context(), true), outage)
}
