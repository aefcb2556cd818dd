package workload

import (
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// fitOne fits a guessed column beside a constant one, and checks that neither order nor goroutines matter.
func fitOne(t *testing.T, name string, semicolons bool, cells []string) (*Report, error) {
	t.Helper()
	rows := repeat(len(cells), func(i int) string { return cells[i] + "|x" })
	fit := func(goroutines int) (*Report, error) {
		schema := &Schema{Columns: []Column{{Name: name, Guessed: true}, {Name: "other", Guessed: true}}, Semicolons: semicolons}
		rows := dealt(schema, goroutines, rows)
		table, report, err := Fit(t.Context(), nil, schema, rows)
		if err != nil {
			return nil, err
		}
		stored, err := json.Marshal(schema)
		require.NoError(t, err)
		var fitted Schema
		require.NoError(t, json.Unmarshal(stored, &fitted))
		again, err := Read(t.Context(), nil, &fitted, rows)
		require.NoError(t, err)
		require.Equal(t, table, again, "the stored schema reads the same table")
		return report, nil
	}
	report, err := fit(1)
	rand.New(rand.NewPCG(1, 1)).Shuffle(len(rows), func(i, j int) { rows[i], rows[j] = rows[j], rows[i] })
	other, _ := fit(7)
	require.Equal(t, report, other)
	return report, err
}

// evenly returns the numbers at evenly spaced quantiles.
func evenly(quantile func(q float64) float64) []string {
	return repeat(4000, func(i int) string { return formatNumber(quantile((float64(i) + 0.5) / 4000)) })
}

func TestAutomaticBounds(t *testing.T) {
	exponential := func(q float64) float64 { return -100 * math.Log(1-q) }
	for name, c := range map[string]struct {
		quantile func(float64) float64
		want     []float64
	}{
		"uniform":  {func(q float64) float64 { return 400 * q }, []float64{100, 200, 300}},
		"negative": {func(q float64) float64 { return 400*q - 300 }, []float64{-200, -100, 0}},
		"narrow":   {func(q float64) float64 { return 5000 + 4*q }, []float64{5001, 5002, 5003}},
		"tiny":     {func(q float64) float64 { return 4e-6 * q }, []float64{1e-6, 2e-6, 3e-6}},
		// Its slope equals the chord's at 155; the medians on either side of 150 are 49 and 219, and round upwards.
		"skewed":      {exponential, []float64{50, 150, 220}},
		"left-skewed": {func(q float64) float64 { return -exponential(q) }, []float64{-210, -150, -50}},
		"mostly zero": {func(q float64) float64 { return max(0, 20000*(q-0.98)) }, []float64{0, 100, 200}},
	} {
		report, err := fitOne(t, "n", false, evenly(c.quantile))
		require.NoError(t, err, name)
		assert.Equal(t, c.want, report.Attributes[0].Bounds, name)
	}
}

func TestSharesAndSensitivityEqualBruteForce(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	for range 20 {
		scale, shift, spread := math.Pow(10, float64(random.IntN(8))), float64(random.IntN(3)-1), 0.2+2*random.Float64()
		numbers := make([]float64, 1500)
		for i := range numbers {
			numbers[i] = math.Round(100*scale*(shift+math.Exp(spread*random.NormFloat64()))) / 100
		}
		report, err := fitOne(t, "size", false, repeat(len(numbers), func(i int) string { return formatNumber(numbers[i]) }))
		require.NoError(t, err)
		attribute := report.Attributes[0]
		require.Len(t, attribute.Bounds, 3)
		require.Equal(t, 4, attribute.Values, "no bin is empty")
		require.Len(t, attribute.Moves, 60)
		for _, move := range append(attribute.Moves, Move{Shares: attribute.Shares}) {
			bounds, want := slices.Clone(attribute.Bounds), make([]float64, 4)
			bounds[move.Bound] = significant(bounds[move.Bound] * (1 + float64(move.Percent)/100))
			for _, number := range numbers {
				want[len(slices.DeleteFunc(slices.Clone(bounds), func(b float64) bool { return b >= number }))] += 1.0 / 1500
			}
			require.InDeltaSlice(t, want, move.Shares, 1e-6)
		}
	}
}

func TestEveryNotationGivesTheSameBins(t *testing.T) {
	grouped := func(separator, decimals string) func(int) string {
		return func(n int) string {
			if n < 1000 {
				return fmt.Sprint(n, decimals)
			}
			return fmt.Sprintf("%d%s%03d%s", n/1000, separator, n%1000, decimals)
		}
	}
	column := func(write func(int) string) []string {
		return repeat(2000, func(i int) string { return write(2 * (i + 1)) })
	}
	orElse := func(write func(int) string, first string) []string { return append(column(write)[1:], first) }
	for name, cells := range map[string][]string{
		"plain":             column(grouped("", "")),
		"comma":             column(grouped("", ",0")),
		"English":           column(grouped(",", ".0")),
		"German":            column(grouped(".", ",00")),
		"French":            column(grouped("\u202f", ",0")),
		"Swiss":             column(grouped("'", "")),
		"English, one sure": orElse(grouped(",", ""), "1.5"),
		"German, one sure":  orElse(grouped(".", ""), "1,5"),
		"Go":                column(func(n int) string { return fmt.Sprint(1000*n, "ms") }),
		"Slurm":             column(func(n int) string { return fmt.Sprintf("0-%02d:%02d:%02d", n/3600, n/60%60, n%60) }),
	} {
		report, err := fitOne(t, "n", false, append(cells, "NULL", ""))
		require.NoError(t, err, name)
		assert.Equal(t, []float64{1000, 2000, 3000}, report.Attributes[0].Bounds, name)
		assert.Equal(t, []float64{0.25, 0.25, 0.25, 0.25}, report.Attributes[0].Shares, name)
	}
	for _, c := range []struct {
		cells      []string
		semicolons bool
		refusal    string
	}{
		{column(grouped(",", "")), false, "a decimal sign or a thousands separator"},
		{column(grouped(".", "")), true, "a decimal sign or a thousands separator"},
		{orElse(grouped("", ".5"), "1,5"), false, `"1,5", whose decimal sign`},
		{orElse(grouped("", ""), "15ms"), false, `"15ms", but only some`},
		{orElse(grouped("", "ms"), "15"), false, `"15", but only some`},
		{orElse(grouped("", ""), "#REF!"), false, `"#REF!", which is not a number`},
	} {
		_, err := fitOne(t, "n", c.semicolons, c.cells)
		require.ErrorContains(t, err, c.refusal)
	}
	days, _ := parseCell([]byte("7-20:39:39"), 0)
	assert.InDelta(t, 679179, days, 0)
}

func TestColumnsLeftOut(t *testing.T) {
	for name, c := range map[string]struct {
		value func(i int) string
		cause string
		count int
	}{
		"few numbers":  {value: func(i int) string { return fmt.Sprint(i%fewValues, []string{"", ".0", ".000"}[i%3]) }, count: fewValues},
		"fractions":    {value: func(i int) string { return []string{"0.5", "0.50", "NULL", ""}[i%4] }, count: 2},
		"version":      {value: func(i int) string { return []string{"1.1", "1.10"}[i%2] }, count: 2},
		"exit_code":    {value: func(i int) string { return fmt.Sprint(i % 100) }, count: 100},
		"millicores":   {value: func(i int) string { return fmt.Sprint(i%100, "m") }, count: 100},
		"some text":    {value: func(i int) string { return fmt.Sprint("u", i%maxGuessedValues) }, count: maxGuessedValues},
		"memory_bytes": {value: func(i int) string { return fmt.Sprint(1_700_000_000 + 7*i) }, count: 4},
		"much text":    {value: func(i int) string { return fmt.Sprint("u", i%(maxGuessedValues+1)) }, cause: CauseManyValues},
		"long text":    {value: func(int) string { return strings.Repeat("x", maxValueLength+1) }, cause: CauseManyValues},
		"dates":        {value: func(i int) string { return fmt.Sprint("2024-05-1", i%9) }, cause: CauseTime},
		"epoch":        {value: func(i int) string { return fmt.Sprint(min(i%9, 1) * (1_700_000_000_000 + 7*i)) }, cause: CauseTime},
		"counter":      {value: func(i int) string { return fmt.Sprint(i) }, cause: CauseID},
		"empty":        {value: func(int) string { return "" }, cause: CauseEmpty},
	} {
		report, err := fitOne(t, name, false, repeat(3000, c.value))
		require.NoError(t, err, name)
		if c.cause != "" {
			assert.Equal(t, []LeftOut{{name, c.cause}}, report.LeftOut, name)
		} else if assert.Empty(t, report.LeftOut, name) {
			assert.Equal(t, c.count, report.Attributes[0].Values, name)
		}
	}
}

// The weather table of Witten and Frank's "Data Mining" gives 0.247 bits for the outlook.
func TestInformationGain(t *testing.T) {
	schema := &Schema{Columns: []Column{{Name: "outlook"}}, Label: "play", Correct: []string{"yes"}}
	rows := strings.Fields(strings.Repeat("sunny|yes ", 2) + strings.Repeat("sunny|no ", 3) + strings.Repeat("overcast|YES ", 4) +
		strings.Repeat("rainy|Yes ", 3) + strings.Repeat("rainy|no ", 2))
	_, report, err := Fit(t.Context(), nil, schema, dealt(schema, 2, rows))
	require.NoError(t, err)
	assert.InDelta(t, 0.247, *report.Attributes[0].Gain, 0.0005)
}
