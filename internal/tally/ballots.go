package tally

import (
	"cmp"
	"iter"
	"slices"
	"strings"

	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/internal/message/limit"
)

// A ballot is a ranking of several models. A store keeps it as a chain of rows, which [Block.Links] marks, since its
// pairs may be a thousand times as many. A link is the vote between two neighbours on the ballot, and has the ballot's
// count, weight, tags and so on.

// Placed is a model on a ballot. The higher merit wins, and equal ones tie.
type Placed struct {
	Model int32
	Merit float64
}

// Against returns the outcome of the model's vote with another on its ballot, with that one as B.
func (p Placed) Against(other Placed) Outcome {
	var wins, loses Outcome // in this form the compiler needs no branch, which would be mispredicted half the time
	if p.Merit > other.Merit {
		wins = Tie - WinA
	}
	if p.Merit < other.Merit {
		loses = Tie - WinB
	}
	return Tie - wins - loses
}

// PairsAmong returns the number of pairs on a ballot of so many models.
func PairsAmong(models int) int64 { return int64(models) * int64(models-1) / 2 }

// CheckBallotPairs refuses too many pairs of ballots that have to be held one by one.
func CheckBallotPairs(pairs int64) error {
	if pairs <= limit.BallotPairs {
		return nil
	}
	return limit.Errorf("the ballots hold more than %s that must be kept apart, as with weights; use fewer ballots",
		message.Count(limit.BallotPairs, "pair"))
}

// AddBallot adds a ballot of two or more distinct models, which it sorts. All but its models is taken from a row of
// about.
func (s *Store) AddBallot(ballot []Placed, about *Block, row int) error {
	if err := s.addPairs(about.Votes(row), len(ballot)); err != nil {
		return err
	}
	slices.SortFunc(ballot, func(x, y Placed) int {
		if x.Merit != y.Merit {
			return cmp.Compare(y.Merit, x.Merit)
		}
		return s.byName(x, y)
	})
	links := len(ballot) - 1
	chain := &s.parts[0].block
	repeatRow(chain, about, row, links)
	for i := range links {
		chain.setPair(i, ballot[i], ballot[i+1])
	}
	chain.Links = appendLinks(nil, links)
	s.Rows.append(chain)
	return nil
}

// addPairs adds to the number of votes the pairs of some copies of a ballot, unless they would pass the limit.
func (s *Store) addPairs(copies int64, models int) error {
	if copies > (limit.Votes-s.Votes)/PairsAmong(models) {
		return ErrTooManyVotes()
	}
	s.Votes += copies * PairsAmong(models)
	return nil
}

func (s *Store) byName(x, y Placed) int {
	return strings.Compare(s.Models.Values[x.Model], s.Models.Values[y.Model])
}

// repeatRow fills a block with n single votes that copy a row, and whose pairs are left to be set.
func repeatRow(into, from *Block, row, n int) {
	about := *from
	about.A, about.B, about.Outcome, about.Score, about.Links = nil, nil, nil, nil, nil
	a, b, outcome := Sized(into.A, n), Sized(into.B, n), Sized(into.Outcome, n)
	into.Gather(slices.Repeat([]int32{int32(row)}, n), &about)
	into.A, into.B, into.Outcome = a, b, outcome
}

func (b *Block) setPair(row int, x, y Placed) {
	b.A[row], b.B[row], b.Outcome[row] = x.Model, y.Model, x.Against(y)
}

// appendLinks appends to a column of [Block.Links] the marks of one chain.
func appendLinks(column []int32, links int) []int32 {
	column = append(slices.Grow(column, links), int32(links))
	for range links - 1 {
		column = append(column, -1)
	}
	return column
}

// Alike reports whether two rows have the same count, weight, cluster, voter and tags, as those of a ballot must.
func (b *Block) Alike(i, j int) bool {
	for dimension := range b.Tags {
		if b.Tag(dimension, i) != b.Tag(dimension, j) {
			return false
		}
	}
	return b.Votes(i) == b.Votes(j) && b.WeightOf(i) == b.WeightOf(j) && b.VoterOf(i) == b.VoterOf(j) &&
		valueOr(b.Cluster, i, 0) == valueOr(b.Cluster, j, 0)
}

// IsBallot reports whether a row is the first link of a ballot.
func (r *Rows) IsBallot(row int) bool { return r.Links != nil && r.Links[row] > 0 }

// HasLongBallot reports whether some ballot has over two models, and so several pairs.
func (r *Rows) HasLongBallot() bool { return slices.Contains(r.Links, -1) }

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
	next := Placed{Model: r.A[first]}
	list = append(list, next)
	for link := first; link < first+int(r.Links[first]); link++ {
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
	if r.Links == nil {
		return rows
	}
	for _, row := range rows {
		for link := range max(r.Links[row], 1) {
			all = append(all, row+link)
		}
	}
	return all
}

// Cut yields each ballot of a store that holds only ballots, sorted by name, and a block with a vote for each of its
// pairs. Side A is the model whose name sorts first. Both are reused for the next ballot.
func (s *Store) Cut() iter.Seq2[[]Placed, *Block] {
	return func(yield func([]Placed, *Block) bool) {
		var ballot []Placed
		var pairs Block
		for _, first := range s.Rows.Held() {
			ballot = s.Rows.Ballot(ballot[:0], int(first))
			slices.SortFunc(ballot, s.byName)
			repeatRow(&pairs, &s.Rows.Block, int(first), int(PairsAmong(len(ballot))))
			pair := 0
			for i, x := range ballot {
				for _, y := range ballot[i+1:] {
					pairs.setPair(pair, x, y)
					pair++
				}
			}
			if !yield(ballot, &pairs) {
				return
			}
		}
	}
}
