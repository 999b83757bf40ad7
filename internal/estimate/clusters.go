package estimate

import (
	"cmp"
	"slices"

	"github.com/btrank/btrank/internal/tally"
)

const (
	// An id with over this share of the votes describes the board, and is no sample of anything.
	dominantShare = 0.9
	// PanelSize is how many judges it takes for them to be a sample, and not a chosen panel.
	PanelSize = 10
)

// idFilter says which ids of one column count as missing.
type idFilter struct {
	column   int
	dominant uint64 // or [tally.NoID]
	panel    bool   // all of them
}

func (f idFilter) keeps(id uint64) bool { return id != tally.NoID && id != f.dominant && !f.panel }

// idFilter looks for a dominant id by Boyer and Moore's majority vote, and for a panel of judges.
func (s *Sample) idFilter(column int, members []member, votes int64) idFilter {
	filter, ids := idFilter{column: column}, s.rows.IDs[column]
	if ids == nil {
		return filter
	}
	var candidate uint64
	var lead int64
	var first []uint64
	for _, m := range members {
		id, n := ids[m.row], s.votesOf(m)
		switch {
		case id == candidate:
			lead += n
		case n > lead:
			candidate, lead = id, n-lead
		default:
			lead -= n
		}
		if len(first) < PanelSize && id != tally.NoID && !slices.Contains(first, id) {
			first = append(first, id)
		}
	}
	filter.panel = column == tally.Voters && s.settings.Judges && len(first) > 0 && len(first) < PanelSize
	if candidate != tally.NoID && lead > votes/2 { // which a dominant id's lead is
		var own int64
		for _, m := range members {
			if ids[m.row] == candidate {
				own += s.votesOf(m)
			}
		}
		if float64(own) > dominantShare*float64(votes) {
			filter.dominant = candidate
		}
	}
	return filter
}

// clustered is a member with its id in one column.
type clustered struct {
	id uint64
	member
}

// clusters is the clusters of one column, in an order that depends on the votes alone.
type clusters struct {
	// members is sorted by id and then by cell. It lacks each id that has a single vote, or a single ballot.
	members []clustered
	// ballots lists, in order, those that are not among the members. Each is a cluster of its own.
	ballots []member
	ids     int // how many different ones there are, those that members lacks included
}

func (s *Sample) clusters(filter idFilter, members []member) clusters {
	var sorted []clustered
	if ids := s.rows.IDs[filter.column]; ids != nil && !filter.panel {
		sorted = sortByID(members, ids, filter)
	}
	return s.repeated(sorted, members)
}

// crossed returns the clusters of the votes that share a voter as well as a prompt.
func (s *Sample) crossed(prompts clusters, voters idFilter, members []member) clusters {
	var sorted, byVoter []clustered
	for run := range runs(prompts.members) {
		byVoter = byVoter[:0]
		for _, m := range run {
			if id := s.rows.ID(tally.Voters, int(m.row)); voters.keeps(id) {
				byVoter = append(byVoter, clustered{id, m.member})
			}
		}
		slices.SortFunc(byVoter, compareClustered)
		for both := range runs(byVoter) {
			id := uint64(len(sorted))
			for i := 0; i < len(both) && s.isRepeated(both); i++ {
				sorted = append(sorted, clustered{id, both[i].member})
			}
		}
	}
	return s.repeated(sorted, members)
}

func (s *Sample) isRepeated(run []clustered) bool {
	return len(run) > 1 || s.rows.Votes(int(run[0].row)) > 1
}

// repeated keeps the ids that repeat, in place, and finds the ballots that this leaves out.
func (s *Sample) repeated(sorted []clustered, members []member) clusters {
	c := clusters{members: sorted[:0]}
	for run := range runs(sorted) {
		c.ids++
		if s.isRepeated(run) {
			c.members = append(c.members, run...)
		}
	}
	if len(s.ballots) == 0 {
		return c
	}
	inside := map[int32]bool{}
	for _, m := range c.members {
		if m.isBallot() {
			inside[m.cell] = true
		}
	}
	for _, m := range members {
		if m.isBallot() && !inside[m.cell] {
			c.ballots = append(c.ballots, m)
		}
	}
	slices.SortFunc(c.ballots, func(x, y member) int { return int(y.cell - x.cell) })
	return c
}

// runs yields the members of each id in turn.
func runs(sorted []clustered) func(yield func([]clustered) bool) {
	return func(yield func([]clustered) bool) {
		for start, end := 0, 0; start < len(sorted); start = end {
			for end < len(sorted) && sorted[end].id == sorted[start].id {
				end++
			}
			if !yield(sorted[start:end]) {
				return
			}
		}
	}
}

func compareClustered(x, y clustered) int {
	if x.id != y.id {
		return cmp.Compare(x.id, y.id)
	}
	return cmp.Compare(x.cell, y.cell)
}
