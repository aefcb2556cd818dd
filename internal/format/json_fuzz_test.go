package format

import (
	"encoding/json"
	"fmt"
	"regexp"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/require"
)

// node is a JSON value with its members in order. Its kind is {, [, n for null, or 0 for a scalar.
type node struct {
	kind       rune
	name, text string
	items      []node
}

// treeOf has encoding/json read a text. It is not ok for one that may be past the limit of depth.
func treeOf(text string) (tree node, ok bool) {
	if !utf8.ValidString(text) || !json.Valid([]byte(text)) || mayBeTooDeep(text) {
		return node{}, false
	}
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.UseNumber()
	return nextNode(decoder), true
}

func mayBeTooDeep(text string) bool {
	return strings.Count(text, "[")+strings.Count(text, "{") > maxJSONDepth
}

// nextNode takes valid JSON, and so meets no errors.
func nextNode(decoder *json.Decoder) node {
	token, _ := decoder.Token()
	opening, isOpening := token.(json.Delim)
	if token == nil {
		return node{kind: 'n'}
	} else if !isOpening {
		return node{text: strings.TrimSpace(fmt.Sprint(token))}
	}
	outer := node{kind: rune(opening)}
	for decoder.More() {
		name := json.Token("")
		if opening == '{' {
			name, _ = decoder.Token()
		}
		item := nextNode(decoder)
		item.name = name.(string)
		outer.items = append(outer.items, item)
	}
	_, _ = decoder.Token()
	return outer
}

func scanNode(s *scanner) node {
	switch first := s.peek(); first {
	case '{', '[':
		outer := node{kind: rune(first)}
		for more := s.enter(first); more; more = s.more(first + 2) {
			var name string
			if first == '{' {
				name = string(s.key())
			}
			item := scanNode(s)
			item.name = name
			outer.items = append(outer.items, item)
		}
		return outer
	case 'n':
		return node{kind: 'n', text: string(s.scalar())}
	default:
		return node{text: string(s.scalar())}
	}
}

var (
	jsonToken = regexp.MustCompile(`"(?s:[^"\\]|\\.)*"|[-+.0-9A-Za-z]+`)
	// forgiven is what the scanner takes without a closer look.
	forgiven = regexp.MustCompile(`^("(?s:.*)|\d+|NaN|-?Infinity)$`)
)

// FuzzJSONScanner checks the scanner's values, and what it refuses, against encoding/json.
func FuzzJSONScanner(f *testing.F) {
	f.Add(`{"a":[1,-2.5e+3,true,null,{}],"b\n":" \u00e9\\","c":"\"\ud83d\ude00"}`)
	f.Add(`[NaN, -Infinity, 007, "\q", []]`)
	f.Add(`{"a":1,}`)
	f.Add(`["` + strings.Repeat("x", 4090) + `","a\"b"]`)
	f.Add("[\"\u00a0a\", \"a\\u2003\"]") // spaces beyond ASCII
	f.Fuzz(func(t *testing.T, text string) {
		walk := func(value func(*scanner)) bool {
			s := scanner{data: []byte(text)}
			value(&s)
			s.peek()
			return s.fault == "" && s.at == len(text)
		}
		var got node
		isScanned, isSkipped := walk(func(s *scanner) { got = scanNode(s) }), walk((*scanner).skip)
		if want, ok := treeOf(text); ok {
			require.True(t, isScanned && isSkipped)
			require.Equal(t, want, got)
		} else if isScanned || isSkipped {
			strict := jsonToken.ReplaceAllStringFunc(text, func(token string) string { return forgiven.ReplaceAllString(token, `""`) })
			require.True(t, json.Valid([]byte(strict)), strict)
		}
	})
}

// fillRow is the reference for a record of JSON Lines.
func fillRow(row, columns []string, outer string, object node) {
	for _, item := range object.items {
		path := strings.TrimPrefix(outer+"."+item.name, ".")
		if item.kind == '{' {
			fillRow(row, columns, path, item)
			continue
		}
		for i, column := range columns {
			if column == path || Key(column) == Key(path) && row[i] == "" {
				row[i] = item.text
			}
		}
	}
}

// FuzzJSONLines checks the decoder against encoding/json. Each record comes twice, among regular
// ones, so that the decoder both expects its order of names and does not.
func FuzzJSONLines(f *testing.F) {
	const regular = `{"a":"0123456789","skipped":"x","o":{"p":"y"},"b":"z"}`
	f.Add(regular, `{"a":"","skipped":"x\"","o":{"p":" y"},"b":1}`)
	f.Add(`{"A": "x", "o.p": "y", "o": null, "a": "z\\"}`, `{"b":[{"a":"x"}],"b":"`+strings.Repeat("y", stretchSize-8)+`","a":"x"}`)
	f.Add(`{"a":"x","skipped":"y"`, `{"a":"x"}`)
	f.Add("{\"a\":\"\u00a0x\"}", "{\"a\":\"x\u3000\"}") // spaces beyond ASCII
	columns := []string{"a", "b", "o.p", "b"}
	f.Fuzz(func(t *testing.T, first, second string) {
		lines := []string{regular, regular, first, first, second, second, first, regular}
		got, err := decode(jsonRecords{jsonFraming{byLine: true}}, strings.Join(lines, "\n"), columns...)
		for i, line := range lines {
			tree, ok := treeOf(line)
			if strings.Contains(line, "\n") || ok && tree.kind != '{' {
				return
			} else if !ok {
				s := scanner{data: []byte(line)}
				if s.peek(); s.at < len(line) {
					s.skip()
				}
				require.True(t, s.fault == "" || err != nil, "a broken record passed")
				return
			}
			want := numberedRow{int64(i + 1), make([]string, len(columns))}
			fillRow(want.values, columns, "", tree)
			require.Greater(t, len(got), i, err)
			require.Equal(t, want, got[i])
		}
		require.NoError(t, err)
		require.Len(t, got, len(lines))
	})
}

// FuzzJSONSplit checks a document that is split where a chunk ends against the whole one.
func FuzzJSONSplit(f *testing.F) {
	const span = `{"scopeSpans":[{"spans":[{"traceId":"1","spanId":"2","name":"],["}]}]}`
	for choice, text := range []string{
		"[{\"name\":\"a\"},\n{\"name\":\"b\"}] {\"name\":\"c\"}", `{"result":{"resourceSpans":[` + span + ",\n" + span + `]},"status":"COMPLETE"}`,
		`{"data":[` + jaegerTrace + "," + jaegerTrace + `],"errors":null}`, "[" + zipkinSeed + ",\n" + zipkinSeed + "]",
	} {
		for _, left := range []uint16{1, 20, 40} {
			f.Add(text, uint8(choice), left)
		}
	}
	head := []byte("{\n")
	syntaxes := []syntax{jsonRecords{newJSONFraming(head)}, spanSyntax(OTLP, head), spanSyntax(Jaeger, head), spanSyntax(Zipkin, head)}
	f.Fuzz(func(t *testing.T, text string, choice uint8, left uint16) {
		of, end := syntaxes[int(choice)%len(syntaxes)], len(text)-int(left)%(len(text)+1)
		data, length := of.(divisible).split([]byte(text[:end]))
		want, wantErr := decode(of, text, "name")
		got, err := decodeChunks(of, []string{string(data[:length]), string(data[length:]) + text[end:]}, []string{"name"})
		require.Equal(t, wantErr == nil, err == nil, "whole: %v; split: %v", wantErr, err)
		if err == nil {
			require.Equal(t, want, got)
		}
	})
}
