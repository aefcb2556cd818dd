package trace

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"tracegate.dev/tracegate/internal/problem"
	"tracegate.dev/tracegate/internal/shard"
	"tracegate.dev/tracegate/internal/source"
)

// split says which rows a shard decodes.
type split int

const (
	// byTrace has every shard decode all rows, and keep those of its own traces.
	byTrace split = iota
	byFile
	// byChunk has the shards take turns at the chunks of each file.
	byChunk
	// bySource has every shard decode all that the source has given it.
	bySource
)

// rowSplit is the split for rows that need not stay together.
func (l *Log) rowSplit() split {
	if l.found() != nil {
		return bySource
	}
	if len(l.files) >= shard.PartOf(l.options.Shards).Count {
		return byFile
	}
	return byChunk
}

// share is a shard's part of one scan.
type share struct {
	shard.Part
	split split
}

func (s share) opens(file int) bool { return s.split != byFile || s.Has(file) }

// counts says whether what is counted once for a file is counted here.
func (s share) counts(file int) bool {
	return s.split == byTrace || s.split != bySource && s.Has(file)
}

// fetchOwn downloads several files at a time, of a source that has left that until they are needed.
func (s *scan) fetchOwn(ctx context.Context) error {
	var own []source.File
	for index, file := range s.log.files {
		if file.Fetch != nil && s.share.opens(index) {
			own = append(own, file)
		}
	}
	_, err := source.FetchAll(ctx, own, func(ctx context.Context, file source.File) (any, error) {
		return nil, file.Fetch(ctx, s.share.split != byChunk)
	})
	return err
}

// prepareShare does what must come before a shard reads its part.
func (s *scan) prepareShare(ctx context.Context) error {
	if err := s.fetchOwn(ctx); err != nil {
		return err
	}
	return s.surveyChunks(ctx)
}

// scanned is what a shard says of its scan.
type scanned struct {
	Stats  Stats
	Digest uint64
	// Outline sums the offsets of all chunks, which shards must agree on to share them.
	Outline int64
	Fault   *fault
}

// Fingerprint leaves out what was read beside a fault, which depends on the timing of goroutines.
func (s scanned) Fingerprint() string {
	if s.Fault != nil {
		return s.Fault.Problem.Message
	}
	return fmt.Sprint(s.Digest, s.Stats.Rows)
}

type fault struct {
	Ordinal         int64
	Problem         *problem.Error
	IsAmbiguousDate bool
}

// pool replaces what this shard has found by what all have.
func (s *scan) pool(ctx context.Context) error {
	own := scanned{Stats: s.stats, Digest: s.digest, Outline: s.outline.Load()}
	if s.err != nil {
		own.Fault = &fault{Ordinal: s.errAt, IsAmbiguousDate: errors.As(s.err, &ambiguousDateError{})}
		if !errors.As(s.err, &own.Fault.Problem) {
			return s.err
		}
	}
	all, err := shard.Exchange(ctx, s.log.options.Shards, own)
	if err = cmp.Or(err, earliestFault(all)); err != nil {
		return err
	}
	// A live log grows between one shard's reading and another's, but only by what has not settled.
	if !s.log.options.Live && slices.ContainsFunc(all, func(other scanned) bool {
		return other.Outline != all[0].Outline || s.share.split == byTrace && other.Digest != all[0].Digest
	}) {
		return shard.ErrChanged
	}
	if s.share.split == byTrace {
		all = all[:1]
	}
	s.stats, s.digest = Stats{}, 0
	for _, part := range all {
		s.stats.add(&part.Stats)
		s.digest += part.Digest
	}
	if s.share.split == bySource {
		s.stats.Files, s.digest = 1, s.log.found().Digest
	}
	return nil
}

func earliestFault(all []scanned) error {
	var first *fault
	for _, part := range all {
		if part.Fault != nil && (first == nil || part.Fault.Ordinal < first.Ordinal) {
			first = part.Fault
		}
	}
	switch {
	case first == nil:
		return nil
	case first.IsAmbiguousDate:
		return ambiguousDateError{first.Problem}
	default:
		return first.Problem
	}
}
