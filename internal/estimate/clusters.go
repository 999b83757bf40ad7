package estimate

import (
	"iter"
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

// idFilter looks for a dominant id, and for a panel of judges, among the sorted members of some votes.
func (s *Sample) idFilter(column int, sorted []clustered, votes int64) idFilter {
	filter, ids := idFilter{column: column}, 0
	for run := range runs(sorted) {
		ids++
		if float64(s.votesIn(run)) > dominantShare*float64(votes) {
			filter.dominant = run[0].id
		}
	}
	filter.panel = column == tally.Voters && s.settings.Judges && ids > 0 && ids < PanelSize
	return filter
}

func (s *Sample) votesIn(run []clustered) (votes int64) {
	if s.rows.Count == nil && s.rows.Links == nil {
		return int64(len(run))
	}
	for _, m := range run {
		votes += s.rows.Total(int(m.row))
	}
	return votes
}

// clustered is a member with its id in one column.
type clustered struct {
	id uint64
	member
}

// clusters is the clusters of one column, in an order that depends on the votes alone.
type clusters struct {
	filter idFilter
	// members is sorted by id and then by cell. It lacks each id that has a single vote, or a single ballot.
	members []clustered
	// ballots lists, in order, those that are not among the members. Each is a cluster of its own.
	ballots []member
	ids     int // how many different ones there are, those that members lacks included
}

// clustersOf returns the clusters that the members of some votes have in a column.
func (s *Sample) clustersOf(column int, members []member, votes int64) clusters {
	sorted := sortByID(members, s.rows.IDs[column])
	return s.repeated(s.idFilter(column, sorted, votes), sorted, members)
}

// crossed returns the clusters of the votes that share a voter as well as a prompt.
func (s *Sample) crossed(prompts clusters, voters idFilter, members []member) clusters {
	var both []clustered
	if ids := s.rows.IDs[tally.Voters]; ids != nil && !voters.panel {
		var byVoter []clustered
		for rest := prompts.members; len(rest) > 0; rest = rest[len(byVoter):] {
			// Many prompts' voters are looked up together, so that the processor overlaps the cache misses.
			end := min(len(rest), 512)
			for end < len(rest) && rest[end].id == rest[end-1].id {
				end++
			}
			byVoter = byVoter[:0]
			for _, m := range rest[:end] {
				byVoter = append(byVoter, clustered{ids[m.row], m.member})
			}
			start := 0
			for run := range runs(rest[:end]) {
				both = s.appendRepeated(both, byVoter[start:][:len(run)], voters)
				start += len(run)
			}
		}
	}
	return s.repeated(idFilter{}, both, members)
}

// appendRepeated appends the voters who repeat on one prompt, each under an id of its own.
func (s *Sample) appendRepeated(both, byVoter []clustered, voters idFilter) []clustered {
	sortNearlySorted(byVoter)
	for run := range runs(byVoter) {
		if s.isRepeated(run) && voters.keeps(run[0].id) {
			id := uint64(len(both) + 1)
			for _, m := range run {
				both = append(both, clustered{id, m.member})
			}
		}
	}
	return both
}

func (s *Sample) isRepeated(run []clustered) bool {
	return len(run) > 1 || s.rows.Votes(int(run[0].row)) > 1
}

// repeated keeps the ids that repeat, in place, and finds the ballots that this leaves out.
func (s *Sample) repeated(filter idFilter, sorted []clustered, members []member) clusters {
	c := clusters{filter: filter, members: sorted[:0]}
	for run := range runs(sorted) {
		if !filter.keeps(run[0].id) {
			continue
		}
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
func runs(sorted []clustered) iter.Seq[[]clustered] {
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
