package tally

import (
	"slices"

	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/internal/message/limit"
)

// Beside returns a store that holds the ballots and the votes of another, and is only to be read. The ballots stay
// chains, which [Rows.Links] marks, since their pairs may be a thousand times as many.
func (b *Ballots) Beside(votes *Store) (*Store, error) {
	s := b.links.Clone()
	s.Votes = b.votes
	if err := s.Merge(votes); err != nil {
		return nil, err
	}
	for _, size := range b.sizes {
		s.Rows.Links = append(s.Rows.Links, size-1)
		s.Rows.Links = append(s.Rows.Links, slices.Repeat([]int32{-1}, int(size-2))...)
	}
	s.Rows.Links = extend(s.Rows.Links, len(s.Rows.A))
	return s, nil
}

// IsBallot reports whether a row is the first link of a ballot.
func (r *Rows) IsBallot(row int) bool { return r.Links != nil && r.Links[row] > 0 }

// Total returns the votes that a row stands for. The first link of a ballot stands for all its pairs, and the
// others for none.
func (r *Rows) Total(row int) int64 {
	if r.Links == nil || r.Links[row] == 0 {
		return r.Votes(row)
	}
	return r.Votes(row) * PairsAmong(int(r.Links[row])+1)
}

// Ballot appends to list the models of the ballot that starts at a row, best first.
func (r *Rows) Ballot(list []Placed, first int) []Placed {
	return r.chain(list, first, int(r.Links[first]))
}

func (r *Rows) chain(list []Placed, first, links int) []Placed {
	next := Placed{Model: r.A[first]}
	list = append(list, next)
	for link := first; link < first+links; link++ {
		next.Model = r.B[link]
		if r.Outcome[link] != Tie {
			next.Merit--
		}
		list = append(list, next)
	}
	return list
}

// withLinks returns some rows, with the rest of its chain after each ballot.
func (r *Rows) withLinks(rows []int32) (all []int32) {
	for _, row := range rows {
		for link := range max(r.Links[row], 1) {
			all = append(all, row+link)
		}
	}
	return all
}

// CheckBallotPairs refuses too many pairs of ballots that have to be held one by one.
func CheckBallotPairs(pairs int64) error {
	if pairs <= limit.BallotPairs {
		return nil
	}
	return limit.Errorf("the ballots hold more than %s that must be kept apart, as with weights; use fewer ballots",
		message.Count(limit.BallotPairs, "pair"))
}
