package estimate

import (
	"sync"

	"github.com/btrank/btrank/internal/tally"
)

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
