package workload

import (
	"context"
	"slices"

	"tracegate.dev/tracegate/internal/invariant"
	"tracegate.dev/tracegate/internal/shard"
)

// sentProfile is a profile before finish, as shards exchange it.
type sentProfile struct {
	Values          []string
	Counts          []int64
	Overflowed      bool
	Cells           [forms]int64
	Histogram       []int64
	Least, Greatest float64
	Sum             uint64
}

// joinProfiles makes each profile, before finish, that of all shards' rows.
func joinProfiles(ctx context.Context, shards shard.Group, profiles []*profile) error {
	if shards == nil {
		return nil
	}
	var mine []sentProfile
	for _, p := range profiles {
		mine = append(mine, p.send())
		*p = *newProfile(p.column, p.ruler)
	}
	all, err := shard.Exchange(ctx, shards, mine)
	for _, theirs := range all {
		for i, sent := range theirs {
			profiles[i].receive(sent)
		}
	}
	return err
}

// send uses the profile up.
func (p *profile) send() sentProfile {
	var sent sentProfile
	if p.overflowed {
		p.finish() // Nothing is decided by some of the values, so they need not travel.
	} else {
		for number, units := range p.counts {
			sent.Values, sent.Counts = append(sent.Values, string(p.values.Key(int32(number)))), append(sent.Counts, units)
		}
	}
	sent.Overflowed, sent.Cells, sent.Histogram = p.overflowed, p.cells, p.histogram
	sent.Least, sent.Greatest, sent.Sum = p.least, p.greatest, p.sum
	return sent
}

func (p *profile) receive(sent sentProfile) {
	for i, value := range sent.Values {
		p.add([]byte(value), sent.Counts[i])
	}
	p.join(&profile{
		overflowed: sent.Overflowed, cells: sent.Cells, histogram: sent.Histogram, least: sent.Least, greatest: sent.Greatest, sum: sent.Sum,
	})
}

// sentSummary is a summary as shards exchange it. Like things stand side by side, so that it compresses well.
type sentSummary struct {
	// Values has those of each attribute.
	Values [][]string
	// Shared says for each pattern how many of its first codes are those of the pattern before. Codes has the others, by attribute.
	Shared             []uint8
	Codes              [][]invariant.Code
	Correct, Anomalous []int64
	// Examples has those of all patterns, and ExampleCounts how many each of them takes.
	Examples      []string
	ExampleCounts []uint8
	Cells         [][]int64
	OtherLabels   []string
}

// summarizeShards returns the summary of all shards' rows, given the collectors of this one.
func summarizeShards(ctx context.Context, shards shard.Group, schema *Schema, collectors []*Collector) (*summary, error) {
	if shards == nil {
		return summarize(schema, collectors)
	}
	// Known values come in last, since they do not count toward the limit.
	seen := Schema{Columns: slices.Clone(schema.Columns)}
	for i := range seen.Columns {
		seen.Columns[i].Known = nil
	}
	mine, err := summarize(&seen, collectors)
	if err != nil {
		return nil, err
	}
	all, err := shard.Exchange(ctx, shards, mine.send())
	if err != nil {
		return nil, err
	}
	return joinSummaries(schema, all)
}

func (s *summary) send() sentSummary {
	sent := sentSummary{Codes: make([][]invariant.Code, len(s.table.Attributes)), Cells: s.cells, OtherLabels: s.otherLabels}
	for _, attribute := range s.table.Attributes {
		sent.Values = append(sent.Values, attribute.Values)
	}
	var before []invariant.Code
	for _, pattern := range s.table.Patterns {
		shared := 0
		for shared < len(before) && pattern.Codes[shared] == before[shared] {
			shared++
		}
		for a := shared; a < len(pattern.Codes); a++ {
			sent.Codes[a] = append(sent.Codes[a], pattern.Codes[a])
		}
		sent.Shared, before = append(sent.Shared, uint8(shared)), pattern.Codes
		sent.Correct, sent.Anomalous = append(sent.Correct, pattern.Correct), append(sent.Anomalous, pattern.Anomalous)
		sent.Examples, sent.ExampleCounts = append(sent.Examples, pattern.Examples...), append(sent.ExampleCounts, uint8(len(pattern.Examples)))
	}
	return sent
}

func joinSummaries(schema *Schema, all []sentSummary) (*summary, error) {
	joined := newSummary(schema)
	var units int64
	for _, sent := range all {
		for place := range sent.Correct {
			units += sent.Correct[place] + sent.Anomalous[place]
		}
		if units > maxUnits {
			return nil, errTooManyUnits
		}
		for a, counts := range sent.Cells {
			addCounts(joined.cells[a], counts)
		}
		joined.otherLabels = invariant.JoinExamples(joined.otherLabels, sent.OtherLabels)
	}
	attributes, err := newAttributes(schema, func(a int) (values []string) {
		for _, sent := range all {
			values = append(values, sent.Values[a]...)
		}
		return values
	})
	if err != nil {
		return nil, err
	}
	var patterns []invariant.Pattern
	for _, sent := range all {
		patterns = sent.appendPatterns(patterns, attributes)
	}
	joined.table, err = newTable(attributes, patterns)
	return joined, err
}

// appendPatterns translates the shard's own codes into those of the attributes.
func (s *sentSummary) appendPatterns(patterns []invariant.Pattern, attributes []invariant.Attribute) []invariant.Pattern {
	width := len(attributes)
	codes := make([]invariant.Code, width*len(s.Shared))
	for a, attribute := range attributes {
		translation := translate(attribute, len(s.Values[a]), func(code int32) string { return s.Values[a][code] })
		var code invariant.Code
		left := s.Codes[a]
		for place, shared := range s.Shared {
			if a >= int(shared) {
				code, left = translation[left[0]], left[1:]
			}
			codes[place*width+a] = code
		}
	}
	patterns, examples := slices.Grow(patterns, len(s.Shared)), s.Examples
	for place, count := range s.ExampleCounts {
		pattern := invariant.Pattern{
			Codes: slices.Clip(codes[place*width : (place+1)*width]), Weight: invariant.Weight{Correct: s.Correct[place], Anomalous: s.Anomalous[place]},
		}
		if count > 0 {
			pattern.Examples, examples = slices.Clip(examples[:count]), examples[count:]
		}
		patterns = append(patterns, pattern)
	}
	return patterns
}
