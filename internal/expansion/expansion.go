// Package expansion bounds how much compressed data may grow.
package expansion

import (
	"errors"
	"fmt"
	"io"
)

// Logs shrink 5 to 100 times. Gzip reaches 1,000 on data that only repeats itself, and zstd 30,000.
const (
	anyRatio = 512 << 20
	maxRatio = 500
)

// ErrTooLarge is a clause that says what is wrong and what to do.
var ErrTooLarge = fmt.Errorf("the data unpacks to over %d MiB and over %d times its size, which is the limit; store it uncompressed if that is right",
	anyRatio>>20, maxRatio)

// Check fails if so many packed bytes may not give so many unpacked ones.
func Check(packed, unpacked int64) error {
	if unpacked > anyRatio && unpacked/maxRatio > packed {
		return ErrTooLarge
	}
	return nil
}

// NewReader returns what a decompressor makes of a stream, as far as Check allows. The first Read opens it.
func NewReader[R io.Reader](packed io.Reader, open func(io.Reader) (R, error)) io.Reader {
	return &reader{packed: counter{Reader: packed}, open: func(from io.Reader) (io.Reader, error) { return open(from) }}
}

type reader struct {
	packed, unpacked counter
	open             func(io.Reader) (io.Reader, error)
	err              error
}

func (r *reader) Read(into []byte) (n int, _ error) {
	if r.err == nil && r.unpacked.Reader == nil {
		r.unpacked.Reader, r.err = r.open(&r.packed)
		if errors.Is(r.err, io.EOF) { // Even nothing has a header.
			r.err = io.ErrUnexpectedEOF
		}
	}
	if r.err == nil {
		r.err = Check(r.packed.bytes, r.unpacked.bytes)
	}
	if r.err == nil {
		n, r.err = r.unpacked.Read(into)
	}
	return n, r.err
}

type counter struct {
	io.Reader
	bytes int64
}

func (c *counter) Read(into []byte) (int, error) {
	n, err := c.Reader.Read(into)
	c.bytes += int64(n)
	return n, err
}
