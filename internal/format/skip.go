package format

// Skip passes over the chunk that Next would return, and gives its offset. Of Parquet it reads nothing.
func (r *Reader) Skip(buffer *[]byte) (offset int64, err error) {
	if p, ok := r.converter.(*parquetFile); ok && r.peeked == nil && len(p.groups) > 0 {
		offset, p.groups = p.groups[0].rowsBefore, p.groups[1:]
		return offset, nil
	}
	chunk, err := r.Next(buffer)
	return chunk.Offset, err
}
