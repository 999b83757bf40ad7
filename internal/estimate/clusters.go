package estimate

import (
	"slices"

	"github.com/btrank/btrank/internal/tally"
)

const (
	// An id with over this share of the votes describes the board, and is no sample of anything.
	dominantShare = 0.9
	// PanelSize is how many judges it takes for them to be a sample, and not a chosen panel.
	PanelSize = 10
	// batchSize is about how many members go through each step at a time. The steps are then short loops, in which
	// the processor overlaps the cache misses.
	batchSize = 1024
)

// idFilter says which ids of one column count as missing.
type idFilter struct {
	column   int
	dominant uint64 // or [tally.NoID]
	panel    bool   // all of them
}

// clusters is the clusters of one column, in an order that depends on the votes alone.
type clusters struct {
	*Sample
	groups  []Group
	order   idOrder
	first   int32      // the order's number for the sample's member 0. It may list others, before and after.
	filters []idFilter // one, or two where the ids are those of both columns

	ids     int  // how many different ones count, of those that [clusters.repeated] has come to
	repeats bool // some id has several votes or ballots
	// alone lists, by their index, the ballots that share their id with no other. Each is a cluster of its own.
	alone []int32
}

// membership is a member with the number of its id, and its place in the order.
type membership struct{ id, member, at int32 }

// batches yields the sample's members, in order, and all those of an id together.
func (c *clusters) batches(yield func([]membership) bool) {
	var room []membership
	var id int32
	order := c.order.members
	for start, end := 0, 0; start < len(order); start = end {
		for end = min(start+batchSize, len(order)); end < len(order) && order[end] >= 0; {
			end++
		}
		var batch []membership
		room = tally.Sized(room, end-start)
		if batch, id = c.choose(room, start, id); len(batch) > 0 && !yield(batch) {
			return
		}
	}
}

// choose returns the sample's members among as many of the order as there is room for, and the number of the last id.
func (c *clusters) choose(room []membership, start int, id int32) ([]membership, int32) {
	first, members, kept := c.first, uint32(len(c.held)), 0
	for i, entry := range c.order.members[start:][:len(room)] {
		sign := entry >> 31
		id -= sign
		member := (entry ^ sign) - first
		m := &room[kept]
		m.id, m.member, m.at = id, member, int32(start+i)
		kept += int(indicator(uint32(member) < members))
	}
	return room[:kept], id
}

// repeated is batches without the ids that count as missing, or that have a single vote or ballot.
func (c *clusters) repeated(yield func([]membership) bool) {
	c.ids = 0
	for batch := range c.batches {
		for _, f := range c.filters {
			if f.panel {
				return
			}
			if ids := c.rows.IDs[f.column]; f.dominant != tally.NoID {
				batch = slices.DeleteFunc(batch, func(m membership) bool { return ids[c.held[m.member]] == f.dominant })
			}
		}
		if batch = c.withoutSingles(batch); len(batch) > 0 && !yield(batch) {
			return
		}
	}
}

// withoutSingles also counts the ids.
func (c *clusters) withoutSingles(batch []membership) []membership {
	var kept, ids, last int32
	counted := c.rows.Count != nil
	for i := range batch {
		m := &batch[i]
		repeats := indicator(m.id == last)
		ids += 1 - repeats
		if i+1 < len(batch) {
			repeats |= indicator(m.id == batch[i+1].id)
		}
		if counted {
			repeats |= indicator(c.copies(m.member) > 1)
		}
		batch[kept], last = *m, m.id
		kept += repeats
	}
	c.ids += int(ids)
	return batch[:kept]
}

// clusterer returns a function that starts the clusters of consecutive groups in a column with their order, which
// it shares with other samples if it can. It is safe for concurrent use.
func (s *Sample) clusterer(groups []Group) func(column int) *clusters {
	if s.shared != nil && len(groups) == len(s.Groups) {
		return func(column int) *clusters {
			return &clusters{Sample: s, groups: groups, order: s.shared.orders[column], first: s.shared.first}
		}
	}
	order := s.orderer(groups)
	return func(column int) *clusters { return &clusters{Sample: s, groups: groups, order: order(column)} }
}

// findFilter looks for a dominant id, and for a panel of judges.
func (c *clusters) findFilter(column int) {
	filter, most := idFilter{column: column}, int64(dominantShare*float64(totalVotes(c.groups)))
	judges := column == tally.Voters && c.settings.Judges
	if judges || int64(c.order.largest) > most || c.rows.Count != nil || c.rows.Links != nil {
		var ids, last int32
		var votes int64 // of the last id
		for batch := range c.batches {
			for _, m := range batch {
				isNew := indicator(m.id != last)
				ids, votes, last = ids+isNew, votes*int64(1-isNew)+c.votesOf(m.member), m.id
				if votes > most {
					filter.dominant = c.rows.IDs[column][c.held[m.member]]
				}
			}
		}
		filter.panel = judges && ids > 0 && ids < PanelSize
	}
	c.filters = []idFilter{filter}
}

// findRepeats sets c.repeats and c.alone.
func (c *clusters) findRepeats() {
	c.alone = c.ballotsOf(c.groups)
	inside := map[int32]bool{}
	for batch := range c.repeated {
		if c.repeats = true; len(c.alone) == 0 {
			return
		}
		for _, m := range batch {
			if cell := c.cellOf[m.member]; cell < 0 {
				inside[^cell] = true
			}
		}
	}
	c.alone = slices.DeleteFunc(c.alone, func(ballot int32) bool { return inside[ballot] })
}

// spanOf returns where the members of an id are in a batch.
func spanOf(batch []membership, id int32) (start, end int) {
	byID := func(m membership, id int32) int { return int(m.id - id) }
	start, _ = slices.BinarySearchFunc(batch, id, byID)
	end, _ = slices.BinarySearchFunc(batch, id+1, byID)
	return start, end
}
