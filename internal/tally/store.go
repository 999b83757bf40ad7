// Package tally holds counted votes in memory that follows the pairs, not the rows.
//
// Votes arrive in a [Block], with ids in place of the names that a [Vocabulary] holds, and go into a [Store].
// A dimension is a way to slice votes, such as language, and a [Value] is one slice of it, such as Go.
// A vote's [Tag] in a dimension is the value of each of its sides.
//
// A plain vote has nothing to it but an outcome. It adds 1 to its cell, which is a pair with an outcome:
// once overall, and once under its tag in each dimension. Only a vote with more to it, such as a weight,
// a prompt, a voter or controls, is kept as a row, in compact columns. A ballot is a chain of rows.
// [Saved] is a store's form in a file.
//
// Votes may come with a period, such as their week. Either all that a store is given do, or none.
package tally

import (
	"slices"

	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/internal/message/limit"
)

// Store holds votes. It is not safe for concurrent use unless it is only read.
type Store struct {
	*Vocabulary
	// Rows holds the votes that are not plain, in their order of arrival.
	Rows  Rows
	Votes int64 // with each pair of a ballot

	allRows bool // no vote is plain
	pairs   pairIndex
	overall []int64     // by cell: 4 × pair + outcome
	tags    [][]counter // by dimension and tag; that of NoTag stays empty
	periods periodCounts

	cells []int32 // scratch space
	parts [2]struct {
		rows  []int32
		block Block
	}
}

// The values of the argument allRows of [New].
const (
	KeepAllRows    = true
	FoldIntoCounts = false
)

// New returns an empty store of votes named by vocabulary. With allRows it keeps every vote as a row.
func New(vocabulary *Vocabulary, allRows bool) *Store {
	tags := make([][]counter, len(vocabulary.Tags))
	return &Store{Vocabulary: vocabulary, allRows: allRows, tags: tags, periods: periodCounts{}}
}

// ErrTooManyVotes reports the limit on votes.
func ErrTooManyVotes() error {
	return limit.Errorf("more than %s in all; check the count column", message.Count(int64(limit.Votes), "vote"))
}

// Add adds a block of votes, or none of them.
func (s *Store) Add(block *Block) error {
	total := s.Votes + int64(len(block.A)-len(block.Count))
	for _, count := range block.Count {
		total = min(total+count, limit.Votes+1) // which cannot overflow
	}
	if total > limit.Votes {
		return ErrTooManyVotes()
	}
	s.Votes = total

	switch {
	case s.allRows:
		s.Rows.append(block)
	case block.Weight == nil && block.Score == nil && block.Voter == nil && !block.HasIDs():
		s.count(block)
	default:
		s.split(block)
	}
	return nil
}

// split counts the plain votes of a block, and keeps the others as rows.
func (s *Store) split(block *Block) {
	plain, other := &s.parts[0], &s.parts[1]
	plain.rows, other.rows = plain.rows[:0], other.rows[:0]
	for row := range block.A {
		if isPlain(block, row) {
			plain.rows = append(plain.rows, int32(row))
		} else {
			other.rows = append(other.rows, int32(row))
		}
	}
	if len(plain.rows) == 0 {
		s.Rows.append(block)
		return
	}
	plain.block.Gather(plain.rows, block)
	s.count(&plain.block)
	other.block.Gather(other.rows, block)
	s.Rows.append(&other.block)
}

func isPlain(block *Block, row int) bool {
	return block.Outcome[row] != Scored && block.WeightOf(row) == 1 && block.VoterOf(row) == NoVoter &&
		block.ID(Prompts, row) == NoID && block.ID(Voters, row) == NoID
}

// count goes column by column, so that the processor can overlap the cache misses of many rows.
func (s *Store) count(block *Block) {
	s.cells = Sized(s.cells, len(block.A))
	cells := s.cells
	s.pairs.setIDs(cells, block.A, block.B)
	for row, outcome := range block.Outcome[:len(cells)] {
		cells[row] = cellOf(cells[row], outcome)
	}
	s.grow()
	s.countPeriods(block, cells)

	if block.Count == nil {
		for _, c := range cells {
			s.overall[c]++
		}
	} else {
		for row, c := range cells {
			s.overall[c] += block.Count[row]
		}
	}
	for dimension, tags := range block.Tags {
		counters := s.tags[dimension]
		for row := 0; row < len(tags); row++ {
			if block.Count == nil {
				row += countNear(counters, tags[row:], cells[row:])
			}
			if row < len(tags) && tags[row] != NoTag {
				counters[tags[row]].add(cells[row], block.Votes(row), len(s.overall))
			}
		}
	}
}

func cellOf(pair int32, outcome Outcome) int32 { return 4*pair + int32(outcome-WinA) }

// grow makes room for the pairs and tags that have ids.
func (s *Store) grow() {
	s.overall = extend(s.overall, 4*len(s.pairs.all.Values))
	for dimension := range s.tags {
		s.tags[dimension] = extend(s.tags[dimension], len(s.Tags[dimension].Values))
	}
}

// extend pads s with zeros to at least length.
func extend[T any](s []T, length int) []T {
	return append(reserve(s, length), make([]T, max(length-len(s), 0))...)
}

// reserve returns s with room for length. It doubles where append would add a quarter, and so copy
// everything five times.
func reserve[T any](s []T, length int) []T {
	if length <= cap(s) {
		return s
	}
	return append(make([]T, 0, max(length, 2*len(s))), s...)
}

// Clone returns an independent copy.
func (s *Store) Clone() *Store {
	clone := New(s.Vocabulary.Clone(), s.allRows)
	clone.Votes, clone.pairs, clone.overall = s.Votes, s.pairs.clone(), slices.Clone(s.overall)
	clone.periods = s.periods.clone()
	clone.Rows.append(&s.Rows.Block)
	for dimension, counters := range s.tags {
		for _, counter := range counters {
			clone.tags[dimension] = append(clone.tags[dimension], counter.clone())
		}
	}
	return clone
}

// VotedModels returns the names of the models that are in some vote, sorted.
func (s *Store) VotedModels() []string {
	names, _ := keep(s.Models.Values, s.voted())
	slices.Sort(names)
	return names
}

// voted says of each model whether it is in some vote.
func (s *Store) voted() []bool {
	voted := make([]bool, len(s.Models.Values))
	for c := range s.Counts(Overall, 0) {
		voted[c.A], voted[c.B] = true, true
	}
	for row, a := range s.Rows.A {
		if s.Rows.Votes(row) > 0 {
			voted[a], voted[s.Rows.B[row]] = true, true
		}
	}
	return voted
}

// keep returns the values that are in use, and for each old id of those its place among them.
func keep[T any](values []T, used []bool) (kept []T, ids []int32) {
	ids = make([]int32, len(values))
	for id, value := range values {
		if used[id] {
			ids[id] = int32(len(kept))
			kept = append(kept, value)
		}
	}
	return kept, ids
}
