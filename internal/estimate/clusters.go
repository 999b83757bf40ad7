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
	order   idOrder
	first   int32      // the order's number for the sample's member 0. It may list others, before and after.
	filters []idFilter // one, or two where the ids are those of both columns

	ids     int  // how many different ones there are
	repeats bool // some id has several votes or ballots
	// alone lists, by their index, the ballots that share their id with no other. Each is a cluster of its own.
	alone []int32
}

// membership is a member with the number of its id.
type membership struct{ id, member int32 }

// batches yields the sample's members, in order, and all those of an id together.
func (c *clusters) batches(yield func([]membership) bool) {
	var batch []membership
	var id int32
	for rest := c.order; len(rest) > 0; rest = rest[len(batch):] {
		end := min(len(rest), batchSize)
		for end < len(rest) && rest[end] >= 0 {
			end++
		}
		batch = tally.Sized(batch, end)
		var kept int
		if kept, id = rest[:end].choose(batch, id, c.first, c.first+int32(len(c.held))); kept > 0 && !yield(batch[:kept]) {
			return
		}
	}
}

// choose fills a batch with the members from first up to end, renumbered from 0, and returns how many those are.
// The ids are numbered on from lastID.
func (o idOrder) choose(batch []membership, lastID, first, end int32) (kept int, id int32) {
	id = lastID
	for _, entry := range o {
		sign := entry >> 31
		id -= sign
		member := (entry ^ sign) - first
		batch[kept] = membership{id, member}
		kept += int(indicator(uint32(member) < uint32(end-first)))
	}
	return kept, id
}

// repeated is batches without the ids that count as missing, or that have a single vote or ballot.
func (c *clusters) repeated(yield func([]membership) bool) {
	for batch := range c.batches {
		var kept, last int32
		for i, m := range batch {
			repeats := indicator(m.id == last) | indicator(c.copies(m.member) > 1)
			if i+1 < len(batch) {
				repeats |= indicator(m.id == batch[i+1].id)
			}
			batch[kept], last = m, m.id
			kept += repeats
		}
		batch = batch[:kept]
		for _, f := range c.filters {
			if f.panel {
				return
			}
			if ids := c.rows.IDs[f.column]; f.dominant != tally.NoID {
				batch = slices.DeleteFunc(batch, func(m membership) bool { return ids[c.held[m.member]] == f.dominant })
			}
		}
		if len(batch) > 0 && !yield(batch) {
			return
		}
	}
}

// clustersOf returns the clusters that some consecutive groups have in a column.
func (s *Sample) clustersOf(column int, groups []Group) *clusters {
	c := s.ordered(column, groups)
	c.findFilter(column, totalVotes(groups))
	c.findRepeats(groups)
	return c
}

// ordered starts the clusters of a column with their order, which it shares with other samples if it can.
func (s *Sample) ordered(column int, groups []Group) *clusters {
	if s.shared != nil && len(groups) == len(s.Groups) {
		return &clusters{Sample: s, order: s.shared.orders[column], first: s.shared.first}
	}
	return &clusters{Sample: s, order: s.orderByID(column, s.membersOf(groups))}
}

// findFilter counts the ids, and looks for a dominant one and for a panel of judges.
func (c *clusters) findFilter(column int, total int64) {
	filter, most := idFilter{column: column}, int64(dominantShare*float64(total))
	for batch := range c.batches {
		var ids, last int32
		var votes int64 // of the last id
		for _, m := range batch {
			isNew := indicator(m.id != last)
			ids, last = ids+isNew, m.id
			if votes = votes*int64(1-isNew) + c.votesOf(m.member); votes > most {
				filter.dominant = c.rows.IDs[column][c.held[m.member]]
			}
		}
		c.ids += int(ids)
	}
	filter.panel = column == tally.Voters && c.settings.Judges && c.ids > 0 && c.ids < PanelSize
	if filter.panel {
		c.ids = 0
	} else if filter.dominant != tally.NoID {
		c.ids--
	}
	c.filters = []idFilter{filter}
}

// findRepeats sets c.repeats and c.alone.
func (c *clusters) findRepeats(groups []Group) {
	c.alone = c.ballotsOf(groups)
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

// crossed returns the clusters of the votes that share a voter as well as a prompt.
func crossed(prompts, voters *clusters, groups []Group) *clusters {
	both := &clusters{Sample: prompts.Sample, filters: slices.Concat(prompts.filters, voters.filters)}
	if s := prompts.Sample; s.shared != nil && len(groups) == len(s.Groups) {
		both.order, both.first = s.shared.orders[bothColumns], s.shared.first
	} else if !voters.filters[0].panel {
		both.order = prompts.orderByVoter()
	}
	both.findRepeats(groups)
	return both
}

// orderByVoter takes the clusters of the prompts, and lists the members of each in which a voter may repeat, by voter.
func (c *clusters) orderByVoter() (order idOrder) {
	ids := c.rows.IDs[tally.Voters]
	if ids == nil {
		return nil
	}
	var byVoter []clustered
	var lastPrompt [batchSize]int32 // by a few bits of a voter's id
	for batch := range c.repeated {
		byVoter = tally.Sized(byVoter, len(batch))
		for i, m := range batch {
			byVoter[i].value = ranked{m.member, uint32(c.held[m.member])}
		}
		for i := range byVoter {
			byVoter[i].key = ids[byVoter[i].value.rank]
		}
		for i := 0; i < len(batch); i++ {
			prompt, seen := batch[i].id, &lastPrompt[byVoter[i].key%batchSize]
			if *seen == prompt || c.copies(batch[i].member) > 1 {
				start, end := spanOf(batch, prompt)
				known := slices.DeleteFunc(byVoter[start:end], func(m clustered) bool { return m.key == tally.NoID })
				sortNearlySorted(known)
				order, i = order.add(known), end-1
			}
			*seen = prompt
		}
	}
	return order
}

// spanOf returns where the members of an id are in a batch.
func spanOf(batch []membership, id int32) (start, end int) {
	byID := func(m membership, id int32) int { return int(m.id - id) }
	start, _ = slices.BinarySearchFunc(batch, id, byID)
	end, _ = slices.BinarySearchFunc(batch, id+1, byID)
	return start, end
}
