package format

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"regexp"
	"slices"
	"strings"
)

// xdmodColumns are those that Open XDMoD asks sacct for, without a header.
var xdmodColumns = strings.Fields("JobID JobIDRaw Cluster Partition QOS Account Group GID User UID Submit Eligible Start End " +
	"Elapsed ExitCode State NNodes NCPUS ReqCPUS ReqMem ReqTRES AllocTRES Timelimit NodeList JobName")

var (
	startsAsXDMoD = regexp.MustCompile(`^\s*\d[^|\n]*\|\d+\|([^|\n]*\|){8}\d{4}-[^|\n]*\|([^|\n]*\|){4}\d+:\d+\|[A-Z][^|\n]*(\|[^|\n]*){9}`)
	sacctRuler    = regexp.MustCompile(`^-+( -+)+\s*$`)
)

// looksLikeSlurm wants a job's id and state: in sacct's own spelling, or among the columns that the user has named.
func looksLikeSlurm(head []byte, columns []string) bool {
	first, rest, _ := strings.Cut(string(bytes.TrimSpace(head[:min(len(head), 8<<10)])), "\n")
	second, _, _ := strings.Cut(rest, "\n")
	if !strings.Contains(first, "|") && !sacctRuler.MatchString(second) {
		return false
	}
	if len(columns) > 0 {
		return indexOfKey(columns, "jobid", "jobidraw") >= 0 && indexOfKey(columns, "state") >= 0
	}
	names := strings.Fields(strings.ReplaceAll(first, "|", " "))
	return (slices.Contains(names, "JobID") || slices.Contains(names, "JobIDRaw")) && slices.Contains(names, "State") ||
		startsAsXDMoD.MatchString(first)
}

// indexOfKey returns the place of the name with the first of the keys that any has, or -1.
func indexOfKey(names []string, keys ...string) int {
	for _, key := range keys {
		if at := slices.IndexFunc(names, func(name string) bool { return Key(name) == key }); at >= 0 {
			return at
		}
	}
	return -1
}

// sacctText reads the lines that sacct prints, with bars between fields or in columns of fixed width.
type sacctText struct {
	reader *Reader
	lines  *bufio.Scanner
	line   int64
	names  []string
	header string
	// ruler says where each column of fixed width is.
	ruler [][]int
	// freeText is the column that takes the surplus fields: sacct does not quote a bar in a job's name.
	freeText int
	fields   []string
	// lacksEnd says that the last line has no line end.
	lacksEnd bool
}

var freeTextColumns = []string{"jobname", "constraints", "submitline", "comment", "admincomment", "systemcomment", "extra"}

func newSacctText(r *Reader, head []byte, columns []string) (*sacctText, error) {
	s := &sacctText{reader: r, lines: bufio.NewScanner(r.whole(head)), names: columns}
	s.lines.Buffer(nil, maxLine)
	s.lines.Split(func(data []byte, ended bool) (int, []byte, error) {
		if ended && len(trim(data)) > 0 && bytes.IndexByte(data, '\n') < 0 {
			// A line that a failure has cut is not to be blamed for it.
			if s.lacksEnd = true; r.live || s.lines.Err() != nil {
				r.Cut = true
				return len(data), nil, nil //nolint:nilerr // The scanner keeps its error.
			}
		}
		return bufio.ScanLines(data, ended)
	})
	first, rest, _ := strings.Cut(string(bytes.TrimSpace(head)), "\n")
	if second, _, _ := strings.Cut(rest, "\n"); sacctRuler.MatchString(second) {
		s.ruler = regexp.MustCompile(`-+`).FindAllStringIndex(second, -1)
	}
	names := strings.Fields(strings.ReplaceAll(first, "|", " "))
	switch {
	case indexOfKey(names, "jobid", "jobidraw") >= 0:
		s.names, s.header = names, strings.TrimSpace(first)
	case len(columns) > 0:
	case startsAsXDMoD.Match(head):
		s.names = xdmodColumns
	default:
		return nil, errorAt(1, "no header with JobID was found; run sacct with --parsable2 and its header, or set spec.columns")
	}
	if indexOfKey(s.names, "jobid", "jobidraw") < 0 || indexOfKey(s.names, "state") < 0 {
		return nil, errorAt(1, "JobID or State is not among the columns; add both to sacct's --format")
	}
	// Bars in a value can be put back only where one column alone may hold any.
	if s.freeText = indexOfKey(s.names, freeTextColumns...); s.freeText >= 0 &&
		indexOfKey(slices.Concat(s.names[:s.freeText], s.names[s.freeText+1:]), freeTextColumns...) >= 0 {
		s.freeText = -1
	}
	return s, nil
}

// next returns the next line that holds a record, or io.EOF.
func (s *sacctText) next() (string, error) {
	for s.lines.Scan() {
		s.line++
		text := s.lines.Text()
		if bare := strings.TrimSpace(text); bare != "" && bare != s.header && (bare[0] != '-' || !sacctRuler.MatchString(bare)) {
			return text, nil
		}
	}
	switch err := s.lines.Err(); {
	case err == nil, s.reader.live && errors.Is(err, io.ErrUnexpectedEOF):
		return "", io.EOF
	case errors.Is(err, bufio.ErrTooLong):
		return "", limitAt(s.line+1, "the line is longer than the limit of %d MiB; write one job a line", maxLine>>20)
	default:
		return "", explainRead(s.line+1, err)
	}
}

// split returns fields that are valid until the next call.
func (s *sacctText) split(text string, line int64) ([]string, error) {
	fields := s.fields[:0]
	if s.ruler == nil {
		for field := range strings.SplitSeq(text, "|") {
			fields = append(fields, field)
		}
	}
	for _, column := range s.ruler {
		fields = append(fields, text[min(column[0], len(text)):min(column[1], len(text))])
	}
	if last := len(fields) - 1; last >= len(s.names) && strings.TrimSpace(fields[last]) == "" && (s.header == "" || strings.HasSuffix(s.header, "|")) {
		fields = fields[:last] // --parsable ends each line with a bar.
	}
	if surplus := len(fields) - len(s.names); surplus > 0 && s.freeText >= 0 {
		to := s.freeText + surplus + 1
		fields = slices.Replace(fields, s.freeText, to, strings.Join(fields[s.freeText:to], "|"))
	}
	if len(fields) != len(s.names) {
		return nil, errorAt(line, "there are %d columns and the row has %d fields; mend the row, take bars out of its values, or correct spec.columns", len(s.names), len(fields))
	}
	for i, field := range fields {
		fields[i] = strings.TrimSpace(field)
	}
	s.fields = fields
	return fields, nil
}
