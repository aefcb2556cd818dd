package trace

import (
	"context"
	"fmt"
	"slices"

	"github.com/zeebo/xxh3"

	"tracegate.dev/tracegate/internal/shard"
	"tracegate.dev/tracegate/internal/source"
)

// Shards returns the group that shares the reading, or nil.
func (l *Log) Shards() shard.Group { return l.options.Shards }

// agreeOnFiles returns the files that all shards go by. Those that list a growing source later than others
// find more, so the earliest listing counts. If none is within all the others, files have been replaced.
func agreeOnFiles(ctx context.Context, group shard.Group, files []source.File) ([]source.File, error) {
	if group == nil {
		return files, nil
	}
	var names []string
	for _, file := range files {
		names = append(names, file.Name)
	}
	own := xxh3.HashString(fmt.Sprintf("%q", names))
	hashes, err := shard.Exchange(ctx, group, own)
	if err != nil {
		return nil, err
	}
	if len(slices.Compact(hashes)) == 1 {
		if hashes[0] != own {
			return nil, shard.ErrChanged
		}
		return files, nil
	}
	listings, err := shard.Exchange(ctx, group, names)
	if err != nil {
		return nil, err
	}
	earliest := slices.MinFunc(listings, func(a, b []string) int { return len(a) - len(b) })
	for _, listing := range append(listings, names) {
		if len(placesIn(listing, earliest)) < len(earliest) {
			return nil, shard.ErrChanged
		}
	}
	var agreed []source.File
	for _, at := range placesIn(names, earliest) {
		agreed = append(agreed, files[at])
	}
	return agreed, nil
}

// placesIn returns where a listing has the wanted names, as far as it has them in that order.
func placesIn(listing, wanted []string) (places []int) {
	for at, name := range listing {
		if len(places) < len(wanted) && name == wanted[len(places)] {
			places = append(places, at)
		}
	}
	return places
}
