package trace

import (
	"bytes"
	"encoding/binary"
	"errors"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"tracegate.dev/tracegate/internal/format"
	"tracegate.dev/tracegate/internal/intern"
	"tracegate.dev/tracegate/internal/template"
)

// namer gives rows the names of their events, for one goroutine and one layout.
type namer struct {
	names *Names
	// isPod says which of the event's columns hold names of pods.
	isPod []bool
	// lifecycle says which of them, after the first, tells start from completion. It is 0 if none does.
	lifecycle int
	// isMessage says which of them hold free text.
	isMessage []bool
	// isFlag says that the status column is true for errors, and not a code.
	isFlag bool
	// plain says that one column alone, as it is, makes the name.
	plain          bool
	memo           *intern.Memo[Name]
	keys, template []byte
}

func newNamer(names *Names, file *layout) *namer {
	n := &namer{names: names, isFlag: strings.HasSuffix(format.Key(file.Fields.Status), "error")}
	for i, column := range file.Fields.Event {
		if format.Key(column) == format.Key(format.Lifecycle) {
			n.lifecycle = i
		}
		n.isPod = append(n.isPod, slices.Contains(podNames, format.Key(column)))
		n.isMessage = append(n.isMessage, format.IsMessage(column))
	}
	n.plain = len(n.isPod) == 1 && !n.isMessage[0] && file.Fields.Status+file.route+file.path == ""
	n.memo = intern.NewMemo(n.nameOfKey)
	return n
}

// nameAll takes the columns that a collector asks for. It fails with the first faulty row.
func (n *namer) nameAll(rows *format.Batch, names []Name) (faulty int, err error) {
	if n.plain {
		return n.memo.GetAll(rows.Columns[atEvent][:rows.Len], names)
	}
	var keys format.Cells
	n.keys = n.keys[:0]
	for row := range rows.Len {
		keys[row] = n.key(rows.Columns, row)
	}
	return n.memo.GetAll(keys[:rows.Len], names)
}

// key returns what the memo knows a row's name by. It is kept in n.keys.
func (n *namer) key(columns []format.Cells, row int) []byte {
	event, route, path, status := columns[atEvent:][:len(n.isPod)], columns[atRoute][row], columns[atPath][row], columns[atStatus][row]
	if len(route) == 0 && len(path) > 0 && isBareMethod(event[len(event)-1][row]) {
		route, _, _ = bytes.Cut(path, []byte{'?'})
	}
	key := appendPart(appendPart(n.keys, status), route)
	for i := range event {
		part := event[i][row]
		if n.isMessage[i] {
			n.template = template.Append(n.template[:0], part)
			part = n.template
		}
		key = appendPart(key, part)
	}
	start := len(n.keys)
	n.keys = key
	return key[start:]
}

func appendPart(key, part []byte) []byte {
	return append(binary.AppendUvarint(key, uint64(len(part))), part...)
}

// cutPart returns the first of the parts that appendPart has joined.
func cutPart(key []byte) (part, rest []byte) {
	length, size := binary.Uvarint(key)
	return key[size:][:length], key[size:][length:]
}

func (n *namer) nameOfKey(key []byte) (Name, error) {
	var status, route []byte
	if !n.plain {
		status, key = cutPart(key)
		route, key = cutPart(key)
	}
	var words []string
	for i, isPod := range n.isPod {
		part := key
		if !n.plain {
			part, key = cutPart(key)
		}
		if isPod {
			part = podSuffix.ReplaceAll(part, nil)
		}
		if i > 0 && i == n.lifecycle {
			// A log without this column records completions, so they keep the bare name.
			if part = bytes.ToLower(part); string(part) == "complete" || len(words) == 0 {
				continue
			}
		}
		if len(part) > 0 {
			words = append(words, string(part))
		}
	}
	if len(words) == 0 {
		return 0, errors.New("the row belongs to a trace but names no event; fill it in, remove the row, or set spec.fields.event")
	}
	text := strings.Join(words, " ")
	if !strings.Contains(text, string(route)) {
		text += " " + string(route)
	}
	return n.names.Add(maskIDs(norm.NFC.String(text)), n.isError(strings.ToLower(string(withoutPoint(status)))))
}

func (n *namer) isError(status string) bool {
	if n.isFlag {
		return status != "" && status != "0" && status != "false" && status != "no"
	}
	return status == "2" || len(status) == 3 && status[0] == '5' || strings.Contains(status, "error") || strings.HasPrefix(status, "fail")
}

// withoutPoint undoes what data frames do to whole numbers in a column that has gaps.
func withoutPoint(value []byte) []byte { return bytes.TrimSuffix(value, []byte(".0")) }

func isBareMethod(name []byte) bool {
	switch string(bytes.TrimPrefix(name, []byte("HTTP "))) {
	case "GET", "POST", "PUT", "PATCH", "DELETE", "HEAD", "OPTIONS":
		return true
	}
	return false
}

// podSuffix is what Kubernetes adds to a workload's name, from an alphabet without vowels.
var podSuffix = regexp.MustCompile(`(-[bcdfghjklmnpqrstvwxz2456789]{6,10})?-[bcdfghjklmnpqrstvwxz2456789]{5}$|-\d+$`)

var (
	uuid = regexp.MustCompile(`(?i)[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}`)
	// urlPath is a word that starts with a slash or a scheme.
	urlPath = regexp.MustCompile(`(^|\s|://[^/\s]*)/\S*`)
	// idSegment is a number, a long hex or upper-case code, or a word with four digits in a row.
	idSegment = regexp.MustCompile(`^(\d+|[0-9a-fA-F]{8,}|[0-9A-Z]{8,}|[\w-]*\d{4}[\w-]*)$`)
)

// maskIDs replaces UUIDs, and ids in URL paths. Other numbers stay: 200 is not 500.
func maskIDs(name string) string {
	if strings.Count(name, "-") >= 4 {
		name = uuid.ReplaceAllString(name, "*")
	}
	if !strings.Contains(name, "/") {
		return name
	}
	return urlPath.ReplaceAllStringFunc(name, func(path string) string {
		path, _, _ = strings.Cut(path, "?")
		segments := strings.Split(path, "/")
		for i, segment := range segments {
			if strings.ContainsAny(segment, "0123456789") && idSegment.MatchString(segment) {
				segments[i] = "*"
			}
		}
		return strings.Join(segments, "/")
	})
}
