package trace

import (
	"context"
	"errors"
	"io"
	"slices"

	"tracegate.dev/tracegate/internal/format"
	"tracegate.dev/tracegate/internal/shard"
)

// surveyChunks learns where the chunks of plain files lie, as far as the shards can tell by reading their own.
func (s *scan) surveyChunks(ctx context.Context) error {
	l := s.log
	if s.share.split != byChunk || l.extents != nil {
		return nil
	}
	own := make([][]format.Extent, len(l.files))
	for index := range l.files {
		file, err := l.openFile(ctx, index, nil)
		if err != nil {
			continue // The scan reports it in its turn.
		}
		if raw, ok := file.raw.(io.ReaderAt); ok {
			own[index] = file.reader.Survey(raw, func(chunk int) bool { return s.share.Has(index + chunk) })
		}
		file.close()
	}
	all, err := shard.Exchange(ctx, l.options.Shards, own)
	if err != nil {
		return err
	}
	l.extents = make([][]format.Extent, len(l.files))
	for index := range l.files {
		for chunk := range own[index] {
			if slices.ContainsFunc(all, func(other [][]format.Extent) bool {
				return chunk >= len(other[index]) || other[index][chunk].Bytes != own[index][chunk].Bytes
			}) {
				break
			}
			l.extents[index] = append(l.extents[index], all[(index+chunk)%len(all)][index][chunk])
		}
	}
	return nil
}

// nextOwn returns this shard's next chunk of a file that the caller has locked.
func (s *scan) nextOwn(file *sharedFile, buffer *[]byte) (chunk format.Chunk, err error) {
	if s.share.split != byChunk {
		return file.reader.Next(buffer)
	}
	extents := s.log.extents[file.index]
	for ; !s.share.Has(file.index + file.chunks); file.chunks++ {
		var offset int64
		if file.chunks < len(extents) {
			offset = file.reader.Leap(file.raw.(io.ReaderAt), extents[file.chunks])
		} else if offset, err = file.reader.Skip(buffer); err != nil {
			return chunk, err
		}
		s.outline.Add(offset)
	}
	chunk, err = file.reader.Next(buffer)
	if file.chunks < len(extents) && int64(len(chunk.Data)) != extents[file.chunks].Bytes && (err == nil || errors.Is(err, io.EOF)) {
		return chunk, shard.ErrChanged // The file has been replaced since the survey.
	}
	file.chunks++
	s.outline.Add(chunk.Offset)
	return chunk, err
}
