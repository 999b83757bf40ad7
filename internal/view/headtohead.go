package view

import (
	"fmt"
	"math"
	"slices"
)

// HeadToHead gives the chance that each row of a section's main table beats each other row.
// It grows with the rows, where the matrix would grow with their square.
type HeadToHead struct {
	Strengths Numbers `json:"strengths"` // in log-odds
	Groups    []int   `json:"groups"`    // only rows of one group have a chance
	// Records holds what is known of some pairs, as seen from the first of the two: their rows, the wins,
	// losses and ties, the gap with the two ends of its interval, and the verdict or NaN.
	Records []Numbers `json:"records,omitempty"`
}

// The verdicts on a pair. They are negated where they favour the second of the two.
const (
	Ahead    = 1.0
	Leans    = 0.5 // the gap's interval misses 0, but too narrowly to call it
	TooClose = 0.0
)

// maxMatrixSize is the side of the largest matrix that a reader can take in.
const maxMatrixSize = 30

// Matrix returns the chances among the first rows of a section that has a [HeadToHead].
// A name carries the mark of its score.
func (s *Section) Matrix(markLegend string) Heatmap {
	pairs, main := s.HeadToHead, &s.Tables[0]
	scores := main.Find(Score)
	names := main.Find(Name).Marked(func(row int) bool { return scores != nil && isMarked(scores.Cells[row]) }).Cells
	size := min(len(names), maxMatrixSize)
	matrix := Heatmap{
		Caption: Join("Head to head", s.Heading),
		Note:    "The chance, in percent, that the row beats the column, as the ratings imply.",
		Measure: "Chance that the row wins",
		Rows:    names[:size],
		Columns: names[:size],
	}
	if slices.ContainsFunc(names[:size], isMarked) {
		matrix.Note += " " + markLegend
	}
	if all := len(pairs.Groups); size < all {
		matrix.Note += fmt.Sprintf(" These are the first %d of %d.", size, all)
	}
	for a := range size {
		for b := range size {
			if a == b || pairs.Groups[a] != pairs.Groups[b] {
				continue
			}
			matrix.Add(percentTile(a, b, 1/(1+math.Exp(pairs.Strengths[b]-pairs.Strengths[a]))))
		}
	}
	return matrix
}
