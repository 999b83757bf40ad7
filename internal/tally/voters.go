package tally

import (
	"iter"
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

// CheckVoters refuses a number of distinct voters if the new ones among them would pass the limit.
func (v *Vocabulary) CheckVoters(n int, voters iter.Seq[string]) error {
	total := v.Voters.Len() - 1 // the first is nobody
	if total+n <= limit.Voters {
		return nil
	}
	for name := range voters {
		if _, known := v.Voters.Lookup(name); !known {
			if total++; total > limit.Voters {
				return ErrTooManyVoters()
			}
		}
	}
	return nil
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
// A ballot counts as one vote in one row.
func (s *Store) RemoveVoters(names []string) (votes, rows int64) {
	removed := make([]bool, s.Voters.Len())
	for _, name := range names {
		if id, ok := s.Voters.Lookup(name); ok && id != NoVoter {
			removed[id] = true
		}
	}
	for row, voter := range s.Rows.Voter {
		if !removed[voter] {
			continue
		}
		if total := s.Rows.Total(row); total > 0 {
			s.Votes -= total
			votes += s.Rows.Votes(row)
			rows++
		}
		s.Rows.clear(row)
	}
	return votes, rows
}

// Capper weighs down the voters who vote most. It is scratch space, so that many small boards need no more than
// one count for each voter of the store.
type Capper struct {
	cast  []int64
	index []int32
}

// Caps returns what multiplies the weight of each of some rows, if no voter is to count for more than limit of their
// votes: the different factors, and the index among them of each row's.
func (c *Capper) Caps(r *Rows, rows []int32, limit int64) (factors []float64, indexes []int32) {
	indexes = gather(nil, r.Voter, rows) // the voters, at first
	c.cast = extend(c.cast, int(slices.Max(append(indexes, NoVoter)))+1)
	var heavy []int32
	for i, voter := range indexes {
		before := c.cast[voter]
		c.cast[voter] += r.Total(int(rows[i]))
		if before <= limit && c.cast[voter] > limit && voter != NoVoter {
			heavy = append(heavy, voter)
		}
	}
	var distinct Interner[float64]
	distinct.ID(1)
	c.index = extend(c.index, len(c.cast))
	for _, voter := range heavy {
		c.index[voter] = distinct.ID(float64(limit) / float64(c.cast[voter]))
	}
	for i, voter := range indexes {
		indexes[i], c.cast[voter] = c.index[voter], 0
	}
	for _, voter := range heavy {
		c.index[voter] = 0
	}
	return distinct.Values, indexes
}

// Capped returns the same rows, weighted by the [Capper.Caps] that they have all together. A limit of 0 is no cap.
func (r *Rows) Capped(limit int64) *Rows {
	if limit == 0 || len(r.Voter) == 0 {
		return r
	}
	capped, held := *r, r.Held()
	capped.Weight = make([]float64, len(r.A))
	factors, indexes := new(Capper).Caps(r, held, limit)
	for i, row := range held {
		capped.Weight[row] = factors[indexes[i]] * r.WeightOf(int(row))
	}
	return &capped
}
