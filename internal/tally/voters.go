package tally

import (
	"slices"

	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/internal/message/limit"
)

// NoVoter is the id of the empty name, which stands for a voter who is not known.
const NoVoter = 0

// VoterOf returns a row's voter.
func (b *Block) VoterOf(row int) int32 { return valueOr(b.Voter, row, NoVoter) }

// ErrTooManyVoters reports the limit on voters.
func ErrTooManyVoters() error {
	return limit.Errorf("more than %s voters; check that {Voter} names the accounts, or choose some votes with {Where}",
		message.Integer(limit.Voters))
}

// Voterless returns the number of votes that have no voter.
func (s *Store) Voterless() int64 {
	votes := s.Votes
	for row, voter := range s.Rows.Voter {
		if voter != NoVoter {
			votes -= s.Rows.Total(row)
		}
	}
	return votes
}

// RemoveVoters takes back all the votes of some voters, and returns how many those were, in how many rows.
func (s *Store) RemoveVoters(names []string) (votes, rows int64) {
	removed := make([]bool, len(s.Voters.Values))
	for _, name := range names {
		if id, ok := s.Voters.Lookup(name); ok && id != NoVoter {
			removed[id] = true
		}
	}
	for row, voter := range s.Rows.Voter {
		if removed[voter] && s.Rows.Votes(row) > 0 {
			votes += s.Rows.Votes(row)
			rows++
			s.Rows.clear(row)
		}
	}
	s.Votes -= votes
	return votes, rows
}

// Capper weighs down the voters who vote most. It is scratch space, so that many small boards need no more than
// one count for each voter of the store.
type Capper struct{ cast []int64 }

// Capped returns the same rows with weights that let no voter count for more than limit votes. 0 is no cap.
func (c *Capper) Capped(r *Rows, limit int64) *Rows {
	if limit == 0 || len(r.Voter) == 0 {
		return r
	}
	c.cast = Sized(c.cast, int(slices.Max(r.Voter))+1)
	for row, voter := range r.Voter {
		c.cast[voter] += r.Total(row)
	}
	c.cast[NoVoter] = 0
	capped := *r
	capped.Weight = make([]float64, len(r.A))
	for row, voter := range r.Voter {
		capped.Weight[row] = r.WeightOf(row) * float64(limit) / float64(max(c.cast[voter], limit))
	}
	for _, voter := range r.Voter {
		c.cast[voter] = 0
	}
	return &capped
}
