package view

import (
	"fmt"
	"math"
)

// HeadToHead gives the chance that each row of a section's main table beats each other row.
// It grows with the rows, where the matrix would grow with their square.
type HeadToHead struct {
	Strengths Numbers `json:"strengths"` // in log-odds
	Groups    []int   `json:"groups"`    // only rows of one group have a chance
	// Records holds what is known of some pairs, as seen from the first of the two: their rows, the
	// chance of a win, the wins, losses and ties, and the gap with the two ends of its interval.
	Records []Numbers `json:"records,omitempty"`
}

// largestMatrix is the side of the largest matrix that a reader can take in.
const largestMatrix = 30

// Matrix returns the chances among the first rows of a section that has a [HeadToHead].
func (s *Section) Matrix() Heatmap {
	pairs, names := s.HeadToHead, s.Tables[0].Find(Name).Cells
	size := min(len(names), largestMatrix)
	matrix := Heatmap{
		Caption: Join("Head to head", s.Heading),
		Note:    "The chance, in percent, that the row beats the column.",
		Rows:    names[:size],
		Columns: names[:size],
	}
	if all := len(pairs.Groups); size < all {
		matrix.Note += fmt.Sprintf(" These are the first %d of %d.", size, all)
	}
	recorded := map[[2]int]float64{}
	for _, record := range pairs.Records {
		if a, b := int(record[0]), int(record[1]); a < size && b < size {
			recorded[[2]int{a, b}], recorded[[2]int{b, a}] = record[2], 1-record[2]
		}
	}
	for a := range size {
		for b := range size {
			if a == b || pairs.Groups[a] != pairs.Groups[b] {
				continue
			}
			chance, ok := recorded[[2]int{a, b}]
			if !ok {
				chance = 1 / (1 + math.Exp(pairs.Strengths[b]-pairs.Strengths[a]))
			}
			matrix.addPercent(a, b, chance, "")
		}
	}
	return matrix
}
