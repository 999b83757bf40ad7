package estimate

import (
	"cmp"
	"slices"
)

// allPairsUpTo is the most listed models in a group for which pairs that never met are compared too.
const allPairsUpTo = 500

// ComparedPairs returns the pairs of a head-to-head table of the listed models, sorted.
func (s *Sample) ComparedPairs(listed func(model int32) bool) [][2]int32 {
	var pairs [][2]int32
	onlyIfMet := make([]bool, len(s.Models))
	for _, group := range s.Groups {
		var models []int32
		for model := group.FirstModel; model < group.EndModel; model++ {
			if listed(model) {
				models = append(models, model)
			}
		}
		for i, a := range models {
			onlyIfMet[a] = len(models) > allPairsUpTo
			if !onlyIfMet[a] {
				for _, b := range models[i+1:] {
					pairs = append(pairs, [2]int32{a, b})
				}
			}
		}
	}
	for pair := range Pairs(s.Cells) {
		if a, b := pair[0].A, pair[0].B; onlyIfMet[a] && onlyIfMet[b] {
			pairs = append(pairs, [2]int32{a, b})
		}
	}
	slices.SortFunc(pairs, ComparePairs)
	return pairs
}

// ComparePairs orders pairs by their first model, and then by their second.
func ComparePairs(x, y [2]int32) int { return int(cmp.Or(x[0]-y[0], x[1]-y[1])) }
