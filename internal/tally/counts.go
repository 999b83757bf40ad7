package tally

import (
	"iter"
	"slices"
)

// Overall stands for no dimension in [Store.Counts].
const Overall = -1

// Count is a number of equal plain votes.
type Count struct {
	A, B    int32
	Outcome Outcome
	Votes   int64
}

// countIn returns the pair and the outcome of a cell, with a number of votes.
func (s *Store) countIn(cell int32, votes int64) Count {
	pair := s.pairs.all.Values[cell>>2]
	return Count{pair[0], pair[1], WinA + Outcome(cell&3), votes}
}

// Counts yields the plain votes of one tag of a dimension, or all of them, in no particular order.
func (s *Store) Counts(dimension int, tag int32) iter.Seq[Count] {
	if dimension == Overall {
		return s.countsByCell(s.overall)
	}
	return s.countsOf(s.counter(dimension, tag))
}

func (s *Store) countsByCell(votes []int64) iter.Seq[Count] {
	return func(yield func(Count) bool) {
		for c, n := range votes {
			if n != 0 && !yield(s.countIn(int32(c), n)) {
				return
			}
		}
	}
}

func (s *Store) countsOf(votes *counter) iter.Seq[Count] {
	return func(yield func(Count) bool) {
		for c, n := range votes.all() {
			if !yield(s.countIn(c, n)) {
				return
			}
		}
	}
}

// MaxCounts returns a bound on how many counts [Store.Counts] yields.
func (s *Store) MaxCounts(dimension int, tag int32) int {
	if dimension == Overall {
		return nonzero(s.overall)
	}
	c := s.counter(dimension, tag)
	return nonzero(c.near) + len(c.rest)
}

func nonzero[T uint16 | int64](counts []T) (n int) {
	for _, count := range counts {
		if count != 0 {
			n++
		}
	}
	return n
}

func (s *Store) counter(dimension int, tag int32) *counter {
	if int(tag) < len(s.tags[dimension]) {
		return &s.tags[dimension][tag]
	}
	return &counter{}
}

// Untagged yields the plain votes that have no value in a dimension.
func (s *Store) Untagged(dimension int) iter.Seq[Count] {
	rest := slices.Clone(s.overall)
	for _, counter := range s.tags[dimension] {
		for c, n := range counter.all() {
			rest[c] -= n
		}
	}
	return s.countsByCell(rest)
}
