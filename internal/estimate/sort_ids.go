package estimate

import (
	"cmp"
	"math/bits"
	"slices"
	"sync"

	"github.com/btrank/btrank/internal/tally"
)

// maxRadixBits keeps the places that one pass writes to in the processor's cache.
const maxRadixBits = 11

// idOrder lists the members that have an id in one column, by that id.
type idOrder struct {
	// members has the first of each id complemented. Those of one id are in the order of their cells, which spares
	// each walk a sort.
	members []int32
	largest int32 // the most that have one id
	// inWhole is only in a shared order. It has each member's cell in the sample of all the rows, as looking that up
	// would miss the cache.
	inWhole []int32
}

// clustered is a member with its id, and its rank among those that have the same.
type clustered struct {
	id     uint64
	member int32
	rank   uint32
}

// orderer returns a function that orders the members of consecutive groups by a column. It is safe for concurrent use.
func (s *Sample) orderer(groups []Group) func(column int) idOrder {
	members := s.membersOf(groups)
	prompts := sync.OnceValue(func() []uint64 { return s.idsOf(tally.Prompts, members) })
	voters := sync.OnceValue(func() []uint64 { return s.idsOf(tally.Voters, members) })
	return func(column int) idOrder {
		switch column {
		case tally.Prompts:
			return s.orderByID(members, prompts())
		case tally.Voters:
			return s.orderByID(members, voters())
		}
		return s.orderByID(s.mayRepeatInBoth(members, prompts(), voters()))
	}
}

// idsOf returns the id of each of some members, or nil if the store lacks the column.
func (s *Sample) idsOf(column int, members []int32) []uint64 {
	all, inStoreOrder := s.rows.IDs[column], true
	for i := 0; inStoreOrder && i < len(members); i++ {
		inStoreOrder = s.held[members[i]] == int32(i)
	}
	if all == nil || inStoreOrder {
		return all[:min(len(all), len(members))]
	}
	ids := make([]uint64, len(members))
	for i, member := range members {
		ids[i] = all[s.held[member]]
	}
	return ids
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

// mayRepeatInBoth returns the members that may share both their prompt and their voter with another, and an id for
// that pair. Mostly few do, and a Bloom filter is much quicker than a sort at passing over the others.
func (s *Sample) mayRepeatInBoth(members []int32, prompts, voters []uint64) (some []int32, ids []uint64) {
	if prompts == nil || voters == nil {
		return nil, nil
	}
	type word struct{ once, twice uint32 } // each id sets two bits of one word
	filter := make([]word, len(members)/4+1)
	locate := func(i int) (id uint64, w *word, mask uint32) {
		id = prompts[i]*0x9e3779b97f4a7c15 ^ voters[i]
		return id, &filter[id>>32*uint64(len(filter))>>32], 1<<(id&31) | 1<<(id>>5&31)
	}
	for i := range members {
		_, w, mask := locate(i)
		w.twice |= mask & -uint32(indicator(w.once&mask == mask))
		w.once |= mask
	}
	for i, member := range members {
		id, w, mask := locate(i)
		if (w.twice&mask == mask || s.copies(member) > 1) && prompts[i] != tally.NoID && voters[i] != tally.NoID {
			some, ids = append(some, member), append(ids, max(id, tally.NoID+1))
		}
	}
	return some, ids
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
