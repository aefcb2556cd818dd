package main

import (
	"bytes"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tracegate.dev/tracegate/internal/cli"
)

func TestEveryTaskReadsItsInput(t *testing.T) {
	data := t.TempDir()
	for _, task := range tasks {
		t.Run(task.name, func(t *testing.T) {
			log := newTraffic(task.shape, 1, smallLog)
			in, err := task.input(data, log)
			require.NoError(t, err)
			defer in.close()
			var output bytes.Buffer
			code := cli.Main(slices.Concat(task.command, in.arguments), strings.NewReader(in.stdin), &output, &output)
			require.Contains(t, []int{0, 1, 3}, code, "%.3000s", &output)
			assert.True(t, task.hasRead(log, output.Bytes()), "%.3000s", &output)
			assert.Positive(t, in.bytes())
		})
	}
}
