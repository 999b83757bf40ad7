package tally

import (
	"cmp"
	"context"
	"encoding/binary"
	"fmt"
	"hash/fnv"

	"github.com/zeebo/xxh3"
)

// Pairs returns, of a store that holds only ballots, their pairs as separate votes. In the columns that own names, a
// ballot that lacks an id gives its pairs one of its own, which keeps them together; one with a count of c is then c
// ballots.
//
// Such an id follows from what the ballot says, and so not from the order of the rows. It also follows from all
// the other ballots and from salt, so that equal ballots that are counted on different days stay apart.
func (s *Store) Pairs(ctx context.Context, own [2]bool, salt uint64) (*Store, error) {
	votes := New(s.Vocabulary.Clone(), FoldIntoCounts)
	if own != [2]bool{} {
		salt += s.digest()
	}
	seen := map[uint64]uint64{}
	for ballot, pairs := range s.Cut() {
		var lacking []int
		for column := range own {
			if own[column] && len(ballot) > 2 && pairs.ID(column, 0) == NoID {
				lacking = append(lacking, column)
			}
		}
		hash, copies := uint64(0), int64(1)
		if lacking != nil {
			hash, copies = s.hash(ballot, pairs, 0), pairs.Votes(0)
			pairs.Count = nil
			if err := CheckBallotPairs(copies * PairsAmong(len(ballot))); err != nil {
				return nil, err
			}
		}
		for range copies {
			seen[hash]++
			pairs.setIDs(lacking, ballotID(salt, hash, seen[hash]))
			if err := cmp.Or(ctx.Err(), CheckBallotPairs(int64(len(votes.Rows.A))), votes.Add(pairs)); err != nil {
				return nil, err
			}
		}
	}
	return votes, nil
}

// digest is the same for the same ballots, in any order.
func (s *Store) digest() (sum uint64) {
	var ballot []Placed
	for _, first := range s.Rows.Held() {
		ballot = s.Rows.Ballot(ballot[:0], int(first))
		sum += s.hash(ballot, &s.Rows.Block, int(first)) * uint64(s.Rows.Votes(int(first)))
	}
	return sum
}

// hash is the same for ballots that say the same, however their names are numbered.
func (s *Store) hash(ballot []Placed, about *Block, row int) uint64 {
	var text []byte
	for _, placed := range ballot {
		text = fmt.Appendln(text, s.Models.Values[placed.Model], placed.Merit)
	}
	for dimension, tags := range s.Tags {
		text = fmt.Appendln(text, tags.Values[about.Tag(dimension, row)].A)
	}
	text = fmt.Appendln(text, s.Voters.Name(about.VoterOf(row)), about.WeightOf(row), int64(about.PeriodOf(row)))
	if about.HasIDs() {
		text = fmt.Appendln(text, about.ID(Prompts, row), about.ID(Voters, row))
	}
	hash := fnv.New64a()
	hash.Write(text)
	return hash.Sum64()
}

func ballotID(parts ...uint64) uint64 {
	var text []byte
	for _, part := range parts {
		text = binary.BigEndian.AppendUint64(text, part)
	}
	return max(xxh3.Hash(text), NoID+1)
}

// setIDs gives every vote one id in some columns.
func (b *Block) setIDs(columns []int, id uint64) {
	for _, column := range columns {
		b.IDs[column] = Sized(b.IDs[column], len(b.A))
		for row := range b.A {
			b.IDs[column][row] = id
		}
	}
}
