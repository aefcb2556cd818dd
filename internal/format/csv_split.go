package format

import "bytes"

// splitter splits CSV records into fields.
type splitter struct {
	separator byte
	fields    [][]byte
	unquoted  []byte
}

// split puts the fields of data's first record into s.fields, and returns the
// record's length in bytes and in lines, or what is wrong with it.
func (s *splitter) split(data []byte) (length int, lines int64, fault string) {
	fields := s.fields[:0]
	s.unquoted = s.unquoted[:0]
	at, end, lines := 0, lineEnd(data, 0), 1
	for {
		if len(fields) > headSize { // No header has as many.
			return 0, 0, "the row has far more fields than the header; mend the row"
		}
		for at < end && data[at] == ' ' {
			at++
		}
		if at < end && data[at] == '"' {
			field, after := s.unquote(data, at+1)
			if after < 0 {
				return 0, 0, "a quote is opened and never closed; close it"
			}
			if after > end {
				lines += countLines(data[end:after])
				end = lineEnd(data, after)
			}
			for at = after; at < end && (data[at] == ' ' || data[at] == '\r'); {
				at++
			}
			fields = append(fields, field)
			if at == end {
				break
			}
			if data[at] != s.separator {
				return 0, 0, `text follows a closing quote; write a quote inside a quoted field as ""`
			}
			at++
			continue
		}
		width := bytes.IndexByte(data[at:end], s.separator)
		if width < 0 {
			fields = append(fields, data[at:end])
			break
		}
		fields = append(fields, data[at:at+width])
		at += width + 1
	}
	s.fields = fields
	return min(end+1, len(data)), lines, ""
}

// unquote returns the text from an opening quote's end to its closing quote,
// and the position after that, or -1.
func (s *splitter) unquote(data []byte, from int) (field []byte, after int) {
	start := len(s.unquoted)
	for at := from; ; {
		width := bytes.IndexByte(data[at:], '"')
		if width < 0 {
			return nil, -1
		}
		quote := at + width
		doubled := quote+1 < len(data) && data[quote+1] == '"'
		if !doubled && at == from {
			return data[from:quote], quote + 1
		}
		if !doubled {
			s.unquoted = append(s.unquoted, data[at:quote]...)
			return s.unquoted[start:], quote + 1
		}
		s.unquoted = append(s.unquoted, data[at:quote+1]...)
		at = quote + 2
	}
}
