package tally

import (
	"cmp"
	"context"
	"encoding/binary"
	"slices"

	"github.com/zeebo/xxh3"
)

// IDs returns one column of the ballots' ids, which may be nil, and may be changed in place.
func (b *Ballots) IDs(column int) []uint64 {
	if b == nil {
		return nil
	}
	return b.links.Rows.IDs[column]
}

// HasLong reports whether some ballot has over two models, and so several pairs.
func (b *Ballots) HasLong() bool {
	return slices.ContainsFunc(b.sizes, func(size int32) bool { return size > 2 })
}

// Store returns the pairs of the ballots as separate votes. In the columns that own names, a ballot that lacks an
// id gives its pairs one of its own, which keeps them together; one with a count of c is then c ballots.
//
// Such an id follows from what the ballot says, and so not from the order of the rows. It also follows from all
// the other ballots and from salt, so that equal ballots that are counted on different days stay apart.
func (b *Ballots) Store(ctx context.Context, own [2]bool, salt uint64) (*Store, error) {
	s := New(b.links.Vocabulary.Clone(), FoldIntoCounts)
	var ballot []Placed
	var pairs Block
	add := func() error { return cmp.Or(ctx.Err(), CheckBallotPairs(int64(len(s.Rows.A))), s.Add(&pairs)) }
	if own != [2]bool{} {
		salt += b.digest()
	}
	copies := map[uint64]uint64{}
	for first, size := range b.chains() {
		ballot = b.links.Rows.chain(ballot[:0], first, size-1)
		b.fillPairs(&pairs, ballot, first)
		var lacking []int
		for column := range own {
			if own[column] && size > 2 && pairs.ID(column, 0) == NoID {
				lacking = append(lacking, column)
			}
		}
		if lacking == nil {
			if err := add(); err != nil {
				return nil, err
			}
			continue
		}

		hash, count := b.hash(ballot, first), pairs.Votes(0)
		if err := CheckBallotPairs(count * PairsAmong(size)); err != nil {
			return nil, err
		}
		pairs.Count = nil
		for range count {
			copies[hash]++
			pairs.setIDs(lacking, ballotID(salt, hash, copies[hash]))
			if err := add(); err != nil {
				return nil, err
			}
		}
	}
	return s, nil
}

// digest is the same for the same ballots, in any order.
func (b *Ballots) digest() (sum uint64) {
	var ballot []Placed
	for first, size := range b.chains() {
		ballot = b.links.Rows.chain(ballot[:0], first, size-1)
		sum += b.hash(ballot, first) * uint64(b.links.Rows.Votes(first))
	}
	return sum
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
