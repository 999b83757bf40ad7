package estimate

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/btrank/btrank/internal/tally"
)

// maxRadixBits keeps the places that one pass writes to in the processor's cache.
const maxRadixBits = 11

// clustered is a member with its id, and its rank among those that have the same.
type clustered struct {
	id     uint64
	member int32
	rank   uint32
}

// orderByID is a radix sort. Ids are hashes, and so are spread evenly: their leading bits make buckets that fit the
// cache, and a few more leave little else to do.
func (s *Sample) orderByID(members []int32, ids []uint64) idOrder {
	width := min(bits.Len(uint(len(ids)))/2+1, maxRadixBits)
	next := make([]int32, 1<<width+1)
	for _, id := range ids {
		if id != tally.NoID {
			next[id>>(64-width)+1]++
		}
	}
	accumulate(next)
	order := idOrder{members: make([]int32, 0, next[1<<width])}

	// Half the buckets are filled at a time, as they take four times the room of the order.
	var all, spare []clustered
	places := make([]int32, max(2<<width, 256)+1)
	for half := range uint64(2) {
		buckets, first := next[half<<(width-1):][:1<<(width-1)+1], int32(len(order.members))
		all = tally.Sized(all, int(buckets[len(buckets)-1]-first))
		for i, id := range ids {
			if id>>63 == half && id != tally.NoID {
				at := &next[id>>(64-width)]
				m := &all[*at-first]
				m.id, m.member, m.rank = id, members[i], uint32(max(s.cellOf[members[i]], 0))
				*at++
			}
		}
		for _, end := range buckets[:len(buckets)-1] {
			from := all[int32(len(order.members))-first : end-first]
			spare = tally.Sized(spare, len(from))
			order.add(s.sortBucket(from, spare, places, width))
		}
	}
	return order
}

// sortBucket sorts members whose ids agree in their first width bits. It returns them in one of the two slices.
func (s *Sample) sortBucket(from, to []clustered, places []int32, width int) []clustered {
	for shift := 0; len(s.Cells)>>shift > 0 && len(from) > 1; shift += 8 {
		distributeByRank(to, from, places[:257], shift)
		from, to = to, from
	}
	distributeByID(to, from, places[:2<<width+1], width)
	sortNearlySorted(to)
	return to
}

// add appends the members of some further ids, which are sorted.
func (o *idOrder) add(sorted []clustered) {
	members, last := o.members, tally.NoID
	var size, largest int32
	for _, m := range sorted {
		first := -indicator(m.id != last)
		members, last, size = append(members, m.member^first), m.id, size&^first+1
		largest = max(largest, size)
	}
	o.members, o.largest = members, max(o.largest, largest)
}

// indicator is in the form for which the compiler needs no branch, which would often be mispredicted.
func indicator(condition bool) (n int32) {
	if condition {
		n = 1
	}
	return n
}

// distributeByRank is one pass of a counting sort, by a byte of the ranks.
func distributeByRank(to, from []clustered, next []int32, shift int) {
	clear(next)
	for _, m := range from {
		next[m.rank>>(shift&31)&255+1]++
	}
	accumulate(next)
	for _, m := range from {
		at := &next[m.rank>>(shift&31)&255]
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

// sortNearlySorted is a stable sort by id. It inserts each element in turn, until that proves to be slow.
func sortNearlySorted(list []clustered) {
	moves := 16 * len(list)
	for i := 1; i < len(list); i++ {
		if list[i-1].id <= list[i].id {
			continue
		}
		element, at := list[i], i
		for ; at > 0 && list[at-1].id > element.id; at-- {
			list[at] = list[at-1]
		}
		list[at] = element
		if moves -= i - at; moves < 0 {
			slices.SortStableFunc(list, func(x, y clustered) int { return cmp.Compare(x.id, y.id) })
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
