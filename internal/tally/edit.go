package tally

import (
	"slices"

	"github.com/btrank/btrank/internal/lists"
	"github.com/btrank/btrank/internal/message/limit"
)

// Remove takes back the one vote of a block, as many times as its count says.
// If the store does not hold that many, it changes nothing.
func (s *Store) Remove(vote *Block) (removed bool) {
	if s.allRows || !isPlain(vote, 0) {
		removed = s.Rows.remove(vote)
	} else {
		removed = s.uncount(vote)
	}
	if removed {
		s.Votes -= vote.Votes(0)
	}
	return removed
}

func (s *Store) uncount(vote *Block) bool {
	pair, ok := s.pairs.lookup(vote.A[0], vote.B[0])
	if !ok {
		return false
	}
	c, n := cellOf(pair, vote.Outcome[0]), vote.Votes(0)
	held := s.overall[c]
	for dimension, counters := range s.tags {
		if tag := vote.Tag(dimension, 0); tag != NoTag {
			held = min(held, s.counter(dimension, tag).get(c))
			continue
		}
		untagged := s.overall[c]
		for _, counter := range counters {
			untagged -= counter.get(c)
		}
		held = min(held, untagged)
	}
	if held < n || !s.uncountPeriod(vote, c) {
		return false
	}
	s.overall[c] -= n
	for dimension, counters := range s.tags {
		if tag := vote.Tag(dimension, 0); tag != NoTag {
			counters[tag].add(c, -n, len(s.overall))
		}
	}
	return true
}

// Merge adds the votes of another store with the same dimensions, after its own, or else changes nothing.
func (s *Store) Merge(other *Store) error {
	if s.Votes+other.Votes > limit.Votes {
		return ErrTooManyVotes()
	}
	sharesVoters := s.Voters == other.Voters // as those who read one source do
	if !sharesVoters {
		if err := s.CheckVoters(other.Voters.Len(), other.Voters.All()); err != nil {
			return err
		}
	}
	if !s.Models.HasRoom(limit.Models, other.Models.Values...) {
		return ErrTooManyModels()
	}
	s.Votes += other.Votes

	models := lists.Map(other.Models.Values, s.Models.ID)
	tags := make([][]int32, len(s.Tags))
	for dimension := range tags {
		tags[dimension] = lists.Map(other.Tags[dimension].Values, s.Tags[dimension].ID)
	}
	s.mergeCounts(other, models, tags)

	first := len(s.Rows.A)
	s.Rows.append(&other.Rows.Block)
	rename(s.Rows.A, first, models)
	rename(s.Rows.B, first, models)
	if !sharesVoters {
		rename(s.Rows.Voter, first, s.Voters.IDs(slices.Collect(other.Voters.All())))
	}
	for dimension, column := range s.Rows.Tags {
		rename(column, first, tags[dimension])
	}
	return nil
}

// mergeCounts adds the plain votes of another store, given the ids that its models and tags have in this one.
func (s *Store) mergeCounts(other *Store, models []int32, tags [][]int32) {
	pairs := lists.Map(other.pairs.all.Values, func(pair [2]int32) int32 {
		return s.pairs.all.ID([2]int32{models[pair[0]], models[pair[1]]})
	})
	s.grow()
	for c, n := range other.overall {
		s.overall[4*pairs[c/4]+int32(c%4)] += n
	}
	merge := func(into, from *counter) {
		for c, n := range from.all() {
			into.add(4*pairs[c/4]+c%4, n, len(s.overall))
		}
	}
	for dimension, counters := range other.tags {
		for tag := range counters {
			merge(&s.tags[dimension][tags[dimension][tag]], &counters[tag])
		}
	}
	for key, counter := range other.periods {
		merge(s.periods.at(key.renamed(tags)), counter)
	}
}

func rename(column []int32, first int, ids []int32) {
	for row := first; row < len(column); row++ {
		column[row] = ids[column[row]]
	}
}
