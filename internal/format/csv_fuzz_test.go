package format

import (
	"encoding/csv"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// FuzzCSVSplitter checks that each record which encoding/csv reads has the same fields and lines.
func FuzzCSVSplitter(f *testing.F) {
	f.Add("a,b\r\n\"c\"\"\nd\",,\"e\"\r\n\n f ,g", uint8(0))
	f.Add("a;\"b;\";\"\"\n\"open", uint8(1))
	f.Add("a\t\t\"b\"x", uint8(2))
	f.Fuzz(func(t *testing.T, text string, choice uint8) {
		split := splitter{separator: separators[int(choice)%len(separators)]}
		library := csv.NewReader(strings.NewReader(text))
		library.Comma, library.FieldsPerRecord = rune(split.separator), -1
		plain := func(field string) string { return strings.TrimSpace(strings.ReplaceAll(field, "\r", "")) }
		for at, line := 0, int64(1); at < len(text); {
			length, lines, fault := split.split([]byte(text[at:]))
			if record := text[at : at+length]; record == "\n" || record == "\r\n" || record == "\r" {
				at, line = at+length, line+lines
				continue
			}
			want, err := library.Read()
			if err != nil {
				return // We allow more: spaces around quotes, and quotes in a bare field.
			}
			require.Empty(t, fault)
			require.Len(t, split.fields, len(want))
			for i, field := range split.fields {
				require.Equal(t, plain(want[i]), plain(string(field)))
			}
			wantLine, _ := library.FieldPos(0)
			require.EqualValues(t, wantLine, line)
			at, line = at+length, line+lines
			require.EqualValues(t, library.InputOffset(), at)
		}
	})
}

// FuzzCSVCut checks the cut from the end against splitting from the start.
func FuzzCSVCut(f *testing.F) {
	random := rand.New(rand.NewPCG(2, 2))
	for range 100 {
		f.Add(awkwardText(random) + awkwardText(random) + "\n" + awkwardText(random))
	}
	f.Fuzz(func(t *testing.T, text string) {
		data, split, want := []byte(text), splitter{separator: ','}, 0
		for want < len(data) {
			length, _, fault := split.split(data[want:])
			if strings.HasPrefix(fault, "text follows") {
				return // The decoder refuses this wherever it is cut.
			} else if fault != "" || data[want+length-1] != '\n' {
				break
			}
			want += length
		}
		require.Equal(t, want, (&table{separator: ','}).cut(data))
	})
}

// FuzzCSVShortcut checks the shortcut for plain rows against the splitter. Some lines stand among
// enough regular ones for the widths of their fields to be guessed.
func FuzzCSVShortcut(f *testing.F) {
	const regular = "0123456789,abcdefghij,k,l\n"
	f.Add("0123,56789,abcdefghij,k,l\n0123456789,abcdefghij,k", uint8(20))
	f.Add("0123,56789,abcdefghij,k", uint8(20))
	f.Add("0123456789,abcd,fghij,k,l\nx,y,z", uint8(127))
	f.Add("0123456789,abcdefghij,k,l,,\n 123456789,abcdefghi ,\"k,\",\"\"\"\"\r\na,b,c,d", uint8(20))
	f.Add("0123456789,abcdefghij,\"k\nk\",l\n,,,\nx,y,z,\"l,\"", uint8(0))
	f.Add("\u00a023456789,abcdefgh\u00a0,k\u3000,\u2003l\n\u00a0,,,", uint8(20)) // spaces beyond ASCII
	random := rand.New(rand.NewPCG(4, 4))
	for range 200 {
		f.Add("x"+awkwardText(random)+","+awkwardText(random)+",z,"+awkwardText(random), uint8(20))
	}
	header := &table{separator: ',', header: []Column{{Name: "a"}, {Name: "b"}, {Name: "c"}, {Name: "d"}}, headerLine: []byte("a,b,c,d\n")}
	f.Fuzz(func(t *testing.T, lines string, before uint8) {
		text := strings.Repeat(regular, int(before)) + lines + "\n" + strings.Repeat(regular, 3)
		for _, columns := range [][]string{{"a"}, {"b", "b"}, {"c"}, {"d", "", "a"}} {
			want, wantErr := decode(splitOnly{header}, text, columns...)
			got, err := decode(header, text, columns...)
			require.Equal(t, wantErr, err)
			if !slices.EqualFunc(want, got, numberedRow.equals) { // Reflection would take most of the time.
				require.Equal(t, want, got)
			}
			requireTrimmed(t, got)
		}
	})
}

// The shortcut learns how short rows are from a full batch, and must still see any shorter line after that.
func TestCSVShortcutOverManyBatches(t *testing.T) {
	header := &table{separator: ',', header: []Column{{Name: "a"}, {Name: "b"}, {Name: "c"}, {Name: "d"}}, headerLine: []byte("a,b,c,d\n")}
	odd := []string{"x,y,z,w\n", "x,y\n", "x\n", "\n", "0123456789,abcdefghij, k ,l\r\n", "0123456789,abcdefghij,k,\"l,\n,m\"\n", "0123456789,,,\"l,m\"\n"}
	random := rand.New(rand.NewPCG(6, 7))
	for range 150 {
		var text strings.Builder
		for range 3000 {
			switch random.IntN(1500) {
			case 0, 1:
				text.WriteString(odd[random.IntN(len(odd))])
			case 2:
				text.WriteString("x,y," + strings.Repeat("z", random.IntN(2*stretchSize)) + ",w\n")
			default:
				text.WriteString("0123456789,abcdefghij," + strings.Repeat("k", random.IntN(80)) + ",l\n")
			}
		}
		columns := [][]string{{"a"}, {"c", "b"}, {"d"}}[random.IntN(3)]
		want, wantErr := decode(splitOnly{header}, text.String(), columns...)
		got, err := decode(header, text.String(), columns...)
		require.Equal(t, wantErr, err)
		require.True(t, slices.EqualFunc(want, got, numberedRow.equals))
	}
}

// splitOnly is a table without the shortcut.
type splitOnly struct{ *table }

func (s splitOnly) newFiller(columns []string) filler {
	return splittingDecoder{s.table.newFiller(columns).(*csvDecoder)}
}

type splittingDecoder struct{ *csvDecoder }

func (d splittingDecoder) fill(chunk Chunk, batch *Batch) error {
	for at, line := 0, chunk.Line; at < len(chunk.Data); {
		length, lines, err := d.addRecord(chunk.Data[at:], line, false, batch)
		if err != nil {
			return err
		}
		at, line = at+length, line+lines
	}
	return nil
}
