package estimate

import (
	"iter"
	"math"

	"github.com/btrank/btrank/internal/lists"
	"github.com/btrank/btrank/internal/tally"
	"github.com/btrank/btrank/leaderboard/types"
)

// Cell is a number of equal votes.
type Cell struct {
	A, B    int32
	Count   int64
	Row     int32 // in [tally.Rows], or Plain
	Outcome types.Outcome
	Flipped bool // A stood on side B
	// NewControls marks, in a sample with controls, the first of the cells of a pair that have the same ones.
	NewControls bool
}

// Plain is the Row of a cell that has nothing to it but an outcome.
const Plain = -1

// Pairs yields the runs of cells that have the same two models.
func Pairs(cells []Cell) iter.Seq[[]Cell] {
	return lists.Runs(cells, func(x, y Cell) bool { return x.A == y.A && x.B == y.B })
}

// side is 1 if A stood on side A, and otherwise -1.
func (c Cell) side() float64 {
	var flipped int // in this form the compiler needs no branch, which would be mispredicted half the time
	if c.Flipped {
		flipped = 1
	}
	return float64(1 - 2*flipped)
}

// renumber gives the cell's models other numbers, and turns it so that A < B.
func (c *Cell) renumber(numbers []int32) {
	a, b := numbers[c.A], numbers[c.B]
	c.Flipped = c.Flipped != (a > b)
	c.A, c.B, c.Outcome = turned(a, b, c.Outcome)
}

// turned returns a vote with its lower id first. In this form the compiler needs no branch, which would be
// mispredicted half the time.
func turned(a, b int32, outcome tally.Outcome) (int32, int32, tally.Outcome) {
	swapped := outcome.Swapped()
	if a > b {
		outcome = swapped
	}
	return min(a, b), max(a, b), outcome
}

func (s *Sample) weight(cell Cell) float64 {
	if cell.Row == Plain {
		return 1
	}
	return s.rows.WeightOf(int(cell.Row))
}

// Score returns A's share of the win in one of the sample's cells.
func (s *Sample) Score(cell Cell) float64 {
	if cell.Outcome != tally.Scored {
		return Share(cell.Outcome, 0)
	}
	return 0.5 + cell.side()*(Share(tally.Scored, s.rows.Score[cell.Row])-0.5)
}

// shareUnits is the grid that scores are rounded to. On it 1 − (1 − x) is exactly x, so that a score
// gives the same bytes from either side, and sums are exact in any order.
const shareUnits = 1 << 40

// Share returns A's share of the win in a vote. score matters only if the outcome is Scored.
func Share(outcome tally.Outcome, score float64) float64 {
	if outcome == tally.Scored {
		return math.RoundToEven(score*shareUnits) / shareUnits
	}
	return tally.PlainShare(outcome)
}

// PairRecord returns A's record in the cells of one pair.
func (s *Sample) PairRecord(pair []Cell) Record {
	var record Record
	for _, cell := range pair {
		record.Add(cell.Outcome, s.Score(cell), cell.Count)
	}
	return record
}
