package job

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"sync"

	"github.com/klauspost/compress/gzip"
)

const (
	// formatVersion changes when a program could misread what an earlier one wrote.
	formatVersion = 1
	// maxUnpacked bounds what a worker can make the operator hold in memory.
	maxUnpacked = 8 << 20
)

var errTooLarge = errors.New("it is too large")

type envelope[T any] struct {
	Version int `json:"version"`
	Content T   `json:"content"`
}

// pack returns content as versioned JSON in gzip, of at most limit bytes.
func pack[T any](content T, limit int) ([]byte, error) {
	text, err := json.Marshal(envelope[T]{formatVersion, content})
	if err != nil {
		return nil, err
	}
	packed, err := compress(text)
	if len(text) > maxUnpacked || len(packed) > limit {
		return nil, errTooLarge
	}
	return packed, err
}

// The one writer spares each call the megabyte that a new one takes. A pool would hold several.
var (
	writer  = gzip.NewWriter(nil)
	writing sync.Mutex
)

func compress(data []byte) ([]byte, error) {
	var packed bytes.Buffer
	writing.Lock()
	defer writing.Unlock()
	writer.Reset(&packed)
	_, err := writer.Write(data)
	err = errors.Join(err, writer.Close())
	return packed.Bytes(), err
}

// decompress returns the content, in the space of data.
func decompress(data *bytes.Buffer, packed []byte, limit int64) ([]byte, error) {
	reader, err := gzip.NewReader(bytes.NewReader(packed))
	if err != nil {
		return nil, err
	}
	// gzip ends with the length of its content, which serves only as a hint.
	size := min(int64(binary.LittleEndian.Uint32(packed[len(packed)-4:])), limit, maxUnpacked)
	data.Reset()
	data.Grow(int(size) + bytes.MinRead)
	read, err := data.ReadFrom(io.LimitReader(reader, limit+1))
	if read > limit {
		return nil, errTooLarge
	}
	return data.Bytes(), err
}

// texts keeps the largest garbage of a run from the collector.
var texts = sync.Pool{New: func() any { return &bytes.Buffer{} }}

func unpack[T any](packed []byte) (content T, err error) {
	space := texts.Get().(*bytes.Buffer)
	defer texts.Put(space)
	text, err := decompress(space, packed, maxUnpacked)
	if err != nil {
		return content, err
	}
	var outer envelope[T]
	err = json.Unmarshal(text, &outer)
	// The version comes first, so it is known even if the content of another does not fit T.
	if outer.Version != formatVersion && (err == nil || outer.Version != 0) {
		return content, fmt.Errorf("it has format %d, not %d", outer.Version, formatVersion)
	}
	return outer.Content, err
}
