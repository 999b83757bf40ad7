package tally

import (
	"cmp"
	"context"
	"fmt"
	"hash/fnv"
	"iter"
	"slices"
	"strings"

	"github.com/btrank/btrank/internal/cell"
	"github.com/btrank/btrank/internal/message/limit"
)

// Ballots holds rankings of several models, in memory that follows their models and not their pairs.
//
// A ballot is kept as a chain of links. A link is the vote between two neighbours on the ballot, and has the
// ballot's count, weight, tags and so on. Nil Ballots are empty, and may be read, cloned and saved.
type Ballots struct {
	links *Store
	sizes []int32 // the models on each ballot, which has one link less
	votes int64
}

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

// NewBallots returns no ballots, whose ids are those of vocabulary.
func NewBallots(vocabulary *Vocabulary) *Ballots { return &Ballots{links: New(vocabulary, true)} }

// Vocabulary names the ids of the ballots.
func (b *Ballots) Vocabulary() *Vocabulary { return b.links.Vocabulary }

// Votes returns the number of pairs on all the ballots.
func (b *Ballots) Votes() int64 {
	if b == nil {
		return 0
	}
	return b.votes
}

// PairsAmong returns the number of pairs on a ballot of so many models.
func PairsAmong(models int) int64 { return int64(models) * int64(models-1) / 2 }

// Add adds a ballot of two or more distinct models, which it sorts. All but its models is taken from a row of about.
func (b *Ballots) Add(ballot []Placed, about *Block, row int) error {
	if about.Votes(row) > (limit.Votes-b.votes)/PairsAmong(len(ballot)) {
		return ErrTooManyVotes()
	}
	names := b.links.Models.Values
	slices.SortFunc(ballot, func(x, y Placed) int {
		if x.Merit != y.Merit {
			return cmp.Compare(y.Merit, x.Merit)
		}
		return strings.Compare(names[x.Model], names[y.Model])
	})
	chain := &b.links.parts[0].block
	repeatRow(chain, about, row, len(ballot)-1)
	for i, above := range ballot[:len(ballot)-1] {
		below := ballot[i+1]
		chain.A[i], chain.B[i], chain.Outcome[i] = above.Model, below.Model, WinA
		if above.Merit == below.Merit {
			chain.Outcome[i] = Tie
		}
	}
	b.sizes = append(b.sizes, int32(len(ballot)))
	b.votes += about.Votes(row) * PairsAmong(len(ballot))
	return b.links.Add(chain)
}

// repeatRow fills a block with n copies of a row, whose models and outcomes are left to be set.
func repeatRow(into, from *Block, row, n int) {
	about := *from
	about.A, about.B, about.Outcome, about.Score = nil, nil, nil, nil
	a, b, outcome := Sized(into.A, n), Sized(into.B, n), Sized(into.Outcome, n)
	into.Gather(slices.Repeat([]int32{int32(row)}, n), &about)
	into.A, into.B, into.Outcome = a, b, outcome
}

// chains yields the first link and the size of each ballot that has not been taken back.
func (b *Ballots) chains() iter.Seq2[int, int] {
	return func(yield func(first, size int) bool) {
		first := 0
		for _, size := range b.sizes {
			if b.links.Rows.Votes(first) > 0 && !yield(first, int(size)) {
				return
			}
			first += int(size) - 1
		}
	}
}

// Clone returns an independent copy.
func (b *Ballots) Clone() *Ballots {
	if b == nil {
		return nil
	}
	return &Ballots{b.links.Clone(), slices.Clone(b.sizes), b.votes}
}

// Merge adds other ballots with the same dimensions, or else changes nothing.
func (b *Ballots) Merge(other *Ballots) error {
	if b.votes+other.votes > limit.Votes {
		return ErrTooManyVotes()
	}
	if err := b.links.Merge(other.links); err != nil {
		return err
	}
	b.sizes, b.votes = append(b.sizes, other.sizes...), b.votes+other.votes
	return nil
}

// RemoveVoters takes back the ballots of some voters, and returns how many those were.
func (b *Ballots) RemoveVoters(names []string) (ballots int64) {
	if b == nil {
		return 0
	}
	before := b.recount()
	b.links.RemoveVoters(names)
	return before - b.recount()
}

// recount sets the number of votes, and returns that of the ballots.
func (b *Ballots) recount() (ballots int64) {
	b.votes = 0
	for first, size := range b.chains() {
		ballots += b.links.Rows.Votes(first)
		b.votes += b.links.Rows.Votes(first) * PairsAmong(size)
	}
	return ballots
}

// Regroup is [Store.Regroup] for ballots.
func (b *Ballots) Regroup(every cell.Period) {
	if b != nil {
		b.links.Regroup(every)
	}
}

// DropBefore is [Store.DropBefore] for ballots. It returns how many it has dropped.
func (b *Ballots) DropBefore(day cell.Day) (dropped int64) {
	if b == nil {
		return 0
	}
	var sizes []int32
	for first, size := range b.chains() {
		if period := b.links.Rows.PeriodOf(first); period == cell.NoDay || period >= day {
			sizes = append(sizes, int32(size))
		} else {
			dropped += b.links.Rows.Votes(first)
			b.votes -= b.links.Rows.Votes(first) * PairsAmong(size)
		}
	}
	b.links.DropBefore(day)
	b.sizes = sizes
	return dropped
}

// Cut hands a vote for each pair of each ballot to sink. Side A is the model whose name sorts first.
//
// If clusters is not nil, each ballot becomes a cluster of its own there, and one with a count that many.
// A cluster is named after what its ballot says, so that the order of the ballots does not matter.
func (b *Ballots) Cut(ctx context.Context, clusters *Interner[string], sink Sink) error {
	if err := CheckBallotPairs(b.votes); err != nil && clusters != nil {
		return err
	}
	var ballot []Placed
	var pairs Block
	copies := map[uint64]int{}
	for first, size := range b.chains() {
		ballot = b.links.Rows.chain(ballot[:0], first, size-1)
		b.fillPairs(&pairs, ballot, first)
		if clusters == nil {
			if err := cmp.Or(ctx.Err(), sink(&pairs)); err != nil {
				return err
			}
			continue
		}
		hash := b.hash(ballot, first)
		pairs.Count, pairs.Cluster = nil, Sized(pairs.Cluster, len(pairs.A))
		for range b.links.Rows.Votes(first) {
			copies[hash]++
			id := clusters.ID(fmt.Sprintf("ballot %x %d", hash, copies[hash]))
			for i := range pairs.Cluster {
				pairs.Cluster[i] = id
			}
			if err := cmp.Or(ctx.Err(), sink(&pairs)); err != nil {
				return err
			}
		}
	}
	return nil
}

func (b *Ballots) fillPairs(pairs *Block, ballot []Placed, first int) {
	repeatRow(pairs, &b.links.Rows.Block, first, int(PairsAmong(len(ballot))))
	names := b.links.Models.Values
	slices.SortFunc(ballot, func(x, y Placed) int { return strings.Compare(names[x.Model], names[y.Model]) })
	pair := 0
	for i, x := range ballot {
		for _, y := range ballot[i+1:] {
			pairs.A[pair], pairs.B[pair] = x.Model, y.Model
			pairs.Outcome[pair] = x.Against(y)
			pair++
		}
	}
}

// hash is the same for ballots that say the same, however their names are numbered.
func (b *Ballots) hash(ballot []Placed, first int) uint64 {
	links := b.links
	var text []byte
	for _, placed := range ballot {
		text = fmt.Appendln(text, links.Models.Values[placed.Model], placed.Merit)
	}
	for dimension, tags := range links.Tags {
		text = fmt.Appendln(text, tags.Values[links.Rows.Tag(dimension, first)].A)
	}
	voter := links.Voters.Name(links.Rows.VoterOf(first))
	text = fmt.Appendln(text, voter, links.Rows.WeightOf(first), int64(links.Rows.PeriodOf(first)))
	if links.Rows.HasIDs() {
		text = fmt.Appendln(text, links.Rows.ID(Prompts, first), links.Rows.ID(Voters, first))
	}
	hash := fnv.New64a()
	hash.Write(text)
	return hash.Sum64()
}
