package estimate

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/btrank/btrank/internal/tally"
)

// maxRadixBits keeps the places that one pass writes to in the processor's cache.
const maxRadixBits = 11

// sortByID returns the members that have an id, by that and then by cell. It is a radix sort. Ids are hashes, and so
// are spread evenly: their leading bits make buckets that fit the cache, and a few more leave little else to do.
func sortByID(members []member, ids []uint64) []clustered {
	if ids == nil {
		return nil
	}
	width := min(bits.Len(uint(len(members)))/2, maxRadixBits)
	next := make([]int32, 1<<width+1)
	var cellBits uint32
	for _, m := range members {
		if id := ids[m.row]; id != tally.NoID {
			next[id>>(64-width)+1]++
			cellBits |= m.rank()
		}
	}
	accumulate(next)
	sorted := make([]clustered, next[1<<width])
	for _, m := range members {
		if id := ids[m.row]; id != tally.NoID {
			at := &next[id>>(64-width)]
			sorted[*at] = clustered{id, m}
			*at++
		}
	}

	var spare []clustered
	places, start := make([]int32, max(2<<width, 256)+1), int32(0)
	for _, end := range next[:1<<width] {
		spare = tally.Sized(spare, int(end-start))
		from, to := sorted[start:end], spare
		for shift := 0; cellBits>>shift > 0 && len(from) > 1; shift += 8 {
			distributeByCell(to, from, places[:257], shift)
			from, to = to, from
		}
		distributeByID(to, from, places[:2<<width+1], width)
		copy(sorted[start:end], to)
		sortNearlySorted(sorted[start:end])
		start = end
	}
	return sorted
}

// rank orders the members of one id. Ballots need no order, as their pairs are sorted when they are walked.
func (m member) rank() uint32 { return uint32(max(m.cell, 0)) }

// distributeByCell is one pass of a counting sort, by a byte of the members' cells.
func distributeByCell(to, from []clustered, next []int32, shift int) {
	clear(next)
	for _, m := range from {
		next[m.rank()>>(shift&31)&255+1]++
	}
	accumulate(next)
	for _, m := range from {
		at := &next[m.rank()>>(shift&31)&255]
		to[*at] = m
		*at++
	}
}

// distributeByID is such a pass over ids that agree in their first width bits, by width + 1 more.
func distributeByID(to, from []clustered, next []int32, width int) {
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
