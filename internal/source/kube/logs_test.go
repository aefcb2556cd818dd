package kube

import (
	"io"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestALineWrittenInPiecesIsNoCut(t *testing.T) {
	var read log
	first, err := read.copyLines(io.Discard, strings.NewReader("2025-01-01T00:00:00Z loading... done\n"), instance{})
	require.NoError(t, err)
	assert.True(t, read.reaches(first, []byte("loading... done")))
	assert.True(t, read.reaches(first.Add(time.Minute), []byte("done")))
	assert.False(t, read.reaches(first.Add(time.Minute), []byte("loading... done")), "the same words, written again")
}
