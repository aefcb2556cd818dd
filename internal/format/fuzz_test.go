package format

import (
	"errors"
	"io"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"
)

type numberedRow struct {
	line   int64
	values []string
}

func (r numberedRow) equals(other numberedRow) bool {
	return r.line == other.line && slices.Equal(r.values, other.values)
}

// spare follows a chunk in its buffer. Fast paths look into it, and must take nothing from it.
var spare = strings.Repeat(`,"a":"9"}`+"\n", len(stretch{})/10+1)

func collect(into *[]numberedRow) func(*Batch) error {
	return EachRow(func(values [][]byte, line int64) error {
		row := numberedRow{line, make([]string, len(values))}
		for i, value := range values {
			row.values[i] = string(value)
		}
		*into = append(*into, row)
		return nil
	})
}

// decode reads a text as one chunk.
func decode(of rows, text string, columns ...string) ([]numberedRow, error) {
	return decodeChunks(of, []string{text}, columns)
}

func decodeChunks(of rows, chunks, columns []string) (found []numberedRow, err error) {
	decoder, line := Decoder{filler: of.newFiller(columns), batch: Batch{Columns: make([]Cells, len(columns))}}, int64(1)
	for _, text := range chunks {
		data := []byte(text + spare)[:len(text)]
		if err := decoder.Decode(Chunk{Data: data, Line: line}, collect(&found)); err != nil {
			return found, err
		}
		line += countLines(data)
	}
	return found, nil
}

// readFile reads the given columns of a file, or else all.
func readFile(text string, options Options, columns ...string) (found []numberedRow, err error) {
	reader, err := NewReader(strings.NewReader(text), options)
	if err != nil {
		return nil, err
	}
	defer reader.Close()
	if columns == nil {
		all, err := reader.Columns()
		if err != nil {
			return nil, err
		}
		for _, column := range all {
			columns = append(columns, column.Name)
		}
	}
	var decoder Decoder
	decoder.Start(reader, columns)
	for {
		chunk, err := reader.Next(new([]byte))
		if errors.Is(err, io.EOF) {
			return found, nil
		} else if err == nil {
			err = decoder.Decode(chunk, collect(&found))
		}
		if err != nil {
			return found, err
		}
	}
}

func valuesOf(found []numberedRow) (values [][]string) {
	for _, row := range found {
		values = append(values, row.values)
	}
	return values
}

func requireTrimmed(t *testing.T, found []numberedRow) {
	t.Helper()
	for _, row := range found {
		for _, value := range row.values {
			if value != strings.TrimSpace(value) {
				t.Fatalf("line %d: %q has outer spaces", row.line, value)
			}
		}
	}
}

// FuzzDetection checks that a text of any format reads as its copy in UTF-16 does.
func FuzzDetection(f *testing.F) {
	for _, text := range []string{
		"Report\n\nid;time;é\n;s;\n1;2;x\n3;4;y\nTotal;;", "sep=,\ra,b\r1,2\r", `[{"a":1},{"b":{"c":"d"}}]`, everyKindOfValue, jaegerSeed, zipkinSeed,
		"t1,a b a\nt2,a b b a\n", "a=1 b=\"2\"\n\tat c\n", "<log><trace><event>" + plainXESAttribute + "</event></trace></log>",
		"JobID|State|Submit|MaxRSS\n1|REQUEUED|1|\n1|FAILED|2|\n1.0|FAILED|2|3K\n", "JobID State\n----- ------\n    1 FAILED\n",
	} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		want, wantErr := readFile(text, Options{})
		if !utf8.ValidString(text) || text < "\t" || strings.HasPrefix(text, "\ufeff") || strings.HasPrefix(text, "PAR") {
			return // These start as something other than text.
		}
		wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
		require.NoError(t, err)
		got, err := readFile(wide, Options{})
		require.Equal(t, wantErr, err)
		require.Equal(t, want, got)
	})
}
