package workload

import (
	"context"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tracegate.dev/tracegate/internal/problem"
	"tracegate.dev/tracegate/internal/shard"
	"tracegate.dev/tracegate/internal/shard/shardtest"
)

// fitPart returns as JSON all that Fit gives if there are units, with the shard's share of the rows.
func fitPart(ctx context.Context, group shard.Group, schema Schema, rows []string) (text []byte, err error) {
	var mine []string
	for i, row := range rows {
		// Neighbours go to one shard, so that shards see different values.
		if shard.PartOf(group).Has(i * 11 / len(rows)) {
			mine = append(mine, row)
		}
	}
	schema.Columns = slices.Clone(schema.Columns)
	err = shard.Together(ctx, group, func(group shard.Group) error {
		table, report, err := Fit(ctx, group, &schema, dealt(&schema, 2, mine))
		if err == nil && len(table.Patterns) > 0 {
			text, err = json.Marshal([]any{schema, table, report})
		}
		return err
	})
	return text, err
}

func requireSameFromShards(t *testing.T, count int, schema Schema, rows []string) error {
	t.Helper()
	want, wantErr := fitPart(t.Context(), nil, schema, rows)
	texts, errs := make([][]byte, count), make([]error, count)
	require.NoError(t, shardtest.NewLocal(count).Run(t.Context(), func(ctx context.Context, group shard.Group) error {
		texts[group.Index()], errs[group.Index()] = fitPart(ctx, group, schema, rows)
		return nil
	}))
	for i := range count {
		require.Equal(t, wantErr, errs[i])
		require.Equal(t, string(want), string(texts[i]))
	}
	return wantErr
}

func TestShardsFitAsOneProcessDoes(t *testing.T) {
	for seed := range uint64(36) {
		random := rand.New(rand.NewPCG(seed, 9))
		oneOf := func(values ...string) string { return values[random.IntN(len(values))] }
		kinds := []struct {
			Column
			cell func(row int) string
		}{
			{Column{Name: "queue", Known: []string{"unseen"}}, func(int) string { return oneOf("batch", "é", "e\u0301", "") }},
			{Column{Name: "rack", Category: true}, func(row int) string { return fmt.Sprint("r", row/50) }},
			{Column{Name: "cores"}, func(int) string { return oneOf("1", "1.0", "0,5", "1,234", "NULL") }},
			{Column{Name: "phase"}, func(row int) string { return fmt.Sprint(row / 30) }},
			{Column{Name: "wait"}, func(int) string { return fmt.Sprintf("%.2f", 100*random.ExpFloat64()) }},
			{Column{Name: "crowded"}, func(int) string { return fmt.Sprint(1_000_000 + random.IntN(5000)) }},
			{Column{Name: "grouped"}, func(int) string {
				return fmt.Sprintf("%d,%03d%s", 1+random.IntN(99), random.IntN(999), oneOf("", ".5"))
			}},
			{Column{Name: "bounded", Bounds: []float64{1, 5}}, func(int) string { return oneOf("", "1", "3", "9") }},
			{Column{Name: "zero", Bounds: []float64{1}}, func(int) string { return oneOf("0,0", "2") }},
			{Column{Name: "serial", Guessed: true}, func(row int) string { return fmt.Sprint(row) }},
			{Column{Name: "name", Guessed: true}, func(row int) string { return fmt.Sprint("job-", row) }},
			{Column{Name: "day", Guessed: true}, func(row int) string { return fmt.Sprint("2024-05-1", row%3) }},
		}
		random.Shuffle(len(kinds), func(i, j int) { kinds[i], kinds[j] = kinds[j], kinds[i] })
		kinds = kinds[:1+random.IntN(5)]
		schema := Schema{Label: "status", Correct: []string{"ok"}, ID: "id"}
		for _, kind := range kinds {
			schema.Columns = append(schema.Columns, kind.Column)
		}
		rows := repeat([]int{0, 1, 3, 200, 1200, 2500}[seed%6], func(row int) string {
			var cells []string
			for _, kind := range kinds {
				cells = append(cells, kind.cell(row))
			}
			return strings.Join(append(cells, oneOf("ok", "ok", "lost", "failed"), oneOf("", fmt.Sprint(random.IntN(900)))), "|")
		})
		t.Run(fmt.Sprint(seed), func(t *testing.T) { _ = requireSameFromShards(t, 2+random.IntN(6), schema, rows) })
	}
}

func TestShardsShareTheLimitOfValues(t *testing.T) {
	schema := Schema{Columns: []Column{{Name: "user", Category: true, Known: []string{"nobody"}}}}
	rows := repeat(maxValues+1, func(i int) string { return fmt.Sprint("u", i) })
	require.NoError(t, requireSameFromShards(t, 2, schema, rows[1:]))
	var cause *problem.Error
	require.ErrorAs(t, requireSameFromShards(t, 2, schema, rows), &cause)
	assert.Equal(t, problem.LimitExceeded, cause.Reason)
}
