package format

import (
	"bytes"
	"encoding/base64"
	"encoding/hex"
	"errors"
	"io"
	"math"
	"strconv"

	"google.golang.org/protobuf/encoding/protowire"
)

// The tags of OTLP's fields: a field's number, then three bits for its wire type.
const (
	varint, fixed64, delimited = 0, 1, 2

	tagResourceSpans = 1<<3 | delimited

	tagResource     = 1<<3 | delimited
	tagScopeSpans   = 2<<3 | delimited
	tagLibrarySpans = 1000<<3 | delimited

	tagResourceAttribute = 1<<3 | delimited
	tagSpan              = 2<<3 | delimited

	tagTraceID       = 1<<3 | delimited
	tagSpanID        = 2<<3 | delimited
	tagParentID      = 4<<3 | delimited
	tagName          = 5<<3 | delimited
	tagKind          = 6<<3 | varint
	tagStart         = 7<<3 | fixed64
	tagEnd           = 8<<3 | fixed64
	tagSpanAttribute = 9<<3 | delimited
	tagStatus        = 15<<3 | delimited

	tagStatusCode = 3<<3 | varint

	tagKey   = 1<<3 | delimited
	tagValue = 2<<3 | delimited

	tagString      = 1<<3 | delimited
	tagBool        = 2<<3 | varint
	tagInt         = 3<<3 | varint
	tagDouble      = 4<<3 | fixed64
	tagList        = 5<<3 | delimited
	tagMap         = 6<<3 | delimited
	tagBytes       = 7<<3 | delimited
	tagStringIndex = 8<<3 | varint
)

// otlpProtobuf is the syntax of OTLP's binary encoding. A record is the spans of one resource, and
// records stand for lines. It walks the wire format, which BenchmarkProtobuf holds against the generated code.
type otlpProtobuf struct{}

// startsAsProtobuf looks for a record that opens with a resource or with spans. Either holds a byte that no text has.
func startsAsProtobuf(head []byte) bool {
	if len(head) == 0 || head[0] != tagResourceSpans {
		return false
	}
	_, size := protowire.ConsumeVarint(head[1:])
	rest := head[1+max(0, size):]
	return len(rest) > 0 && (rest[0] == tagResource || rest[0] == tagScopeSpans) && bytes.IndexByte(rest, tagScopeSpans) >= 0
}

func (otlpProtobuf) cut(data []byte) int {
	length, _ := wholeFields(data)
	return length
}

func (otlpProtobuf) countRecords(data []byte) int64 {
	_, count := wholeFields(data)
	return count
}

// wholeFields takes in whatever is damaged, for the decoder to refuse.
func wholeFields(data []byte) (length int, count int64) {
	for ; length < len(data); count++ {
		_, _, size := protowire.ConsumeField(data[length:])
		if size < 0 && errors.Is(protowire.ParseError(size), io.ErrUnexpectedEOF) {
			break
		} else if size < 0 {
			return len(data), count
		}
		length += size
	}
	return length, count
}

func (otlpProtobuf) isWhole([]byte) bool { return false }

func (otlpProtobuf) maxRecord() int { return maxDocument }

func (o otlpProtobuf) columns(peek func() (Chunk, error)) ([]Column, error) {
	return sampleSpans(peek, o.decoderOf)
}

func (o otlpProtobuf) newFiller(columns []string) filler {
	return byRow{o.decoderOf(newSpanRow(columns))}
}

func (otlpProtobuf) decoderOf(span spanRow) rowDecoder { return &protobufDecoder{span: span} }

type protobufDecoder struct {
	span spanRow
	row  RowFunc
	line int64
	err  error
	// texts holds the values that are not text on the wire: the resource's, then the span's.
	texts []byte
}

// message walks the fields of one protobuf message.
type message struct {
	rest        []byte
	tag, number uint64
	bytes       []byte
}

// next steps to the message's next field. After a fault no message has one.
func (d *protobufDecoder) next(m *message) bool {
	if len(m.rest) == 0 || d.err != nil {
		return false
	}
	// Most fields are short texts with a tag of one byte.
	if rest := m.rest; len(rest) > 1 && rest[0]&0x87 == delimited && rest[1] < 0x80 && int(rest[1])+2 <= len(rest) {
		m.tag, m.bytes, m.rest = uint64(rest[0]), rest[2:2+int(rest[1])], rest[2+int(rest[1]):]
		return true
	}
	field, wireType, size := protowire.ConsumeTag(m.rest)
	if size >= 0 {
		m.tag, m.rest = protowire.EncodeTag(field, wireType), m.rest[size:]
		switch wireType {
		case protowire.VarintType:
			m.number, size = protowire.ConsumeVarint(m.rest)
		case protowire.Fixed64Type:
			m.number, size = protowire.ConsumeFixed64(m.rest)
		case protowire.BytesType:
			m.bytes, size = protowire.ConsumeBytes(m.rest)
		default:
			size = protowire.ConsumeFieldValue(field, wireType, m.rest)
		}
	}
	if size < 0 {
		d.fail("the protobuf breaks off, or is not OTLP's traces; copy the file again, or set spec.settle if it is still being written")
		return false
	}
	m.rest = m.rest[size:]
	return true
}

func (d *protobufDecoder) fail(cause string) {
	if d.err == nil {
		d.err = &Error{Line: d.line, Cause: cause}
	}
}

func (d *protobufDecoder) Decode(chunk Chunk, row RowFunc) error {
	d.row, d.line, d.err = row, chunk.Line, nil
	for request := (message{rest: chunk.Data}); d.next(&request); d.line++ {
		// OTLP has no other field here, and passing over damage would lose spans unseen.
		if request.tag != tagResourceSpans {
			d.fail("the protobuf is damaged, or is not OTLP's traces; copy the file again, or remove it")
		}
		d.resourceSpans(request.bytes)
	}
	return d.err
}

func (d *protobufDecoder) resourceSpans(data []byte) {
	clear(d.span.resource)
	d.texts = d.texts[:0]
	for outer := (message{rest: data}); d.next(&outer); {
		for resource := (message{rest: outer.bytes}); outer.tag == tagResource && d.next(&resource); {
			if resource.tag == tagResourceAttribute {
				d.attribute(d.span.resource, resource.bytes)
			}
		}
	}
	ofResource := len(d.texts)
	for outer := (message{rest: data}); d.next(&outer); {
		for scope := (message{rest: outer.bytes}); (outer.tag == tagScopeSpans || outer.tag == tagLibrarySpans) && d.next(&scope); {
			if scope.tag == tagSpan {
				d.texts = d.texts[:ofResource]
				d.oneSpan(scope.bytes)
			}
		}
	}
}

func (d *protobufDecoder) oneSpan(data []byte) {
	d.span.start()
	var start, end uint64
	for span := (message{rest: data}); d.next(&span); {
		switch span.tag {
		case tagTraceID:
			d.id(spanTraceID, span.bytes)
		case tagSpanID:
			d.id(spanID, span.bytes)
		case tagParentID:
			d.id(spanParentID, span.bytes)
		case tagName:
			d.span.fields[spanName] = trim(span.bytes)
		case tagKind:
			d.enum(spanKind, spanKinds, span.number)
		case tagStart:
			start = span.number
		case tagEnd:
			end = span.number
		case tagSpanAttribute:
			d.attribute(d.span.values, span.bytes)
		case tagStatus:
			for status := (message{rest: span.bytes}); d.next(&status); {
				if status.tag == tagStatusCode {
					d.enum(spanStatus, spanStatuses, status.number)
				}
			}
		}
	}
	if d.span.setTimes(start, end); !d.span.hasIDs() {
		d.fail(notTraces)
	}
	if d.err == nil {
		d.err = d.row(d.span.finish(), d.line)
	}
}

// On the wire, logs and metrics look like traces down to their spans.
const notTraces = "a span has no valid trace id or span id, as when the protobuf holds logs or metrics; export traces to a file of their own"

func (d *protobufDecoder) id(field spanField, raw []byte) {
	var text [32]byte
	if size := len(raw); size != 0 && size != 8 && size != 16 || !d.span.setID(field, hex.AppendEncode(text[:0], raw)) {
		d.fail(notTraces)
	}
}

func (d *protobufDecoder) enum(field spanField, values [][]byte, number uint64) {
	if number >= uint64(len(values)) {
		d.fail(strconv.FormatUint(number, 10) + " is not a kind or status code of OTLP; mend or remove the span")
		return
	}
	d.span.fields[field] = values[number]
}

func (d *protobufDecoder) attribute(values [][]byte, data []byte) {
	var name []byte
	var value message
	for pair := (message{rest: data}); d.next(&pair); {
		switch pair.tag {
		case tagKey:
			name = trim(pair.bytes)
		case tagValue:
			// As everywhere in protobuf, unknown fields are passed over, and the last value counts.
			for field := (message{rest: pair.bytes}); d.next(&field); {
				switch field.tag {
				case tagString, tagBool, tagInt, tagDouble, tagList, tagMap, tagBytes, tagStringIndex:
					value = field
				}
			}
		}
	}
	d.span.setAttribute(values, name, d.text(&value))
}

// text spells a value as OTLP's JSON does. A list or a map gives nothing.
func (d *protobufDecoder) text(value *message) []byte {
	start := len(d.texts)
	switch value.tag {
	case tagString:
		return trim(value.bytes)
	case tagBool:
		d.texts = strconv.AppendBool(d.texts, value.number != 0)
	case tagInt:
		d.texts = strconv.AppendInt(d.texts, int64(value.number), 10)
	case tagDouble:
		d.texts = strconv.AppendFloat(d.texts, math.Float64frombits(value.number), 'f', -1, 64)
	case tagBytes:
		d.texts = base64.StdEncoding.AppendEncode(d.texts, value.bytes)
	}
	return d.texts[start:]
}
