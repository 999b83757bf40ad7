package estimate

import (
	"math/bits"
	"slices"

	"github.com/btrank/btrank/internal/tally"
)

// maxRadixBits keeps the places that one pass writes to in the processor's cache.
const maxRadixBits = 11

// sortByID returns the members whose ids the filter keeps, by id and then by cell. Ids are hashes, and so are spread
// evenly: two passes of a radix sort on their leading bits leave little else to do.
func sortByID(members []member, ids []uint64, filter idFilter) []clustered {
	width := min(bits.Len(uint(len(members)))/2, maxRadixBits)
	next := make([]int32, 1<<width+1)
	for _, m := range members {
		if id := ids[m.row]; filter.keeps(id) {
			next[id>>(64-width)+1]++
		}
	}
	accumulate(next)
	sorted := make([]clustered, next[1<<width])
	for _, m := range members {
		if id := ids[m.row]; filter.keeps(id) {
			at := &next[id>>(64-width)]
			sorted[*at] = clustered{id, m}
			*at++
		}
	}

	var spare []clustered
	places, start := make([]int32, 2<<width+1), int32(0)
	for _, end := range next[:1<<width] {
		spare = tally.Sized(spare, int(end-start))
		copy(spare, sorted[start:end])
		sortBucket(sorted[start:end], spare, places, width)
		start = end
	}
	return sorted
}

// sortBucket sorts members whose ids agree in their first width bits, by width + 1 more.
func sortBucket(to, from []clustered, next []int32, width int) {
	digit := func(id uint64) uint64 { return id << width >> (63 - width) }
	clear(next)
	for _, m := range from {
		next[digit(m.id)+1]++
	}
	accumulate(next)
	for _, m := range from {
		at := &next[digit(m.id)]
		to[*at] = m
		*at++
	}
	start := int32(0)
	for _, end := range next[:len(next)-1] {
		if end-start > 1 {
			slices.SortFunc(to[start:end], compareClustered)
		}
		start = end
	}
}

// accumulate turns counts into their running sums.
func accumulate(counts []int32) {
	for i := 1; i < len(counts); i++ {
		counts[i] += counts[i-1]
	}
}
