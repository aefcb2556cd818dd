package search

import (
	"bytes"
	"cmp"
	"encoding/json"
	"slices"

	"tracegate.dev/tracegate/internal/format"
)

// OneLine returns a JSON value without line breaks.
func OneLine(text []byte) ([]byte, error) {
	if bytes.IndexByte(text, '\n') < 0 && bytes.IndexByte(text, '\r') < 0 {
		return text, nil
	}
	var compact bytes.Buffer
	err := json.Compact(&compact, text)
	return compact.Bytes(), err
}

// Trace is the spans of one trace, in order of time. It has at least one.
type Trace []format.RawSpan

// Group sorts the spans of a reply into traces.
func Group(spans []format.RawSpan) (traces []Trace, err error) {
	byID := map[string]Trace{}
	for _, span := range spans {
		if span.Text, err = OneLine(span.Text); err != nil {
			return nil, err
		}
		if span.Resource.Text, err = OneLine(span.Resource.Text); err != nil {
			return nil, err
		}
		byID[span.Trace] = append(byID[span.Trace], span)
	}
	for _, trace := range byID {
		slices.SortFunc(trace, func(a, b format.RawSpan) int {
			return cmp.Or(cmp.Compare(a.Start, b.Start), bytes.Compare(a.Text, b.Text))
		})
		traces = append(traces, trace)
	}
	return traces, nil
}

// HasService says whether the trace passes through a service.
func (t Trace) HasService(service string) bool {
	return slices.ContainsFunc(t, func(s format.RawSpan) bool { return s.Resource.Service == service })
}

// SpansIn counts the spans of a part's service that start in its range.
func (t Trace) SpansIn(part Part) (count int) {
	for _, span := range t {
		if span.Resource.Service == part.Subject && part.From.UnixNano() <= span.Start && span.Start <= part.To.UnixNano() {
			count++
		}
	}
	return count
}

// Record returns the trace as a line of OTLP JSON, which a copy with more spans replaces.
func (t Trace) Record() Record {
	line := []byte(`{"resourceSpans":[`)
	for i, span := range t {
		if i > 0 && bytes.Equal(span.Resource.Text, t[i-1].Resource.Text) {
			line = append(append(line, ','), span.Text...)
			continue
		}
		if i > 0 {
			line = append(line, "]}]},"...)
		}
		if line = append(line, '{'); span.Resource.Text != nil {
			line = append(append(append(line, `"resource":`...), span.Resource.Text...), ',')
		}
		line = append(append(line, `"scopeSpans":[{"spans":[`...), span.Text...)
	}
	return Record{ID: t[0].Trace, Time: t[0].Start, Last: t[len(t)-1].Start, Size: len(t), Data: append(line, "]}]}]}\n"...)}
}
