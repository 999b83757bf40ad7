package estimate

import (
	"cmp"
	"iter"
	"math/bits"
	"slices"

	"github.com/btrank/btrank/internal/tally"
)

// maxRadixBits keeps the places that one pass writes to in the processor's cache.
const maxRadixBits = 11

// sortByID returns the members that have an id, by that and otherwise in their order. Ids are hashes, and
// so are spread evenly: two passes of a radix sort on their leading bits leave little else to do.
func sortByID(members []member, ids []uint64) []clustered {
	if ids == nil {
		return nil
	}
	width := min(bits.Len(uint(len(members)))/2, maxRadixBits)
	next := make([]int32, 1<<width+1)
	for _, id := range withIDs(members, ids) {
		next[id>>(64-width)+1]++
	}
	accumulate(next)
	sorted := make([]clustered, next[1<<width])
	for m, id := range withIDs(members, ids) {
		at := &next[id>>(64-width)]
		sorted[*at] = clustered{id, m}
		*at++
	}

	var spare []clustered
	places, start := make([]int32, 2<<width+1), int32(0)
	for _, end := range next[:1<<width] {
		spare = append(spare[:0], sorted[start:end]...)
		sortBucket(sorted[start:end], spare, places, width)
		start = end
	}
	return sorted
}

// withIDs yields the members that have an id. It looks up many before it yields any, which lets the
// processor overlap their cache misses.
func withIDs(members []member, column []uint64) iter.Seq2[member, uint64] {
	return func(yield func(member, uint64) bool) {
		var ids [512]uint64
		for chunk := range slices.Chunk(members, len(ids)) {
			for i, m := range chunk {
				ids[i] = column[m.row]
			}
			for i, m := range chunk {
				if ids[i] != tally.NoID && !yield(m, ids[i]) {
					return
				}
			}
		}
	}
}

// sortBucket sorts members whose ids agree in their first width bits, by width + 1 more and then by insertion.
func sortBucket(to, from []clustered, next []int32, width int) {
	left, right := uint(width)%64, uint(63-width)%64
	clear(next)
	for _, m := range from {
		next[m.id<<left>>right+1]++
	}
	accumulate(next)
	for _, m := range from {
		at := &next[m.id<<left>>right]
		to[*at] = m
		*at++
	}
	sortNearlySorted(to)
}

// sortNearlySorted is a stable sort by id. It inserts each member in turn, until that proves to be slow.
func sortNearlySorted(members []clustered) {
	moves := 16 * len(members)
	for i := 1; i < len(members); i++ {
		m, at := members[i], i
		for ; at > 0 && members[at-1].id > m.id; at-- {
			members[at] = members[at-1]
		}
		members[at] = m
		if moves -= i - at; moves < 0 {
			slices.SortStableFunc(members, func(x, y clustered) int { return cmp.Compare(x.id, y.id) })
			return
		}
	}
}

// accumulate turns counts into their running sums.
func accumulate(counts []int32) {
	for i := 1; i < len(counts); i++ {
		counts[i] += counts[i-1]
	}
}
