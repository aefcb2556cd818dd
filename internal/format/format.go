// Package format turns the bytes of a file into rows of text values.
//
// A Reader cuts a file into chunks of whole records, which is quick and
// sequential. Decoders, one to a goroutine, do the rest in parallel.
package format

import (
	"fmt"
	"regexp"
	"strings"
	"unicode"
)

// Name is the name of a format.
type Name string

// The formats.
const (
	Auto      Name = "Auto"
	CSV       Name = "CSV"
	JSONLines Name = "JSONLines"
	Sequences Name = "Sequences"
	XES       Name = "XES"
	Parquet   Name = "Parquet"
	Slurm     Name = "Slurm"
	OTLP      Name = "OTLP"
	Jaeger    Name = "Jaeger"
	Zipkin    Name = "Zipkin"
	Text      Name = "Text"
)

// Options say how to read a file.
type Options struct {
	Format Name
	// File is the name of the file, which names traces that have no id.
	File string
	// Columns names those of a table without a header.
	Columns []string
	// Pattern, if set, makes every file Text.
	Pattern *Pattern
	// Live allows the file to end in the middle of a record, which is then left out.
	Live bool
	// Idle says that a live file has not been written for long. If it is compressed or Parquet, it must be whole.
	Idle bool
	// IsColumn says whether a text is the name of a column that the caller
	// knows. It helps to find a header below a title.
	IsColumn func(name string) bool
	// Room, if set, is shared by the readers that are open at once. Each must be closed.
	Room *Room
}

// Column is a column's name and an early value of it.
type Column struct{ Name, Sample string }

// Chunk is a run of whole records.
type Chunk struct {
	Data []byte
	// Offset and Line say where Data starts in the decompressed file.
	Offset, Line int64
	// Last says that the file ends here.
	Last bool
	// Large says that the chunk must be decoded before its reader is used again.
	Large bool
}

// RowFunc receives the values of the columns asked for, without outer spaces.
// A missing value is empty. The values are valid only during the call.
type RowFunc func(values [][]byte, line int64) error

// rowDecoder turns chunks into one row after another, for one goroutine.
type rowDecoder interface {
	Decode(chunk Chunk, row RowFunc) error
}

// syntax is what a format must know.
type syntax interface {
	// cut returns the length of the whole records at the start of data.
	cut(data []byte) int
	// isWhole says whether the end of a live file, which cut has left, is a whole record.
	isWhole(tail []byte) bool
	// maxRecord is the size of the longest record that is read.
	maxRecord() int
	rows
}

// rows is what a format makes of its chunks.
type rows interface {
	// columns lists the columns. peek returns the first chunk.
	columns(peek func() (Chunk, error)) ([]Column, error)
	newFiller(columns []string) filler
}

// binarySyntax is a syntax without lines or white space.
type binarySyntax interface{ countRecords(data []byte) int64 }

// Error is a fault in a file.
type Error struct {
	Line int64
	// Cause is a clause that says what is wrong and what to do.
	Cause string
	// TooLarge marks input that is well-formed as far as we know, but past a limit.
	TooLarge bool
	// Binary says that Line counts records, since the file has no lines.
	Binary bool
}

func (e *Error) Error() string {
	if e.Binary {
		return fmt.Sprintf("record %d: %s", e.Line, e.Cause)
	}
	return fmt.Sprintf("line %d: %s", e.Line, e.Cause)
}

func errorAt(line int64, format string, args ...any) *Error {
	return &Error{Line: line, Cause: fmt.Sprintf(format, args...)}
}

func limitAt(line int64, format string, args ...any) *Error {
	return &Error{Line: line, Cause: fmt.Sprintf(format, args...), TooLarge: true}
}

// Key reduces a column's name to what its spellings share: "Trace ID",
// "trace_id" and "traceId" all give "traceid".
func Key(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, name)
}

// emptyList is what Zipkin answers when nothing matches.
var emptyList = regexp.MustCompile(`^\s*\[\s*\]\s*$`)

var startsAsJSON = regexp.MustCompile(`^(\s*(\[\s*)?\{|.*\n\s*\{")`)

// detectTable knows the formats of tables and process logs other than CSV. It gives Auto for any other.
func detectTable(head []byte, columns []string) Name {
	switch {
	case startsAsXES.Match(head):
		return XES
	case looksLikeSlurm(head, columns):
		return Slurm
	case len(columns) > 0:
		return CSV
	case looksLikeSequences(head):
		return Sequences
	default:
		return Auto
	}
}

func detect(head []byte) Name {
	switch spans := detectSpans(head); {
	case spans != Auto:
		return spans
	case startsAsJSON.Match(head):
		return JSONLines
	case isText(head):
		return Text
	default:
		return CSV
	}
}
