package tally

import (
	"github.com/btrank/btrank/internal/cell"
	"github.com/btrank/btrank/leaderboard/types"
)

// Outcome is the result of a vote.
type Outcome = types.Outcome

// The outcomes. The first four index counts.
const (
	WinA    = types.WinA
	WinB    = types.WinB
	Tie     = types.Tie
	BothBad = types.BothBad
	Scored  = types.Scored // here, a share of the win other than 0, ½ and 1
	Skip    = Scored + 1   // a label that stands for no vote
)

// OutcomeOfScore returns the outcome that A's share of a win amounts to.
func OutcomeOfScore(share float64) Outcome {
	switch share {
	case 1:
		return WinA
	case 0:
		return WinB
	case 0.5:
		return Tie
	}
	return Scored
}

// PlainShare returns A's share of the win in an outcome that has no score. Either kind of tie is half a win.
func PlainShare(outcome Outcome) float64 { return [4]float64{1, 0, 0.5, 0.5}[(outcome-WinA)&3] }

// Block is a run of votes, in columns that are reused for the next block.
// Names are ids in the [Vocabulary] of the sink that receives it.
type Block struct {
	A, B    []int32
	Outcome []Outcome

	// The columns below are nil where the votes have no such thing.
	Count    []int64   // how many times each vote was cast, at least 1
	Score    []float64 // A's share of the win, where the outcome is Scored
	Weight   []float64
	IDs      [2][]uint64 // by [Prompts] and [Voters]: the [HashID] of each vote's id, or [NoID]
	Cluster  []int32     // by name, for the commands that resample whole clusters
	Voter    []int32
	Period   []cell.Day  // the first day of each vote's period, or [cell.NoDay]
	Controls [][]float64 // one column for each control
	Tags     [][]int32   // one column for each dimension; a nil one is all [NoTag]
	// Links marks the ballots of a store, each of which is a chain of rows. It is the length of the chain on its
	// first row, −1 on the others, and 0 on a single vote.
	Links []int32
}

// Votes returns how many votes a row stands for.
func (b *Block) Votes(row int) int64 { return valueOr(b.Count, row, 1) }

// WeightOf returns a row's weight.
func (b *Block) WeightOf(row int) float64 { return valueOr(b.Weight, row, 1) }

// PeriodOf returns the first day of a row's period, or [cell.NoDay].
func (b *Block) PeriodOf(row int) cell.Day { return valueOr(b.Period, row, cell.NoDay) }

// Tag returns a row's tag in a dimension.
func (b *Block) Tag(dimension, row int) int32 { return valueOr(b.Tags[dimension], row, NoTag) }

func valueOr[T any](column []T, row int, fallback T) T {
	if column == nil {
		return fallback
	}
	return column[row]
}

// Sink receives the votes that one worker reads. It must not keep the block.
type Sink func(*Block) error

// Gather fills the block with the given rows of another.
func (b *Block) Gather(rows []int32, from *Block) {
	b.A, b.B = gather(b.A, from.A, rows), gather(b.B, from.B, rows)
	b.Outcome, b.Count = gather(b.Outcome, from.Outcome, rows), gather(b.Count, from.Count, rows)
	b.Score, b.Weight = gather(b.Score, from.Score, rows), gather(b.Weight, from.Weight, rows)
	b.Cluster, b.Voter = gather(b.Cluster, from.Cluster, rows), gather(b.Voter, from.Voter, rows)
	for i, column := range from.IDs {
		b.IDs[i] = gather(b.IDs[i], column, rows)
	}
	b.Period, b.Links = gather(b.Period, from.Period, rows), gather(b.Links, from.Links, rows)
	b.Controls, b.Tags = Sized(b.Controls, len(from.Controls)), Sized(b.Tags, len(from.Tags))
	for i, column := range from.Controls {
		b.Controls[i] = gather(b.Controls[i], column, rows)
	}
	for i, column := range from.Tags {
		b.Tags[i] = gather(b.Tags[i], column, rows)
	}
}

func gather[T any](into, from []T, rows []int32) []T {
	if from == nil {
		return nil
	}
	into = Sized(into, len(rows))
	for i, row := range rows {
		into[i] = from[row]
	}
	return into
}

// Sized returns n elements, in the storage of s if it is large enough. It never returns nil.
func Sized[T any](s []T, n int) []T {
	if s == nil || cap(s) < n {
		return make([]T, n, n+n/4)
	}
	return s[:n]
}

// Weights and controls are squared and summed, so their size must leave room.
const (
	MaxMeasure = 1e100
	MinWeight  = 1e-100
)
