package stats

// PackedHistogram is a Histogram as it goes from one process to another.
type PackedHistogram struct {
	First  int
	Counts []int64
}

// Pack returns the histogram's buckets, without copying them.
func (h *Histogram) Pack() PackedHistogram { return PackedHistogram{h.first, h.counts} }

// Unpack undoes Pack.
func (p PackedHistogram) Unpack() (h Histogram) {
	h.Merge(&Histogram{first: p.First, counts: p.Counts})
	return h
}
