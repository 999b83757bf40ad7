package estimate

import (
	"cmp"
	"iter"
	"slices"
)

// Rank sorts entries by score, the highest first, and sets each one's rank. An entry within tolerance of
// the one above shares its rank, and those that share a rank are listed by name.
func Rank[E any](entries []E, tolerance float64, score func(E) float64, name func(E) string, setRank func(*E, int)) {
	slices.SortFunc(entries, func(x, y E) int { return cmp.Compare(score(y), score(x)) })
	rank := 1
	for equals := range runsOfEquals(entries, tolerance, score) {
		slices.SortFunc(equals, func(x, y E) int { return cmp.Compare(name(x), name(y)) })
		for i := range equals {
			setRank(&equals[i], rank)
		}
		rank += len(equals)
	}
}

// runsOfEquals cuts entries, sorted by falling score, wherever the score falls by more than tolerance.
func runsOfEquals[E any](entries []E, tolerance float64, score func(E) float64) iter.Seq[[]E] {
	return func(yield func([]E) bool) {
		for start, end := 0, 0; start < len(entries); start = end {
			end = start + 1
			for end < len(entries) && score(entries[end-1])-score(entries[end]) <= tolerance {
				end++
			}
			if !yield(entries[start:end]) {
				return
			}
		}
	}
}
