package format_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tracegate.dev/tracegate/internal/format"
)

func TestReplyMayHaveSnakeCaseMembers(t *testing.T) {
	const span = `{"trace_id":"ab","span_id":"cd","name":"get","start_time_unix_nano":"17"}`
	for _, scopes := range []string{"scope_spans", "instrumentation_library_spans"} {
		reply, err := format.ReadRawReply([]byte(`{"result":{"resource_spans":[{` +
			`"resource":{"attributes":[{"key":"service.name","value":{"string_value":"shop"}}]},"` + scopes + `":[{"spans":[` + span + `]}]}]}}`))
		require.NoError(t, err)
		require.Len(t, reply.Spans, 1)
		got := reply.Spans[0]
		assert.Equal(t, []any{span, "ab", int64(17), "shop"}, []any{string(got.Text), got.Trace, got.Start, got.Resource.Service})
	}
}
