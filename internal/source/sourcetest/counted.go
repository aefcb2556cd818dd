package sourcetest

import (
	"net/http"
	"sync/atomic"
)

// Counted returns a writer that adds the size of an answer's body to sent.
func Counted(w http.ResponseWriter, sent *atomic.Int64) http.ResponseWriter {
	return countingWriter{w, sent}
}

type countingWriter struct {
	http.ResponseWriter
	sent *atomic.Int64
}

func (w countingWriter) Write(data []byte) (int, error) {
	w.sent.Add(int64(len(data)))
	return w.ResponseWriter.Write(data)
}
